//! Corners, and small and middle-sized inputs, which catch wrong ideas and forgotten cases.

use super::{LARGEST, RANDOM, Recipe, SizeClass, for_all, for_name};
use crate::format::generate::alphabet::listed_words;
use crate::format::generate::outline::Outline;
use crate::format::generate::request::{Amount, ShapeChoice};
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::{
    CellShape, CountShape, KindShape, Shape, TextShape, ValueShape,
};
use crate::format::model::{CASES, SlotId};

/// How far above its least a count may be. The lists' lengths share no factor, so all pairs come up.
const SMALL_SCALES: [u64; 10] = [4, 2, 7, 3, 11, 5, 19, 1, 9, 14];
const MIDDLE_SCALES: [u64; 7] = [100, 60, 1000, 300, 40, 5000, 150];
/// Where a format has many cases, an input has about so many tokens.
const SMALL_TOKENS: u64 = 1 << 12;
const MIDDLE_TOKENS: u64 = 1 << 15;
/// No more words of one list get inputs to themselves.
const MOST_WORDS: usize = 32;

const LOWEST: [Shape; 2] = [Shape::Values(ValueShape::Lowest), Shape::Text(TextShape::FirstLetter)];
const HIGHEST: [Shape; 2] =
    [Shape::Values(ValueShape::Highest), Shape::Text(TextShape::LastLetter)];

/// Ties and near misses come up only among few different values. With none, each name has a shape
/// of its own.
const CONTENTS: [Option<(ValueShape, TextShape)>; 13] = [
    Some((ValueShape::Random, TextShape::Random)),
    Some((ValueShape::LowBand, TextShape::TwoLetters)),
    None,
    Some((ValueShape::NameScale, TextShape::Random)),
    Some((ValueShape::Random, TextShape::Cells(CellShape::Sparse))),
    None,
    Some((ValueShape::Extremes, TextShape::Palindrome)),
    Some((ValueShape::NearZero, TextShape::TwoLetters)),
    Some((ValueShape::AnyMagnitude, TextShape::Random)),
    Some((ValueShape::FewDistinct, TextShape::Periodic)),
    None,
    Some((ValueShape::HighBand, TextShape::Random)),
    Some((ValueShape::Lowest, TextShape::Cells(CellShape::Dense))),
];

impl Outline {
    /// The numbers that are in no repeat, and are no counts.
    pub(super) fn scalars(&self) -> impl Iterator<Item = SlotId> {
        let is_scalar = |&(slot, role): &(SlotId, Role)| {
            role == Role::Value && self.model.slots[slot].scope <= CASES
        };
        self.names().filter(is_scalar).map(|(slot, _)| slot)
    }

    /// The least counts, with the values at the ends of their ranges, and with each listed word.
    pub(super) fn corners(&self) -> Vec<Recipe> {
        let corner = |label: &str, ends: [Shape; 2], exception: Option<ShapeChoice>| {
            let mut shapes = for_all([Shape::Counts(CountShape::Smallest)].into_iter().chain(ends));
            shapes.extend(exception);
            self.recipe(label, SizeClass::Corner, Amount::AboutCases(1), shapes)
        };
        let mut recipes: Vec<Recipe> =
            [LOWEST, HIGHEST].map(|ends| corner(self.size_label("smallest"), ends, None)).into();
        for (ends, opposite) in [(HIGHEST, LOWEST[0]), (LOWEST, HIGHEST[0])] {
            for scalar in self.scalars().filter(|_| self.names().nth(1).is_some()) {
                let label = format!("{}-{}-others", opposite.name(), self.model.slots[scalar].name);
                recipes.push(corner(&label, ends, Some(for_name(scalar, opposite))));
            }
            for (text, _) in self.names().filter(|&(slot, _)| self.model.slots[slot].scope <= CASES)
            {
                for (number, word) in
                    (0..).zip(listed_words(&self.model, text).iter().flatten().take(MOST_WORDS))
                {
                    let label = format!("{}-{word}", self.model.slots[text].name);
                    recipes.push(corner(
                        &label,
                        ends,
                        Some(for_name(text, Shape::Kinds(KindShape::Only(number)))),
                    ));
                }
            }
        }
        recipes
    }

    pub(super) fn small(&self, number: usize) -> Recipe {
        let counts = (!number.is_multiple_of(3)).then_some(LARGEST);
        let mut recipe =
            self.with_any_contents("small", SizeClass::Small, SMALL_TOKENS, counts, number);
        recipe.request.scale = Some(SMALL_SCALES[number % SMALL_SCALES.len()]);
        recipe
    }

    /// Where the limits are low, every other one has its counts in the very middle of their ranges.
    pub(super) fn middling(&self, number: usize) -> Recipe {
        let counts = number.is_multiple_of(2).then_some(Shape::Counts(CountShape::Middle));
        let contents = if number.is_multiple_of(4) { 0 } else { number };
        let mut recipe =
            self.with_any_contents("middle", SizeClass::Middle, MIDDLE_TOKENS, counts, contents);
        recipe.request.scale = Some(MIDDLE_SCALES[number % MIDDLE_SCALES.len()]);
        recipe.request.volume = Some(MIDDLE_TOKENS);
        recipe
    }

    fn with_any_contents(
        &self,
        label: &'static str,
        class: SizeClass,
        tokens: u64,
        counts: Option<Shape>,
        number: usize,
    ) -> Recipe {
        let label = self.size_label(label);
        // Many cases of many shapes and sizes are worth more than many of one.
        let has_many_cases = self.most_cases > 1 && number % 2 == 1;
        match CONTENTS[number % CONTENTS.len()].filter(|_| !has_many_cases) {
            Some((values, text)) => {
                let stand_in = if values == ValueShape::NearZero {
                    Shape::Values(ValueShape::LowBand)
                } else {
                    RANDOM
                };
                let values = Some(Shape::Values(values))
                    .filter(|&values| self.suits(values, None))
                    .unwrap_or(stand_in);
                let shapes = for_all(counts.into_iter().chain([values, Shape::Text(text)]));
                self.recipe(label, class, Amount::Tokens(tokens), shapes)
            }
            None => {
                let shapes = for_all(counts.filter(|_| !has_many_cases));
                self.recipe(&format!("{label}-mixed"), class, Amount::Tokens(tokens), shapes)
            }
        }
    }
}
