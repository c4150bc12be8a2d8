//! The one way to build and run a user's program, so that every command sees the same of it.
//!
//! The input is a file, which the program may map. The output is a pipe, which loses nothing if the
//! program opens `/dev/stdout` anew. A program with named files gets a folder of its own.

pub mod build;
mod executable;
mod execution;
mod joined;
mod listener;
mod order;
mod process;
mod run_folder;
mod running;
mod stderr;
mod transcript;
mod watch;

pub use executable::Executable;
pub use joined::{Joined, JoinedOrder};
pub use order::{ExcessOutput, Finished, ReadingCheck, RunOrder, StderrUse};
pub use process::{Limits, Program, ProgramEnd, Usage, memory_hint, prepare};
pub use run_folder::NamedFiles;
pub use running::Running;
pub use stderr::{describe_crash, excerpt, has_filled_its_heap, printable, with_reason};
