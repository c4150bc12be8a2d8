//! The texts that rules compare, kept for as long as their case lasts.

use crate::base::{push_text, take_text};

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
        push_text(&mut self.bytes, text);
        handle
    }

    #[inline]
    pub fn get(&self, handle: i64) -> &[u8] {
        take_text(&mut &self.bytes[handle as usize - self.forgotten..])
    }

    pub fn forget_before(&mut self, handle: i64) {
        self.bytes.drain(..handle as usize - self.forgotten);
        self.forgotten = handle as usize;
    }
}
