//! The statement of a problem that is not built in: the user's, or a skeleton.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::contents::PackageFormat;
use crate::base::{Failure, shown};
use crate::cases::Stored;
use crate::files::{copy_file, files_under, write_file};

const TEX_FILE: &str = "problem.en.tex";
const TITLE_COMMAND: &str = "\\problemname{";
/// Each character that TeX takes for a command, and how it is written as text.
const TEX_FORMS: [(char, &str); 10] = [
    ('\\', "\\textbackslash{}"),
    ('~', "\\textasciitilde{}"),
    ('^', "\\textasciicircum{}"),
    ('&', "\\&"),
    ('%', "\\%"),
    ('$', "\\$"),
    ('#', "\\#"),
    ('_', "\\_"),
    ('{', "\\{"),
    ('}', "\\}"),
];

pub struct Statement {
    pub title: String,
    /// For `problem.en.tex`, unless that is among the copies.
    tex: Option<String>,
    /// Each file to copy, and its name in the statement's folder.
    copies: Vec<(PathBuf, PathBuf)>,
}

impl Statement {
    /// A `\problemname` in the statement outranks `title`.
    pub fn read(path: &Path, format: PackageFormat, title: &str) -> Result<Self, Failure> {
        let cannot_read = |error| Failure::reading(&shown(path), &error);
        let endings: &[&str] =
            if format == PackageFormat::Icpc { &["tex", "md", "pdf"] } else { &["tex"] };
        let ending_of = |file: &Path| {
            endings.iter().find(|&&ending| {
                file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
            })
        };
        let mut copies = Vec::new();
        if path.metadata().map_err(cannot_read)?.is_dir() {
            copies.extend(
                files_under(path)
                    .map_err(cannot_read)?
                    .into_iter()
                    .map(|file| (path.join(&file), file)),
            );
        } else if let Some(ending) = ending_of(path) {
            copies.push((path.into(), format!("problem.en.{ending}").into()));
        }
        if !copies.iter().any(|(_, name)| {
            name.to_string_lossy().starts_with("problem.") && ending_of(name).is_some()
        }) {
            return Err(Failure::usage(format!(
                "{} is no statement for this format: give a .{} file, or a folder that holds {TEX_FILE}",
                shown(path),
                endings.join(", .")
            )));
        }

        let mut statement = Self { title: title.into(), tex: None, copies };
        if let Some(place) =
            statement.copies.iter().position(|(_, name)| name == Path::new(TEX_FILE))
        {
            let (file, _) = statement.copies.remove(place);
            let text = Stored::decoded(fs::File::open(&file).map_err(cannot_read)?, &shown(&file))?
                .to_vec()?;
            let text = String::from_utf8_lossy(&text).replace("\r\n", "\n");
            statement.tex = Some(match title_in(&text) {
                Some(own) => {
                    statement.title = own;
                    text
                }
                None => format!("{}\n{text}", heading(title)),
            });
        }
        Ok(statement)
    }

    /// It shows the format, and leaves the rest to be written.
    pub fn skeleton(title: &str, format: Option<&str>) -> Self {
        let lines = format.unwrap_or_default().lines().filter(|line| !line.trim().is_empty());
        let input: String = lines.map(|line| format!("\\texttt{{{}}}\n\n", as_tex(line))).collect();
        let tex = format!(
            "{}\nThe statement is yet to be written.\n\n\\section*{{Input}}\n\n{input}\\section*{{Output}}\n",
            heading(title)
        );
        Self { title: title.into(), tex: Some(tex), copies: Vec::new() }
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.tex.iter().try_for_each(|tex| write_file(&folder.join(TEX_FILE), tex))?;
        self.copies.iter().try_for_each(|(file, name)| copy_file(file, &folder.join(name)))
    }
}

fn heading(title: &str) -> String {
    format!("{TITLE_COMMAND}{}}}\n", as_tex(title))
}

fn title_in(tex: &str) -> Option<String> {
    let line = tex.lines().find_map(|line| line.trim_start().strip_prefix(TITLE_COMMAND))?;
    let title = line[..line.rfind('}')?].trim().to_owned();
    let plain = TEX_FORMS
        .iter()
        .fold(title, |title, (character, form)| title.replace(form, &character.to_string()));
    Some(plain).filter(|title| !title.is_empty())
}

fn as_tex(text: &str) -> String {
    let form_of = |next: char| match TEX_FORMS.iter().find(|(character, _)| *character == next) {
        Some((_, form)) => (*form).into(),
        None if next.is_control() => " ".into(),
        None => next.to_string(),
    };
    text.chars().map(form_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_and_is_read_back() {
        assert_eq!(heading("A & B_1 \\x"), "\\problemname{A \\& B\\_1 \\textbackslash{}x}\n");
        assert_eq!(title_in(&heading("100% {sure}")).unwrap(), "100% {sure}");
    }
}
