//! Trying a whole input again. Nothing is written of a small input until it is known to be whole.

use std::io::Write;
use std::sync::atomic::Ordering;

use super::Generated;
use super::blueprint::Blueprint;
use super::cases::Stuck;
use super::counts::LOOSEST;
use super::input::{Draft, DraftError};
use super::request::Request;
use super::shapes::Family;
use crate::Error;
use crate::engine::Setup;
use crate::format::model::Model;

const INPUT_TRIES: u32 = 40;
const WASTE_PER_INPUT: u64 = 2_000_000;
/// An input is held back until it has this many bytes.
const HELD_BYTES: usize = 4 << 20;

/// Calls `attempt` with new drafts until it succeeds. `request` does not ask for bytes.
pub fn persist<T>(
    model: &Model,
    request: &Request,
    threads: usize,
    attempt: &mut dyn FnMut(Draft) -> Result<T, DraftError>,
) -> Result<T, Error> {
    let has_count_shapes =
        request.shapes.iter().any(|choice| choice.shape.family() == Family::Counts);
    let mut failures = Stuck::default();
    for failed_tries in 0..INPUT_TRIES {
        let blueprint = Blueprint::new(model, request, failed_tries)?;
        match attempt(Draft { blueprint: &blueprint, seed: request.seed, failed_tries, threads }) {
            Ok(result) => return Ok(result),
            Err(DraftError::Failed(error)) => return Err(error),
            Err(DraftError::Stuck(stuck)) => {
                failures.waste += stuck.waste;
                failures.obstacle = stuck.obstacle.or(failures.obstacle);
            }
        }
        if failures.waste > WASTE_PER_INPUT && (!has_count_shapes || failed_tries >= LOOSEST) {
            break;
        }
    }
    Err(gave_up(failures))
}

fn gave_up(stuck: Stuck) -> Error {
    let obstacle = stuck.obstacle.map_or(String::new(), |obstacle| format!(": {obstacle}"));
    Error::Usage(format!(
        "the rules cannot be met, or so seldom that no valid input was found{obstacle}"
    ))
}

pub fn deliver(
    draft: Draft,
    output: &mut dyn Write,
    setup: &Setup,
) -> Result<Generated, DraftError> {
    let may_fail_late = draft.may_fail_late();
    let mut write = |text: &[u8], cases: u64| {
        setup.progress.bytes.fetch_add(text.len() as u64, Ordering::Relaxed);
        setup.progress.cases.fetch_add(cases, Ordering::Relaxed);
        output.write_all(text).map_err(Error::Write)
    };
    let mut held = Some(Vec::new());
    let mut held_cases = 0;
    let outcome = draft.write(&mut |text, cases| {
        if let Some(held) = held.as_mut().filter(|held| held.len() + text.len() <= HELD_BYTES) {
            held.extend_from_slice(text);
            held_cases += cases;
            return Ok(());
        }
        let earlier = held.take().unwrap_or_default();
        // Then this is only a rehearsal.
        if may_fail_late {
            return Ok(());
        }
        write(&earlier, std::mem::take(&mut held_cases))?;
        write(text, cases)
    });
    let sizes = match (outcome, held) {
        (Ok(sizes), Some(held)) => write(&held, held_cases).map(|()| sizes)?,
        (Ok(_), None) if may_fail_late => draft.write(&mut write)?,
        (Ok(sizes), None) => sizes,
        (Err(DraftError::Stuck(stuck)), None) if !may_fail_late => {
            return Err(gave_up(stuck).into());
        }
        (Err(halt), _) => return Err(halt),
    };
    output.flush().map_err(Error::Write)?;
    Ok(Generated { cases: draft.blueprint.cases(), sizes })
}
