//! A format's rules as a list of tasks, each of which works out a column or checks some.
//!
//! A task runs once for each block, after those whose columns it reads. Checks look only at finished
//! rows. What a later block needs of the rows that go, a task remembers for itself.

mod derived;
mod distinct;
mod expansion;
mod formula;
mod planner;
mod recalls;
mod sets;
mod sorted;
mod trees;

use derived::{Element, Index, Inherit, Previous, Sum};
use expansion::Expansion;
use formula::Formula;
use recalls::{Recall, Record};
use sets::SetCheck;
use sorted::Sorted;

use super::Accepted;
use super::table::Columns;
use crate::format::model::{Model, RuleId, ScopeId, SlotId};

#[derive(Clone)]
pub struct Rules {
    /// By scope. The format's own scopes come first, and then some that only the tasks use.
    pub parents: Vec<ScopeId>,
    /// By column. The format's slots come first, and then the copies that tasks make.
    pub column_scopes: Vec<ScopeId>,
    /// By slot: a task reads its column.
    pub is_needed: Vec<bool>,
    /// The columns that get a value when a repeat ends.
    pub results: Vec<SlotId>,
    records: Vec<Record>,
    tasks: Vec<Task>,
    /// For each clause that needs a task: the index of the one that checks it, and its rule.
    last_tasks: Vec<(usize, RuleId)>,
}

#[derive(Clone)]
enum Task {
    Require(ScopeId, Formula),
    Index(Index),
    Inherit(Inherit),
    Previous(Previous),
    Element(Element),
    Sum(Sum),
    /// An index into [`Rules::records`].
    Record(usize),
    Recall(Recall),
    Expand(Expansion),
    Set(Box<SetCheck>),
    Sorted(Sorted),
}

impl Rules {
    /// `None` if some rule needs what columns cannot hold.
    pub fn new(model: &Model, keeps_numbers: bool) -> Option<Self> {
        planner::plan(model, keeps_numbers)
    }

    pub fn check(&mut self, columns: &mut Columns) -> Accepted {
        run_all(&mut self.tasks, columns, &mut self.records)
    }

    /// A rule that is in doubt joins `doubted`, and is not checked again.
    pub fn check_leniently(
        &mut self,
        columns: &mut Columns,
        doubted: &mut Vec<RuleId>,
    ) -> Accepted {
        for (index, task) in self.tasks.iter_mut().enumerate() {
            let rule =
                self.last_tasks.iter().find(|(last, _)| *last == index).map(|&(_, rule)| rule);
            if rule.is_some_and(|rule| doubted.contains(&rule)) {
                continue;
            }
            if let Err(doubt) = run_all(std::slice::from_mut(task), columns, &mut self.records) {
                doubted.push(rule.ok_or(doubt)?);
            }
        }
        Ok(())
    }

    pub fn are_slow(&self) -> bool {
        self.tasks.iter().any(|task| match task {
            Task::Set(_) | Task::Expand(_) => true,
            Task::Require(_, formula) | Task::Sum(Sum { amount: formula, .. }) => formula.is_slow(),
            _ => false,
        })
    }

    /// Takes what has been added to a total whose repeat is under way.
    pub fn take_sum(&mut self, total: SlotId) -> i128 {
        let sum = self.tasks.iter_mut().find_map(|task| match task {
            Task::Sum(sum) if sum.total == total => Some(&mut sum.carried),
            _ => None,
        });
        std::mem::take(sum.expect("every sum is planned"))
    }
}

fn run_all(tasks: &mut [Task], columns: &mut Columns, records: &mut [Record]) -> Accepted {
    tasks.iter_mut().try_for_each(|task| match task {
        Task::Require(scope, condition) => {
            condition.require(columns, columns.tables[*scope].finished_rows)
        }
        Task::Index(index) => index.run(columns),
        Task::Inherit(inherit) => inherit.run(columns),
        Task::Previous(previous) => previous.run(columns),
        Task::Element(element) => element.run(columns),
        Task::Sum(sum) => sum.run(columns),
        Task::Record(record) => records[*record].run(columns),
        Task::Recall(recall) => recall.run(columns, records),
        Task::Expand(expansion) => expansion.run(columns, records),
        Task::Set(set) => set.run(columns),
        Task::Sorted(sorted) => sorted.run(columns),
    })
}
