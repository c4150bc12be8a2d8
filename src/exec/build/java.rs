//! What is peculiar to Java: the names of files and classes, and the size of the heap.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::tool::Tool;
use super::{BuildError, BuildSettings};
use crate::base::{Failure, shown};
use crate::exec::Program;
use crate::files::{files_under, write_file};
use crate::source::decode;

/// The first three make the compiler start sooner, and leave no file in the temporary folder.
pub const COMPILER_FLAGS: [&str; 6] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-nowarn",
    "-encoding",
    "UTF-8",
];
const MACHINE_FLAGS: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-Dfile.encoding=UTF-8"];
/// What the machine itself takes, beside a share of the heap for its bookkeeping.
const OVERHEAD_MIB: u64 = 48;
const HEAP_PER_BOOKKEEPING: u64 = 32;
/// Where the heap alone is held to the limit, the machine and its stacks get this much.
const SPARE_MIB: u64 = 512;
const LEAST_HEAP_MIB: u64 = 8;
/// How a class file spells the name and the type of the method that starts a program.
const MAIN_METHOD_MARKS: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];

/// Java lets garbage fill its heap, so the heap must suit the limit.
pub fn machine(settings: &BuildSettings) -> Result<Program, BuildError> {
    let java = Tool::find(None, &["java"])?.command().with_arguments(MACHINE_FLAGS);
    let Some(limit) = settings.memory_limit.map(|bytes| bytes >> 20) else { return Ok(java) };
    let with_heap = |mib: u64| java.with_arguments([format!("-Xms{mib}m"), format!("-Xmx{mib}m")]);
    if settings.is_as_on_a_judge {
        return Ok(with_heap(limit.max(LEAST_HEAP_MIB)).with_spare_memory(SPARE_MIB << 20));
    }
    let heap = limit.saturating_sub(OVERHEAD_MIB + limit / HEAP_PER_BOOKKEEPING);
    // By default a third of the heap is for new objects, and so of no use to one large array.
    Ok(with_heap(heap.max(LEAST_HEAP_MIB)).with_arguments(["-XX:NewRatio=7"]))
}

/// The compiler refuses a byte order mark, and even a comment in another encoding.
pub fn copy_as_utf8(from: &Path, to: &Path) -> io::Result<()> {
    write_file(to, text_of(from)?)
}

fn text_of(file: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode(File::open(file)?)?.text.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// `file` under the name of its public class, as the compiler demands.
pub fn proper_java_name(folder: &Path, file: &Path) -> PathBuf {
    let text = text_of(&folder.join(file)).unwrap_or_default();
    let mut classes: Vec<(usize, &str)> = text.lines().filter_map(public_class).collect();
    let is_named_so = classes.iter().any(|(_, name)| file.file_stem() == Some(name.as_ref()));
    // A class inside another is indented further.
    classes.sort_by_key(|&(indent, _)| indent);
    match classes.first() {
        Some((_, name)) if !is_named_so => file.with_file_name(format!("{name}.java")),
        _ => file.with_extension("java"),
    }
}

/// The line's indent and the name, if it declares a public class.
fn public_class(line: &str) -> Option<(usize, &str)> {
    let code = line.trim_start();
    if code.starts_with(['/', '*']) {
        return None;
    }
    let is_in_word = |next: char| next.is_alphanumeric() || next == '_' || next == '$';
    let words = code.split(|next| !is_in_word(next));
    let words: Vec<&str> =
        words.filter(|word| !matches!(*word, "" | "final" | "abstract")).collect();
    let declaration = words.windows(3).find(|words| words[..2] == ["public", "class"])?;
    Some((line.len() - code.len(), declaration[2]))
}

/// Of the classes in `folder` that have a `main` method: `likely`, else `Main`, else the first.
pub fn main_class(folder: &Path, likely: &str) -> Result<String, BuildError> {
    let files = files_under(folder).map_err(|error| Failure::reading(&shown(folder), &error))?;
    let mut classes = Vec::new();
    for file in files.iter().filter(|file| file.extension() == Some("class".as_ref())) {
        let bytes = fs::read(folder.join(file)).unwrap_or_default();
        if MAIN_METHOD_MARKS.iter().all(|mark| memmem::find(&bytes, mark).is_some()) {
            classes.push(file.with_extension("").to_string_lossy().replace(['/', '\\'], "."));
        }
    }
    let called = |name: &str| {
        classes.iter().find(|class| *class == name || class.ends_with(&format!(".{name}")))
    };
    let found = called(likely).or_else(|| called("Main")).or(classes.first());
    let missing = "no class has a method `public static void main(String[])`";
    found.cloned().ok_or_else(|| BuildError::CompileError(vec![missing.into()]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_after_its_outer_public_class() {
        let folder = tempfile::tempdir().unwrap();
        for (text, name) in [
            ("// public class Old\npublic final class Main{}", "Main.java"),
            ("class A {\n  public class Inner {}\n}\npublic class B<T> {}", "B.java"),
            ("import java.util.*; public class One { }", "One.java"),
            ("class Main {}", "sol.java"),
        ] {
            fs::write(folder.path().join("sol.java"), text).unwrap();
            assert_eq!(proper_java_name(folder.path(), Path::new("sol.java")), Path::new(name));
        }
    }
}
