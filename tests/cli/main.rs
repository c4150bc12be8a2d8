//! The commands, run as a user runs them. In inputs and answers here, `/` stands for a line end.

#![cfg(unix)]

mod answers;
mod check;
mod docs;
mod explain;
mod export;
mod faults;
mod gallery;
mod generate;
mod output;
mod profile;
mod reading;
mod solve;
mod support;
mod test_command;
mod validate;
