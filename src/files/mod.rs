//! Data as judges keep it: folders and archives of inputs and answers, and files that are written
//! whole or not at all.

mod archive;
mod clashes;
mod copy;
mod data_file;
mod destination;
mod entries;
mod folder;
mod habits;
mod names;
mod opened;
mod packages;
mod pairing;
mod programs;
mod real_paths;
mod search;
mod slice;
mod tree;

pub use archive::ArchiveKind;
pub use clashes::refuse_clashes;
pub use copy::{CopyError, copy};
pub use data_file::DataFile;
pub use destination::{Destination, PreparedFile, folder_of, would_replace};
pub use entries::{DataSet, Entry, first_archive};
pub use habits::AnswerEnding;
pub use names::{FileName, ORIGINAL_ENDING, is_kept_original};
pub use opened::Opened;
pub use programs::is_program_at;
pub use slice::FileSlice;
