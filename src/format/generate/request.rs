//! What to generate.

use std::fmt;
use std::str::FromStr;

use crate::format::model::SlotId;
use crate::format::number::{MAX_PLACES, Spelling};
use crate::text::quote;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub seed: u64,
    /// With none, a few cases.
    pub amount: Option<Amount>,
    pub narrowings: Vec<Narrowing>,
    /// Keeps each count and length within so much of its least value, as far as the rules allow.
    pub scale: Option<u64>,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Cases(u64),
    /// The number of cases nearest to this that the rules allow.
    AboutCases(u64),
    /// Cases up to and including the one that reaches this many bytes.
    Bytes(u64),
}

/// What the inputs of a suite are each about. The default is a mix of everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Emphasis {
    pub sizes: Sizes,
    pub values: Spread,
    pub trees: Option<TreeShape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sizes {
    #[default]
    Mixed,
    Largest,
    /// This one at its largest, and then the others as large as it lets them be.
    LargestOf(SlotId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spread {
    #[default]
    Mixed,
    Low,
    High,
    Uniform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeShape {
    Path,
    Star,
    /// Each vertex hangs from any earlier one.
    Random,
    /// Each vertex hangs from one of the few before it.
    Deep,
    Binary,
}

/// `n=5` or `a=1..3`. For a text it is the length.
#[derive(Clone, Debug, PartialEq)]
pub struct Narrowing {
    pub(super) name: String,
    low: Decimal,
    high: Decimal,
    written: String,
}

/// `digits / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Decimal {
    digits: i128,
    places: u32,
}

impl Narrowing {
    /// Its ends times `10^places`. `None` if one has more places, or is too large.
    pub(super) fn scaled(&self, places: u32) -> Option<(i128, i128)> {
        Some((self.low.scaled(places)?, self.high.scaled(places)?))
    }
}

impl FromStr for Narrowing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) = text
            .rsplit_once('=')
            .filter(|(name, _)| !name.trim().is_empty())
            .ok_or("expected NAME=VALUE or NAME=LOW..HIGH, such as n=5 or a=1..3")?;
        let (low, high) = values.split_once("..").unwrap_or((values, values));
        let number = |text: &str| {
            let message = || format!("{} is not a number", quote(text.as_bytes()));
            Decimal::parse(text.trim()).ok_or_else(message)
        };
        let narrowing = Self {
            name: name.trim().into(),
            low: number(low)?,
            high: number(high)?,
            written: crate::text::escape(text.as_bytes()),
        };
        match narrowing.scaled(narrowing.low.places.max(narrowing.high.places)) {
            Some((low, high)) if low > high => Err("the range runs from high to low".into()),
            _ => Ok(narrowing),
        }
    }
}

impl fmt::Display for Narrowing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

impl Decimal {
    /// Takes `-12`, `0.5` and `2e5`.
    fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let spelling = Spelling::of(mantissa.as_bytes())?;
        let written_places = u32::try_from(spelling.fraction.map_or(0, <[u8]>::len)).ok()?;
        let digits = spelling.scaled(written_places).ok()?;
        let places = i64::from(written_places) - i64::from(exponent.parse::<i32>().ok()?);
        match u32::try_from(places) {
            Ok(places) => (places <= 2 * MAX_PLACES).then_some(Self { digits, places }),
            Err(_) => {
                let unit = 10i128.checked_pow(u32::try_from(-places).ok()?)?;
                Some(Self { digits: digits.checked_mul(unit)?, places: 0 })
            }
        }
    }

    fn scaled(self, places: u32) -> Option<i128> {
        if places >= self.places {
            return self.digits.checked_mul(10i128.checked_pow(places - self.places)?);
        }
        let unit = 10i128.pow(self.places - places);
        (self.digits % unit == 0).then_some(self.digits / unit)
    }
}
