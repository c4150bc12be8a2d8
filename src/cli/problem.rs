//! The `PROBLEM` argument.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::base::{Failure, shown};
use crate::cases::{AnyProblem, TOKENS};
use crate::files::{Opened, would_replace};
use crate::format::MAX_FORMAT_BYTES;
use crate::source::{Undecodable, before_ctrl_z, decode};
use crate::{Error, Format, Problem};

#[derive(Args)]
pub struct ProblemArg {
    /// A built-in problem, a file that holds a format, or a format such as 't cases: n; a[n]'
    #[arg(id = "problem", value_name = "PROBLEM", value_parser = AnyText, hide_possible_values = true)]
    text: OsString,
}

impl ProblemArg {
    /// A name comes first, then a file, then the text itself.
    pub fn resolve(&self) -> Result<AnyProblem, Failure> {
        let text = self.text.to_string_lossy();
        let path = Path::new(&self.text);
        if text.eq_ignore_ascii_case(TOKENS) {
            return Ok(AnyProblem::Tokens);
        }
        let unknown = match text.parse() {
            Ok(problem) => return Ok(AnyProblem::BuiltIn(problem)),
            Err(unknown) => unknown,
        };
        let is_bare_word = !text.contains(|next: char| {
            next.is_whitespace() || "[(;".contains(next) || next == ':' && !path.is_absolute()
        });
        let format = if path.exists() && !path.is_dir() {
            read_format(path)?
        } else if is_bare_word {
            return Err(Failure::usage(format!(
                "{unknown}\nhint: no file has that name either; for any other problem give a format, such as 't cases: n; a[n]'"
            )));
        } else {
            Format::parse(&text).map_err(|error| Failure::of(error, "<format>", ""))?
        };
        Ok(AnyProblem::Described(format))
    }

    /// As it was typed, and safe to print.
    pub fn title(&self) -> String {
        shown(&self.text)
    }

    /// Whether writing to `path` would replace the format's file.
    pub fn is_in_file(&self, path: &Path) -> bool {
        would_replace(path, [Path::new(&self.text)])
    }

    pub fn refuse_to_replace(&self, output: Option<&Path>) -> Result<(), Failure> {
        match output.filter(|path| self.is_in_file(path)) {
            Some(path) => {
                Err(Failure::usage(format!("{} is the format; write to another file", shown(path))))
            }
            None => Ok(()),
        }
    }

    /// For a command that needs gridjudge's own solver. `instead` says what other problems can do.
    pub fn built_in(&self, instead: &str) -> Result<Problem, Failure> {
        let refusal =
            || Failure::usage(format!("only a built-in problem has a solver here: {instead}"));
        self.resolve()?.built_in().ok_or_else(refusal)
    }
}

#[derive(Args)]
pub struct GroupArg {
    /// Add the rules of this group of the format
    #[arg(long = "group", value_name = "NAME")]
    name: Option<String>,
}

impl GroupArg {
    /// Empty if no group is chosen.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn narrow(&self, problem: AnyProblem) -> Result<AnyProblem, Failure> {
        Ok(problem.in_group(self.name())?)
    }
}

/// A format file may be saved in any way that an input may.
fn read_format(path: &Path) -> Result<Format, Failure> {
    let Opened { name, file } = Opened::new(Some(path))?;
    let mut text = Vec::new();
    let read = decode(file)
        .and_then(|decoded| decoded.text.take(MAX_FORMAT_BYTES as u64 + 1).read_to_end(&mut text));
    read.map_err(|error| match Undecodable::caused(&error) {
        true => Failure::usage(format!("{name} holds no format: {error}")),
        false => Failure::reading(&name, &error),
    })?;
    let text = String::from_utf8_lossy(before_ctrl_z(&text)) + "\n";
    Format::parse(&text).map_err(|mut error| {
        if let Error::Format(fault) = &mut error
            && text.starts_with(|first: char| first.is_ascii_digit())
        {
            fault.add_hint(Some(
                "this looks like an input: the problem or its format comes first".into(),
            ));
        }
        Failure::of(error, &name, "")
    })
}

/// Takes any text, yet offers the built-in names for completion.
#[derive(Clone)]
struct AnyText;

impl TypedValueParser for AnyText {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(text.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Problem::all().map(Problem::name).chain([TOKENS]);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}
