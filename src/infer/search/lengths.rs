//! What it takes to say how long a list is, where no count is seen to say it.

use super::outline::Length;

const EMPTY_LIST_BITS: f64 = 6.0;
/// A file that leaves room for more cases rarely has only one or two.
pub const LONE_CASE_BITS: f64 = 12.0;
/// For each time that a count promises twice the input, or half of it.
const BITS_PER_DOUBLING: f64 = 4.0;
/// Cases may grow as the file goes on, so even a very wrong size does not rule a count out.
const MAX_WRONG_SIZE_BITS: f64 = 24.0;

/// For a list that was seen to end after so many passes.
pub fn list_bits(length: Length, passes: usize, is_outermost: bool) -> f64 {
    match (passes, length) {
        (0, _) => EMPTY_LIST_BITS,
        // Any reader pays as much for a blank line.
        (_, Length::UntilBlank) => 0.0,
        _ if is_outermost => number_bits(passes as f64).max(LONE_CASE_BITS / passes as f64),
        _ => number_bits(passes as f64),
    }
}

fn number_bits(number: f64) -> f64 {
    (number + 2.0).log2()
}

/// For an outermost list that goes on past the sample. Its counts lead up to the line `reach`, of an
/// input with so many `lines`.
///
/// Any numbers pass for counts there, since nothing shows whether they end where the input does. So
/// they save only as much as they foretell of the input's size.
pub fn unseen_bits(is_counted: bool, reach: f64, lines: f64) -> f64 {
    if !is_counted && reach <= lines {
        return number_bits(lines);
    }
    let of_ratio = BITS_PER_DOUBLING * (reach / lines).log2().abs();
    number_bits((reach - lines).abs().min(lines)) + of_ratio.min(MAX_WRONG_SIZE_BITS)
}
