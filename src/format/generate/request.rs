//! What to generate.

use std::fmt;
use std::str::FromStr;

use super::shapes::Shape;
use crate::base::{quote, range_ends};
use crate::format::model::SlotId;
use crate::format::number::{Decimal, MAX_PLACES};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub seed: u64,
    /// With none, a few cases.
    pub amount: Option<Amount>,
    pub narrowings: Vec<Narrowing>,
    /// Keeps each count and length within so much of its least value, as far as the rules allow.
    pub scale: Option<u64>,
    /// Keeps each repeat of a case to so many tokens or characters, as far as the rules allow.
    pub volume: Option<u64>,
    /// With none, each case has a random few. Counts are settled in this order.
    pub shapes: Vec<ShapeChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Cases(u64),
    /// The number of cases nearest to this that the rules allow.
    AboutCases(u64),
    /// Cases up to and including the one that reaches this many bytes.
    Bytes(u64),
    /// As many cases as the rules allow without making them smaller, up to about this many tokens.
    Tokens(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeChoice {
    /// With none, it is for every name that it suits and that has no shape of its own.
    pub slot: Option<SlotId>,
    pub shape: Shape,
}

impl From<Shape> for ShapeChoice {
    fn from(shape: Shape) -> Self {
        Self { slot: None, shape }
    }
}

/// `n=5` or `a=1..3`. For a text it is the length.
#[derive(Clone, Debug, PartialEq)]
pub struct Narrowing {
    pub name: String,
    low: Decimal,
    high: Decimal,
    written: String,
}

impl Narrowing {
    /// Its ends times `10^places`. `None` if one has more places, or is too large.
    pub fn scaled(&self, places: u32) -> Option<(i128, i128)> {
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
        let (low, high) = range_ends(values);
        let number = |text: &str| {
            let message = || format!("{} is not a number", quote(text.as_bytes()));
            Decimal::parse(text, 2 * MAX_PLACES).ok_or_else(message)
        };
        let narrowing = Self {
            name: name.trim().into(),
            low: number(low)?,
            high: number(high)?,
            written: crate::base::escape(text.as_bytes()),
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
