//! Narrowing the ranges to what was asked for: the values of `--set`, and the count of cases.

use super::first_ranges::{start, unmet};
use super::interval::{INFINITY, Interval};
use super::network::Network;
use super::solver::RangeSolver;
use crate::Error;
use crate::base::{counted, escape};
use crate::format::generate::request::{Amount, Narrowing, Request};
use crate::format::model::{CASES, Head, Kind, Origin, SlotId};
use crate::format::number::show_scaled;

const DEFAULT_CASES: u64 = 10;

pub fn narrowed_by_request<'n>(
    network: &'n Network,
    request: &Request,
) -> Result<RangeSolver<'n>, Error> {
    let model = network.model;
    let mut ranges = network.first_ranges();
    let forbids_cases = matches!(model.head, Head::Counted(count) if ranges[count].high < 1);
    if request.amount != Some(Amount::Cases(0)) && !forbids_cases {
        ranges[network.passes[CASES]].low = 1;
    }
    let mut solver = start(network, ranges).map_err(|rule| unmet(model, rule))?;
    for narrowing in &request.narrowings {
        apply(&mut solver, narrowing)?;
    }
    Ok(solver)
}

fn apply(solver: &mut RangeSolver, narrowing: &Narrowing) -> Result<(), Error> {
    let network = solver.network;
    let slots = &network.model.slots;
    let refusal = |reason: String| Error::Usage(format!("--set {narrowing}: {reason}"));
    let is_named = |&id: &SlotId| {
        slots[id].name == narrowing.name && !matches!(slots[id].origin, Origin::Recalled(_))
    };
    let name = escape(narrowing.name.as_bytes());
    let named: Vec<SlotId> = network.model.slot_ids().filter(is_named).collect();
    if named.is_empty() {
        return Err(refusal(format!("the format has no `{name}`")));
    }
    for slot in named {
        let slot = if slots[slot].kind == Kind::Text {
            network.model.length_of(slot).unwrap_or(slot)
        } else {
            slot
        };
        let places = network.variables[slot].kind.places();
        let Some((low, high)) = narrowing.scaled(places) else {
            let wanted =
                if places == 0 { "whole numbers".into() } else { counted(places.into(), "place") };
            return Err(refusal(format!("`{name}` takes {wanted}, within 128 bits")));
        };
        if solver.try_narrow(slot, Interval::new(low, high)).is_err() {
            let allowed = solver.ranges[slot];
            return Err(refusal(match solver.blamed {
                Some(rule) if !allowed.intersect(Interval::new(low, high)).is_empty() => {
                    let rule = escape(network.model.rules[rule].text.as_bytes());
                    format!("then `{rule}` cannot be met")
                }
                _ => format!("the rules allow {}", in_words(allowed, places)),
            }));
        }
    }
    Ok(())
}

fn in_words(range: Interval, places: u32) -> String {
    let low = show_scaled(range.low, places);
    let high = show_scaled(range.high, places);
    match range {
        _ if range.is_empty() => "no value".into(),
        _ if range.low == range.high => format!("only {low}"),
        _ if range.high == INFINITY => format!("{low} or more"),
        _ if range.low == -INFINITY => format!("{high} or less"),
        _ => format!("{low} to {high}"),
    }
}

pub fn choose_count_of_cases(
    solver: &mut RangeSolver,
    amount: Option<Amount>,
) -> Result<(), Error> {
    let model = solver.network.model;
    let count = solver.network.passes[CASES];
    let is_empty_file = matches!(model.head, Head::ToTheEnd) && model.preamble.is_empty();
    let allowed =
        solver.ranges[count].intersect(Interval::new(is_empty_file.into(), u64::MAX.into()));
    let wanted = match amount {
        Some(Amount::Cases(cases)) => {
            let cases_allowed = allowed.contains(cases.into());
            if cases_allowed && solver.try_narrow(count, Interval::only(cases.into())).is_ok() {
                return Ok(());
            }
            let allowed =
                in_words(solver.ranges[count].intersect(Interval::at_least(allowed.low)), 0);
            let reason = if cases_allowed {
                "that many".into()
            } else {
                format!("it; they allow {allowed}")
            };
            return Err(Error::Usage(format!("--cases {cases}: the rules do not allow {reason}")));
        }
        Some(Amount::AboutCases(cases)) => allowed.nearest(cases.into()),
        _ => allowed.nearest(DEFAULT_CASES.into()),
    };
    let mark = solver.mark();
    for side in [Interval::new(allowed.low, wanted), Interval::new(wanted, allowed.high)] {
        if solver.try_narrow(count, side).is_err() {
            continue;
        }
        let side = solver.ranges[count];
        let step = if side.high <= wanted { -1 } else { 1 };
        let mut nearby = (0..1000).map(|distance| side.nearest(wanted) + step * distance);
        if nearby.any(|cases| solver.try_narrow(count, Interval::only(cases)).is_ok()) {
            return Ok(());
        }
        solver.undo(mark);
    }
    Err(unmet(model, solver.blamed))
}
