//! Telling a program from a source, or from an answer, which may be called `a.out` too.

use std::fs::File;
use std::io::{self, Read};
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

/// Whether the system can start this file. The right to run is not enough: some disks give it to all.
pub fn runs_as_it_is(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = {
        use std::os::unix::fs::PermissionsExt;
        path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
    };
    #[cfg(not(unix))]
    let may_run = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    may_run && is_program_at(path)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        PermissionsExt::from_mode(permissions.mode() | 0o111)
    };
    std::fs::set_permissions(path, permissions)
}
