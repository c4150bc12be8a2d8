//! The languages that can be built, by the endings of their files.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const MAX_FIRST_LINE_BYTES: u64 = 256;

/// If a folder has as many files of two, the later one here is its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Kotlin,
    Go,
    JavaScript,
    Rust,
    Java,
    Python3,
    Python2,
    C,
    Cpp,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        let ending = file.extension()?.to_str()?;
        Some(match ending.to_ascii_lowercase().as_str() {
            "c" if ending == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "py" if asks_for_python_2(file) => Self::Python2,
            "py2" => Self::Python2,
            "py" | "py3" => Self::Python3,
            "java" => Self::Java,
            "js" => Self::JavaScript,
            "rs" => Self::Rust,
            "kt" => Self::Kotlin,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// As Kattis packages call it.
    pub fn code(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python3 => "python3",
            Self::Python2 => "python2",
            Self::Java => "java",
            Self::JavaScript => "javascript",
            Self::Rust => "rust",
            Self::Kotlin => "kotlin",
            Self::Go => "go",
        }
    }
}

fn asks_for_python_2(file: &Path) -> bool {
    let mut line = String::new();
    let read = |file: File| BufReader::new(file.take(MAX_FIRST_LINE_BYTES)).read_line(&mut line);
    file.is_file()
        && File::open(file).and_then(read).is_ok()
        && line.starts_with("#!")
        && line.contains("python2")
}
