//! A program and its arguments.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::{Failure, escape, shown};

const SEED_MARK: &str = "{seed}";

/// A command as a list of words. It is run with no shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    words: Vec<OsString>,
    /// Where it runs, unless that is the current folder.
    folder: Option<PathBuf>,
    environment: Vec<(OsString, OsString)>,
    built_from: Option<BuiltFrom>,
    /// What it may use beyond a memory limit.
    spare_memory: u64,
}

/// The source that the user named, and how many of the first words stand in for it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct BuiltFrom {
    source: PathBuf,
    words: usize,
}

impl Program {
    /// From the words after `--`.
    pub fn from_words(words: Vec<OsString>) -> Self {
        Self { words, folder: None, environment: Vec::new(), built_from: None, spare_memory: 0 }
    }

    /// From one argument, split as a shell would split it. On Windows a backslash is part of a path.
    pub fn parse(command: &str) -> Result<Self, Failure> {
        let words = if cfg!(windows) { split_at_quotes(command) } else { shlex::split(command) };
        match words {
            Some(words) if words.is_empty() => Err(Failure::usage("the command is empty")),
            Some(words) => Ok(Self::from_words(words.into_iter().map(Into::into).collect())),
            None => Err(Failure::usage(format!(
                "the command `{}` ends inside a quote or an escape",
                escape(command.as_bytes())
            ))),
        }
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    /// The same program, spelt with as many other words.
    pub fn respelt(&self, words: Vec<OsString>) -> Self {
        Self { words, ..self.clone() }
    }

    /// Messages will call it by the name of `source`.
    pub fn built_from(self, source: &Path) -> Self {
        let built_from = BuiltFrom { source: source.into(), words: self.words.len() };
        Self { built_from: Some(built_from), ..self }
    }

    /// Its words as the user gave them, with the source in place of what was built.
    pub fn as_typed(&self) -> Vec<OsString> {
        let source = self.built_from.iter().map(|built| built.source.clone().into());
        let own_words = &self.words[self.built_from.as_ref().map_or(0, |built| built.words)..];
        source.chain(own_words.iter().cloned()).collect()
    }

    pub fn is_built(&self) -> bool {
        self.built_from.is_some()
    }

    pub fn with_spare_memory(self, spare_memory: u64) -> Self {
        Self { spare_memory, ..self }
    }

    pub fn spare_memory(&self) -> u64 {
        self.spare_memory
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    pub fn environment(&self) -> &[(OsString, OsString)] {
        &self.environment
    }

    pub fn in_folder(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Its source and its words as paths, since any of them may name a file that it needs.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let source = self.built_from.iter().map(|built| built.source.as_path());
        self.words.iter().map(Path::new).chain(source)
    }

    /// The same program, with more arguments after its own.
    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.words.extend(arguments.into_iter().map(Into::into));
        program
    }

    /// Whether some word holds `{seed}`.
    pub fn takes_seed(&self) -> bool {
        self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(SEED_MARK)))
    }

    /// The same program, with each `{seed}` replaced.
    pub fn with_seed(&self, seed: u64) -> Self {
        let fill_in = |word: &OsString| match word.to_str() {
            Some(text) => text.replace(SEED_MARK, &seed.to_string()).into(),
            None => word.clone(),
        };
        self.respelt(self.words.iter().map(fill_in).collect())
    }
}

/// The command as text that is safe on a terminal, with quotes where a word needs them.
impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.as_typed().iter().map(|word| quoted(shown(word))).collect();
        formatter.write_str(&words.join(" "))
    }
}

fn quoted(word: String) -> String {
    if !word.is_empty() && !word.contains([' ', '\'', '"']) {
        word
    } else if cfg!(windows) && !word.contains('"') {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', "'\"'\"'"))
    }
}

/// Splits at white space outside quotes, with no escapes. `None` if a quote is not closed.
fn split_at_quotes(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for character in command.chars() {
        match open_quote {
            Some(quote) if character == quote => open_quote = None,
            None if character == '"' || character == '\'' => {
                open_quote = Some(character);
                word.get_or_insert_default();
            }
            None if character.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_and_shown_with_its_quotes() {
        let program = Program::parse(r#" gen  'a b' "it's" '' -s{seed} "#).unwrap();
        assert!(program.takes_seed());
        let program = program.with_seed(7).with_arguments(["more"]);
        assert_eq!(program.words(), ["gen", "a b", "it's", "", "-s7", "more"]);
        assert_eq!(Program::parse(&program.to_string()).unwrap(), program);
        assert_eq!(Program::from_words(vec!["\x1b[2J".into()]).to_string(), "\\x1b[2J");
    }

    #[test]
    fn an_empty_or_unfinished_command_is_refused() {
        assert!(Program::parse(" ").unwrap_err().message.contains("empty"));
        assert!(Program::parse("a 'b").unwrap_err().message.contains("inside a quote"));
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split_at_quotes(r#""C:\Program Files\py.exe" .\a\sol.py \\host\b\ "c d\""#);
        assert_eq!(
            words.unwrap(),
            [r"C:\Program Files\py.exe", r".\a\sol.py", r"\\host\b\", r"c d\"]
        );
    }
}
