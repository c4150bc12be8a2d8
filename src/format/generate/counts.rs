//! Narrowing the counts and lengths to their shapes, before anything is drawn.

use super::alphabet::{counted_sets, listed_words};
use super::ranges::first_ranges::{add_if_possible, start, unmet};
use super::ranges::implied::{pairs_of, plus};
use super::ranges::interval::{INFINITY, Interval, last_where};
use super::ranges::network::Network;
use super::ranges::sizes::{keep_small, limit_volumes, sizes_in_order};
use super::ranges::solver::RangeSolver;
use super::request::{Request, ShapeChoice};
use super::roles::Roles;
use super::shapes::{CountShape, GraphForm, KindShape, Shape};
use crate::Error;
use crate::format::model::{CASES, Comparison, Expr, Operator, SlotId};

/// After so many failed tries at an input, its counts are no longer held to their shapes.
pub const LOOSEST: u32 = 4;
/// How far above its least a small count may be.
const SMALL: u64 = 8;
/// So many values are tried for the greatest of a size.
const NEARBY: i128 = 8;
/// How many more edges than vertices a near tree may have.
const FEW_EDGES: i128 = 10;

/// Ranges may allow a count that the rules do not. So each of the `failed_tries` loosens the shapes.
pub fn narrow_to_shapes(
    network: &mut Network,
    mut ranges: Vec<Interval>,
    roles: &Roles,
    request: &Request,
    failed_tries: u32,
) -> Result<Vec<Interval>, Error> {
    limit_volumes(network, &mut ranges, request.volume)?;
    if failed_tries < LOOSEST / 2 {
        suit_edges_to_forms(network, &mut ranges, roles, &request.shapes);
    }
    let mut solver = start(network, ranges).map_err(|rule| unmet(network.model, rule))?;
    if failed_tries == 0 {
        request.shapes.iter().for_each(|&choice| choose_word(&mut solver, choice));
    }
    let sizes = sizes_in_order(network, &solver.ranges);
    if let Some(scale) = request.scale {
        let scale =
            (0..failed_tries).fold(scale, |scale, _| scale.saturating_mul(2).saturating_add(1));
        sizes.iter().for_each(|&size| keep_small(&mut solver, size, scale));
    }
    let mut settler = CountSettler { solver, failed_tries, latest: None };
    let has_own_shape =
        |size: SlotId| request.shapes.iter().any(|choice| choice.slot == Some(size));
    for choice in request.shapes.iter().filter(|_| failed_tries < LOOSEST) {
        if let Shape::Counts(shape) = choice.shape {
            let is_meant =
                |&size: &SlotId| choice.slot.map_or(!has_own_shape(size), |slot| slot == size);
            settler.settle(&sizes.iter().copied().filter(is_meant).collect::<Vec<_>>(), shape);
        }
    }
    Ok(settler.solver.ranges)
}

/// A path is a path only with one edge fewer than it has vertices.
fn suit_edges_to_forms(
    network: &mut Network,
    ranges: &mut Vec<Interval>,
    roles: &Roles,
    shapes: &[ShapeChoice],
) {
    for pair in &roles.pairs {
        let own = shapes
            .iter()
            .filter(|choice| choice.slot.is_some_and(|slot| pair.slots.contains(&slot)));
        let general = shapes.iter().filter(|choice| choice.slot.is_none());
        let form = general.chain(own).rev().find_map(|choice| match choice.shape {
            Shape::Graph(form) => Some(form),
            _ => None,
        });
        let Some((edges, form)) = pair.edges.as_ref().zip(form) else { continue };
        let vertices = &edges.vertices;
        let times =
            |factor| Expr::binary(Operator::Multiply, vertices.clone(), Expr::Constant(factor));
        let limits = match form {
            _ if form.is_tree() => vec![(Comparison::Equal, plus(vertices.clone(), -1))],
            GraphForm::Cycles => vec![(Comparison::Equal, vertices.clone())],
            GraphForm::NearTree => vec![(Comparison::AtMost, plus(vertices.clone(), FEW_EDGES))],
            GraphForm::Grid => {
                vec![(Comparison::AtLeast, plus(times(2), -3)), (Comparison::AtMost, times(2))]
            }
            GraphForm::Dense => vec![(Comparison::AtLeast, pairs_of(vertices))],
            _ => continue,
        };
        let count = Expr::Slot(network.passes[network.variables[pair.slots[0]].scope]);
        let conditions: Vec<Expr> = limits
            .into_iter()
            .map(|(comparison, limit)| Expr::compare(comparison, count.clone(), limit))
            .collect();
        add_if_possible(network, ranges, &conditions);
    }
}

