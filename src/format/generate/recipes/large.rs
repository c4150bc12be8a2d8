//! Inputs at the limits, which catch slow solutions and overflows.

use super::{LARGEST, RANDOM, Recipe, SizeClass, for_all, for_name};
use crate::format::generate::outline::{Outline, Size};
use crate::format::generate::ranges::interval::INFINITY;
use crate::format::generate::request::{Amount, ShapeChoice};
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::{
    CountShape, Family, GraphForm, KindShape, Labels, Shape, TextShape, ValueShape,
};
use crate::format::model::SlotId;

/// Where cases are small, a large input has as many as give about so many tokens.
const TOKENS: u64 = 1 << 18;
/// Only the inputs that must reach a limit have a repeat with more tokens than this.
const USUAL_VOLUME: u64 = 1 << 21;
/// The most cases in any input, and about its most tokens, whatever the rules allow.
const MOST_CASES: i128 = 1_000_000;
const MOST_TOKENS: i128 = 10_000_000;
/// No more of the kinds of query get an input to themselves.
const MOST_KINDS: usize = 6;
/// Recursion, linking with no balance, and searches along directed edges fail on these only if they
/// come in order. Each has its place among the other forms.
const LABELLED: [(usize, GraphForm, Labels); 6] = [
    (3, GraphForm::Path, Labels::InOrder),
    (6, GraphForm::Star, Labels::InOrder),
    (8, GraphForm::Grid, Labels::InOrder),
    (10, GraphForm::Path, Labels::Flipped),
    (12, GraphForm::Layered, Labels::InOrder),
    (15, GraphForm::Star, Labels::Flipped),
];

impl Outline {
    /// No solution is meant to be quick on any number of the largest cases, so that takes a limit.
    pub fn amount_of_large_input(&self, tokens: u64) -> Amount {
        let has_one_case = self.most_cases == INFINITY && !self.sizes.is_empty();
        if has_one_case { Amount::AboutCases(1) } else { Amount::Tokens(tokens) }
    }

    fn large(&self, label: &str, shapes: Vec<ShapeChoice>) -> Recipe {
        let mut recipe =
            self.recipe(label, SizeClass::Large, self.amount_of_large_input(TOKENS), shapes);
        recipe.request.volume = Some(USUAL_VOLUME);
        recipe
    }

    fn all_largest(&self, contents: impl IntoIterator<Item = Shape>) -> Recipe {
        self.large(self.size_label("largest"), for_all([LARGEST].into_iter().chain(contents)))
    }

    /// `size` at its limit, and then the others in their shape.
    fn one_largest(&self, size: &Size, others: CountShape, contents: &[Shape]) -> Recipe {
        let others = Shape::Counts(others);
        let label = match &self.sizes[..] {
            _ if others == LARGEST => format!("largest-{}", size.name),
            [first, second] => {
                let other = if first.slot == size.slot { second } else { first };
                format!("largest-{}-{}-{}", size.name, others.name(), other.name)
            }
            _ => format!("largest-{}-others-{}", size.name, others.name()),
        };
        let mut shapes = vec![for_name(size.slot, LARGEST), others.into()];
        shapes.extend(for_all(contents.iter().copied()));
        self.large(&label, shapes)
    }

    /// Between them, these take each size and the count of cases to its limit.
    pub(super) fn at_the_limits(&self) -> Vec<Recipe> {
        let mut recipes = vec![self.all_largest([RANDOM])];
        recipes[0].request.volume = None;
        let together = self.blueprint(&recipes[0].request);
        for size in &self.sizes {
            if together.as_ref().is_none_or(|together| together.ranges[size.slot].low < size.limit)
            {
                recipes.push(self.one_largest(size, CountShape::Largest, &[RANDOM]));
            }
        }
        recipes.iter_mut().for_each(|recipe| recipe.request.volume = None);
        if (2..INFINITY).contains(&self.most_cases) {
            let mut many =
                self.recipe("most-cases", SizeClass::Large, Amount::AboutCases(1), Vec::new());
            many.request.scale = Some(2);
            let tokens_each = self.blueprint(&many.request).map_or(1, |small| small.largest_case());
            many.request.amount =
                Some(Amount::AboutCases(MOST_CASES.min(MOST_TOKENS / tokens_each).max(1) as u64));
            recipes.push(many);
        }
        recipes
    }

