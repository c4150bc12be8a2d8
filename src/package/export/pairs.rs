//! `1.in`, `1.out`, `2.in` and so on, in a folder or a zip file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::staging::{Staging, require_new_or_empty};
use super::subtasks::subtasks_of;
use super::test_files::{PlacedTest, TestFile, TestWriter};
use super::{OwnParts, hydro};
use crate::base::{Failure, shown};
use crate::dataset::Warn;
use crate::files::{ArchiveKind, DataFile, Destination, len_of};

const DEFLATE_LEVEL: i64 = 6;
/// Larger files get zip64 headers, which old tools cannot read. Deflate may add a little to a length.
const MAX_PLAIN_ZIP_BYTES: u64 = 4_000_000_000;

#[derive(Clone, Copy)]
pub enum Container {
    Folder,
    Zip,
}

impl Container {
    /// Fails if something is in the way.
    pub fn for_path(output: &Path) -> Result<Self, Failure> {
        let name = shown(output);
        match ArchiveKind::by_name(output) {
            None => require_new_or_empty(output).map(|()| Self::Folder),
            Some(ArchiveKind::Zip) if output.symlink_metadata().is_ok() => {
                Err(Failure::usage(format!("{name} exists; remove it, or choose another name")))
            }
            Some(ArchiveKind::Zip) => Ok(Self::Zip),
            Some(ArchiveKind::Tar) => Err(Failure::usage(format!(
                "{name} names a tar file; give a folder or a .zip file"
            ))),
        }
    }
}

pub fn write(
    tests: &[TestFile],
    container: Container,
    output: &Path,
    writer: &TestWriter,
    parts: &OwnParts,
    warn: &Warn,
) -> Result<(), Failure> {
    let staging = Staging::beside(output)?;
    let mut placed = Vec::new();
    for (number, test) in (1..).zip(tests) {
        let input_path = staging.folder().join(format!("{number}.in"));
        writer.write_input(test, &input_path)?;
        placed.push(PlacedTest { test, answer_path: input_path.with_extension("out"), input_path });
    }
    writer.write_answers(&placed)?;
    let subtasks = subtasks_of(writer.problem, &placed, writer.options, warn)?;
    let settings = hydro::write(&staging.folder(), &subtasks, parts)
        .map_err(|error| staging.cannot_write(&error))?;
    match container {
        Container::Folder => staging.move_into_place(),
        Container::Zip => {
            let files = placed.into_iter().flat_map(|test| [test.input_path, test.answer_path]);
            // A zip's headers are written last, which takes a file that can seek.
            let path = staging.folder().join("all.zip");
            write_zip(files.chain(settings), &path)
                .map_err(|error| staging.cannot_write(&error))?;
            let mut zip = Destination::open(Some(output), None)?;
            DataFile::at(path).copy_to(&mut zip, &shown(output))?;
            zip.commit()
        }
    }
}

/// Nothing of the time, the user or the system goes in, so the same files give the same bytes.
fn write_zip(files: impl Iterator<Item = PathBuf>, path: &Path) -> io::Result<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(DEFLATE_LEVEL))
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(File::create_new(path)?);
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        zip.start_file(name, options.large_file(len_of(&file) > MAX_PLAIN_ZIP_BYTES))?;
        io::copy(&mut File::open(&file)?, &mut zip)?;
    }
    zip.finish()?;
    Ok(())
}
