//! Turning clauses into tasks, each after those that make the columns which it reads.

use hashbrown::HashMap;

use super::derived::{Element, Index, Inherit, Previous, Sum};
use super::expansion::{Counter, Expansion, Source};
use super::formula::Formula;
use super::recalls::{Path, Recall, Record};
use super::sets::{self, Goal, SetCheck};
use super::sorted::Sorted;
use super::{Rules, Task};
use crate::format::columns::table::{ABSENT, Table};
use crate::format::model::{
    CASES, Clause, Comparison, Demand, ElementPlace, Expr, Item, Key, Kind, Measure, Model, Origin,
    Property, ScopeId, SlotId,
};

/// A column takes up to 8 bytes for each byte of a block.
const MAX_COLUMNS: usize = 256;

/// With `keeps_numbers`, each number that is read gets its column filled, whether a rule needs that or not.
pub fn plan(model: &Model, keeps_numbers: bool) -> Option<Rules> {
    let mut planner = Planner {
        model,
        copies: HashMap::new(),
        rules: Rules {
            parents: model.scopes.iter().map(|scope| scope.parent).collect(),
            column_scopes: model.slots.iter().map(|slot| slot.scope).collect(),
            is_needed: vec![false; model.slots.len()],
            results: Vec::new(),
            records: Vec::new(),
            tasks: Vec::new(),
            last_tasks: Vec::new(),
        },
    };
    for item in &model.body {
        if let Item::CaseNumber(slot) = item {
            planner.require_own_number(*slot)?;
        }
    }
    for clause in model.clauses() {
        match clause.demand {
            // A sum is planned once, when it is first needed.
            Demand::Sum { total, .. } => planner.provide(total)?,
            _ => {
                let planned = planner.rules.tasks.len();
                planner.clause(clause)?;
                let last = (planned..planner.rules.tasks.len()).next_back();
                planner.rules.last_tasks.extend(last.map(|last| (last, clause.rule)));
            }
        }
    }
    for (id, slot) in SlotId::numbered(&model.slots).filter(|_| keeps_numbers) {
        if slot.origin == Origin::Read && matches!(slot.kind, Kind::Integer | Kind::Decimal(_)) {
            planner.provide(id)?;
        }
    }
    let needed = planner.rules.is_needed.iter().filter(|&&is_needed| is_needed).count();
    (needed + planner.copies.len() <= MAX_COLUMNS).then_some(planner.rules)
}

struct Planner<'m> {
    model: &'m Model,
    /// The column that holds a slot's values in a scope that is not its own.
    copies: HashMap<(SlotId, ScopeId), SlotId>,
    rules: Rules,
}

