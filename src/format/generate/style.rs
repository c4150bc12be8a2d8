//! How values are spread over a range. One style holds for a whole array, so that arrays of equal,
//! of extreme and of negative values all turn up.

use super::ranges::interval::Interval;
use crate::base::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueStyle {
    Uniform,
    Lowest,
    Highest,
    /// The lowest or the highest.
    Ends,
    /// Within so much of the value nearest to zero.
    Small(u8),
    NearLowest(u8),
    NearHighest(u8),
    Negative,
    Positive,
    /// Each number of binary digits is as likely as any other.
    AnyMagnitude,
    /// One of a few values, which the seed decides.
    Few {
        seed: u32,
        values: u8,
    },
    /// Mostly uniform, with ends and small values among them.
    Sprinkled,
    /// Another style for each value.
    Mixed,
}

impl ValueStyle {
    /// For a value alone, or for a short repeat.
    pub fn any(random: &mut Random) -> Self {
        let reach = random.pick(&[1, 2, 3, 5, 10, 30]);
        match random.below(20) {
            0..=2 => Self::Uniform,
            3 => Self::Lowest,
            4 | 5 => Self::Highest,
            6 => Self::Ends,
            7..=10 => Self::Small(reach),
            11 => Self::NearLowest(reach),
            12 => Self::NearHighest(reach),
            13 => Self::Negative,
            14 => Self::Positive,
            15 => Self::AnyMagnitude,
            16 => Self::Few { seed: random.word() as u32, values: 1 + random.below(3) as u8 },
            _ => Self::Mixed,
        }
    }

    /// For a long repeat, which is wasted on too few different values.
    pub fn for_many(random: &mut Random) -> Self {
        match random.below(8) {
            0..=2 => Self::Uniform,
            3..=5 => Self::Sprinkled,
            _ => Self::any(random),
        }
    }

    /// For a count or a length.
    pub fn for_size(random: &mut Random) -> Self {
        match random.below(10) {
            0 => Self::Lowest,
            1 | 2 => Self::Highest,
            3 | 4 => Self::NearLowest(8),
            5 | 6 => Self::AnyMagnitude,
            _ => Self::Uniform,
        }
    }

    /// `range` is not empty.
    pub fn pick(self, range: Interval, random: &mut Random) -> i128 {
        uniform(self.window(range, random), random)
    }

    /// A part of `range` from which to draw one value.
    pub fn window(self, range: Interval, random: &mut Random) -> Interval {
        let centre = range.nearest(0);
        let around = |centre: i128, reach: i128| {
            let near = Interval::new(centre.saturating_sub(reach), centre.saturating_add(reach));
            near.intersect(range)
        };
        match self {
            Self::Uniform => range,
            Self::Lowest => Interval::only(range.low),
            Self::Highest => Interval::only(range.high),
            Self::Ends => Interval::only(if random.coin() { range.low } else { range.high }),
            Self::Small(reach) => around(centre, reach.into()),
            Self::NearLowest(reach) => around(range.low, reach.into()),
            Self::NearHighest(reach) => around(range.high, reach.into()),
            Self::Negative if range.low < 0 => range.intersect(Interval::at_most(-1)),
            Self::Positive if range.high > 0 => range.intersect(Interval::at_least(1)),
            Self::Negative | Self::Positive => range,
            Self::AnyMagnitude => {
                let bits = range.members().ilog2() as usize;
                around(centre, 1 << random.below(bits + 1))
            }
            Self::Few { seed, values } => {
                let which = random.below(values.into()) as u64;
                Interval::only(uniform(range, &mut Random::new(seed.into(), which)))
            }
            Self::Sprinkled if random.below(16) > 0 => range,
            Self::Sprinkled | Self::Mixed => {
                let styles = [Self::Ends, Self::Small(3), Self::AnyMagnitude, Self::Uniform];
                random.pick(&styles).window(range, random)
            }
        }
    }
}

/// `range` is not empty. The draws are the same whatever the width of `usize`.
pub fn uniform(range: Interval, random: &mut Random) -> i128 {
    let span = range.high.abs_diff(range.low);
    let offset = if span == 0 {
        0
    } else if span < u64::MAX.into() {
        (u128::from(random.word()) * (span + 1)) >> 64
    } else {
        (u128::from(random.word()) << 64 | u128::from(random.word())) % (span + 1)
    };
    range.low.wrapping_add_unsigned(offset)
}
