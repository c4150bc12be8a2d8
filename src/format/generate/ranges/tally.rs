//! How far a sum has got.

use super::interval::Interval;

/// A total whose repeat is under way.
#[derive(Clone, Copy)]
pub struct Tally {
    /// The sum of the passes that are over.
    pub so_far: i128,
    /// What the passes after this one can add.
    pub later: Interval,
    /// What this pass should add, to leave the later ones a fair share.
    pub share: Interval,
}

impl Default for Tally {
    fn default() -> Self {
        Self { so_far: 0, later: Interval::only(0), share: Interval::ALL }
    }
}
