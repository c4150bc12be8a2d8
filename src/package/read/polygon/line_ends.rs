//! Polygon runs on Windows, and testlib's validators demand the line ends of the system they run on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use crate::package::read::model::Package;

/// An input with other line ends is replaced by a copy in `scratch`.
pub fn use_own_line_ends(package: &mut Package, scratch: &Path) -> io::Result<()> {
    let probes = package.probes.iter_mut().map(|probe| &mut probe.test);
    for (number, test) in package.tests.iter_mut().chain(probes).enumerate() {
        let mut reader = BufReader::new(File::open(&test.input)?);
        let has_carriage_return = reader
            .skip_until(b'\r')
            .and_then(|_| reader.fill_buf())
            .map(|rest| !rest.is_empty())?;
        if has_carriage_return != cfg!(windows) {
            reader.rewind()?;
            test.input = scratch.join(format!("{number}.in"));
            rewrite_line_ends(reader, BufWriter::new(File::create(&test.input)?))?;
        }
    }
    Ok(())
}

fn rewrite_line_ends(text: impl BufRead, mut output: impl Write) -> io::Result<()> {
    const LINE_END: &[u8] = if cfg!(windows) { b"\r\n" } else { b"\n" };
    let mut bytes = text.bytes().peekable();
    while let Some(byte) = bytes.next().transpose()? {
        match byte {
            b'\r' if matches!(bytes.peek(), Some(Ok(b'\n'))) => {}
            b'\n' => output.write_all(LINE_END)?,
            _ => output.write_all(&[byte])?,
        }
    }
    output.flush()
}
