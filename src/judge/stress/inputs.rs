//! Where a stress test gets its inputs.

use crate::base::Failure;
use crate::cases::Stored;
use crate::cases::generate::{InputOrder, SizeReached};
use crate::judge::verdict::TrialError;

pub struct MadeInput {
    pub text: Stored,
    pub cases: u64,
    pub sizes: Vec<SizeReached>,
    /// The seed that leads to this input again.
    pub seed: u64,
}

pub trait InputMaker: Sync {
    /// `None` if an input of this scale is too large to be made.
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError>;

    /// The most cases that one input may have.
    fn most_cases(&self) -> u64;

    /// Beyond this, a greater scale changes nothing.
    fn greatest_scale(&self) -> u64;

    /// Fails if the inputs so far have all been the same, so that passing them shows nothing.
    fn require_variety(&self) -> Result<(), Failure> {
        Ok(())
    }
}
