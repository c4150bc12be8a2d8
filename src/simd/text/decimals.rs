//! Reading many decimals at once, each as the two integers on either side of its point.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::ops::Range;

use super::lanes::{LOOK_BEHIND, Lanes, NO_INTEGER};

/// A scaled value of no more digits fits in an `i64`.
const MAX_DIGITS: usize = 18;
const AT_ONCE: usize = 128;
const POWERS_OF_TEN: [i64; MAX_DIGITS + 1] = {
    let mut powers = [1; MAX_DIGITS + 1];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

#[inline(always)]
pub fn read<L: Lanes>(
    lanes: L,
    text: &[u8],
    spans: &[Range<u32>],
    places: usize,
    values: &mut [i64],
) {
    let unit = POWERS_OF_TEN[places];
    let mut points = [LOOK_BEHIND as u32; AT_ONCE];
    let mut ends = [LOOK_BEHIND as u32; AT_ONCE];
    let mut scales = [0; AT_ONCE];
    let mut signs = [0; AT_ONCE];
    let mut wholes = [0; AT_ONCE];
    let mut fractions = [0; AT_ONCE];
    let mut expects_long = [false; 2];
    for (spans, values) in spans.chunks(AT_ONCE).zip(values.chunks_mut(AT_ONCE)) {
        for (index, span) in (0..AT_ONCE).zip(spans) {
            let start = span.start as usize;
            assert!(start >= LOOK_BEHIND);
            let chunk = text[start..].first_chunk().expect("a chunk follows each span");
            let len = span.len().min(2 * MAX_DIGITS);
            let shape = Shape::of(lanes.digits(chunk), chunk, len, places);
            points[index] = (start + shape.point) as u32;
            ends[index] = (start + len) as u32;
            scales[index] = shape.scale;
            signs[index] = shape.sign;
        }
        // SAFETY: each of these offsets is `LOOK_BEHIND`, or lies in a chunk that starts no earlier.
        unsafe {
            lanes.fold_any(text, &points, &mut wholes, &mut expects_long[0]);
            lanes.fold_any(text, &ends, &mut fractions, &mut expects_long[1]);
        }
        for (index, value) in (0..AT_ONCE).zip(values) {
            // For a token that is no decimal these are junk, and may overflow.
            let whole = wholes[index].wrapping_abs().wrapping_mul(unit);
            let size =
                whole.wrapping_add(fractions[index].wrapping_abs().wrapping_mul(scales[index]));
            let signed = if signs[index] < 0 { size.wrapping_neg() } else { size };
            let is_usual = (signs[index] > 0) | (signs[index] < 0) & (size != 0);
            *value = if is_usual { signed } else { NO_INTEGER };
        }
    }
}

struct Shape {
    /// Where the whole part ends.
    point: usize,
    /// What the digits after the point are multiplied by. Zero if there is no point.
    scale: i64,
    /// 1 or -1, or 0 if the token is not a short decimal in strict spelling.
    sign: i64,
}

impl Shape {
    /// For the first `len` bytes. The sign and the lengths cannot be predicted, so nothing jumps on them.
    #[inline(always)]
    fn of(digits: u64, bytes: &[u8; 64], len: usize, places: usize) -> Self {
        let is_negative = bytes[0] == b'-';
        let first = usize::from(is_negative);
        let stops = !(digits | first as u64) | 1 << len;
        let point = stops.trailing_zeros() as usize;
        let has_point = point < len;
        let fraction_digits = len.wrapping_sub(point + 1);
        let is_fraction_usual = (bytes[point] == b'.')
            & ((stops & (stops - 1)).trailing_zeros() as usize == len)
            & (fraction_digits.wrapping_sub(1) < places);
        let most_whole_digits =
            select_unpredictable(bytes[first] == b'0', 1, MAX_DIGITS).min(MAX_DIGITS - places);
        let is_usual =
            (point.wrapping_sub(first + 1) < most_whole_digits) & (!has_point | is_fraction_usual);
        Self {
            point,
            scale: POWERS_OF_TEN[places.wrapping_sub(fraction_digits).min(MAX_DIGITS)]
                * i64::from(has_point),
            sign: (1 - 2 * first as i64) * i64::from(is_usual),
        }
    }
}
