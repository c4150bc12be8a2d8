//! Tokens back to text.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::sync::LazyLock;

use crate::simd::Kernel;
use crate::simd::numbers::{MINUS, PLUS};

/// Every kernel writes the same bytes.
static KERNEL: LazyLock<Kernel> = LazyLock::new(Kernel::selected_or_portable);

/// Appends one token. This is the plain twin of [`write_lines`].
#[inline]
pub fn write_token(token: u32, text: &mut Vec<u8>) {
    match token {
        PLUS => text.push(b'+'),
        MINUS => text.push(b'-'),
        number => text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends `tokens` in lines of `width`, of which the current one already holds `column`.
#[inline]
pub fn write_lines(tokens: &[u32], width: usize, column: usize, text: &mut Vec<u8>) {
    write_lines_on(*KERNEL, tokens, width, column, text);
}

#[inline]
fn write_lines_on(kernel: Kernel, tokens: &[u32], width: usize, column: usize, text: &mut Vec<u8>) {
    match kernel {
        _ if tokens.is_empty() => {}
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(proof) => avx512::write_lines(proof, tokens, width, column, text),
        _ => portable::write_lines(tokens, width, column, text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    fn assert_kernels_agree(tokens: &[u32], width: usize, column: usize) {
        let mut expected = b"kept ".to_vec();
        for (written, &token) in (column + 1..).zip(tokens) {
            write_token(token, &mut expected);
            expected.push(if written.is_multiple_of(width) { b'\n' } else { b' ' });
        }
        for kernel in Kernel::to_test() {
            let mut text = b"kept ".to_vec();
            write_lines_on(kernel, tokens, width, column, &mut text);
            assert!(text == expected, "{kernel:?}, width {width}: {}", text.escape_ascii());
        }
    }

    #[test]
    fn lines_are_what_a_token_at_a_time_would_write() {
        for seed in 0..1000 {
            let random = &mut Random::new(seed, 0);
            let most_digits = random.between(1, 9);
            let has_outliers = random.coin();
            let mut tokens = Vec::new();
            for _ in 0..random.below(600) {
                let power_of_ten = 10u32.pow(random.between(0, most_digits));
                tokens.push(match random.below(40) {
                    0..4 if has_outliers => {
                        [PLUS, MINUS, 4_000_000_000, power_of_ten][random.below(4)]
                    }
                    4 => power_of_ten - 1,
                    _ => random.between(0, power_of_ten - 1),
                });
            }
            let widest = if random.coin() { 5 } else { 100 };
            let width = 1 + random.below(widest);
            assert_kernels_agree(&tokens, width, random.below(width));
        }
    }

    #[test]
    fn every_group_of_four_digits_is_written_right() {
        let last_digits: Vec<u32> = (0..10_000).collect();
        let first_digits: Vec<u32> = (0..10_000).map(|number| number * 10_000 + 9_999).collect();
        assert_kernels_agree(&last_digits, 999, 0);
        assert_kernels_agree(&first_digits, 999, 0);
    }
}
