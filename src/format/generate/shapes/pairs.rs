//! Two columns that belong together: the ends of ranges, or the coordinates of points.

use super::span::Span;
use super::values::{Stretch, ValueShape};
use crate::base::{Random, mix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeShape {
    /// From one end to the other, or nearly.
    Whole,
    Tiny,
    /// Each lies within the one before.
    Nested,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointShape {
    Line,
    Lattice,
    Repeated,
}

impl RangeShape {
    pub fn fill(self, [lefts, rights]: [&mut [i64]; 2], span: Span, random: &mut Random) {
        let stretch = Stretch { rows: lefts.len() as u64, ..Stretch::default() };
        match self {
            Self::Whole => {
                // Ranges that differ a little cannot be answered from a cache.
                let play = span.width() / 64;
                let mut near =
                    |end| if random.coin() { end } else { span.around(end, play).draw(random) };
                lefts.fill_with(|| near(span.low));
                rights.fill_with(|| near(span.high));
            }
            Self::Tiny => {
                for (left, right) in lefts.iter_mut().zip(rights) {
                    *left = span.draw(random);
                    *right = span.nearest(left.saturating_add(random.below(3) as i64));
                }
            }
            Self::Nested => {
                let middle = span.low.midpoint(span.high);
                ValueShape::Rising.fill(lefts, span.part(span.low, middle), &stretch, random);
                ValueShape::Falling.fill(rights, span.part(middle, span.high), &stretch, random);
            }
        }
    }
}

impl PointShape {
    pub fn fill(self, [xs, ys]: [&mut [i64]; 2], span: Span, variant: u64, random: &mut Random) {
        let count = xs.len() as u64;
        let stretch = Stretch { rows: count, variant, ..Stretch::default() };
        match self {
            Self::Line => {
                ValueShape::Rising.fill(xs, span, &stretch, random);
                random.shuffle(xs);
                for (x, y) in xs.iter_mut().zip(ys) {
                    let level = span.at(variant);
                    [*x, *y] = match variant % 4 {
                        0 => [*x, level],
                        1 => [level, *x],
                        2 => [*x, *x],
                        _ => [*x, span.high.wrapping_sub_unsigned(x.abs_diff(span.low))],
                    };
                }
            }
            Self::Lattice => {
                let side = count.saturating_sub(1).isqrt() + 1;
                let widest = span.width() / (side - 1).max(1);
                let spacing = if variant.is_multiple_of(2) { widest.max(1) } else { 1 };
                let place =
                    |steps: u64| span.nearest(span.low.saturating_add_unsigned(steps * spacing));
                xs.iter_mut().zip(0..).for_each(|(x, number)| *x = number);
                random.shuffle(xs);
                for (x, y) in xs.iter_mut().zip(ys) {
                    [*x, *y] = [*x as u64 % side, *x as u64 / side].map(place);
                }
            }
            Self::Repeated => {
                let points = 1 + (variant % 5) as usize;
                for (x, y) in xs.iter_mut().zip(ys) {
                    let point = mix(variant ^ random.below(points) as u64);
                    [*x, *y] = [span.at(point), span.at(mix(point))];
                }
            }
        }
    }
}
