//! The parts of a problem package that look like tests, but are none.

use std::ffi::OsStr;
use std::path::Path;

use super::folder::Folder;
use super::names::FileName;
use super::tree::FolderTree;

/// Folders of files that test a package's validators and checkers, and are often bad on purpose.
const FIXTURE_FOLDERS: [&str; 11] = [
    "checker-tests",
    "validator-tests",
    "interactor-tests",
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];
/// Beside `problem.yaml`, these hold programs and files for the reader.
const OTHER_PACKAGE_FOLDERS: [&str; 13] = [
    "answer_validators",
    "attachments",
    "generators",
    "include",
    "input_format_validators",
    "input_validators",
    "input_visualizer",
    "output_validator",
    "output_validators",
    "problem_statement",
    "solution",
    "statement",
    "submissions",
];

/// Whether a search that comes to `folder` from above is to pass over it.
pub fn holds_no_tests(folder: &Path, tree: &FolderTree) -> bool {
    let Some((parent, name)) = folder.parent().zip(folder.file_name()) else { return false };
    let is_among = |names: &[&str]| names.iter().any(|known| name == *known);
    if is_among(&OTHER_PACKAGE_FOLDERS) {
        return tree.has_file(&parent.join("problem.yaml"))
            && tree.has_folder(&parent.join("data"));
    } else if name == "bad" {
        // The older name of `invalid_input`. Outside a package it may be anything.
        return tree.has_folder(&parent.join("secret")) || tree.has_folder(&parent.join("sample"));
    } else if folder.extension() == Some(OsStr::new("files")) {
        // What a test gives the solution beside its input.
        return tree.has_file(&folder.with_extension("in"));
    }
    is_among(&FIXTURE_FOLDERS)
}

/// A sample's `X.out`, beside its `X.ans`, is what the statement shows.
pub fn is_for_the_statement(name: &FileName, folder: &Folder) -> bool {
    let answer = Path::new(&name.whole).with_extension("ans");
    folder.name == "sample"
        && name.suffix() == b".out"
        && folder.listing.has_file(answer.as_os_str())
}
