//! Which orbs a case may hold.

use std::ops::RangeInclusive;

use crate::base::grouped;
use crate::builtin::grid::{Fault, GridCase, Size};
use crate::options::Settings;

pub const JUDGE_MAX_ORB: u32 = 900;

fn allowed(settings: &Settings) -> RangeInclusive<u32> {
    if settings.strict { 1..=JUDGE_MAX_ORB } else { 0..=99_999_999 }
}

pub fn expected(size: Size, index: usize, settings: &Settings) -> String {
    let (low, high) = allowed(settings).into_inner();
    let cell = size.name_cell(index % size.cells());
    let board = if index < size.cells() { "start" } else { "target" };
    format!("an orb from {low} to {} for {cell} of the {board} board", grouped(high.into()))
}

pub fn first_fault(case: &GridCase, settings: &Settings) -> Option<Fault> {
    let allowed = allowed(settings);
    let tokens = case.joined();
    if let Some(index) = tokens.iter().position(|orb| !allowed.contains(orb)) {
        return Some(Fault::new(index, expected(case.size, index, settings)));
    }
    let (start, target) = tokens.split_at_checked(case.size.cells())?;
    if settings.strict && start == target {
        let fault = Fault::new(start.len(), "a target that differs from the start".into());
        return Some(fault.found("the same board".into()));
    }
    None
}
