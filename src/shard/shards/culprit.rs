//! Finding the case behind a run's fault, at about the cost of that run again.

use std::ops::Range;
use std::time::Duration;

use crate::base::Failure;
use crate::shard::context::Context;
use crate::shard::solver::{Launch, RunEnd, SolverFault};

/// A window that fails is searched in pieces of this fraction.
const NARROWING: u64 = 8;
/// Several cases are stopped at this fraction of the output limit, so that a flood is not sat out often.
const EARLY_FLOOD: u64 = 16;

/// The first of `cases` that fails alone, with its fault. `seen` is how they failed together.
///
/// A window moves over the cases. It widens while they pass, and narrows where they fail.
pub fn find_culprit(
    context: &Context,
    cases: Range<u64>,
    seen: SolverFault,
    gives_up: &(dyn Fn(Duration) -> bool + Sync),
) -> Result<Option<(u64, SolverFault)>, Failure> {
    let mut next = cases.start;
    let mut end = cases.end;
    let mut width = (end - next).div_ceil(NARROWING);
    let mut may_widen_from = next;
    while next < end {
        let window = next..end.min(next + width);
        let is_single = window.end - window.start == 1;
        let mut launch: Launch = context.pool.launch(gives_up);
        if !is_single {
            launch.output_limit /= EARLY_FLOOD;
        }
        match context.run_range(window.clone(), launch)?.end {
            RunEnd::GivenUp => break,
            // A case that crashes alone may well need the others, if together they only took long.
            RunEnd::Fault(fault) if seen.is_limit() && !fault.is_limit() => break,
            RunEnd::Fault(fault) if is_single => return Ok(Some((window.start, fault))),
            RunEnd::Fault(fault) => {
                width = (window.end - window.start).div_ceil(NARROWING);
                may_widen_from = window.end + (window.end - window.start);
                if !fault.is_limit() {
                    end = window.end;
                }
            }
            RunEnd::Done => {
                next = window.end;
                if seen.is_limit() && next >= may_widen_from {
                    width *= 2;
                }
            }
        }
    }
    Ok(None)
}
