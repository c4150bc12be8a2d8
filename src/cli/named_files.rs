//! The flags for programs that read and write named files.

use std::ffi::OsString;
use std::path::Path;

use crate::base::{Failure, shown};
use crate::exec::NamedFiles;

#[derive(clap::Args)]
pub struct NamedFileArgs {
    /// For a program that reads this file, such as input.txt. Each run then has its own folder
    #[arg(long, value_name = "NAME")]
    input_file: Option<OsString>,
    /// For a program that writes this file, such as output.txt. Each run then has its own folder
    #[arg(long, value_name = "NAME")]
    output_file: Option<OsString>,
}

impl NamedFileArgs {
    pub fn first_given(&self) -> Option<&'static str> {
        let input = self.input_file.as_ref().map(|_| "--input-file");
        input.or(self.output_file.as_ref().map(|_| "--output-file"))
    }

    pub fn names(&self) -> Result<NamedFiles, Failure> {
        let input = self.input_file.as_ref().map(bare_name).transpose()?;
        let output = self.output_file.as_ref().map(bare_name).transpose()?;
        if input.is_some() && input == output {
            return Err(Failure::usage("--input-file and --output-file must differ"));
        }
        Ok(NamedFiles { input, output })
    }
}

fn bare_name(name: &OsString) -> Result<OsString, Failure> {
    let path = Path::new(name);
    match path.file_name().filter(|bare| path == *bare || path == Path::new(".").join(bare)) {
        Some(bare) => Ok(bare.into()),
        None => Err(Failure::usage(format!(
            "expected the name of a file that the program opens, with no folder, found `{}`",
            shown(name)
        ))),
    }
}
