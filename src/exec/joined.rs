//! Two programs that talk to each other, as a solution and its interactor do.

use std::thread;

use super::execution::Execution;
use super::order::{Finished, RunOrder};
use super::process::{Program, Stream};
use super::run_folder::NamedFiles;
use crate::base::Failure;
use crate::os::file::pipe;

/// Each reads what the other prints, under its own limits. When one ends, the other's input does.
pub fn run_joined(sides: [(&Program, &RunOrder); 2]) -> Result<[Finished; 2], Failure> {
    let [(first, first_order), (second, second_order)] = sides;
    let no_files = NamedFiles::default();
    let (first_input, second_output) = pipe().map_err(Failure::of_temporary_file)?;
    let (second_input, first_output) = pipe().map_err(Failure::of_temporary_file)?;
    let first = Execution::start(
        first,
        &no_files,
        first_order,
        Some(&first_input),
        Stream::File(first_output),
    )?;
    let second = Execution::start(
        second,
        &no_files,
        second_order,
        Some(&second_input),
        Stream::File(second_output),
    )?;
    // While this process holds a pipe open, a program that writes to it cannot tell that nobody reads.
    drop((first_input, second_input));
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || second.finish());
        let other = other.map_err(Failure::no_thread)?;
        let first = first.finish()?;
        Ok([first, other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?])
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::exec::process::{Limits, ProgramEnd};

    /// The first script has `seconds`, and the second much longer.
    fn talk(scripts: [&str; 2], seconds: f64) -> [Finished; 2] {
        let programs = scripts
            .map(|script| Program::from_words(vec!["sh".into(), "-c".into(), script.into()]));
        let orders = [seconds, 60.0].map(|seconds| {
            let time = Some(Duration::from_secs_f64(seconds));
            RunOrder::new(None, Limits { time, memory_bytes: None }, 0)
        });
        run_joined([(&programs[0], &orders[0]), (&programs[1], &orders[1])]).unwrap()
    }

    #[test]
    fn each_hears_the_other_and_keeps_its_own_ending() {
        let doubler = "while read x; do echo $((2 * x)); done";
        let asker = "echo 3; read x; echo $x; read x; echo $x >&2; exit 42";
        let [doubler, asker] = talk([doubler, asker], 60.0);
        assert_eq!(doubler.usage.ending, ProgramEnd::Exited(0));
        assert_eq!(asker.usage.ending, ProgramEnd::Exited(42));
        assert_eq!(asker.stderr.to_vec().unwrap(), b"12\n");
    }

    #[test]
    fn a_deadlock_ends_with_the_shorter_time_limit() {
        let endings = talk(["read x", "read x || exit 7"], 0.2).map(|side| side.usage.ending);
        assert_eq!(endings, [ProgramEnd::TimeLimit, ProgramEnd::Exited(7)]);
    }
}
