//! The commands, run as a user runs them. In inputs and answers here, `/` stands for a line end.

mod answers;
mod boards;
mod check;
mod checkers;
mod data;
mod docs;
mod explain;
mod export;
mod faults;
mod formats;
mod formats_generate;
mod gallery;
mod generate;
mod language;
mod output;
mod processes;
mod profile;
mod profile_data;
mod reading;
mod run;
mod solve;
mod stress;
mod support;
mod test_command;
mod validate;
mod validators;
