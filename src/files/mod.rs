//! Data as judges keep it: folders and archives of inputs and answers, and files that are written
//! whole or not at all.

mod archive;
mod clashes;
mod copy;
mod data_file;
mod destination;
mod entries;
mod fingerprint;
mod folder;
mod habits;
mod listing;
mod names;
mod opened;
mod packages;
mod pairing;
mod programs;
mod real_paths;
mod search;
mod slice;
mod tree;

pub use archive::{ArchiveKind, unpack};
pub use clashes::refuse_clashes;
pub use copy::{CopyError, copy, copy_file, write_file};
pub use data_file::DataFile;
pub use destination::{Destination, PreparedFile, folder_of, would_replace};
pub use entries::{DataSet, Entry, first_archive};
pub use fingerprint::{Fingerprint, in_hexadecimal};
pub use habits::AnswerEnding;
pub use listing::{entries_of, files_under, len_of};
pub use names::{
    FileName, ORIGINAL_ENDING, is_kept_original, name_for_judges, name_from_bytes, stays_inside,
};
pub use opened::Opened;
pub use programs::{is_program_at, make_executable, runs_as_it_is};
pub use slice::FileSlice;
