//! The shapes that hold for one name: those that were asked for, and a random few otherwise.

use super::catalogue::{CATALOGUE, CountShape, Family, Shape};
use super::graphs::{GraphForm, Labels};
use super::kinds::KindShape;
use super::pairs::{PointShape, RangeShape};
use super::texts::TextShape;
use super::values::ValueShape;
use crate::base::Random;

/// One shape at most from each family. With none, values are plainly random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picks {
    pub counts: Option<CountShape>,
    pub values: Option<ValueShape>,
    pub graph: Option<GraphForm>,
    pub labels: Option<Labels>,
    pub text: Option<TextShape>,
    pub points: Option<PointShape>,
    pub kinds: Option<KindShape>,
    pub ranges: Option<RangeShape>,
}

/// How much is made with one pick.
#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    /// A value alone, or a short repeat.
    Little,
    /// A long repeat, which is mostly wasted on a pattern.
    LongRun,
    /// Many short repeats, which must also be quick to start.
    ManyRuns,
}

impl Picks {
    pub fn set(&mut self, shape: Shape) {
        match shape {
            Shape::Counts(shape) => self.counts = Some(shape),
            Shape::Values(shape) => self.values = Some(shape),
            Shape::Graph(shape) => self.graph = Some(shape),
            Shape::Labels(shape) => self.labels = Some(shape),
            Shape::Text(shape) => self.text = Some(shape),
            Shape::Points(shape) => self.points = Some(shape),
            Shape::Kinds(shape) => self.kinds = Some(shape),
            Shape::Ranges(shape) => self.ranges = Some(shape),
        }
    }

    /// Adds a random shape of the family, or none.
    pub fn draw(&mut self, family: Family, reuse: Reuse, random: &mut Random) {
        let chance_in_eight = match (family, reuse) {
            (Family::Values, _) => return self.values = Some(any_values(reuse, random)),
            (Family::Points | Family::Ranges, _) => 2,
            (Family::Labels, _) => 3,
            (_, Reuse::Little) => 5,
            _ => 3,
        };
        if random.below(8) < chance_in_eight {
            self.set(any_of(family, random));
        }
    }
}

fn any_of(family: Family, random: &mut Random) -> Shape {
    let start = CATALOGUE.partition_point(|(_, shape)| (shape.family() as u8) < family as u8);
    let end = CATALOGUE.partition_point(|(_, shape)| shape.family() as u8 <= family as u8);
    random.pick(&CATALOGUE[start..end]).1
}

/// Ends of ranges and values near zero are where most bugs show, so they come most often.
fn any_values(reuse: Reuse, random: &mut Random) -> ValueShape {
    if reuse != Reuse::Little && random.below(4) > 0 {
        return random.pick(&[ValueShape::Random, ValueShape::Sprinkled]);
    }
    match random.below(20) {
        0 | 1 => ValueShape::Random,
        2 => ValueShape::Sprinkled,
        3 => ValueShape::Lowest,
        4 | 5 => ValueShape::Highest,
        6..=9 => ValueShape::NearZero,
        10 | 11 => ValueShape::AnyMagnitude,
        _ => match any_of(Family::Values, random) {
            Shape::Values(ValueShape::Primes | ValueShape::HashMultiples)
                if reuse == Reuse::ManyRuns =>
            {
                ValueShape::Random
            }
            Shape::Values(shape) => shape,
            _ => ValueShape::Random,
        },
    }
}
