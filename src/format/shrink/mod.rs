//! Making a failing input smaller while it stays valid.
//!
//! The input is held as a tree. An edit takes out a chunk of something or simplifies some values,
//! mending puts the counts right, and the checker that `validate` uses throws out what is still
//! wrong. Chunks start large and halve. The phases go round until none of them gains anything.

mod edits;
mod gaps;
mod guide;
mod links;
mod mend;
mod removal;
mod render;
#[cfg(test)]
mod tests;
mod tree;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::HashSet;

use super::Format;
use super::check::{Mode, first_fault};
use crate::Error;
use edits::{EditPhase, EditTarget, PHASES};
use guide::Guide;
use tree::{Complexity, Node, PassNodes};

/// The most chunks that a target is cut into at first, and in the end.
const FEW_CHUNKS: u128 = 16;
const MANY_CHUNKS: u128 = 4096;
/// A phase is left once it has spent about this many bytes on edits that gave no candidate.
const MAX_WASTED_BYTES: usize = 16 << 20;

pub struct Shrinker {
    guide: Guide,
    best: PassNodes,
    complexity: Complexity,
    bytes: usize,
    targets: Vec<EditTarget>,
    position: NextEdit,
    /// Hashes of the texts that have been offered.
    offered: HashSet<u64>,
    /// The same, in the order of their offering.
    order: Vec<u64>,
    /// The phases that have been started since a candidate was last accepted.
    idle_phases: usize,
    wasted_bytes: usize,
}

/// A whole, valid input that is simpler than the best so far.
pub struct Candidate {
    text: Vec<u8>,
    tree: PassNodes,
    position: NextEdit,
    /// How many were offered, up to and including it.
    number: usize,
}

impl Candidate {
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

/// Which edit comes next.
#[derive(Clone, Copy, Default)]
struct NextEdit {
    phase: usize,
    target: usize,
    /// `None` for the whole target.
    chunk_size: Option<u128>,
    chunk_start: u128,
    variant: usize,
}

impl Shrinker {
    /// The input may have any white space, but must obey the rules.
    pub fn new(format: &Format, input: &[u8]) -> Result<Self, Error> {
        let guide = Guide::new(format.model());
        let best = tree::parse(&guide.model, input).map_err(Error::Input)?;
        Ok(Self {
            complexity: Complexity::of(&best),
            bytes: input.len(),
            targets: edits::targets(&guide, &best, PHASES[0]),
            guide,
            best,
            position: NextEdit::default(),
            offered: HashSet::new(),
            order: Vec::new(),
            idle_phases: 0,
            wasted_bytes: 0,
        })
    }

    /// Several may be drawn before any is judged. `None` once there is nothing more to try.
    pub fn next_candidate(&mut self) -> Option<Candidate> {
        while self.idle_phases <= PHASES.len() {
            if self.position.target >= self.targets.len() || self.wasted_bytes > MAX_WASTED_BYTES {
                self.start_phase((self.position.phase + 1) % PHASES.len());
                continue;
            }
            let candidate = self.candidate();
            self.advance();
            if candidate.is_some() {
                return candidate;
            }
        }
        None
    }

    /// Goes on from a candidate that still fails.
    pub fn accept(&mut self, candidate: Candidate) {
        self.best = candidate.tree;
        self.complexity = Complexity::of(&self.best);
        self.bytes = candidate.text.len();
        self.position = candidate.position;
        self.targets = edits::targets(&self.guide, &self.best, PHASES[self.position.phase]);
        self.idle_phases = 0;
        self.wasted_bytes = 0;
        // Those that were drawn after it may never have been judged.
        for unjudged in self.order.drain(candidate.number.min(self.order.len())..) {
            self.offered.remove(&unjudged);
        }
        let extent = self.targets.get(self.position.target).map_or(0, |target| target.extent);
        if PHASES[self.position.phase] == EditPhase::RemoveMuch
            || self.position.chunk_start >= extent
        {
            self.position.chunk_start = 0;
        }
        if PHASES[self.position.phase] == EditPhase::RemoveMuch {
            self.position.chunk_size = None;
        }
    }

    fn start_phase(&mut self, phase: usize) {
        self.position = NextEdit { phase, ..NextEdit::default() };
        self.targets = edits::targets(&self.guide, &self.best, PHASES[phase]);
        self.idle_phases += 1;
        self.wasted_bytes = 0;
    }

    fn candidate(&mut self) -> Option<Candidate> {
        let position = self.position;
        let target = &self.targets[position.target];
        if position.variant >= target.variants {
            return None;
        }
        let size = position.chunk_size.unwrap_or(target.extent);
        let chunk =
            position.chunk_start..target.extent.min(position.chunk_start.saturating_add(size));
        let phase = PHASES[position.phase];
        let mut tree =
            edits::apply(&self.guide, &self.best, phase, target, chunk, position.variant)?;
        self.wasted_bytes += self.bytes;
        mend::mend(&self.guide, &mut tree)?;
        let has_cases = matches!(tree.last(), Some(Node::Repeat(_, cases)) if !cases.is_empty());
        if !has_cases || Complexity::of(&tree) >= self.complexity {
            return None;
        }
        let text = render::render(&self.guide.model, &tree)?;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
        if self.offered.contains(&hash)
            || first_fault(&self.guide.model, &text, Mode::Strict).is_some()
        {
            return None;
        }
        self.offered.insert(hash);
        self.order.push(hash);
        self.wasted_bytes -= self.bytes;
        Some(Candidate { text, tree, position, number: self.order.len() })
    }

    /// Goes through the variants, then the chunks, then their sizes, and then the targets.
    fn advance(&mut self) {
        let position = &mut self.position;
        let phase = PHASES[position.phase];
        let target = &self.targets[position.target];
        let size = position.chunk_size.unwrap_or(target.extent).min(target.extent);
        position.variant += 1;
        if position.variant < target.variants {
            return;
        }
        position.variant = 0;
        position.chunk_start = position.chunk_start.saturating_add(size);
        if position.chunk_start < target.extent && phase != EditPhase::Numbers {
            return;
        }
        position.chunk_start = 0;
        let (smaller, most_chunks) = match phase {
            // Steps that are powers of two keep a number even or odd for as long as they can.
            EditPhase::Numbers => (1 << (size - 1).max(1).ilog2(), u128::MAX),
            EditPhase::RemoveMuch | EditPhase::Flatten => (size.div_ceil(2), FEW_CHUNKS),
            _ => (size.div_ceil(2), MANY_CHUNKS),
        };
        position.chunk_size = Some(smaller);
        if size == 1 || target.extent / smaller > most_chunks {
            position.chunk_size = None;
            position.target += 1;
        }
    }
}
