//! A worker's unit of work: many whole cases from one block, or one case from many blocks.

use std::io;
use std::ops::Range;

use super::piece::Pieces;
use crate::framing::grid::{Case, Format, first_misplaced_line_end};

/// Output past this size goes out before its job is finished.
const SPILL_BYTES: usize = 1 << 20;

/// Why work on a case stopped.
#[derive(Debug)]
pub enum Halt {
    /// The case breaks the rules. The pipeline works out where.
    BadCase,
    /// Two methods gave different answers.
    Disagreement,
    /// The run is over, so the answer is no longer wanted.
    Abandoned,
}

impl From<io::Error> for Halt {
    fn from(_: io::Error) -> Self {
        Self::Abandoned
    }
}

pub struct Halted {
    pub(crate) reason: Halt,
    pub(crate) case: u64,
    /// Where the case lies among the job's tokens.
    pub(crate) tokens: Range<usize>,
}

pub struct Job {
    pub(crate) pieces: Pieces,
    pub(crate) format: Format,
    pub first_case: u64,
    pub cases: u64,
}

impl Job {
    /// Visits the cases in order. In strict reading, one with its lines broken wrongly halts unvisited.
    #[inline]
    pub fn try_for_each(
        &self,
        mut visit: impl FnMut(&Case) -> Result<(), Halt>,
    ) -> Result<(), Halted> {
        let (format, header_len) = (self.format, self.format.header_len());
        let line_ends = format.strict.then(|| self.pieces.line_ends());
        let (parts, header, body) = (
            self.pieces.parts(),
            self.pieces.slice(0..header_len),
            self.pieces.slice(header_len..usize::MAX),
        );
        let (header, body) = (header.parts().concat(), body.parts());
        // One loop serves both kinds of job, so that `visit` is inlined into it.
        let (headers, split_body) =
            if let [tokens] = parts[..] { (tokens, None) } else { (&header[..], Some(&body[..])) };
        let mut start = 0;
        for number in self.first_case..self.first_case + self.cases {
            let size = format.size_at(&headers[start..]).unwrap_or_default();
            let tokens = start..start + format.case_len(size);
            let whole_body = [headers.get(start + header_len..tokens.end).unwrap_or_default()];
            let misplaced = |ends| {
                first_misplaced_line_end(
                    ends,
                    start,
                    tokens.len(),
                    header_len,
                    format.line_width(size),
                )
            };
            let result = match line_ends.as_ref().and_then(misplaced) {
                Some(_) => Err(Halt::BadCase),
                None => visit(&Case { number, size, parts: split_body.unwrap_or(&whole_body) }),
            };
            start = tokens.end;
            result.map_err(|reason| Halted { reason, case: number, tokens })?;
        }
        Ok(())
    }

    /// Visits the cases in order, where nothing can go wrong with them.
    pub fn for_each(&self, mut visit: impl FnMut(&Case)) {
        let _ = self.try_for_each(|case| {
            visit(case);
            Ok(())
        });
    }

    /// This job's share of the memory that its blocks hold.
    pub(crate) fn weight(&self) -> usize {
        let shares = self.pieces.0.iter().map(|piece| {
            let tokens = piece.block.tokens.values().len().max(1) as u64;
            (piece.block.bytes_held() as u64 * piece.range.len() as u64 / tokens) as usize
        });
        shares.sum()
    }
}

/// What a job writes. Appending to `bytes` is the fast way; through [`io::Write`], output of any
/// size waits for the job's turn and goes straight out.
#[derive(Default)]
pub struct Output<'a> {
    pub bytes: Vec<u8>,
    pub(crate) spill: Option<&'a Spill<'a>>,
}

type Spill<'a> = dyn Fn(&[u8]) -> io::Result<()> + 'a;

impl Output<'_> {
    pub fn never_spill(&mut self) {
        self.spill = None;
    }

    /// Appends the first `len` bytes. Copying them all and dropping the rest needs no branch on `len`.
    #[inline(always)]
    pub fn push_padded<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        let end = self.bytes.len() + len;
        self.bytes.extend_from_slice(padded);
        self.bytes.truncate(end);
    }

    #[inline]
    pub fn spill_if_large(&mut self) -> io::Result<()> {
        if self.bytes.len() >= SPILL_BYTES
            && let Some(spill) = self.spill
        {
            spill(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }
}

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        self.spill_if_large().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
