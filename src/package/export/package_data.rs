//! A package's `data` folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::samples::made_up_samples;
use super::subtasks::{Subtask, subtasks_of};
use super::test_files::{PlacedTest, TestFile, TestWriter};
use crate::base::{Failure, shown};
use crate::dataset::{Warn, sha256_of};
use crate::files::{DataFile, folder_of, len_of};

/// BAPCtools warns about larger files, and fails on any warning.
const MAX_FILE_BYTES: u64 = 20 << 20;

pub struct PackageData {
    pub longest_answer_bytes: u64,
    /// The paths of each sample's input and answer.
    pub samples: Vec<(PathBuf, PathBuf)>,
    pub tests: Vec<WrittenTest>,
    pub subtasks: Vec<Subtask>,
}

pub struct WrittenTest {
    pub input_hash: String,
    pub answer_path: PathBuf,
}

pub fn write(
    mut tests: Vec<TestFile>,
    root: &Path,
    writer: &TestWriter,
    warn: &Warn,
) -> Result<PackageData, Failure> {
    if tests.iter().all(|test| test.is_sample) {
        return Err(no_secret_data("every input is in a `sample` folder"));
    } else if !tests.iter().any(|test| test.is_sample) {
        let samples = made_up_samples(&tests, writer, warn)?;
        tests.extend(samples);
    }
    // Of two copies, the sample is the one to keep.
    tests.sort_by_key(|test| !test.is_sample);
    let (mut placed, input_hashes) = place_inputs(&tests, root, writer, warn)?;
    if placed.iter().all(|placed| placed.test.is_sample) {
        return Err(no_secret_data("every input is a sample"));
    }
    let longest_answer_bytes = writer.write_answers(&placed)?;
    let subtasks = subtasks_of(writer.problem, &placed, writer.options, warn)?;
    let sorted = sort_into_groups(&mut placed, &subtasks, &root.join("data"));
    sorted.map_err(|error| Failure::writing("the groups of tests", &error))?;
    let mut data =
        PackageData { longest_answer_bytes, samples: Vec::new(), tests: Vec::new(), subtasks };
    for (PlacedTest { test, input_path, answer_path }, input_hash) in
        placed.into_iter().zip(input_hashes)
    {
        if test.is_sample {
            data.samples.push((input_path, answer_path.clone()));
        }
        data.tests.push(WrittenTest { input_hash, answer_path });
    }
    Ok(data)
}

/// A secret test moves to its first group. The others get links, since the judges' tools refuse copies.
fn sort_into_groups(tests: &mut [PlacedTest], subtasks: &[Subtask], data: &Path) -> io::Result<()> {
    for (place, test) in tests.iter_mut().enumerate() {
        for file in [&mut test.input_path, &mut test.answer_path] {
            let name = &file.file_name().unwrap_or_default().to_owned();
            let mut original = test.test.is_sample.then(|| Path::new("../../sample").join(name));
            for subtask in subtasks.iter().filter(|subtask| subtask.tests.contains(&place)) {
                let path = data.join("secret").join(&subtask.name).join(name);
                fs::create_dir_all(folder_of(&path))?;
                match &original {
                    Some(original) => link(original, &path)?,
                    None => {
                        fs::rename(&file, &path)?;
                        *file = path;
                    }
                }
                original.get_or_insert_with(|| Path::new("..").join(&subtask.name).join(name));
            }
        }
    }
    Ok(())
}

/// `original` is relative to the link. Windows lets few users make links, so there it is a copy.
fn link(original: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, path);
    #[cfg(not(unix))]
    fs::copy(folder_of(path).join(original), path).map(drop)
}

fn no_secret_data(reason: &str) -> Failure {
    Failure::wrong_data(format!("a package needs secret data, but {reason}"))
}

/// Writes each input under a name of its own. The judges' tools reject one that appears twice.
/// Gives the hash of each too.
fn place_inputs<'a>(
    tests: &'a [TestFile],
    root: &Path,
    writer: &TestWriter,
    warn: &Warn,
) -> Result<(Vec<PlacedTest<'a>>, Vec<String>), Failure> {
    let mut placed = Vec::new();
    let mut hashes = Vec::new();
    let mut names = HashSet::new();
    let mut first_with_hash: HashMap<String, String> = HashMap::new();
    for test in tests {
        let mut name = test.name.clone();
        // Some file systems ignore letter case.
        while names.contains(&name.to_ascii_lowercase()) {
            name += &format!("-{}", placed.len());
        }
        let folder = root.join("data").join(if test.is_sample { "sample" } else { "secret" });
        let input_path = folder.join(format!("{name}.in"));
        writer.write_input(test, &input_path)?;
        let hash = sha256_of(&DataFile::at(&input_path))?;
        if let Some(first) = first_with_hash.get(&hash) {
            writer.require_right_answer(test, writer.options)?;
            warn(&format!("{} is left out, as it repeats {first}", test.input.name()));
            fs::remove_file(&input_path)
                .map_err(|error| Failure::writing(&shown(&input_path), &error))?;
            continue;
        }
        if len_of(&input_path) > MAX_FILE_BYTES {
            let name = test.input.name();
            warn(&format!("{name} is over 20 MiB, which BAPCtools refuses by default"));
        }
        first_with_hash.insert(hash.clone(), test.input.name());
        hashes.push(hash);
        names.insert(name.to_ascii_lowercase());
        placed.push(PlacedTest { test, answer_path: input_path.with_extension("ans"), input_path });
    }
    Ok((placed, hashes))
}
