//! A solution and its interactor, each reading what the other prints.
//!
//! The text passes through this process, which keeps its end. So neither program gets a `SIGPIPE`,
//! and neither sees its input end until it is known which of them ended first.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, mpsc};
use std::thread::{self, Scope};
use std::time::Duration;

use parking_lot::Mutex;

use super::execution::Execution;
use super::order::{Finished, RunOrder};
use super::process::{Limits, Program, ProgramEnd, Stopper, Stream};
use super::run_folder::NamedFiles;
use super::transcript::{Speaker, Transcript};
use crate::base::Failure;
use crate::os::file::{pipe, widen_pipe};

const BUFFER_BYTES: usize = 64 << 10;
/// An interactor often says that it rejects, and then exits. The solution may crash in between.
const TIME_TO_EXIT: Duration = Duration::from_millis(100);
/// After the solution has failed, the interactor has this long to notice.
const TIME_TO_NOTICE: Duration = Duration::from_secs(2);
/// Passing a message on takes wall time that a judge's plain pipe would not. The solution gets this
/// much more for each, up to so many times its limit.
const TIME_TO_PASS_ON: Duration = Duration::from_micros(50);
const MOST_LIMITS: u32 = 4;

pub struct JoinedOrder<'a> {
    pub solution: (&'a Program, &'a RunOrder<'a>),
    pub interactor: (&'a Program, &'a RunOrder<'a>),
    /// Whether the solution may go on after the interactor has ended in this way.
    pub lets_go_on: &'a dyn Fn(ProgramEnd) -> bool,
}

pub struct Joined {
    pub solution: Finished,
    /// It has been stopped if it went on long after the solution failed.
    pub interactor: Finished,
    /// Whether the interactor ended with its input still open.
    pub interactor_ended_first: bool,
    pub transcript: Transcript,
}

type Ending = (Speaker, Result<Finished, Failure>);

/// `on_start` gets the means to stop each program from another thread.
pub fn run_joined(order: &JoinedOrder, on_start: &dyn Fn(Stopper)) -> Result<Joined, Failure> {
    let no_files = NamedFiles::default();
    let transcript = Mutex::new(Transcript::default());
    let (program, given) = order.solution;
    let is_out_of_time = |elapsed: Duration| {
        let spare = TIME_TO_PASS_ON.saturating_mul(transcript.lock().turns_so_far);
        given.limits.time.is_some_and(|limit| elapsed.saturating_sub(spare) >= limit)
    };
    let time = given.limits.time.map(|limit| limit.saturating_mul(MOST_LIMITS));
    let lenient = RunOrder {
        limits: Limits { time, ..given.limits },
        gives_up: Some(&is_out_of_time),
        ..*given
    };
    let (interactor, to_interactor) = start(order.interactor, &no_files)?;
    let (solution, to_solution) = start((program, &lenient), &no_files)?;
    let (sender, endings) = mpsc::channel();
    let referee = Referee {
        solution: solution.stopper(),
        interactor: interactor.stopper(),
        endings,
        transcript: &transcript,
    };
    on_start(solution.stopper());
    on_start(interactor.stopper());
    let Endings { mut solution, interactor, interactor_ended_first } = thread::scope(|scope| {
        let attend = |speaker, execution, listener: &Arc<File>| {
            attend(scope, speaker, execution, listener.clone(), &transcript, sender.clone())
        };
        let endings = attend(Speaker::Solution, solution, &to_interactor)
            .and_then(|()| attend(Speaker::Interactor, interactor, &to_solution))
            .and_then(|()| referee.see_through(order.lets_go_on, to_solution, to_interactor));
        // After a failure, the threads would wait for these.
        referee.solution.stop();
        referee.interactor.stop();
        endings
    })?;
    if solution.usage.ending == ProgramEnd::Stopped && solution.gave_up {
        solution.usage.ending = ProgramEnd::TimeLimit;
    }
    let transcript = std::mem::take(&mut *transcript.lock());
    Ok(Joined { solution, interactor, interactor_ended_first, transcript })
}

/// Gives the pipe that feeds the program too.
fn start<'a>(
    (program, order): (&'a Program, &'a RunOrder<'a>),
    no_files: &'a NamedFiles,
) -> Result<(Execution<'a>, Arc<File>), Failure> {
    let (input, feed) = pipe().map_err(Failure::of_temporary_file)?;
    widen_pipe(&feed);
    Ok((Execution::start(program, no_files, order, Some(&input), Stream::Pipe)?, feed.into()))
}

/// Starts a thread that passes on what the program prints, and one that reports its end.
fn attend<'scope, 'a: 'scope>(
    scope: &'scope Scope<'scope, '_>,
    speaker: Speaker,
    mut execution: Execution<'a>,
    listener: Arc<File>,
    transcript: &'scope Mutex<Transcript>,
    endings: mpsc::Sender<Ending>,
) -> Result<(), Failure> {
    let mut output = execution.take_output().expect("the output is a pipe");
    let pass_on = move || {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let Ok(len @ 1..) = output.read(&mut buffer) {
            transcript.lock().add(speaker, &buffer[..len]);
            // What is said to a program that has ended is dropped.
            let _ = (&*listener).write_all(&buffer[..len]);
        }
    };
    let report = move || drop(endings.send((speaker, execution.finish())));
    thread::Builder::new().spawn_scoped(scope, pass_on).map_err(Failure::no_thread)?;
    thread::Builder::new().spawn_scoped(scope, report).map(drop).map_err(Failure::no_thread)
}

struct Endings {
    solution: Finished,
    interactor: Finished,
    interactor_ended_first: bool,
}

/// Decides what becomes of one program when the other has ended.
struct Referee<'a> {
    solution: Stopper,
    interactor: Stopper,
    endings: mpsc::Receiver<Ending>,
    transcript: &'a Mutex<Transcript>,
}

impl Referee<'_> {
    /// A program's input ends once its pipe is dropped here, and all has been passed on.
    fn see_through(
        &self,
        lets_go_on: &dyn Fn(ProgramEnd) -> bool,
        to_solution: Arc<File>,
        to_interactor: Arc<File>,
    ) -> Result<Endings, Failure> {
        let (speaker, first) = self.next_ending();
        let first = first?;
        if speaker == Speaker::Interactor {
            if !lets_go_on(first.usage.ending) {
                self.solution.stop();
            }
            drop(to_solution);
            let solution = self.next_ending().1?;
            return Ok(Endings { solution, interactor: first, interactor_ended_first: true });
        }

        let ending = first.usage.ending;
        let may_be_a_reaction = !ending.is_success()
            && !ending.is_forced()
            && self.transcript.lock().last_speaker() == Some(Speaker::Interactor);
        if may_be_a_reaction && let Ok((_, interactor)) = self.endings.recv_timeout(TIME_TO_EXIT) {
            return Ok(Endings {
                solution: first,
                interactor: interactor?,
                interactor_ended_first: true,
            });
        }
        drop(to_interactor);
        let interactor =
            if ending.is_success() { self.next_ending().1? } else { self.wind_up_interactor()? };
        Ok(Endings { solution: first, interactor, interactor_ended_first: false })
    }

    /// After the solution has failed, the interactor is stopped unless it soon ends by itself.
    fn wind_up_interactor(&self) -> Result<Finished, Failure> {
        if let Ok((_, interactor)) = self.endings.recv_timeout(TIME_TO_NOTICE) {
            return interactor;
        }
        self.interactor.stop();
        self.next_ending().1
    }

    fn next_ending(&self) -> Ending {
        self.endings.recv().expect("each program's end is reported")
    }
}
