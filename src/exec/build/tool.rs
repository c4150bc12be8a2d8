//! Finding a compiler or an interpreter.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::BuildError;
use crate::base::{Failure, shown};
use crate::exec::Program;

pub struct Tool {
    pub words: Vec<OsString>,
    /// Where the first of them leads.
    pub file: PathBuf,
}

impl Tool {
    /// The command in `variable` if that is set, or else the first of `names` that is installed.
    pub fn find(variable: Option<&str>, names: &[&str]) -> Result<Self, BuildError> {
        let chosen = variable.map(words_in).transpose()?.unwrap_or_default();
        if let (Some(variable), Some(name)) = (variable, chosen.first()) {
            let reason = format!("{variable} names {}, which is not installed", shown(name));
            let file = which::which(name).map_err(|_| BuildError::Unavailable(reason))?;
            return Ok(Self { words: chosen, file });
        }
        let find =
            |name: &&str| Some(Self { file: which::which(name).ok()?, words: vec![name.into()] });
        let mut tool = names.iter().find_map(find).ok_or_else(|| {
            let other_way = variable.map(|variable| format!(", or name one in {variable}"));
            BuildError::Unavailable(format!(
                "{} is not installed: put it on the PATH{}",
                names.join(" or "),
                other_way.unwrap_or_default()
            ))
        })?;
        // Windows starts a script, such as `kotlinc.bat`, only by its whole name.
        if cfg!(windows) {
            tool.words = vec![tool.file.clone().into()];
        }
        Ok(tool)
    }

    pub fn command(&self) -> Program {
        Program::from_words(self.words.clone())
    }
}

/// The words of an environment variable, split as a shell would split them.
pub fn words_in(variable: &str) -> Result<Vec<OsString>, Failure> {
    let text = env::var_os(variable).unwrap_or_default().to_string_lossy().into_owned();
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let in_variable =
        |failure: Failure| Failure::usage(format!("in {variable}, {}", failure.message));
    Ok(Program::parse(&text).map_err(in_variable)?.words().to_vec())
}
