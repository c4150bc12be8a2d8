//! A worker's unit of work: many whole cases from one block, or one case from many blocks.

use std::io;
use std::ops::Range;

use super::case::GridCase;
use super::layout::Layout;
use super::lines::first_misplaced_line_end;
use super::piece::Pieces;
use crate::Error;
use crate::engine::Batch;

/// Why work on a case stopped.
#[derive(Debug)]
pub enum Halt {
    /// The case breaks the rules. The framing works out where.
    BadCase,
    /// Two methods gave different answers.
    Disagreement,
    /// An error of the worker's own.
    Failed(Error),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Failed(Error::Write(error))
    }
}

pub struct Halted {
    pub(super) reason: Halt,
    pub(super) case: u64,
    /// Where the case lies among the batch's tokens.
    pub(super) tokens: Range<usize>,
}

pub struct GridBatch {
    pub(super) pieces: Pieces,
    pub(super) layout: Layout,
    pub first_case: u64,
    pub cases: u64,
}

impl GridBatch {
    /// Visits the cases in order. In strict reading, one with its lines broken wrongly halts unvisited.
    #[inline]
    pub fn try_for_each(
        &self,
        mut visit: impl FnMut(&GridCase) -> Result<(), Halt>,
    ) -> Result<(), Halted> {
        let layout = self.layout;
        let header_len = self.layout.header_len();
        let line_ends = layout.strict.then(|| self.pieces.line_ends());
        let parts = self.pieces.parts();
        let header = self.pieces.slice(0..header_len).parts().concat();
        let body_pieces = self.pieces.slice(header_len..usize::MAX);
        let body_parts = body_pieces.parts();
        // One loop serves both kinds of batch, so that `visit` is inlined into it.
        let (headers, split_body) = match parts[..] {
            [tokens] => (tokens, None),
            _ => (&header[..], Some(&body_parts[..])),
        };
        let mut start = 0;
        for number in self.first_case..self.first_case + self.cases {
            let size = layout.size_at(&headers[start..]).unwrap_or_default();
            let tokens = start..start + layout.case_len(size);
            let whole_body = [headers.get(start + header_len..tokens.end).unwrap_or_default()];
            let width = layout.line_width(size);
            let result = if let Some(ends) = &line_ends
                && first_misplaced_line_end(ends, start, tokens.len(), header_len, width).is_some()
            {
                Err(Halt::BadCase)
            } else {
                visit(&GridCase { number, size, parts: split_body.unwrap_or(&whole_body) })
            };
            start = tokens.end;
            result.map_err(|reason| Halted { reason, case: number, tokens })?;
        }
        Ok(())
    }

    /// Visits the cases in order, where nothing can go wrong with them.
    pub fn for_each(&self, mut visit: impl FnMut(&GridCase)) {
        let _ = self.try_for_each(|case| {
            visit(case);
            Ok(())
        });
    }
}

impl Batch for GridBatch {
    fn first_case(&self) -> u64 {
        self.first_case
    }

    fn cases(&self) -> u64 {
        self.cases
    }

    /// This batch's share of the memory that its blocks hold.
    fn weight(&self) -> usize {
        let shares = self.pieces.0.iter().map(|piece| {
            let tokens = piece.block.tokens.values().len().max(1) as u64;
            (piece.block.bytes_held() as u64 * piece.range.len() as u64 / tokens) as usize
        });
        shares.sum()
    }
}
