//! One run from start to end: opening the input, starting the threads, and summing up.

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;

use super::framing::{Finish, Framer, Framing};
use super::probe::Probe;
use super::schedule::Schedule;
use super::sink::Sink;
use super::steps::{Steps, Worker};
use super::threads::with_threads;
use crate::Error;
use crate::base::{Cursor, Diagnostic, Place};
use crate::source::{Blocks, DamageSearch, End, Input, Progress, Source, read_failure};

/// Text and tokens of this much input fit in a core's L2 cache together.
pub const BLOCK_BYTES: usize = 128 << 10;

/// How to run, whatever the input means.
#[derive(Clone)]
pub struct Setup<'a> {
    pub threads: usize,
    pub block_bytes: usize,
    pub progress: Arc<Progress>,
    pub probe: Option<&'a dyn Probe>,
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
    /// For a built-in problem: the first CR near the input's start.
    pub(crate) first_cr: Option<Cursor>,
}

/// Runs every case of `input` through a worker. On a fault, `sink` has had all the cases before it.
///
/// `new_worker` is called once on each thread, with that thread's index.
pub fn run<'w, F: Framing>(
    setup: &Setup,
    framing: &F,
    framer: &mut dyn Framer<F>,
    input: Input,
    new_worker: &(dyn Fn(usize) -> Worker<'w, F::Batch> + Sync),
    sink: &mut dyn Sink<F::Batch>,
) -> Result<Summary, Error> {
    let reading = framing.reading();
    let Source { mut blocks, start, title, patience } =
        Source::open(input, reading, setup.block_bytes, &setup.progress)?;
    framer.start_at(start);
    if title.is_some() {
        framer.note_title();
    }
    let must_read_to_the_end = blocks.is_compressed();
    let (file, stream) = match &mut blocks {
        Blocks::File(file) => (Some(&*file), None),
        Blocks::Stream(stream) => (None, Some(stream)),
    };
    let bytes_per_worker = framing.bytes_per_worker().min(setup.block_bytes) as u64;
    let useful_threads = file.map_or(u64::MAX, |file| 1 + file.bytes() / bytes_per_worker);
    let threads = useful_threads.min(setup.threads as u64) as usize;
    setup.probe.inspect(|probe| probe.start(threads, file.is_none()));

    let steps = Steps {
        probe: setup.probe,
        progress: &setup.progress,
        framing,
        file,
        silence_limit: &patience,
        must_read_to_the_end,
        new_worker,
        schedule: Schedule::new(threads, file.map_or(0, |file| file.count())),
        framer: Mutex::new(&mut *framer),
        sink: Mutex::new(sink),
    };
    // The calling thread reads a stream. Given a file, it is one of the workers.
    let wanted = threads - usize::from(file.is_some());
    with_threads(wanted, &|thread| steps.work(thread), |started| match stream {
        Some(stream) if started == 0 => steps.feed_and_work(stream),
        Some(stream) => steps.feed(threads, stream),
        None => steps.work(wanted),
    });

    let (cases, mut finish) = steps.schedule.into_result();
    let mut growth = None;
    match &mut blocks {
        Blocks::Stream(stream) => {
            let damage = match finish {
                Ok(_) => stream.damage_ahead(DamageSearch::ToTheEnd),
                Err(Error::Input(_)) => stream.damage_ahead(DamageSearch::Nearby),
                Err(_) => None,
            };
            let is_intact = damage.is_none();
            if let Some(damage) = damage {
                finish = Err(blame_damage(finish, damage, framer.cursor()));
            }
            if let Err(Error::Input(fault)) = &mut finish
                && stream.is_compressed()
            {
                let is_verified = is_intact && matches!(stream.read().end, Some(End::Complete));
                if !is_verified {
                    fault.doubt_earlier_text();
                }
            }
        }
        Blocks::File(file) => growth = file.has_grown().then(|| growth_at(framer.cursor())),
    }
    match finish {
        Ok(warning) => match growth {
            Some(fault) if reading.is_validating => Err(Error::Input(fault)),
            _ => {
                let growth = growth.map(Diagnostic::into_warning);
                let warnings = [title, warning, growth].into_iter().flatten().collect();
                Ok(Summary { cases, warnings, ..Summary::default() })
            }
        },
        Err(Error::Input(mut fault)) => {
            fault.add_hint(
                title.map(|title| format!("line {} was {}", title.line(), title.message())),
            );
            fault.add_hint(growth.map(|growth| growth.message().into()));
            Err(Error::Input(fault))
        }
        Err(error) => Err(error),
    }
}

fn growth_at(cursor: Cursor) -> Diagnostic {
    let message = "the file grew while it was being read, and what was added was not read";
    Diagnostic::error(Place::bare(cursor), None, message.into())
}

fn blame_damage(finish: Finish, damage: io::Error, end: Cursor) -> Error {
    match finish {
        Err(Error::Input(mut fault)) => {
            // The fault may be that very damage.
            fault.add_hint(Some(damage.to_string()).filter(|damage| damage != fault.message()));
            Error::Input(fault)
        }
        Err(error) => error,
        Ok(warning) => {
            let cursor =
                warning.map_or(end, |warning| Cursor::at(warning.line(), warning.column()));
            read_failure(damage, Place::bare(cursor), None)
        }
    }
}
