//! All that was read: every pass of every repeat, with its values, and when each became known.

use std::collections::HashMap;

use crate::format::model::{FILE, ScopeId, SlotId};

/// A point in the reading, and the place that a fault found then is blamed on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Rises through the reading.
    pub time: u64,
    pub offset: usize,
    pub case: Option<u64>,
}

impl Moment {
    /// This is the end of a repeat. The rules on all of it come first, and then its totals and
    /// elements become known, one by one.
    pub fn for_result(self, slot: SlotId) -> Self {
        Self { time: self.time + 1 + slot.index() as u64, ..self }
    }
}

#[derive(Clone)]
pub struct Value {
    pub number: i128,
    pub text: Vec<u8>,
    pub known: Moment,
}

pub struct Pass {
    pub scope: ScopeId,
    /// The pass round it, as an index into [`History::passes`].
    pub parent: usize,
    pub start: Moment,
    /// `None` if the reading stopped in it.
    pub end: Option<Moment>,
    pub values: HashMap<SlotId, Value>,
    /// The repeats directly in it, as indices into [`History::runs`].
    pub runs: Vec<usize>,
}

/// One repeat, from its first pass to its last.
#[derive(Clone)]
pub struct Run {
    pub scope: ScopeId,
    /// The pass round it.
    pub parent: usize,
    /// How many passes its count asks for.
    pub promised: Option<u64>,
    pub passes: Vec<usize>,
    /// `None` if the reading stopped in it.
    pub end: Option<Moment>,
}

/// The first run and the first pass are the whole file's.
pub struct History {
    pub passes: Vec<Pass>,
    pub runs: Vec<Run>,
}

impl History {
    pub fn new() -> Self {
        let file = Run { scope: FILE, parent: 0, promised: None, passes: Vec::new(), end: None };
        let mut history = Self { passes: Vec::new(), runs: vec![file] };
        history.begin_pass(0, Moment::default());
        history
    }

    pub fn begin_run(&mut self, scope: ScopeId, parent: usize, promised: Option<u64>) -> usize {
        self.passes[parent].runs.push(self.runs.len());
        self.runs.push(Run { scope, parent, promised, passes: Vec::new(), end: None });
        self.runs.len() - 1
    }

    pub fn begin_pass(&mut self, run: usize, start: Moment) -> usize {
        let Run { scope, parent, passes, .. } = &mut self.runs[run];
        passes.push(self.passes.len());
        let values = HashMap::new();
        self.passes.push(Pass {
            scope: *scope,
            parent: *parent,
            start,
            end: None,
            values,
            runs: Vec::new(),
        });
        self.passes.len() - 1
    }

    /// The slot's value in this pass, or in one round it.
    pub fn value(&self, slot: SlotId, pass: usize) -> Option<&Value> {
        let Pass { values, parent, .. } = &self.passes[pass];
        values.get(&slot).or_else(|| self.value(slot, Some(*parent).filter(|_| pass != 0)?))
    }

    /// The passes of `scope` among `passes` and within them, in order.
    pub fn passes_of(&self, scope: ScopeId, passes: &[usize]) -> Vec<usize> {
        let mut found = Vec::new();
        for &pass in passes {
            found.extend((self.passes[pass].scope == scope).then_some(pass));
            for &run in &self.passes[pass].runs {
                found.extend(self.passes_of(scope, &self.runs[run].passes));
            }
        }
        found
    }
}
