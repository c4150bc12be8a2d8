//! Watching inputs being read under a layout, for the rules that they keep.

mod pairs;
mod runs;
mod values;

pub use pairs::Pair;
pub use runs::{RunFacts, Support, TreeFacts};
pub use values::{Kind, Values};

use crate::format::check::{Observer, Role};
use crate::format::model::{CASES, Expr, Model, Scope, ScopeId, SlotId};
use pairs::Recent;
use runs::MAX_RUN;

/// Each name is compared with so many of the names before it in its own repeat, and as many outside.
const NEIGHBOURS: usize = 5;

/// All that has been seen of one name.
#[derive(Clone)]
pub struct Facts {
    /// The repeat in each pass of which it is read.
    pub scope: ScopeId,
    pub values: Values,
    /// With the earlier names to which it may still be tied by a rule.
    pub pairs: Vec<Pair>,
    pub run_facts: RunFacts,
    /// The greatest sum over the cases of one input: of its values, and of its lengths.
    pub greatest_sums: [i64; 2],
    sums: [i64; 2],
    recent: Recent,
    /// Its values in the run of its repeat that is under way.
    run: Vec<i64>,
}

/// Names are indices here, as they are in the layout.
pub struct Evidence {
    pub names: Vec<Facts>,
    pub trees: Vec<TreeFacts>,
    /// By slot of the model under which inputs are read.
    name_in_slot: Vec<Option<usize>>,
}

impl Evidence {
    /// `spellings` has what `model` calls each name, in the order in which they are read.
    pub fn new(model: &Model, spellings: &[String]) -> Self {
        let slot_of = |name: &String| model.named(name).next().expect("the layout reads each name");
        let slots: &[SlotId] = &spellings.iter().map(slot_of).collect::<Vec<_>>();
        let facts = |(name, &slot): (usize, &SlotId)| {
            let scope = model.slots[slot].scope;
            Facts {
                scope,
                values: Values::default(),
                pairs: neighbours(model, slots, name).into_iter().map(Pair::new).collect(),
                run_facts: if scope > CASES { RunFacts::UNKNOWN } else { RunFacts::NONE },
                greatest_sums: [0; 2],
                sums: [0; 2],
                recent: Recent::default(),
                run: Vec::new(),
            }
        };
        Self {
            names: slots.iter().enumerate().map(facts).collect(),
            trees: possible_trees(model, slots),
            name_in_slot: model
                .slot_ids()
                .map(|id| slots.iter().position(|&slot| slot == id))
                .collect(),
        }
    }

    pub fn begin_input(&mut self) {
        self.names.iter_mut().for_each(|facts| facts.sums = [0; 2]);
    }
}

/// The names that are sure to have a value when this one is read, nearest first.
fn neighbours(model: &Model, slots: &[SlotId], name: usize) -> Vec<usize> {
    let own = &model.slots[slots[name]];
    let is_known = |&earlier: &usize| {
        let other = &model.slots[slots[earlier]];
        model.is_within(own.scope, other.scope)
            && own.sites[0].branches.starts_with(&other.sites[0].branches)
    };
    let (mut beside, mut outside): (Vec<usize>, Vec<usize>) = (0..name)
        .rev()
        .filter(is_known)
        .partition(|&earlier| model.slots[slots[earlier]].scope == own.scope);
    beside.truncate(NEIGHBOURS);
    outside.truncate(2 * NEIGHBOURS);
    [beside, outside].concat()
}

/// The first two names of each repeat whose count depends on one name.
fn possible_trees(model: &Model, slots: &[SlotId]) -> Vec<TreeFacts> {
    let of_scope = |(id, scope): (ScopeId, &Scope)| {
        let count = scope.counts.first().map(Expr::slots)?;
        let vertices = slots.iter().position(|slot| count == [*slot])?;
        let mut own = (0..slots.len()).filter(|&name| model.slots[slots[name]].scope == id);
        let ends = [own.next()?, own.next()?];
        Some(TreeFacts { vertices, ends, support: [Some(0.0); 2] })
    };
    model.inner_scopes().filter_map(of_scope).collect()
}

impl Observer for Evidence {
    fn token(&mut self, role: Role, token: &[u8]) {
        let Role::Named(slot) = role else { return };
        let Some(name) = self.name_in_slot[slot] else { return };
        let (earlier, [facts, ..]) = self.names.split_at_mut(name) else { unreachable!() };
        let (value, length) = facts.values.add(token);
        facts.pairs.retain_mut(|pair| pair.add(value, length, earlier[pair.earlier].recent));
        facts.recent = Recent { value, stale: facts.recent.value, reads: facts.recent.reads + 1 };
        if facts.scope == CASES {
            for (index, more) in [value.unwrap_or(0), length].into_iter().enumerate() {
                facts.sums[index] = facts.sums[index].saturating_add(more);
                facts.greatest_sums[index] = facts.greatest_sums[index].max(facts.sums[index]);
            }
        } else if facts.scope > CASES {
            match value {
                Some(value) if facts.run.len() < MAX_RUN => facts.run.push(value),
                _ => facts.run_facts = RunFacts::NONE,
            }
        }
    }

    fn begin_repeat(&mut self, scope: ScopeId) {
        self.names
            .iter_mut()
            .filter(|facts| facts.scope == scope)
            .for_each(|facts| facts.run.clear());
    }

    fn end_repeat(&mut self, scope: ScopeId) {
        for facts in self.names.iter_mut().filter(|facts| facts.scope == scope) {
            facts.run_facts.add(&facts.run);
        }
        for tree in self.trees.iter_mut().filter(|tree| self.names[tree.ends[0]].scope == scope) {
            let [from, to] = tree.ends.map(|end| &self.names[end].run);
            tree.add(self.names[tree.vertices].recent.value, from, to);
        }
    }
}
