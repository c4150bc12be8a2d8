//! Telling a program from an answer, when both may be called `a.out`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

const LOOKED_AT_BYTES: u64 = 64;
/// How a program starts: ELF, Mach-O for one processor or several, a library, or a script.
const SIGNATURES: [&[u8]; 7] = [
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"!<arch>\n",
    b"#!/",
    b"#! /",
];

pub fn is_program_at(path: &Path) -> bool {
    // Opening a FIFO would wait.
    path.is_file() && File::open(path).is_ok_and(is_program)
}

pub fn is_program(file: impl Read) -> bool {
    let mut start = Vec::new();
    let _ = file.take(LOOKED_AT_BYTES).read_to_end(&mut start);
    // An answer may start with these two letters too, but holds no NUL.
    let is_for_windows = start.starts_with(b"MZ") && start.contains(&0);
    is_for_windows || SIGNATURES.iter().any(|signature| start.starts_with(signature))
}
