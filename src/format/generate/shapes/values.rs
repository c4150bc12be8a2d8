//! How the numbers of one column are spread over their range.

use super::cells::CellShape;
use super::hash_multiples::fill_with_hash_multiples;
use super::primes::fill_with_primes;
use super::span::Span;
use crate::base::{Random, mix};
use crate::format::generate::ranges::interval::Interval;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ValueShape {
    #[default]
    Random,
    /// Random, with ends and small values among them.
    Sprinkled,
    Lowest,
    Highest,
    AllEqual,
    Rising,
    Falling,
    OrganPipe,
    Periodic,
    FewDistinct,
    /// A few values, each half as common as the one before.
    Skewed,
    LowBand,
    HighBand,
    NearZero,
    Negative,
    Positive,
    Extremes,
    AnyMagnitude,
    PowersOfTwo,
    Primes,
    HashMultiples,
    NameScale,
    Agree,
    Oppose,
    Cells(CellShape),
}

/// Where some values stand in their column. A long column is filled a stretch at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    /// The row of the first value, from 0.
    pub first: u64,
    /// The rows of the whole column.
    pub rows: u64,
    /// For a grid: the line that the column starts on, and the length of a line.
    pub line: u64,
    pub line_length: u64,
    /// Decides the details of a shape. Columns that share it have the same few values, and agree.
    pub variant: u64,
    /// What some other name is, or may be at most.
    pub other_name: i64,
    /// Whether it is the one of two columns that opposes the other.
    pub is_second: bool,
}

impl Stretch {
    /// One of `choices`, which is the same throughout the column.
    fn pick(&self, choices: &[u64]) -> u64 {
        choices[(self.variant >> 32) as usize % choices.len()]
    }

    /// A random fraction, which depends only on the variant and on `number`.
    #[inline]
    fn fraction(&self, number: u64) -> u64 {
        mix(self.variant.wrapping_add(number))
    }

    fn band(&self) -> u64 {
        self.pick(&[1, 2, 3, 5, 10, 30, 100])
    }
}

impl ValueShape {
    #[inline]
    pub fn fill(self, values: &mut [i64], span: Span, stretch: &Stretch, random: &mut Random) {
        match self {
            Self::Random => fill_uniformly(values, span, random),
            _ => self.fill_with_pattern(values, span, stretch, random),
        }
    }

    fn fill_with_pattern(self, values: &mut [i64], span: Span, at: &Stretch, random: &mut Random) {
        match self {
            // One value alone has no order.
            Self::Rising | Self::Falling | Self::OrganPipe if at.rows == 1 => {
                fill_uniformly(values, span, random);
            }
            Self::Random => fill_uniformly(values, span, random),
            Self::Sprinkled => sprinkle(values, span, random),
            Self::Lowest => values.fill(span.low),
            Self::Highest => values.fill(span.high),
            Self::AllEqual => values.fill(span.at(at.fraction(0))),
            Self::Rising | Self::Falling | Self::OrganPipe => self.slope(values, span, at, random),
            Self::Periodic => {
                let period = at.pick(&[2, 2, 3, 5, at.rows.isqrt() + 1]);
                by_row(values, at, |row| span.at(at.fraction(row % period)));
            }
            Self::FewDistinct => {
                let count = at.pick(&[2, 3, 5, 10]) as usize;
                values.fill_with(|| span.at(at.fraction(random.below(count) as u64)));
            }
            Self::Skewed => {
                values.fill_with(|| span.at(at.fraction(random.word().trailing_zeros().into())));
            }
            Self::LowBand => fill_uniformly(values, span.around(span.low, at.band()), random),
            Self::HighBand => fill_uniformly(values, span.around(span.high, at.band()), random),
            Self::NearZero => fill_uniformly(values, span.around(0, at.band()), random),
            Self::Negative => fill_uniformly(values, span.part(span.low, -1), random),
            Self::Positive => fill_uniformly(values, span.part(1, span.high), random),
            Self::Extremes => values.fill_with(|| random.pick(&[span.low, span.high])),
            Self::AnyMagnitude => values.fill_with(|| span.draw_any_magnitude(random)),
            Self::PowersOfTwo => values.fill_with(|| near_a_power_of_two(span, random)),
            Self::Primes => fill_with_primes(values, span, random),
            Self::HashMultiples => fill_with_hash_multiples(values, span, at, random),
            Self::NameScale => {
                let reach = at.other_name.unsigned_abs().saturating_mul(at.pick(&[1, 1, 2]));
                fill_uniformly(values, span.around(0, reach), random);
            }
            Self::Oppose if at.is_second => by_row(values, at, |row| span.at(!at.fraction(row))),
            Self::Agree | Self::Oppose => by_row(values, at, |row| span.at(at.fraction(row))),
            Self::Cells(cells) => {
                let length = at.line_length.max(1);
                by_row(values, at, |row| {
                    let is_wall =
                        cells.is_wall(at.line + row / length, row % length, length, random);
                    if is_wall { span.high } else { span.nearest(0) }
                });
            }
        }
    }

