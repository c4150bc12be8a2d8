//! All the stages on one thread.

use bytes::Bytes;

use super::Accepted;
use super::checker::ColumnChecker;
use super::walk::{BlockWalker, Coverage, TapeWalker, WalkedText};
use crate::base::Pool;
use crate::format::model::Model;
use crate::simd::Kernel;
use crate::simd::text::{Separators, Tape, decode};

/// After a doubt it is of no more use, so keep a clone to go back to.
#[derive(Clone)]
pub struct ColumnReader<'m> {
    pub walker: BlockWalker<'m>,
    pub checker: ColumnChecker<'m>,
    tapes: Pool<Tape>,
}

impl<'m> ColumnReader<'m> {
    /// `None` if the format has something that only the token checker can check.
    pub fn new(
        model: &'m Model,
        separators: Separators,
        kernel: Kernel,
        coverage: Coverage,
    ) -> Option<Self> {
        Self::with_walker(model, TapeWalker::new(model, separators, kernel, coverage)?, false)
    }

    /// A reader of a whole input that notes [`Findings`](super::Findings), and goes on past a broken rule.
    #[cfg(feature = "cli")]
    pub fn surveying(model: &'m Model, separators: Separators, kernel: Kernel) -> Option<Self> {
        let walker = TapeWalker::new(model, separators, kernel, Coverage::WholeInput)?;
        Self::with_walker(model, walker, true)
    }

    fn with_walker(model: &'m Model, walker: TapeWalker<'m>, surveys: bool) -> Option<Self> {
        let checker = ColumnChecker::new(model, &walker, surveys)?;
        Some(Self { walker: BlockWalker::new(walker), checker, tapes: Pool::default() })
    }

    pub fn read(&mut self, block: Bytes) -> Accepted {
        let mut tape = self.tapes.take();
        decode(self.walker.tapes.kernel, &block, self.walker.tapes.separators, &mut tape);
        self.check(|walker, walked| walker.walk(block, tape, walked))
    }

    /// Checks the texts that `walk` adds to its list.
    pub fn check(
        &mut self,
        walk: impl FnOnce(&mut BlockWalker<'m>, &mut Vec<WalkedText>) -> Accepted,
    ) -> Accepted {
        let mut walked = Vec::new();
        walk(&mut self.walker, &mut walked)?;
        walked.iter_mut().try_for_each(|text| self.checker.check(text))
    }
}
