//! Making and reading archives, for the tests.

use std::io::{Cursor, Read, Write};

use tar::EntryType;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::*;

/// One case, whose answer is `YES`.
pub const SOLVABLE: &str = "2 3/1 2 3/4 0 5/0 0";
/// One case, whose answer is `NO`.
pub const UNSOLVABLE: &str = "2 3/2 1 3/4 5 0/0 0";

/// Names, and texts in which `/` stands for a line end.
pub type Files<'a> = [(&'a str, &'a str)];

pub fn zstd_with_checksum(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 3).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip_of(files: &Files) -> Vec<u8> {
    zip_with(files, CompressionMethod::Deflated)
}

pub fn zip_with(files: &Files, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(lines(text).as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn unzip(bytes: &[u8]) -> Vec<(String, String)> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into_owned(), text)
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}

/// The name is written as it is, where the tar crate would refuse `..`.
pub fn tar_header(name: &[u8], kind: EntryType, len: u64, link: &str) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name);
    header.as_old_mut().linkname[..link.len()].copy_from_slice(link.as_bytes());
    header.set_entry_type(kind);
    header.set_size(len);
    header.set_cksum();
    header.as_bytes().into()
}

pub fn tar_entry(name: &[u8], text: &str) -> Vec<u8> {
    let text = lines(text);
    let mut entry = tar_header(name, EntryType::Regular, text.len() as u64, "");
    entry.extend(text.as_bytes());
    entry.resize(entry.len().next_multiple_of(512), 0);
    entry
}

pub fn tar_of_entries(entries: &[Vec<u8>]) -> Vec<u8> {
    [entries.concat(), vec![0; 1024]].concat()
}

pub fn tar_of(files: &Files) -> Vec<u8> {
    let entries: Vec<_> =
        files.iter().map(|(name, text)| tar_entry(name.as_bytes(), text)).collect();
    tar_of_entries(&entries)
}

/// The same files in each kind of archive, with its name.
pub fn all_archives(files: &Files) -> [(&'static str, Vec<u8>); 4] {
    let tar = tar_of(files);
    [
        ("d.zip", zip_of(files)),
        ("d.tar.gz", gzip(&tar)),
        ("d.tar.zst", zstd_with_checksum(&tar)),
        ("d.tar", tar),
    ]
}

/// A solution that reads all of its input, and prints `YES` once.
pub const SAYS_YES: &str = r#"#include <stdio.h>
int main(void) { while (getchar() != EOF) {} puts("YES"); return 0; }"#;

pub const SUMS_FORMAT: &str = "t cases: n; a[n] where 1 <= t <= 20; 1 <= n <= 50; -99 <= a <= 99";

/// Solves [`SUMS_FORMAT`]. With an argument, it fails on a case of that many numbers.
pub const SUMS: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **arguments) {
    int cases, n, value;
    if (scanf("%d", &cases) != 1) return 1;
    for (int number = 1; number <= cases; number++) {
        int sum = 0;
        if (scanf("%d", &n) != 1 || (count > 1 && n == atoi(arguments[1]))) return 1;
        while (n-- > 0 && scanf("%d", &value) == 1) sum += value;
        printf("Case #%d: %d\n", number, sum);
    }
    return 0;
}"#;
