//! How much of an input a sample may take.

use super::Sample;

/// So many lines are read however long they are, since a whole case may be a few huge arrays.
const FEW_LINES: usize = 32;
/// A sample that goes on by skimming may grow by this part.
const SKIMMING_SHARE: usize = 4;

#[derive(Clone, Copy)]
pub struct Allowance {
    pub lines: usize,
    pub kept_bytes: usize,
    pub read_bytes: usize,
}

impl Allowance {
    /// For all the samples of one search together.
    pub const WHOLE: Self = Self { lines: 2_000_000, kept_bytes: 48 << 20, read_bytes: 256 << 20 };

    pub fn share(self, ways: usize) -> Self {
        Self {
            lines: self.lines / ways,
            kept_bytes: self.kept_bytes / ways,
            read_bytes: self.read_bytes / ways,
        }
    }

    pub fn at_least(self, least: Self) -> Self {
        Self {
            lines: self.lines.max(least.lines),
            kept_bytes: self.kept_bytes.max(least.kept_bytes),
            read_bytes: self.read_bytes.max(least.read_bytes),
        }
    }

    pub fn less(self, sample: &Sample) -> Self {
        Self {
            lines: self.lines.saturating_sub(sample.lines.len()),
            kept_bytes: self.kept_bytes.saturating_sub(sample.text.len()),
            ..self
        }
    }

    /// For a sample that has used this one up, and goes on by skimming.
    pub(super) fn renewed(self, sample: &Sample) -> Self {
        let more = self.share(SKIMMING_SHARE);
        Self {
            lines: sample.lines.len() + more.lines,
            kept_bytes: sample.text.len() + more.kept_bytes,
            read_bytes: usize::MAX,
        }
    }

    pub(super) fn is_used_up_by(self, sample: &Sample) -> bool {
        sample.len() >= FEW_LINES
            && (sample.lines.len() > self.lines
                || sample.text.len() >= self.kept_bytes
                || sample.read_bytes >= self.read_bytes)
    }
}
