//! A worker's output, on its way to the sink.

use std::io;

/// Output past this size goes out before its batch is finished.
const SPILL_BYTES: usize = 1 << 20;

/// What a batch writes. Appending to `bytes` is the fast way; through [`io::Write`], output of any
/// size waits for the batch's turn and goes straight out.
#[derive(Default)]
pub struct Output<'a> {
    pub bytes: Vec<u8>,
    pub(super) spill: Option<&'a Spill<'a>>,
}

type Spill<'a> = dyn Fn(&[u8]) -> io::Result<()> + 'a;

impl Output<'_> {
    #[cfg(feature = "cli")]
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
