//! The answers that are in a suite's folder before the suite is written.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::base::{Failure, shown};
use crate::files::FileName;

/// By the name of their test. All names start from the suite's folder.
pub struct OldAnswers(HashMap<Vec<u8>, Vec<String>>);

impl OldAnswers {
    /// Looks once into each folder that has one of the `tests`.
    pub fn find<'t>(suite: &Path, tests: impl Iterator<Item = &'t str>) -> Result<Self, Failure> {
        let groups: BTreeSet<&str> = tests.map(group_of).collect();
        let mut by_test: HashMap<Vec<u8>, Vec<String>> = HashMap::new();
        for group in groups {
            for name in answers_in(&suite.join(group))? {
                let test = [group.as_bytes(), name.stem()].concat();
                let answer = format!("{group}{}", name.whole.to_string_lossy());
                by_test.entry(test).or_default().push(answer);
            }
        }
        Ok(Self(by_test))
    }

    pub fn of(&self, test: &str) -> Vec<String> {
        self.0.get(test.as_bytes()).cloned().unwrap_or_default()
    }
}

/// With its `/`, or empty.
fn group_of(test: &str) -> &str {
    test.rfind('/').map_or("", |slash| &test[..=slash])
}

fn answers_in(folder: &Path) -> Result<Vec<FileName>, Failure> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = folder.read_dir().map_err(|error| Failure::writing(&shown(folder), &error))?;
    let names = entries.flatten().map(|entry| FileName::parse(&entry.file_name()));
    let is_answer = |name: &FileName| {
        name.has_role_ending() && !name.has_input_ending() && folder.join(&name.whole).is_file()
    };
    Ok(names.filter(is_answer).collect())
}
