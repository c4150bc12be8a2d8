//! Watching the checker read.

use crate::format::model::{ScopeId, SlotId};

/// What a token is in the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A name, a `line` or `caseno`.
    Named(SlotId),
    /// The first token of the branch with this index.
    Label(usize),
    Ending,
}

/// Every method does nothing unless it is overridden. The cases are the passes of
/// [`CASES`](crate::format::model::CASES), which has no `begin_repeat` or `end_repeat`.
pub trait Observer {
    /// False lets the checker pass over repeats that read nothing, with no calls.
    const WATCHES: bool = true;

    fn token(&mut self, _role: Role, _text: &[u8]) {}

    /// The strict layout has an LF here, whatever the input has.
    fn end_line(&mut self) {}

    fn begin_repeat(&mut self, _scope: ScopeId) {}

    fn begin_pass(&mut self, _scope: ScopeId) {}

    fn end_pass(&mut self, _scope: ScopeId) {}

    fn end_repeat(&mut self, _scope: ScopeId) {}

    /// A numeric slot has a new value.
    fn value(&mut self, _slot: SlotId, _value: i128) {}
}

pub struct Unwatched;

impl Observer for Unwatched {
    const WATCHES: bool = false;
}