/// A word that is settled first narrows the numbers before it, as a month does its day.
fn choose_word(solver: &mut RangeSolver, choice: ShapeChoice) {
    let model = solver.network.model;
    let (Some(text), Shape::Kinds(KindShape::Only(number))) = (choice.slot, choice.shape) else {
        return;
    };
    let words = listed_words(model, text).filter(|_| model.slots[text].scope <= CASES);
    let Some(word) = words.as_ref().and_then(|words| words.get(number as usize)) else { return };
    let mark = solver.mark();
    let mut measures = model.measures_of(text);
    if measures.any(|(id, measure)| {
        solver.try_narrow(id, Interval::only(measure.of(word.as_bytes()))).is_err()
    }) {
        solver.undo(mark);
    }
}

/// The greatest value of a size, in an input that has it at all.
pub fn greatest_size(solver: &mut RangeSolver, size: SlotId) -> i128 {
    let mark = solver.mark();
    require_a_pass_round(solver, size);
    let greatest = solver.greatest(size);
    let mut nearby = (0..NEARBY).map(|distance| greatest.saturating_sub(distance));
    let found = nearby.find(|&value| leaves_counts_of_letters(solver, size, value));
    solver.undo(mark);
    found.unwrap_or(greatest)
}

/// Ranges alone do not show that a text with as many `a` as `b` has an even length.
fn leaves_counts_of_letters(solver: &mut RangeSolver, size: SlotId, value: i128) -> bool {
    let model = solver.network.model;
    let mark = solver.mark();
    let mut counts = model.slot_ids().flat_map(|text| counted_sets(model, text));
    let is_possible = solver.try_narrow(size, Interval::only(value)).is_ok()
        && counts.all(|(count, _)| {
            solver.ranges[count].is_empty() || solver.least(count) <= solver.greatest(count)
        });
    solver.undo(mark);
    is_possible
}

/// In a repeat with no passes, any value would do.
fn require_a_pass_round(solver: &mut RangeSolver, size: SlotId) {
    let network = solver.network;
    for scope in network.model.outward_from(network.variables[size].scope) {
        let _ = solver.try_narrow(network.passes[scope], Interval::at_least(1));
    }
}

struct CountSettler<'n> {
    solver: RangeSolver<'n>,
    failed_tries: u32,
    /// The value of the count that was settled last.
    latest: Option<i128>,
}

impl CountSettler<'_> {
    fn settle(&mut self, sizes: &[SlotId], shape: CountShape) {
        let tops: Vec<i128> =
            sizes.iter().map(|&size| greatest_size(&mut self.solver, size)).collect();
        if shape == CountShape::Largest {
            self.raise_together(sizes, &tops);
        }
        let equal = self.latest.or(tops.iter().copied().min()).unwrap_or(0);
        for &size in sizes {
            let least = self.solver.least(size);
            let spare = 4u64.pow(self.failed_tries) - 1;
            match shape {
                CountShape::Largest => self.hold_near(size, INFINITY),
                CountShape::Equal => self.hold_near(size, equal.max(least)),
                CountShape::Middle => {
                    let greatest = greatest_size(&mut self.solver, size);
                    self.hold_near(size, least.midpoint(greatest));
                }
                CountShape::Smallest => keep_small(&mut self.solver, size, spare),
                CountShape::Small => {
                    keep_small(&mut self.solver, size, SMALL + spare);
                    let _ =
                        self.solver.try_narrow(size, Interval::at_least(least.saturating_add(1)));
                }
                CountShape::AnyScale => {}
            }
        }
    }

    /// Under `n * m <= 1e6`, this gives each of the two 1000, where one alone would take all.
    fn raise_together(&mut self, sizes: &[SlotId], tops: &[i128]) {
        let raise = |solver: &mut RangeSolver, floor_of: &dyn Fn(i128) -> i128| {
            let mut floors = sizes.iter().zip(tops).map(|(&size, &top)| (size, floor_of(top)));
            floors.all(|(size, floor)| {
                solver.ranges[size].is_empty()
                    || solver.try_narrow(size, Interval::at_least(floor)).is_ok()
            })
        };
        let levels = Interval::new(0, tops.iter().copied().max().unwrap_or(0));
        let level = last_where(levels, |level| {
            let mark = self.solver.mark();
            let is_possible = raise(&mut self.solver, &|top| top.min(level));
            self.solver.undo(mark);
            is_possible
        });
        let failed_tries = self.failed_tries;
        raise(&mut self.solver, &|top| loosened(top.min(level.unwrap_or(0)), failed_tries));
    }

    /// Holds the size to its greatest value up to `target`.
    fn hold_near(&mut self, size: SlotId, target: i128) {
        require_a_pass_round(&mut self.solver, size);
        let _ = self.solver.try_narrow(size, Interval::at_most(target));
        let greatest = greatest_size(&mut self.solver, size);
        let _ = self
            .solver
            .try_narrow(size, Interval::new(loosened(greatest, self.failed_tries), greatest));
        self.latest = Some(greatest);
    }
}

/// The least value that still passes for `wanted`.
fn loosened(wanted: i128, failed_tries: u32) -> i128 {
    let slack = [0, 3, wanted / 8, wanted / 2][failed_tries as usize];
    wanted.saturating_sub(slack)
}
