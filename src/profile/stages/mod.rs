//! Solving with the probes on, while counting what the data holds.

mod ranking;
mod recorder;
mod surveyor;
mod tally;
pub mod times;

use std::io;
use std::time::Instant;

use parking_lot::Mutex;

use crate::builtin::grid::{GridWorker, Trailing};
use crate::builtin::jobs::run_grid::run;
use crate::engine::WriteTo;
use crate::engine::probe::Stage;
use crate::os::file::null_device;
use crate::{Error, Input, Options, Problem};
use recorder::Recorder;
pub use recorder::TimedSpan;
use surveyor::Surveyor;
use tally::BoardTally;
pub use times::{Profile, StageTime, ratio, stage_name};

pub fn profile(problem: Problem, input: Input, options: &Options) -> Result<Profile, Error> {
    // Answers are written to a device, so that the write stage is a real one.
    let output: &mut (dyn io::Write + Send) = &mut null_device().map_err(Error::Write)?;
    let probe = Recorder { origin: Instant::now(), timings: Mutex::default() };
    let mut plan = options.plan(problem, Trailing::Warn)?;
    plan.setup.probe = Some(&probe);
    let total = Mutex::new(BoardTally::default());
    let new_worker = |thread| -> GridWorker {
        let mut surveyor = Surveyor::new(&plan, thread, &total);
        Box::new(move |batch, output| surveyor.solve(batch, output))
    };
    let summary = run(&plan, input, &new_worker, &mut WriteTo(output))?;
    let wall = probe.origin.elapsed();
    let mut timings = std::mem::take(&mut *probe.timings.lock());
    for totals in &mut timings.totals {
        totals[Stage::Solve as usize] -= totals[Stage::Tally as usize];
    }
    let tally = std::mem::take(&mut *total.lock());
    Ok(Profile { summary, wall, timings, tally })
}
