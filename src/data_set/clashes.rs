//! Making sure that writing one file destroys no other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::find::identity;
use crate::failure::Failure;
use crate::text::shown;

/// No file may play two parts, or one write would destroy another's work.
pub fn refuse_clashes(
    inputs: &[PathBuf],
    answers: &[PathBuf],
    manifest: Option<&Path>,
) -> Result<(), Failure> {
    if inputs.iter().any(|input| input == Path::new("-")) {
        return Err(Failure::usage("`answers` needs files; for standard input, use `solve`"));
    }
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| identity(path));
    let mut parts: HashMap<PathBuf, String> =
        inputs.iter().map(|input| (resolved(input), "an input".into())).collect();
    let answers = answers
        .iter()
        .zip(inputs)
        .map(|(answer, input)| (answer.as_path(), format!("the answer to {}", shown(input))));
    for (path, part) in answers.chain(manifest.map(|path| (path, "the manifest".into()))) {
        let other = parts
            .get(&resolved(path))
            .filter(|other| *other == "an input" || Some(path) == manifest)
            .or(parts.get(&identity(path)));
        if let Some(other) = other {
            return Err(Failure::usage(format!(
                "{} would be both {other} and {part}",
                shown(path)
            )));
        }
        parts.insert(identity(path), part);
    }
    Ok(())
}
