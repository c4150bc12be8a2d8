//! The texts that rules compare, kept for as long as their case lasts.

const LENGTH_BYTES: usize = size_of::<u32>();

/// Each text comes after its length. A handle is its offset among all that was ever kept.
#[derive(Clone, Default)]
pub struct KeptTexts {
    bytes: Vec<u8>,
    forgotten: usize,
}

impl KeptTexts {
    pub fn next_handle(&self) -> i64 {
        (self.forgotten + self.bytes.len()) as i64
    }

    #[inline]
    pub fn keep(&mut self, text: &[u8]) -> i64 {
        let handle = self.next_handle();
        self.bytes.extend_from_slice(&(text.len() as u32).to_ne_bytes());
        self.bytes.extend_from_slice(text);
        handle
    }

    #[inline]
    pub fn get(&self, handle: i64) -> &[u8] {
        let entry = &self.bytes[handle as usize - self.forgotten..];
        let (len, rest) = entry.split_first_chunk::<LENGTH_BYTES>().expect("a text has a length");
        &rest[..u32::from_ne_bytes(*len) as usize]
    }

    pub fn forget_before(&mut self, handle: i64) {
        self.bytes.drain(..handle as usize - self.forgotten);
        self.forgotten = handle as usize;
    }
}
