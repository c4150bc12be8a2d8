//! Keeping the two ends of a text of any length.

use std::collections::VecDeque;
use std::io::Read;

use crate::base::counted;

/// Reads `text` to its end, and keeps `end_bytes` of its start and as much of its end. A line
/// between them says how much was left out. A report of a crash has its reason at one end.
pub fn read_head_and_tail(mut text: impl Read, end_bytes: usize) -> Vec<u8> {
    let mut kept = Vec::new();
    let _ = text.by_ref().take(end_bytes as u64).read_to_end(&mut kept);
    let mut tail = VecDeque::<u8>::new();
    let mut left_out = 0;
    let mut buffer = [0; 16 << 10];
    while let Ok(len @ 1..) = text.read(&mut buffer) {
        tail.extend(&buffer[..len]);
        let excess = tail.len().saturating_sub(end_bytes);
        tail.drain(..excess);
        left_out += excess as u64;
    }
    if left_out > 0 {
        kept.extend(format!("\n[{} left out]\n", counted(left_out, "byte")).bytes());
    }
    kept.extend(tail);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_of_a_long_text_is_left_out() {
        assert_eq!(read_head_and_tail(&b"abcdef"[..], 3), b"abcdef");
        let long = format!("abc{}def", "-".repeat(100_000));
        assert_eq!(read_head_and_tail(long.as_bytes(), 3), b"abc\n[100,000 bytes left out]\ndef");
    }
}
