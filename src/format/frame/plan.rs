//! What the text framing is to do in one run, and its parallel part.

use super::program::FramingProgram;
use crate::base::{Extent, Pool, Pooled};
use crate::engine::{CaseList, Framing};
use crate::format::check::Mode;
use crate::format::model::Model;
use crate::simd::Kernel;
use crate::simd::text::{Separators, TokenEnds, index};
use crate::source::{Preamble, RawBlock, Reading};

pub struct TextPlan<'a> {
    pub model: &'a Model,
    pub mode: Mode,
    pub kernel: Kernel,
    /// The other cases are passed over, and reading stops after the last of these.
    pub chosen: Option<&'a CaseList>,
    /// If work on a case may be slow: the number of threads that even a short input should fill.
    pub spread_over: Option<usize>,
    pub wants_trailing_space: bool,
    /// Workers and the sink join the pieces of a batch of cases themselves, if they need to.
    pub leaves_cases_in_pieces: bool,
    pub(super) program: FramingProgram,
}

impl<'a> TextPlan<'a> {
    pub fn new(model: &'a Model, mode: Mode, kernel: Kernel) -> Self {
        Self {
            model,
            mode,
            kernel,
            chosen: None,
            spread_over: None,
            wants_trailing_space: false,
            leaves_cases_in_pieces: false,
            program: FramingProgram::new(model),
        }
    }

    pub fn separators(&self) -> Separators {
        if self.mode == Mode::Strict { Separators::Strict } else { Separators::Any }
    }

    /// Whether every case has the same number of tokens, so that many can be framed at once.
    pub fn has_cases_of_one_width(&self) -> bool {
        self.program.case_width.is_some()
    }
}

pub struct IndexedBlock {
    pub(super) raw: RawBlock,
    pub(super) token_ends: Pooled<TokenEnds>,
    pub(super) extent: Extent,
}

impl Framing for TextPlan<'_> {
    type Scratch = Pool<TokenEnds>;
    type Block = IndexedBlock;
    type Batch = super::batch::TextBatch;

    fn reading(&self) -> Reading {
        let preamble =
            if self.mode == Mode::Strict { Preamble::Nothing } else { Preamble::Encodings };
        Reading { preamble, cut_point, is_validating: self.mode.checks_rules() }
    }

    fn bytes_per_worker(&self) -> usize {
        if self.spread_over.is_some() { 1 } else { 32 << 10 }
    }

    fn new_scratch(&self) -> Self::Scratch {
        Pool::default()
    }

    fn index(&self, raw: RawBlock, bitmaps: &mut Self::Scratch) -> IndexedBlock {
        let mut token_ends = bitmaps.take();
        let extent = index(self.kernel, &raw.text, &mut token_ends);
        IndexedBlock { raw, token_ends, extent }
    }
}

/// A block may end anywhere, but not in a byte whose meaning depends on what follows: a CR or a Ctrl-Z.
pub(super) fn cut_point(text: &[u8]) -> usize {
    text.len() - usize::from(matches!(text.last(), Some(b'\r' | 0x1a)))
}
