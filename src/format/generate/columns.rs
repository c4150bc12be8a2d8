//! Which repeats are plain columns of integers, with no rule but limits and comparisons.

use super::network::{Demand, Network};
use crate::format::model::{Comparison, Expr, Item, Kind, ScopeId, SlotId};

/// Wider passes take the general path.
const MAX_COLUMNS: usize = 32;

pub struct Columns {
    pub columns: Vec<Column>,
    /// The names round the repeat that limit a column. They must have their values by then.
    pub outer: Vec<SlotId>,
}

pub struct Column {
    pub slot: SlotId,
    pub ends_line: bool,
    /// How it compares with earlier columns.
    pub links: Vec<(Comparison, usize)>,
}

impl Columns {
    pub fn of(network: &Network, scope: ScopeId, body: &[Item]) -> Option<Self> {
        let rules = &network.model.scopes[scope];
        if rules.has_work_between_passes() || !rules.totals.is_empty() || !rules.sets.is_empty() {
            return None;
        }
        let mut plan = Self { columns: Vec::new(), outer: Vec::new() };
        for item in body {
            match *item {
                Item::Token(slot)
                    if matches!(network.variables[slot].kind, Kind::Integer | Kind::Any) =>
                {
                    plan.columns.push(Column { slot, ends_line: false, links: Vec::new() });
                }
                Item::EndLine => plan.columns.last_mut()?.ends_line = true,
                _ => return None,
            }
        }
        for &id in &network.constraints_in[scope] {
            let Demand::Holds(condition) = &network.constraints[id].demand else { return None };
            plan.add(network, scope, condition)?;
        }
        (plan.columns.len() <= MAX_COLUMNS).then_some(plan)
    }

    fn add(&mut self, network: &Network, scope: ScopeId, condition: &Expr) -> Option<()> {
        let position_of = |slot: SlotId| self.columns.iter().position(|column| column.slot == slot);
        let last = condition.slots().into_iter().filter_map(position_of).max()?;
        let (comparison, limit) = condition.as_limit_on(self.columns[last].slot)?;
        if let Expr::Slot(other) = *limit
            && let Some(earlier) = position_of(other).filter(|&earlier| earlier < last)
        {
            self.columns[last].links.push((comparison, earlier));
            return Some(());
        }
        // Any other limit is already part of the column's range when the repeat starts.
        let parent = network.model.scopes[scope].parent;
        let is_outer =
            |&slot: &SlotId| network.model.is_within(parent, network.variables[slot].scope);
        self.outer.extend(limit.slots());
        (comparison != Comparison::NotEqual && limit.slots().iter().all(is_outer)).then_some(())
    }
}
