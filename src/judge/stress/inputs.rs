//! Where a stress test gets its inputs.

use crate::cases::Stored;
use crate::cases::generate::InputOrder;
use crate::judge::verdict::TrialError;

pub struct MadeInput {
    pub text: Stored,
    pub cases: u64,
    /// The seed that leads to this input again.
    pub seed: u64,
}

pub trait InputMaker: Sync {
    /// `None` if an input of this scale is too large.
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError>;

    /// The most cases that one input may have.
    fn most_cases(&self) -> u64;

    /// Beyond this, a greater scale changes nothing.
    fn greatest_scale(&self) -> u64;
}
