//! The inputs that a suite is chosen from, each named for what it holds.
//!
//! They come in several lists, which take turns, so that the first few make a balanced suite too.

mod large;
mod small;

use super::outline::Outline;
use super::request::{Amount, Request, ShapeChoice};
use super::shape_words::RANDOM_WORD;
use super::shapes::{CountShape, Shape, ValueShape};
use crate::format::model::SlotId;

pub struct Recipe {
    /// Fit for a file's name.
    pub name: String,
    pub class: SizeClass,
    /// With no seed yet.
    pub request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SizeClass {
    Corner,
    Small,
    Middle,
    Large,
}

/// Recipes of one sort, the best first.
struct List {
    recipes: Vec<Recipe>,
    /// How many it gets of a suite of 60, if all the lists are there.
    share: usize,
    /// Each is there for a reason, so its share comes before the last of the random inputs.
    is_urgent: bool,
}

impl Outline {
    /// The first `count`, the most useful first.
    pub fn recipes(&self, count: usize) -> Vec<Recipe> {
        let urgent = |recipes, share| List { recipes, share, is_urgent: true };
        let lists = [
            urgent(self.at_the_limits(), usize::MAX),
            urgent(self.corners(), if self.sizes.is_empty() { 30 } else { 4 }),
            urgent(self.large_contents(), 16),
            urgent(self.large_queries(), 6),
            urgent(self.uneven_counts(), 5),
            urgent(self.large_with_a_scalar_at_an_end(), 2),
            List {
                recipes: (0..count).map(|number| self.small(number)).collect(),
                share: 15,
                is_urgent: false,
            },
            List {
                recipes: (0..count).map(|number| self.middling(number)).collect(),
                share: 10,
                is_urgent: false,
            },
        ];
        let mut ranked = Vec::new();
        for List { recipes, share, is_urgent } in lists {
            for (place, recipe) in recipes.into_iter().enumerate() {
                let step = if is_urgent && place < share { 500 } else { 1000 };
                ranked.push(((2 * place + 1) * step / share, recipe));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().take(count).map(|(_, recipe)| recipe).collect()
    }

    /// The request with this number, from 0, in an endless series that has sizes at their limits.
    /// It goes round the large recipes, unless some shapes are `wanted`.
    pub fn largest(&self, number: usize, wanted: &[ShapeChoice]) -> Request {
        let requests = self.large_requests.get_or_init(|| {
            let recipes = self.recipes(MORE_THAN_ALL_LARGE).into_iter();
            let large = recipes.filter(|recipe| recipe.class == SizeClass::Large);
            large.map(|recipe| recipe.request).collect()
        });
        let place = if wanted.is_empty() { number % requests.len() } else { 0 };
        let mut request = requests[place].clone();
        if wanted
            .iter()
            .any(|choice| choice.slot.is_none() && matches!(choice.shape, Shape::Counts(_)))
        {
            request.shapes.clear();
        }
        request.shapes.extend(wanted);
        request
    }

    /// Its name is `label` and then its shapes other than those of counts.
    fn recipe(
        &self,
        label: &str,
        class: SizeClass,
        amount: Amount,
        shapes: Vec<ShapeChoice>,
    ) -> Recipe {
        let mut words = vec![label];
        for choice in shapes.iter().filter(|choice| !matches!(choice.shape, Shape::Counts(_))) {
            let word = choice.shape.name();
            if choice.slot.is_none()
                && self.suits(choice.shape, None)
                && word != RANDOM_WORD
                && !words.contains(&word)
            {
                words.push(word);
            }
        }
        if words.len() == 1 && shapes.contains(&RANDOM.into()) {
            words.push(RANDOM_WORD);
        }
        let name = words.join("-");
        let parts: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
        let name = parts.join("-").chars().take(MAX_NAME_CHARS).collect();
        Recipe {
            name,
            class,
            request: Request { amount: Some(amount), shapes, ..self.base.clone() },
        }
    }

    /// With no sizes, a word such as `small` would mislead.
    fn size_label(&self, label: &'static str) -> &'static str {
        if self.sizes.is_empty() { "values" } else { label }
    }
}

const MORE_THAN_ALL_LARGE: usize = 400;
const MAX_NAME_CHARS: usize = 50;
const RANDOM: Shape = Shape::Values(ValueShape::Random);
const LARGEST: Shape = Shape::Counts(CountShape::Largest);

fn for_name(slot: SlotId, shape: Shape) -> ShapeChoice {
    ShapeChoice { slot: Some(slot), shape }
}

fn for_all(shapes: impl IntoIterator<Item = Shape>) -> Vec<ShapeChoice> {
    shapes.into_iter().map(ShapeChoice::from).collect()
}
