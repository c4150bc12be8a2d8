//! Sets of bytes.

/// ASCII white space: what separates tokens.
#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline(always)]
fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// White space within a line.
#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    is_space(byte) && !is_line_end(byte)
}

/// A set of ASCII bytes, laid out for a vector shuffle: a row for each low half of a byte, with a
/// bit for each high half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AsciiSet(pub(super) [u8; 16]);

impl AsciiSet {
    /// From `!` to `~`.
    pub const VISIBLE: Self = {
        let mut rows = [0b1111_1100; 16];
        // The space and DEL.
        rows[0] = 0b1111_1000;
        rows[15] = 0b0111_1100;
        Self(rows)
    };

    /// Bytes past ASCII are left out.
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut rows = [0; 16];
        for byte in bytes.into_iter().filter(u8::is_ascii) {
            rows[usize::from(byte & 15)] |= 1 << (byte >> 4);
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        u32::from(self.0[usize::from(byte & 15)]) >> (byte >> 4) & 1 == 1
    }
}
