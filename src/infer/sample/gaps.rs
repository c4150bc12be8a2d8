//! Finding a line by its index, in a sample whose long lists have gaps.

use std::ops::Range;

use super::Sample;

/// Lines that were skimmed. They have the width and spacing of the kept line before them, which stands in for them.
#[derive(Clone, Copy)]
pub struct Gap {
    /// That line, and its index among the kept ones.
    pub after: usize,
    kept: usize,
    len: usize,
    width: usize,
    /// How many line ends lie between one and the next.
    spacing: usize,
}

impl Sample {
    /// The number of lines that are not blank. All methods count only those.
    pub fn len(&self) -> usize {
        let skimmed = self.gaps.last().map_or(0, |gap| gap.after + gap.len - gap.kept);
        self.lines.len() - 1 + skimmed
    }

    /// Whether it holds every line of the input.
    pub fn is_complete(&self) -> bool {
        self.is_whole && self.gaps.is_empty()
    }

    /// The index of the kept line that stands for this one, and the gap if it was skimmed.
    pub(super) fn locate(&self, line: usize) -> (usize, Option<&Gap>) {
        match self.gaps[..self.gaps.partition_point(|gap| gap.after < line)].last() {
            None => (line, None),
            Some(gap) if line <= gap.after + gap.len => (gap.kept, Some(gap)),
            Some(gap) => (gap.kept + line - gap.after - gap.len, None),
        }
    }

    /// Of such a line, only the width is known. The other methods give the tokens of a line before it.
    pub fn is_skimmed(&self, line: usize) -> bool {
        self.locate(line).1.is_some()
    }

    /// Those of the lines that were not skimmed.
    pub fn kept(&self, lines: Range<usize>) -> impl Iterator<Item = usize> {
        let first_from = |line| self.locate(line).1.map_or(line, |gap| gap.after + gap.len + 1);
        std::iter::successors(Some(first_from(lines.start)), move |line| Some(first_from(line + 1)))
            .take_while(move |&line| line < lines.end)
    }

    pub fn keeps_all_of(&self, lines: Range<usize>) -> bool {
        self.locate(lines.end).0 - self.locate(lines.start).0 == lines.len()
    }

    pub(super) fn tokens_before(&self, line: usize) -> u64 {
        let (kept, gap) = self.locate(line);
        self.lines[kept].tokens_before
            + gap.map_or(0, |gap| ((line - gap.after) * gap.width) as u64)
    }

    pub(super) fn changes_before(&self, line: usize) -> usize {
        let (kept, gap) = self.locate(line);
        self.lines[kept + usize::from(gap.is_some())].changes_before as usize
    }

    /// How many lines come before it in the file, blank ones included.
    pub fn number(&self, line: usize) -> usize {
        let (kept, gap) = self.locate(line);
        self.lines[kept].number as usize + gap.map_or(0, |gap| (line - gap.after) * gap.spacing)
    }

    /// Adds lines after the last, which are as wide as that.
    pub(super) fn add_to_gap(&mut self, lines: usize, width: usize, spacing: usize) {
        let (after, kept) = (self.len() - 1, self.lines.len() - 2);
        match self.gaps.last_mut().filter(|gap| gap.kept == kept) {
            Some(gap) => gap.len += lines,
            None => self.gaps.push(Gap { after, kept, len: lines, width, spacing }),
        }
        let end = &mut self.lines[kept + 1];
        end.number += (lines * spacing) as u32;
        end.tokens_before += (lines * width) as u64;
    }
}
