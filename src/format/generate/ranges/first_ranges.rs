//! A solver before anything is drawn, and the error if the rules already contradict each other.

use super::bounds::Conflict;
use super::interval::Interval;
use super::network::Network;
use super::solver::RangeSolver;
use crate::Error;
use crate::base::escape;
use crate::format::model::{Expr, Model, RuleId, Slot};

/// The error holds the rule to blame.
pub fn start<'n>(
    network: &'n Network,
    ranges: Vec<Interval>,
) -> Result<RangeSolver<'n>, Option<RuleId>> {
    let mut solver = RangeSolver::new(network, ranges);
    let mut slots = network.variable_ids();
    let settled = slots.try_for_each(|slot| solver.narrow(slot, Interval::ALL));
    match settled.and_then(|()| solver.propagate()) {
        Ok(()) => Ok(solver),
        Err(Conflict) => Err(solver.blamed),
    }
}

/// Adds the conditions and narrows the ranges by them, unless they contradict the rules.
pub fn add_if_possible(
    network: &mut Network,
    ranges: &mut Vec<Interval>,
    conditions: &[Expr],
) -> bool {
    let mut limited = network.clone();
    conditions.iter().for_each(|condition| limited.require(None, condition.clone()));
    let Ok(narrower) = start(&limited, ranges.clone()).map(|solver| solver.ranges) else {
        return false;
    };
    *ranges = narrower;
    *network = limited;
    true
}

pub fn unmet(model: &Model, rule: Option<RuleId>) -> Error {
    let contradicts = |slot: &&Slot| slot.low > slot.high;
    Error::Usage(match (model.slots.iter().find(contradicts), rule) {
        (Some(slot), _) => {
            format!(
                "the rules cannot be met: they leave `{}` no value",
                escape(slot.name.as_bytes())
            )
        }
        (None, Some(rule)) => format!(
            "the rules cannot be met: `{}` contradicts the others",
            escape(model.rules[rule].text.as_bytes())
        ),
        (None, None) => "the rules cannot be met: they leave a count no value".into(),
    })
}
