//! A block's tokens: one `u32` each, and for strict reading one bit that says "a line ends here".

pub const PLUS: u32 = u32::MAX;
pub const MINUS: u32 = u32::MAX - 1;

#[derive(Debug, Default)]
pub struct BlockTokens {
    /// Never shrinks, so that a recycled buffer is not zeroed again.
    values: Vec<u32>,
    len: usize,
    pub line_ends: LineEnds,
}

impl BlockTokens {
    pub fn values(&self) -> &[u32] {
        &self.values[..self.len]
    }

    pub fn bytes_held(&self) -> usize {
        size_of_val(self.values.as_slice())
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.line_ends.clear();
    }

    pub fn push(&mut self, value: u32) {
        self.append(1, 0)[0] = value;
    }

    pub fn extend(&mut self, other: &Self, strict: bool) {
        self.append(other.len, 0).copy_from_slice(other.values());
        if strict {
            self.line_ends.extend(&other.line_ends, 0..other.len);
        }
    }

    /// Adds `count` tokens and returns their slots, followed by `slack` more to scribble on.
    pub fn append(&mut self, count: usize, slack: usize) -> &mut [u32] {
        let start = self.len;
        let end = self.len + count + slack;
        if self.values.len() < end {
            self.values.resize(end, 0);
        }
        self.len += count;
        &mut self.values[start..end]
    }
}

/// A bit for each token: whether an LF follows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineEnds {
    full_words: Vec<u64>,
    last_word: u64,
    bits_in_last: u32,
}

impl LineEnds {
    fn clear(&mut self) {
        self.full_words.clear();
        self.last_word = 0;
        self.bits_in_last = 0;
    }

    /// Appends `count` bits, fewer than 64. The rest of `bits` must be zero.
    #[inline]
    pub fn push(&mut self, bits: u64, count: u32) {
        self.last_word |= bits << self.bits_in_last;
        self.bits_in_last += count;
        if self.bits_in_last >= 64 {
            self.full_words.push(self.last_word);
            self.bits_in_last -= 64;
            self.last_word = bits >> (count - self.bits_in_last);
        }
    }

    /// Appends the bits of `other` in `range`.
    pub fn extend(&mut self, other: &Self, range: std::ops::Range<usize>) {
        for start in range.clone().step_by(63) {
            let count = (range.end - start).min(63) as u32;
            self.push(other.window(start) & !(u64::MAX << count), count);
        }
    }

    /// The 64 bits from `start` on. Those past the end mean nothing.
    #[inline]
    pub fn window(&self, start: usize) -> u64 {
        let low = u128::from(self.word(start / 64));
        let high = u128::from(self.word(start / 64 + 1));
        ((high << 64 | low) >> (start % 64)) as u64
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        *self.full_words.get(index).unwrap_or(&self.last_word)
    }
}
