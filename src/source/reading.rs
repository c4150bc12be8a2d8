//! How a framing wants its input read.

/// What may stand between the first byte and the first case.
#[derive(Clone, Copy, PartialEq)]
pub enum Preamble {
    Nothing,
    Encodings,
    EncodingsAndTitle,
}

/// How many bytes at the end of a text may decide where it is cut.
pub const CUT_WINDOW: usize = crate::simd::numbers::CUT_WINDOW;

#[derive(Clone, Copy)]
pub struct Reading {
    pub preamble: Preamble,
    /// The length of the longest prefix of a text that may end a block. It must look at the last
    /// [`CUT_WINDOW`] bytes alone, and leave no more than those.
    pub cut_point: fn(&[u8]) -> usize,
    /// The whole file is being vouched for, so it is a fault if it grows meanwhile.
    pub is_validating: bool,
}

impl Reading {
    pub(super) fn drops_ctrl_z(&self) -> bool {
        self.preamble != Preamble::Nothing
    }
}
