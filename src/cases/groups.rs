//! Which of a format's groups a test belongs to.

use super::{AnyProblem, Strictness};
use crate::Options;
use crate::base::{Cause, Failure, quote};
use crate::files::DataFile;
use crate::format::Group;

/// Each group whose rules the file meets. It is known to meet the format's own, and must meet those
/// of any group that `is_in_folder`.
pub fn groups_of(
    groups: &[Group],
    file: &DataFile,
    is_in_folder: &dyn Fn(&str) -> bool,
    options: &Options,
) -> Result<Vec<String>, Failure> {
    let options = options.with_own_progress();
    let mut names = Vec::new();
    for group in groups {
        let verdict = group.own_rules.iter().try_for_each(|rules| {
            let rules = AnyProblem::Described(rules.clone());
            file.read(|input| rules.validate(input, Strictness::Loose, &options)).map(drop)
        });
        match verdict {
            Ok(()) => names.push(group.name.clone()),
            Err(failure) if failure.cause != Cause::WrongData => return Err(failure),
            Err(mut failure) if is_in_folder(&group.name) => {
                if let Some((fault, _)) = &mut failure.fault {
                    let name = quote(group.name.as_bytes());
                    fault.add_hint(Some(format!(
                        "a file in a folder named {name} must meet the rules of that group"
                    )));
                }
                return Err(failure);
            }
            Err(_) => {}
        }
    }
    Ok(names)
}

/// The warning for a group that a whole data set leaves empty.
pub fn no_test_in(group: &str) -> String {
    format!("group {} has no test, so it cannot be scored", quote(group.as_bytes()))
}
