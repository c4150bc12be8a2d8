//! The parallel half of the grid framing: a block's text becomes tokens, on any worker.

use super::batch::GridBatch;
use super::informal;
use super::layout::Header;
use super::plan::GridPlan;
use crate::base::{Pool, Pooled};
use crate::engine::Framing;
use crate::simd::numbers::{BlockScanner, BlockTokens, Scanned, cut_point};
use crate::source::{Preamble, RawBlock, Reading};

pub struct ScannedBlock {
    pub raw: RawBlock,
    pub tokens: Pooled<BlockTokens>,
    pub scanned: Scanned,
}

pub struct ScanScratch {
    pub scanner: BlockScanner,
    token_buffers: Pool<BlockTokens>,
}

impl Framing for GridPlan {
    type Scratch = ScanScratch;
    type Block = ScannedBlock;
    type Batch = GridBatch;

    fn reading(&self) -> Reading {
        let preamble = match self.layout.header {
            _ if self.layout.strict => Preamble::Nothing,
            // Without headers, a title could be a mistyped board.
            Header::Absent(_) => Preamble::Encodings,
            _ => Preamble::EncodingsAndTitle,
        };
        let cut_point = if self.layout.informal { informal::cut_point } else { cut_point };
        Reading { preamble, cut_point, is_validating: self.is_validating }
    }

    fn new_scratch(&self) -> ScanScratch {
        let scanner = BlockScanner::new(self.kernel, self.layout.syntax());
        ScanScratch { scanner, token_buffers: Pool::default() }
    }

    fn index(&self, raw: RawBlock, scratch: &mut ScanScratch) -> ScannedBlock {
        let mut tokens = scratch.token_buffers.take();
        let scanned = scratch.scanner.scan(&raw.text, false, &mut tokens);
        ScannedBlock { raw, tokens, scanned }
    }
}
