//! All that the grid framing needs to know for one run.

use super::case::{Fault, GridCase, Size};
use super::layout::Layout;
use crate::simd::Kernel;

/// What to do about data after the last case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trailing {
    Warn,
    Refuse,
}

/// What a problem demands of a case's body. It is asked only once a case is known to be bad.
pub trait BodyRules: Sync {
    /// What belongs at `index` of the body, as in "expected ...".
    fn expected(&self, size: Size, index: usize) -> String;

    /// The first token that breaks a rule in a case, which may be cut short.
    fn first_fault(&self, case: &GridCase) -> Option<Fault>;
}

pub struct GridPlan {
    pub layout: Layout,
    pub rules: Box<dyn BodyRules>,
    pub trailing: Trailing,
    /// The whole file is being vouched for, so it is a fault if it grows meanwhile.
    pub is_validating: bool,
    /// Reading stops after this case.
    pub last_case: u64,
    /// A batch takes no further case once it has this many tokens.
    pub batch_tokens: usize,
    pub kernel: Kernel,
}
