//! The one pipeline behind every command: read, parse, frame, solve, write.
//!
//! There is no thread for each stage. Every worker takes whichever step is ready, the latest stage
//! first, so a block is usually read, parsed and solved on one core while it is in that core's cache.
//! Only framing and writing happen in input order.

pub mod ordered;
pub mod probe;
mod schedule;
mod worker;

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::Error;
use crate::cpu::Kernel;
use crate::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Place};
use crate::framing::grid::frame::{self, Framer};
use crate::framing::grid::{Format, Halted, Header, Job, Output};
use crate::pool::lock;
use crate::problems::{Rules, Settings};
use crate::source::{Blocks, Input, Preamble, Progress, Source, read_failure};
use probe::Probe;
use schedule::Schedule;
use worker::Run;

/// Text and tokens of this much input fit in a core's L2 cache together.
pub const BLOCK_BYTES: usize = 128 << 10;
/// A file gets a worker for each this many bytes at most, so that a small one starts no threads.
const BYTES_PER_WORKER: u64 = 512;

/// What to do about data after the last case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trailing {
    Warn,
    Refuse,
}

pub struct Plan<'a> {
    pub rules: &'a dyn Rules,
    pub settings: &'a Settings,
    pub format: Format,
    pub trailing: Trailing,
    /// Reading stops after this case.
    pub last_case: u64,
    /// A job takes no further case once it has this many tokens.
    pub job_tokens: usize,
    pub kernel: Kernel,
    pub threads: usize,
    pub block_bytes: usize,
    pub progress: Arc<Progress>,
    pub probe: Option<&'a Probe>,
}

/// What a finished job has to say about its input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// How many cases were read or written.
    pub cases: u64,
    /// Things that did not stop the job but that its user should hear of, in input order.
    pub warnings: Vec<Diagnostic>,
    pub(crate) had_terminator: bool,
}

/// A failed run.
pub struct Failure {
    pub error: Error,
    /// The text that the input starts with, and where that text ends.
    pub sample: (Vec<u8>, Cursor),
}

/// Works on jobs; each thread makes its own, which holds that thread's scratch.
pub type Worker<'a> = Box<dyn FnMut(&Job, &mut Output) -> Result<(), Halted> + 'a>;
/// Receives each job's output in input order: in several calls if it is large, the job with the last.
pub type Sink<'a> = dyn FnMut(Option<&Job>, &[u8]) -> Result<(), Error> + Send + 'a;

/// Runs every case of `input` through a worker. On a fault, `sink` has had all the cases before it.
pub fn run<'w>(
    plan: &Plan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> Worker<'w> + Sync),
    sink: &mut Sink,
) -> Result<Summary, Failure> {
    let preamble = match plan.format.header {
        _ if plan.format.strict => Preamble::Nothing,
        // Without headers, a title could be a mistyped board.
        Header::Absent(_) => Preamble::Encodings,
        _ => Preamble::EncodingsAndTitle,
    };
    let early = |error| Failure { error, sample: Default::default() };
    let Source { mut blocks, start, title, patience } =
        Source::open(input, preamble, plan.block_bytes, &plan.progress).map_err(early)?;
    let (file, stream) = match &mut blocks {
        Blocks::File(file) => (Some(&*file), None),
        Blocks::Stream(stream) => (None, Some(stream)),
    };
    let useful = file
        .map_or(u64::MAX, |file| 1 + file.bytes() / BYTES_PER_WORKER.min(plan.block_bytes as u64));
    let threads = useful.min(plan.threads as u64) as usize;
    plan.probe.inspect(|probe| probe.start(threads, file.is_none()));

    let run = Run {
        plan,
        file,
        patience: &patience,
        schedule: Schedule::new(threads, file.map_or(0, |file| file.count())),
        framer: Mutex::new(Framer::new(plan, start)),
        sink: Mutex::new(sink),
    };
    // The calling thread reads a stream. Given a file, it is one of the workers.
    let spawned = threads - usize::from(file.is_some());
    with_threads(spawned, &|index| run.work(index, new_worker(index)), || match stream {
        Some(stream) => run.feed(threads, stream),
        None => run.work(spawned, new_worker(spawned)),
    })
    .map_err(early)?;

    let sample = std::mem::take(&mut lock(&run.framer).sample);
    let had_terminator = lock(&run.framer).saw_terminator();
    let (cases, mut finish) = run.schedule.into_result();
    patience.limit(Duration::ZERO);
    if let (Blocks::Stream(stream), Err(Error::Input(_)) | Ok(Some(_))) = (&mut blocks, &finish)
        && let Some(damage) = stream.damage_ahead()
    {
        finish = Err(blame_damage(finish, damage));
    }
    match finish {
        Ok(warning) => Ok(Summary {
            cases,
            warnings: title.into_iter().chain(warning).collect(),
            had_terminator,
        }),
        Err(mut error) => {
            if let Error::Input(error) = &mut error {
                error.add_hint(
                    title.map(|title| format!("line {} was {}", title.line(), title.message())),
                );
            }
            let end = start.past(&sample);
            Err(Failure { error, sample: (sample, end) })
        }
    }
}

fn blame_damage(finish: frame::Finish, damage: io::Error) -> Error {
    match finish {
        Err(Error::Input(mut fault)) => {
            // The fault may be that very damage.
            fault.add_hint(Some(damage.to_string()).filter(|damage| damage != fault.message()));
            Error::Input(fault)
        }
        Err(error) => error,
        Ok(warning) => {
            let cursor = warning
                .map_or(Cursor::default(), |warning| Cursor::at(warning.line(), warning.column()));
            read_failure(damage, Place::bare(cursor), None)
        }
    }
}

/// Runs `beside` on each thread of a pool of `threads` while the caller runs `here`.
fn with_threads<T>(
    threads: usize,
    beside: &(dyn Fn(usize) + Sync),
    here: impl FnOnce() -> T,
) -> Result<T, Error> {
    if threads == 0 {
        return Ok(here());
    }
    // rayon would leave its threads to end in their own time. They are joined, so that none outlives the job.
    let result = std::thread::scope(|os_threads| {
        let mut handles = Vec::new();
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
                handles
                    .push(std::thread::Builder::new().spawn_scoped(os_threads, || thread.run())?);
                Ok(())
            });
        let result = builder.build().map(|pool| {
            pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, thread| beside(thread.index()));
                here()
            })
        });
        handles.into_iter().for_each(|handle| _ = handle.join());
        result
    });
    result.map_err(|error| {
        Error::System(io::Error::other(format!("cannot start {threads} threads: {error}")))
    })
}
