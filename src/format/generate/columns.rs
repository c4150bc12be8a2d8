//! Which repeats are plain columns of integers, with no rule but limits and comparisons.

use super::ranges::network::{Network, Requirement};
use crate::format::model::{Clause, Comparison, Demand, Expr, Item, Kind, ScopeId, SlotId};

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
        let model = network.model;
        let is_condition = |clause: &Clause| matches!(clause.demand, Demand::Holds(_));
        if model.scopes[scope].index.is_some()
            || model.carries_values(scope)
            || model.recall_use(scope).is_in_each_pass()
            || !model.clauses_in(scope).all(is_condition)
        {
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
            let Requirement::Holds(condition) = &network.constraints[id].requirement else {
                return None;
            };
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
