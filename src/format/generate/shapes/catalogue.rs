//! Every shape, with the name that `--shape` and a suite's files call it by.

use super::cells::CellShape;
use super::graphs::{GraphForm, Labels};
use super::kinds::KindShape;
use super::pairs::{PointShape, RangeShape};
use super::texts::TextShape;
use super::values::ValueShape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Counts(CountShape),
    Values(ValueShape),
    Graph(GraphForm),
    Labels(Labels),
    Text(TextShape),
    Points(PointShape),
    Kinds(KindShape),
    Ranges(RangeShape),
}

/// Where in its range a count or a length is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CountShape {
    Smallest,
    Small,
    Middle,
    Largest,
    /// Each number of binary digits is as likely as any other.
    AnyScale,
    /// As near as may be to the count that was settled before it.
    Equal,
}

/// Shapes of one family rule each other out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Counts,
    Values,
    Graph,
    Labels,
    Text,
    Points,
    Kinds,
    Ranges,
}

/// Within a family, those that catch most come first. A name may stand in several families.
pub const CATALOGUE: &[(&str, Shape)] = &[
    ("largest", Shape::Counts(CountShape::Largest)),
    ("middle", Shape::Counts(CountShape::Middle)),
    ("small", Shape::Counts(CountShape::Small)),
    ("smallest", Shape::Counts(CountShape::Smallest)),
    ("any-scale", Shape::Counts(CountShape::AnyScale)),
    ("equal", Shape::Counts(CountShape::Equal)),
    ("random", Shape::Values(ValueShape::Random)),
    ("highest", Shape::Values(ValueShape::Highest)),
    ("lowest", Shape::Values(ValueShape::Lowest)),
    ("rising", Shape::Values(ValueShape::Rising)),
    ("falling", Shape::Values(ValueShape::Falling)),
    ("skewed", Shape::Values(ValueShape::Skewed)),
    ("extremes", Shape::Values(ValueShape::Extremes)),
    ("few-distinct", Shape::Values(ValueShape::FewDistinct)),
    ("high-band", Shape::Values(ValueShape::HighBand)),
    ("name-scale", Shape::Values(ValueShape::NameScale)),
    ("organ-pipe", Shape::Values(ValueShape::OrganPipe)),
    ("powers-of-two", Shape::Values(ValueShape::PowersOfTwo)),
    ("primes", Shape::Values(ValueShape::Primes)),
    ("hash-multiples", Shape::Values(ValueShape::HashMultiples)),
    ("oppose", Shape::Values(ValueShape::Oppose)),
    ("agree", Shape::Values(ValueShape::Agree)),
    ("low-band", Shape::Values(ValueShape::LowBand)),
    ("periodic", Shape::Values(ValueShape::Periodic)),
    ("negative", Shape::Values(ValueShape::Negative)),
    ("near-zero", Shape::Values(ValueShape::NearZero)),
    ("any-magnitude", Shape::Values(ValueShape::AnyMagnitude)),
    ("winding", Shape::Values(ValueShape::Cells(CellShape::Winding))),
    ("sparse", Shape::Values(ValueShape::Cells(CellShape::Sparse))),
    ("dense", Shape::Values(ValueShape::Cells(CellShape::Dense))),
    ("positive", Shape::Values(ValueShape::Positive)),
    ("all-equal", Shape::Values(ValueShape::AllEqual)),
    ("random", Shape::Graph(GraphForm::Random)),
    ("path", Shape::Graph(GraphForm::Path)),
    ("star", Shape::Graph(GraphForm::Star)),
    ("chains", Shape::Graph(GraphForm::Chains)),
    ("dense", Shape::Graph(GraphForm::Dense)),
    ("cycles", Shape::Graph(GraphForm::Cycles)),
    ("caterpillar", Shape::Graph(GraphForm::Caterpillar)),
    ("components", Shape::Graph(GraphForm::Components)),
    ("binary", Shape::Graph(GraphForm::Binary)),
    ("grid", Shape::Graph(GraphForm::Grid)),
    ("broom", Shape::Graph(GraphForm::Broom)),
    ("layered", Shape::Graph(GraphForm::Layered)),
    ("tall", Shape::Graph(GraphForm::Tall)),
    ("bipartite", Shape::Graph(GraphForm::Bipartite)),
    ("parallel", Shape::Graph(GraphForm::Parallel)),
    ("loops", Shape::Graph(GraphForm::Loops)),
    ("near-tree", Shape::Graph(GraphForm::NearTree)),
    ("shuffled", Shape::Labels(Labels::Shuffled)),
    ("in-order", Shape::Labels(Labels::InOrder)),
    ("flipped", Shape::Labels(Labels::Flipped)),
    ("renamed", Shape::Labels(Labels::Renamed)),
    ("renamed-flipped", Shape::Labels(Labels::RenamedFlipped)),
    ("random", Shape::Text(TextShape::Random)),
    ("highest", Shape::Text(TextShape::LastLetter)),
    ("lowest", Shape::Text(TextShape::FirstLetter)),
    ("one-off", Shape::Text(TextShape::OneOff)),
    ("two-letters", Shape::Text(TextShape::TwoLetters)),
    ("winding", Shape::Text(TextShape::Cells(CellShape::Winding))),
    ("periodic", Shape::Text(TextShape::Periodic)),
    ("sparse", Shape::Text(TextShape::Cells(CellShape::Sparse))),
    ("palindrome", Shape::Text(TextShape::Palindrome)),
    ("thue-morse", Shape::Text(TextShape::ThueMorse)),
    ("fibonacci", Shape::Text(TextShape::Fibonacci)),
    ("brackets", Shape::Text(TextShape::Brackets)),
    ("dense", Shape::Text(TextShape::Cells(CellShape::Dense))),
    ("one-letter", Shape::Text(TextShape::OneLetter)),
    ("line", Shape::Points(PointShape::Line)),
    ("lattice", Shape::Points(PointShape::Lattice)),
    ("repeated", Shape::Points(PointShape::Repeated)),
    ("mixed", Shape::Kinds(KindShape::Mixed)),
    ("phases", Shape::Kinds(KindShape::Phases)),
    ("one-kind", Shape::Kinds(KindShape::OneKind)),
    ("phases-back", Shape::Kinds(KindShape::PhasesBack)),
    ("all-but-one-kind", Shape::Kinds(KindShape::AllButOneKind)),
    ("mostly-one-kind", Shape::Kinds(KindShape::MostlyOneKind)),
    ("whole-ranges", Shape::Ranges(RangeShape::Whole)),
    ("tiny-ranges", Shape::Ranges(RangeShape::Tiny)),
    ("nested-ranges", Shape::Ranges(RangeShape::Nested)),
];