    /// Each row gets a step of the range to itself, so no two are equal if the range has room.
    fn slope(self, values: &mut [i64], span: Span, at: &Stretch, random: &mut Random) {
        let step = u64::MAX / at.rows.max(2) + 1;
        let play = if span.width() / 2 >= at.rows { step / 2 } else { 0 };
        by_row(values, at, |row| {
            let rows_after = at.rows - 1 - row;
            let rank = match self {
                Self::Rising => row,
                Self::Falling => rows_after,
                _ if row <= rows_after => 2 * row,
                _ => 2 * rows_after + 1,
            };
            let offset = (u128::from(random.word()) * u128::from(play)) >> 64;
            span.at(rank.saturating_mul(step).saturating_add(offset as u64))
        });
    }

    /// One value from a range of any width, which is not empty.
    pub fn pick(self, range: Interval, stretch: &Stretch, random: &mut Random) -> i128 {
        let mut value = [0];
        if let Some(span) = Span::of(range) {
            self.fill(&mut value, span, stretch, random);
            return value[0].into();
        }
        // The shape gets a part of the range that a column could hold, and is then moved there.
        let centre = match self {
            Self::Random | Self::Sprinkled | Self::Agree | Self::Oppose => {
                return uniform(range, random);
            }
            Self::Lowest | Self::LowBand | Self::Negative => range.low,
            Self::Highest | Self::HighBand | Self::Positive => range.high,
            Self::Extremes => return random.pick(&[range.low, range.high]),
            _ => range.nearest(0),
        };
        let offset = |end: i128| end.saturating_sub(centre).clamp(-(1 << 62), 1 << 62) as i64;
        self.fill(&mut value, Span::new(offset(range.low), offset(range.high)), stretch, random);
        centre + i128::from(value[0])
    }
}

/// `range` is not empty. The draws are the same whatever the width of `usize`.
pub fn uniform(range: Interval, random: &mut Random) -> i128 {
    let width = range.high.abs_diff(range.low);
    let offset = if width < u64::MAX.into() {
        (u128::from(random.word()) * (width + 1)) >> 64
    } else {
        (u128::from(random.word()) << 64 | u128::from(random.word())) % (width + 1)
    };
    range.low.wrapping_add_unsigned(offset)
}

#[inline]
fn fill_uniformly(values: &mut [i64], span: Span, random: &mut Random) {
    values.fill_with(|| span.draw(random));
}

#[inline]
fn by_row(values: &mut [i64], stretch: &Stretch, mut value_in: impl FnMut(u64) -> i64) {
    for (value, row) in values.iter_mut().zip(stretch.first..) {
        *value = value_in(row);
    }
}

fn sprinkle(values: &mut [i64], span: Span, random: &mut Random) {
    const ONE_IN: usize = 16;
    fill_uniformly(values, span, random);
    for _ in 0..(values.len() + random.below(ONE_IN)) / ONE_IN {
        values[random.below(values.len())] = match random.below(4) {
            0 => span.low,
            1 => span.high,
            2 => span.around(0, 3).draw(random),
            _ => span.draw_any_magnitude(random),
        };
    }
}

/// Half of them are near the greatest power, where overflows are.
fn near_a_power_of_two(span: Span, random: &mut Random) -> i64 {
    let is_negative = span.high <= 0 || span.low < 0 && random.coin();
    let largest = if is_negative { span.low } else { span.high };
    let greatest_exponent = (largest.unsigned_abs().saturating_add(1)).ilog2().min(62) as usize;
    let exponent =
        if random.coin() { greatest_exponent } else { random.below(greatest_exponent + 1) };
    let size = (1 << exponent) + random.below(3) as i64 - 1;
    span.nearest(if is_negative { -size } else { size })
}
