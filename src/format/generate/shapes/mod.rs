//! The named patterns that inputs are made in. Each is a way in which solutions fail.
//!
//! A shape knows nothing of rules. It fills a column with what it would like there to be, and the
//! builder or the drawer then changes whatever a rule refuses.

mod catalogue;
mod cells;
mod graphs;
mod hash_multiples;
mod kinds;
mod pairs;
mod picks;
mod primes;
mod skeleton;
mod span;
mod texts;
mod unique;
mod values;

pub use catalogue::{CATALOGUE, CountShape, Family, Shape};
pub use cells::CellShape;
pub use graphs::{GraphForm, GraphNeeds, Labels};
pub use kinds::KindShape;
pub use picks::{Picks, Reuse};
pub use primes::nearest_prime;
pub use skeleton::Skeleton;
pub use span::Span;
pub use texts::{TextPlace, TextShape};
pub use unique::{arrange, spread_apart};
pub use values::{Stretch, ValueShape, uniform};
