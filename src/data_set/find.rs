//! Finding the inputs in folders, and naming their answers as each judge does.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::destination::folder_of;
use crate::failure::{Cause, Failure};
use crate::text::shown;

/// The files named, and the inputs anywhere in the folders named, each once.
pub fn find_inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            inputs.push(path.clone());
            continue;
        }
        let before = inputs.len();
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by_key(|entry| natural_key(entry.file_name()));
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in walk.into_iter().filter_entry(is_visible) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_input(entry.path()) => {
                    inputs.push(entry.into_path())
                }
                Ok(_) => {}
                // A broken link or a locked folder is listed, so that it fails by itself when it is opened.
                Err(error) if error.loop_ancestor().is_none() => {
                    inputs.extend(
                        error
                            .path()
                            .filter(|path| path.is_dir() || is_input(path))
                            .map(Path::to_owned),
                    );
                }
                Err(_) => {}
            }
        }
        if inputs.len() == before {
            let message = format!(
                "{} holds no input: nothing named like x.in, tests/01 or input0.txt",
                shown(path)
            );
            return Err(Failure::new(Cause::WrongData, message));
        }
    }
    let mut seen = HashSet::new();
    inputs.retain(|path| seen.insert(identity(path)));
    Ok(inputs)
}

/// The same for every spelling of one folder entry, whether or not it exists.
pub fn identity(path: &Path) -> PathBuf {
    let folder = folder_of(path).canonicalize().ok().zip(path.file_name());
    folder.map_or(path.to_owned(), |(folder, name)| folder.join(name))
}

/// Puts `2.in` before `10.in`.
fn natural_key(name: &OsStr) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
        || polygon_answer(path).or_else(|| cms_answer(path)).is_some()
}

fn folder_name(path: &Path) -> String {
    let folder = folder_of(path);
    let name = folder
        .file_name()
        .map(OsStr::to_owned)
        .or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned()));
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// `name` in the folder `sibling`, beside the one that holds `path`.
fn in_sibling_folder(path: &Path, sibling: &str, name: impl AsRef<Path>) -> PathBuf {
    let folder = folder_of(path);
    if folder.file_name().is_some() {
        folder.with_file_name(sibling)
    } else {
        folder.join("..").join(sibling)
    }
    .join(name)
}

/// `tests/01` and `tests/01.a`.
fn polygon_answer(input: &Path) -> Option<PathBuf> {
    let is_number = input.file_name()?.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let answer = input.with_extension("a");
    (is_number && (folder_name(input).contains("tests") || answer.exists())).then_some(answer)
}

/// `input/input0.txt` and `output/output0.txt`, or both in one folder.
fn cms_answer(input: &Path) -> Option<PathBuf> {
    let number = input.file_name()?.to_str()?.strip_prefix("input")?.strip_suffix(".txt")?;
    if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let name = format!("output{number}.txt");
    let beside = input.with_file_name(&name);
    Some(if folder_name(input) == "input" && !beside.exists() {
        in_sibling_folder(input, "output", name)
    } else {
        beside
    })
}

/// Names answers. It remembers what it has learnt of each folder's habits.
#[derive(Default)]
pub struct Conventions(HashMap<PathBuf, [usize; 2]>);

impl Conventions {
    const EXTENSIONS: [&str; 2] = ["ans", "out"];

    /// The answer for each input: one that exists, else one named like those in its folder or in the others.
    pub fn answers(inputs: &[PathBuf]) -> Vec<PathBuf> {
        let mut conventions = Self::default();
        let folders: HashSet<&Path> = inputs.iter().map(|input| folder_of(input)).collect();
        let counts = folders.into_iter().map(|folder| conventions.counts(folder));
        let overall =
            counts.fold([0, 0], |total, counts| [total[0] + counts[0], total[1] + counts[1]]);
        inputs.iter().map(|input| conventions.answer(input, overall)).collect()
    }

    /// How many of a folder's inputs have an answer beside them with each extension.
    fn counts(&mut self, folder: &Path) -> [usize; 2] {
        *self.0.entry(folder.to_owned()).or_insert_with(|| {
            let entries =
                folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let inputs: Vec<PathBuf> = entries
                .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
                .collect();
            Self::EXTENSIONS.map(|extension| {
                inputs.iter().filter(|input| input.with_extension(extension).exists()).count()
            })
        })
    }

    fn answer(&mut self, input: &Path, overall: [usize; 2]) -> PathBuf {
        if let Some(answer) = polygon_answer(input).or_else(|| cms_answer(input)) {
            return answer;
        }
        let is_packed =
            input.extension().is_some_and(|extension| extension == "gz" || extension == "zst");
        let unpacked = if is_packed { input.with_extension("") } else { input.to_owned() };
        let beside = Self::EXTENSIONS.map(|extension| unpacked.with_extension(extension));
        let here = self.counts(folder_of(input));
        let habit = if here == [0, 0] { overall } else { here };
        let usual = usize::from(habit[1] > habit[0]);
        if let Some(existing) = [usual, 1 - usual].into_iter().find(|&index| beside[index].exists())
        {
            return beside[existing].clone();
        }
        match beside[1].file_name() {
            Some(name) if here == [0, 0] && folder_name(input) == "in" => {
                in_sibling_folder(input, "out", name)
            }
            _ => beside[usual].clone(),
        }
    }
}