    /// Each input has one shape from each family, so that few inputs cover them all.
    pub(super) fn large_contents(&self) -> Vec<Recipe> {
        let alone =
            |family| self.shapes_of(family, None).into_iter().map(|shape| vec![shape]).collect();
        let families: [Vec<Vec<Shape>>; 3] =
            [self.graphs_with_labels(), alone(Family::Text), alone(Family::Values)];
        let longest = families.iter().map(Vec::len).max().unwrap_or(0);
        // The first of each family is the random one.
        let recipes = (1..longest).map(|number| {
            let present = families.iter().filter(|shapes| !shapes.is_empty());
            let mut recipe =
                self.all_largest(present.flat_map(|shapes| shapes[number % shapes.len()].clone()));
            // Lists of lists, and of words, are not always all of one length.
            for size in self.sizes.iter().filter(|size| size.is_in_repeat && number % 3 == 2) {
                recipe
                    .request
                    .shapes
                    .push(for_name(size.slot, Shape::Counts(CountShape::AnyScale)));
            }
            if recipe.request.shapes.contains(&Shape::Labels(Labels::InOrder).into()) {
                recipe.request.shapes.extend(self.far_apart_vertices());
            }
            recipe
        });
        recipes.collect()
    }

    /// Names like `s` and `t` get the first vertex and the last.
    fn far_apart_vertices(&self) -> impl Iterator<Item = ShapeChoice> {
        let is_below_a_size = |&scalar: &SlotId| {
            let mut rules = self.roles.inequalities().iter();
            rules.any(|rule| rule.lesser == scalar && self.roles.of(rule.greater) == Role::Size)
        };
        let ends = [ValueShape::Lowest, ValueShape::Highest].map(Shape::Values);
        self.scalars().filter(is_below_a_size).zip(ends).map(|(scalar, end)| for_name(scalar, end))
    }

    fn graphs_with_labels(&self) -> Vec<Vec<Shape>> {
        let mut graphs: Vec<Vec<Shape>> =
            self.shapes_of(Family::Graph, None).into_iter().map(|form| vec![form]).collect();
        for (place, form, labels) in LABELLED {
            if self.suits(Shape::Labels(labels), None) && self.suits(Shape::Graph(form), None) {
                graphs.insert(
                    place.min(graphs.len()),
                    vec![Shape::Graph(form), Shape::Labels(labels)],
                );
            }
        }
        graphs
    }

    pub(super) fn large_queries(&self) -> Vec<Recipe> {
        let kinds = if self.kinds() > 1 { self.kinds().min(MOST_KINDS) } else { 0 };
        let only = (0..kinds as u32).map(|kind| Shape::Kinds(KindShape::Only(kind)));
        let phases =
            [KindShape::Phases, KindShape::PhasesBack, KindShape::MostlyOneKind].map(Shape::Kinds);
        let lists = [
            self.shapes_of(Family::Ranges, None),
            self.shapes_of(Family::Points, None),
            phases.into_iter().filter(|_| kinds > 0).collect(),
            (0..kinds as u32)
                .filter(|_| kinds > 2)
                .map(|kind| Shape::Kinds(KindShape::Without(kind)))
                .collect(),
            only.collect(),
        ];
        let in_turn =
            (0..MOST_KINDS).flat_map(|place| lists.iter().filter_map(move |list| list.get(place)));
        let recipe_for = |&shape: &Shape| {
            let mut recipe = self.all_largest([RANDOM, shape]);
            if let Shape::Kinds(KindShape::Only(kind) | KindShape::Without(kind)) = shape {
                recipe.name += &format!("-{}", kind + 1);
            }
            recipe
        };
        in_turn.map(recipe_for).collect()
    }

    pub(super) fn uneven_counts(&self) -> Vec<Recipe> {
        use CountShape::*;
        let repetitive = [Shape::Text(TextShape::OneOff), Shape::Values(ValueShape::Extremes)];
        let rounds: [(CountShape, &[Shape]); 5] = [
            (Small, &[RANDOM]),
            (Middle, &repetitive),
            (Smallest, &[RANDOM]),
            (AnyScale, &[RANDOM]),
            (Small, &repetitive),
        ];
        let mut recipes = Vec::new();
        for (others, contents) in rounds.into_iter().filter(|_| self.sizes.len() > 1) {
            recipes.extend(self.sizes.iter().map(|size| self.one_largest(size, others, contents)));
        }
        if self.sizes.iter().any(|size| size.limit != self.sizes[0].limit) {
            recipes.insert(
                recipes.len().min(4),
                self.large("equal-counts", for_all([Shape::Counts(Equal), RANDOM])),
            );
        }
        if !self.sizes.is_empty() {
            recipes.push(self.large("half-size", for_all([Shape::Counts(Middle), RANDOM])));
        }
        recipes
    }

    /// Such as `k` in `n k; a[n]`, on which the time or the answer often turns.
    pub(super) fn large_with_a_scalar_at_an_end(&self) -> Vec<Recipe> {
        let mut recipes = Vec::new();
        for scalar in self.scalars().filter(|_| !self.sizes.is_empty()) {
            for end in [ValueShape::Highest, ValueShape::Lowest].map(Shape::Values) {
                let label = format!("largest-{}-{}", end.name(), self.model.slots[scalar].name);
                recipes.push(
                    self.large(&label, vec![LARGEST.into(), RANDOM.into(), for_name(scalar, end)]),
                );
            }
        }
        recipes
    }
}