impl Planner<'_> {
    fn push(&mut self, task: Task) {
        self.rules.tasks.push(task);
    }

    fn add_column(&mut self, scope: ScopeId) -> SlotId {
        self.rules.column_scopes.push(scope);
        SlotId::at(self.rules.column_scopes.len() - 1)
    }

    fn require_own_number(&mut self, slot: SlotId) -> Option<()> {
        self.provide(slot)?;
        let column = self.add_column(CASES);
        self.push(Task::Index(Index { scope: CASES, column }));
        let is_equal = Expr::compare(Comparison::Equal, Expr::Slot(slot), Expr::Slot(column));
        self.push(Task::Require(CASES, Formula::new(is_equal, Vec::new())));
        Some(())
    }

    fn clause(&mut self, clause: &Clause) -> Option<()> {
        let model = self.model;
        let is_gathered_limit = |&slot: &SlotId| {
            let name = &model.slots[slot];
            name.origin == Origin::Read
                && name.kind.is_number()
                && clause.constant_range(slot).is_some()
        };
        let inputs = clause.demand.inputs();
        let Some(revisit) = &model.scopes[clause.scope].revisit else {
            return if inputs.iter().any(is_gathered_limit) {
                Some(())
            } else {
                self.demand(&clause.demand, clause.scope)
            };
        };
        let mut copies = Vec::new();
        for (index, recall) in model.recalls.iter().enumerate() {
            if recall.restarts_with == clause.scope {
                self.rules.is_needed[recall.copy] = true;
                copies.push((self.record(index)?, recall.copy));
            }
        }
        let scope = clause.scope;
        self.expand(scope, &inputs, &revisit.waits_for, Source::Records(copies), |planner| {
            planner.demand(&clause.demand, scope)
        })
    }

    /// Has what `plan` adds run on a table that is made from `source`. That may read only the `inputs`.
    fn expand(
        &mut self,
        scope: ScopeId,
        inputs: &[SlotId],
        waits_for: &[SlotId],
        source: Source,
        plan: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let parent = self.rules.parents[scope];
        for &input in inputs.iter().filter(|&&input| self.model.slots[input].scope != scope) {
            self.column(input, parent)?;
        }
        let waits_for =
            waits_for.iter().map(|&slot| self.column(slot, parent)).collect::<Option<_>>()?;
        let outer_tasks = std::mem::take(&mut self.rules.tasks);
        plan(self)?;
        let tasks = std::mem::replace(&mut self.rules.tasks, outer_tasks);
        self.push(Task::Expand(Expansion {
            scope,
            waits_for,
            source,
            tasks,
            checked: Table::default(),
        }));
        Some(())
    }

    fn demand(&mut self, demand: &Demand, scope: ScopeId) -> Option<()> {
        let task = match demand {
            Demand::Holds(condition) => Task::Require(scope, self.formula(condition, scope)?),
            Demand::Sum { total, amount } => {
                let mut running_totals = self.model.running_totals(scope);
                let so_far = running_totals.find(|(_, of)| of == total).map(|(so_far, _)| so_far);
                self.rules.results.push(*total);
                Task::Sum(Sum {
                    scope,
                    amount: self.formula(amount, scope)?,
                    total: *total,
                    so_far,
                    carried: 0,
                })
            }
            Demand::Prefixes { text, counters, condition } => {
                return self.prefixes(*text, counters, condition, &demand.inputs());
            }
            Demand::Set { property, member } => self.set(property, member, scope)?,
        };
        self.push(task);
        Some(())
    }

    fn prefixes(
        &mut self,
        text: SlotId,
        counters: &[(SlotId, Measure)],
        condition: &Expr,
        inputs: &[SlotId],
    ) -> Option<()> {
        if self.model.slots[text].kind.is_number() {
            return None;
        }
        let characters = ScopeId::at(self.rules.parents.len());
        self.rules.parents.push(self.model.slots[text].scope);
        let mut add_counter = |(slot, measure): &(SlotId, Measure)| {
            let column = self.add_column(characters);
            self.copies.insert((*slot, characters), column);
            Counter::new(column, measure)
        };
        let source =
            Source::Characters { text, counters: counters.iter().map(&mut add_counter).collect() };
        let demand = Demand::Holds(condition.clone());
        self.expand(characters, inputs, &[text], source, |planner| {
            planner.demand(&demand, characters)
        })
    }

    fn set(&mut self, property: &Property, member: &[Key], scope: ScopeId) -> Option<Task> {
        let goal = match (property, member) {
            (Property::Sorted, [key]) => {
                let text_order = if let Key::Text(_, order) = key { Some(*order) } else { None };
                let key = self.key(key, scope)?.value;
                return Some(Task::Sorted(Sorted { scope, key, text_order, last: ABSENT }));
            }
            (Property::Distinct, _) => Goal::Distinct,
            (Property::Permutation { first }, [Key::Number(_)]) => {
                Goal::Permutation { first: (*first).try_into().ok()? }
            }
            (Property::Graph { shape, vertices }, [Key::Number(_), Key::Number(_)]) => {
                Goal::Graph { shape: *shape, vertices: self.formula_before(vertices, scope)? }
            }
            _ => return None,
        };
        let keys = member.iter().map(|key| self.key(key, scope)).collect::<Option<_>>()?;
        Some(Task::Set(Box::new(SetCheck::new(scope, keys, goal))))
    }

    fn key(&mut self, key: &Key, scope: ScopeId) -> Option<sets::Key> {
        Some(match key {
            Key::Number(expr) => sets::Key { value: self.formula(expr, scope)?, is_text: false },
            Key::Text(slot, _) => {
                sets::Key { value: self.formula(&Expr::Slot(*slot), scope)?, is_text: true }
            }
        })
    }

    /// The expression on the columns of the scope's table.
    fn formula(&mut self, expr: &Expr, scope: ScopeId) -> Option<Formula> {
        let mut columns = HashMap::new();
        let mut optional_inputs = Vec::new();
        for slot in expr.slots() {
            let column = self.column(slot, scope)?;
            columns.insert(slot, column);
            optional_inputs.extend(self.model.is_optional(slot).then_some(column));
        }
        let mut expr = expr.clone();
        expr.for_each_slot(&mut |slot| *slot = columns[&*slot]);
        Some(Formula::new(expr, optional_inputs))
    }

    /// The expression on the columns of the scope's parent, for use while a run is under way.
    fn formula_before(&mut self, expr: &Expr, scope: ScopeId) -> Option<Formula> {
        expr.all_slots(&|slot| self.is_known_before(slot, scope)).then_some(())?;
        self.formula(expr, self.rules.parents[scope])
    }

    /// Whether an outer slot's column has its value by the time that the scope's table has rows.
    fn is_known_before(&self, slot: SlotId, scope: ScopeId) -> bool {
        let model = self.model;
        let is_expansion = |scope: ScopeId| {
            scope >= ScopeId::at(model.scopes.len()) || model.scopes[scope].revisit.is_some()
        };
        // An expansion waits for its parent's pass to end.
        let comes_from_one =
            matches!(model.slots[slot].origin, Origin::Total(summed) if is_expansion(summed));
        model.slots[slot].scope != scope
            && (is_expansion(scope) || !comes_from_one && !model.is_read_after(slot, scope))
    }

    /// The column that holds a slot's values in the scope's table.
    fn column(&mut self, slot: SlotId, scope: ScopeId) -> Option<SlotId> {
        let parent = self.rules.parents[scope];
        if self.model.slots[slot].scope == scope {
            return self.provide(slot).map(|()| slot);
        } else if let Some(&copy) = self.copies.get(&(slot, scope)) {
            return Some(copy);
        } else if parent == scope || !self.is_known_before(slot, scope) {
            return None;
        }
        let source = self.column(slot, parent)?;
        let column = self.add_column(scope);
        self.copies.insert((slot, scope), column);
        self.push(Task::Inherit(Inherit { scope, source, column }));
        Some(column)
    }

    /// Makes sure that the slot's own column gets filled.
    fn provide(&mut self, id: SlotId) -> Option<()> {
        if std::mem::replace(&mut self.rules.is_needed[id], true) {
            return Some(());
        }
        let model = self.model;
        let slot = &model.slots[id];
        let scope = slot.scope;
        match &slot.origin {
            // A column holds a number or a text, but not both.
            Origin::Read if slot.kind.is_number() => (!slot.keeps_text).then_some(())?,
            // A text is kept only until its case ends.
            Origin::Read => {
                (model.is_within(scope, CASES) && !model.checks_cases_in_order()).then_some(())?
            }
            Origin::Measured(..) | Origin::Branch { .. } => {}
            Origin::Index => self.push(Task::Index(Index { scope, column: id })),
            Origin::Total(summed) => {
                let is_its_sum = |clause: &&Clause| matches!(clause.demand, Demand::Sum { total, .. } if total == id);
                self.clause(model.clauses_in(*summed).find(is_its_sum)?)?;
            }
            Origin::SoFar(total) => self.provide(*total)?,
            Origin::Previous(source) => {
                let source = self.column(*source, scope)?;
                self.push(Task::Previous(Previous { scope, source, column: id, carried: ABSENT }));
            }
            Origin::Element(source, place) => {
                let scope = model.slots[*source].scope;
                let source = self.column(*source, scope)?;
                let number = match place {
                    ElementPlace::Numbered(number) => Some(self.formula_before(number, scope)?),
                    ElementPlace::Last => None,
                };
                self.rules.results.push(id);
                self.push(Task::Element(Element { scope, source, column: id, number }));
            }
            Origin::Recalled(_) => {
                let index = model.recalls.iter().position(|recall| recall.copy == id)?;
                let restarts_with = model.recalls[index].restarts_with;
                let recall = Recall {
                    record: self.record(index)?,
                    restarts_with,
                    above: self
                        .path(model.recalls[index].owner, model.scopes[restarts_with].parent),
                    below: self.path(restarts_with, scope),
                    column: id,
                    ..Recall::default()
                };
                self.push(Task::Recall(recall));
            }
        }
        Some(())
    }

    /// Has the values of one of [`Model::recalls`] recorded, and gives the record's index.
    fn record(&mut self, recall: usize) -> Option<usize> {
        let recall = &self.model.recalls[recall];
        let source = self.column(recall.source, recall.from)?;
        self.rules.records.push(Record::new(
            recall.owner,
            self.path(recall.owner, recall.from),
            source,
        ));
        self.push(Task::Record(self.rules.records.len() - 1));
        Some(self.rules.records.len() - 1)
    }

    /// From the child of `outer` to `inner`.
    fn path(&self, outer: ScopeId, inner: ScopeId) -> Path {
        let mut path: Path =
            self.model.outward_from(inner).take_while(|&scope| scope != outer).collect();
        path.reverse();
        path
    }
}