impl Shape {
    pub fn family(self) -> Family {
        match self {
            Self::Counts(_) => Family::Counts,
            Self::Values(_) => Family::Values,
            Self::Graph(_) => Family::Graph,
            Self::Labels(_) => Family::Labels,
            Self::Text(_) => Family::Text,
            Self::Points(_) => Family::Points,
            Self::Kinds(_) => Family::Kinds,
            Self::Ranges(_) => Family::Ranges,
        }
    }

    pub fn name(self) -> &'static str {
        let listed = match self {
            Self::Kinds(KindShape::Only(_)) => Self::Kinds(KindShape::OneKind),
            Self::Kinds(KindShape::Without(_)) => Self::Kinds(KindShape::AllButOneKind),
            Self::Values(ValueShape::Sprinkled) => Self::Values(ValueShape::Random),
            other => other,
        };
        CATALOGUE.iter().find(|(_, shape)| *shape == listed).map_or("", |(name, _)| name)
    }
}

impl Family {
    pub const ALL: [Self; 8] = [
        Self::Counts,
        Self::Values,
        Self::Graph,
        Self::Labels,
        Self::Text,
        Self::Points,
        Self::Kinds,
        Self::Ranges,
    ];

    pub fn shapes(self) -> impl Iterator<Item = Shape> + Clone {
        CATALOGUE.iter().map(|&(_, shape)| shape).filter(move |shape| shape.family() == self)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::Values => "values",
            Self::Graph => "graphs",
            Self::Labels => "vertices",
            Self::Text => "text",
            Self::Points => "points",
            Self::Kinds => "queries",
            Self::Ranges => "ranges",
        }
    }
}
