//! Reporting how many solutions did on many tests: as a table, as JSON, and as a page.

mod json;
mod page;
mod plot;
mod text;

use std::io::Write;
use std::path::Path;

use crate::base::{Failure, shown};
use crate::files::Destination;
pub use json::StandingsJson;
pub use page::{Page, Section};
pub use text::{summary, text_lines};

/// The file for `--html`. It is open before the runs, so that a bad path costs none.
pub struct PageTarget(Destination);

impl PageTarget {
    pub fn open(path: &Path, is_being_read: &dyn Fn(&Path) -> bool) -> Result<Self, Failure> {
        if is_being_read(path) {
            let name = shown(path);
            return Err(Failure::usage(format!(
                "{name} is being judged; write the page elsewhere"
            )));
        }
        Destination::open(Some(path), None).map(Self)
    }

    pub fn write(self, page: &Page) -> Result<(), Failure> {
        let Self(mut file) = self;
        let written = file.write_all(page::html_of(page).as_bytes());
        written.map_err(|error| Failure::writing(&file.name, &error))?;
        file.commit()
    }
}
