//! How large each count and length has been.

use crate::format::model::SlotId;

#[derive(Clone, Default)]
pub struct Reach {
    /// By variable.
    pub greatest: Vec<i128>,
    /// Each rise, with the value before it.
    trail: Vec<(SlotId, i128)>,
}

impl Reach {
    pub fn new(variables: usize) -> Self {
        Self { greatest: vec![0; variables], trail: Vec::new() }
    }

    pub fn note(&mut self, size: SlotId, value: i128) {
        if value > self.greatest[size] {
            self.trail.push((size, std::mem::replace(&mut self.greatest[size], value)));
        }
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (size, before) in self.trail.drain(mark..).rev() {
            self.greatest[size] = before;
        }
    }
}
