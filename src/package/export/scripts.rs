//! Program folders with a `build` and a `run` script.

use std::fs;
use std::io;
use std::path::Path;

use crate::files::{make_executable, write_file};

const BINARY: &str = "gridjudge";

/// DOMjudge keeps the run bit only on `build` and `run`, and builds as a user who owns none of the
/// files, and so may replace them but not `chmod` them.
pub fn restoring_permissions(words: &str) -> String {
    format!(
        r#"# An archive may have dropped the permissions.
# Whoever builds may not own the files, so each is replaced by a copy.
for file in {words} "$here/run"; do
    if [ ! -x "$file" ]; then
        cp "$file" "$file.$$"
        chmod 755 "$file.$$"
        mv -f "$file.$$" "$file"
    fi
done"#
    )
}

/// In both scripts, `$here` is the folder.
pub fn write_scripts(folder: &Path, build: &str, run: &str) -> io::Result<()> {
    for (name, commands) in [("build", format!("set -e\n{build}")), ("run", run.into())] {
        let path = folder.join(name);
        write_file(&path, format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{commands}\n"))?;
        make_executable(&path)?;
    }
    Ok(())
}

/// A folder with a copy of this binary, which `run` calls as `$gridjudge`.
pub fn write_own_program(folder: &Path, run: &str) -> io::Result<()> {
    let binary = format!("\"$here/{BINARY}\"");
    write_scripts(folder, &restoring_permissions(&binary), &run.replace("$gridjudge", &binary))?;
    fs::copy(std::env::current_exe()?, folder.join(BINARY)).map(drop)
}

/// A word that a shell takes as it is.
pub fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
