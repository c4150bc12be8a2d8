//! Why a program did not start, and what the user may have meant.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::program::Program;
use crate::base::{Failure, shown};

/// A script's ending, and what runs it.
const INTERPRETERS: [(&str, &str); 4] =
    [("rb", "ruby"), ("pl", "perl"), ("sh", "sh"), ("jar", "java -jar")];
/// Of the languages that gridjudge does not build.
const COMPILED_ENDINGS: [&str; 6] = ["cs", "d", "hs", "ml", "pas", "scala"];

pub fn cannot_run(program: &Program, error: &io::Error) -> Failure {
    let name = Path::new(program.words().first().map_or("".as_ref(), |name| name.as_os_str()));
    let mut message = format!("cannot run {}: {error}", shown(name));
    if let Some(hint) = hint(name, error) {
        message += &format!("\nhint: {hint}");
    }
    Failure::system(message)
}

/// Java lets garbage pile up until it has a quarter of the machine's memory, whatever the limit is.
pub fn memory_hint(program: &Program) -> Option<&'static str> {
    let is_java = |word: &Path| {
        let stem = word.file_stem().unwrap_or_default();
        ["java", "kotlin", "scala"].iter().any(|known| stem == *known)
    };
    let has_heap_size = program.words().iter().any(|word| word.to_string_lossy().contains("-Xmx"));
    (program.paths().any(is_java) && !has_heap_size).then_some(
        "Java keeps its garbage until the heap is full: give it a heap below the limit, \
         as in `java -Xmx64m`",
    )
}

fn hint(path: &Path, error: &io::Error) -> Option<String> {
    let name = shown(path);
    if error.kind() == ErrorKind::WouldBlock {
        return Some("the system allows no more processes; a smaller -j needs fewer".into());
    }
    if !is_about_the_file(error) {
        return None;
    }
    let is_bare_name = path.components().count() == 1;
    let is_here = path.is_file() || cfg!(windows) && path.with_extension("exe").is_file();
    if !is_here {
        let is_whole_command = name.contains(' ') && error.kind() == ErrorKind::NotFound;
        return is_whole_command.then(|| {
            format!("this was taken as one name; if it is a command, drop the quotes: -- {name}")
        });
    }
    let ending = path.extension().unwrap_or_default();
    if let Some((_, interpreter)) = INTERPRETERS.iter().find(|(known, _)| ending == *known) {
        return Some(format!("name the program that runs it: {interpreter} {name}"));
    }
    if COMPILED_ENDINGS.iter().any(|known| ending == *known) {
        return Some("this is source code; compile it, and name the program that results".into());
    }
    match error.kind() {
        ErrorKind::NotFound if is_bare_name => {
            Some(format!("a program in this folder is written ./{name}"))
        }
        _ if cfg!(windows) => None,
        ErrorKind::NotFound => {
            Some("its #! line names a program that is missing, or ends in a carriage return".into())
        }
        _ => Some(format!("it may lack the right to run: chmod +x {name}")),
    }
}

/// Whether the file is missing or is no program, rather than the system being short of something.
fn is_about_the_file(error: &io::Error) -> bool {
    /// `ERROR_BAD_EXE_FORMAT` and `ERROR_EXE_MACHINE_TYPE_MISMATCH`, or `ENOEXEC`.
    const NOT_A_PROGRAM: &[i32] = if cfg!(windows) { &[193, 216] } else { &[8] };
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
        || error.raw_os_error().is_some_and(|code| NOT_A_PROGRAM.contains(&code))
}
