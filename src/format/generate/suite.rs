//! The inputs of `gen --suite`, each named for its purpose.

use super::blueprint::Blueprint;
use super::draw::plans::must_connect;
use super::ranges::network::with_lengths;
use super::ranges::sizes::sizes_in_order;
use super::request::{Amount, Emphasis, Narrowing, Request, Sizes, Spread, TreeShape};
use crate::Error;
use crate::base::Random;
use crate::format::Format;
use crate::format::model::{CASES, Comparison, Expr, Head, Origin, SlotId};

const SMALL_SCALE: u64 = 5;
const SMALL_CASES: u64 = 1000;
/// The most cases in any input, whatever the rules allow.
const MOST_CASES: u64 = 1_000_000;
/// Where even small cases are large, an input of many has about this many tokens.
const MOST_TOKENS: i128 = 10_000_000;
const SPREADS: [(&str, Spread); 3] =
    [("low", Spread::Low), ("high", Spread::High), ("random", Spread::Uniform)];
const TREES: [(&str, TreeShape); 2] = [("path", TreeShape::Path), ("star", TreeShape::Star)];

/// Each input's name, which is fit for a file, and the request that makes it.
pub fn narrowed_suite(
    format: &Format,
    seed: u64,
    narrowings: &[Narrowing],
) -> Result<Vec<(String, Request)>, Error> {
    let model = with_lengths(format.model());
    let base = Request { narrowings: narrowings.to_vec(), ..Request::default() };
    let blueprint = Blueprint::new(&model, &base)?;
    let request = |cases, scale, emphasis| Request {
        amount: Some(Amount::AboutCases(cases)),
        scale,
        emphasis,
        ..base.clone()
    };
    let mixed = Emphasis::default();
    let small = Blueprint::new(&model, &request(1, Some(SMALL_SCALE), mixed))?;
    let cases_that_fit = (MOST_TOKENS / small.largest_case()).max(1) as u64;
    let small_cases = SMALL_CASES.min(cases_that_fit);
    let mut inputs = vec![
        ("smallest".to_owned(), request(1, Some(0), Emphasis { values: Spread::Low, ..mixed })),
        ("smallest-high".into(), request(1, Some(0), Emphasis { values: Spread::High, ..mixed })),
        ("small".into(), request(small_cases, Some(SMALL_SCALE), mixed)),
        ("mixed".into(), base.clone()),
    ];
    if let Head::Counted(count) = model.head
        && model.slots[count].high != i128::MAX
    {
        inputs.push(("most-cases".into(), request(MOST_CASES.min(cases_that_fit), Some(1), mixed)));
    }
    let has_trees = blueprint.network.sets.iter().any(|set| must_connect(&set.property));
    for (name, sizes) in largest_sizes(&blueprint) {
        // With nothing to make large, it takes many cases to try many values.
        let cases = if sizes == Sizes::Largest { small_cases } else { 1 };
        for (suffix, values) in SPREADS {
            let emphasis = Emphasis { sizes, values, trees: Some(TreeShape::Random) };
            let cases = if values == Spread::Uniform { cases } else { 1 };
            inputs.push((format!("{name}-{suffix}"), request(cases, None, emphasis)));
        }
        for (suffix, shape) in TREES.into_iter().filter(|_| has_trees) {
            let emphasis = Emphasis { sizes, values: Spread::Uniform, trees: Some(shape) };
            inputs.push((format!("{name}-{suffix}"), request(1, None, emphasis)));
        }
    }
    for (index, (_, request)) in inputs.iter_mut().enumerate() {
        request.seed = Random::new(seed, index as u64).word();
    }
    Ok(inputs)
}

/// Each count or length that can vary, with a name for its files.
fn largest_sizes(blueprint: &Blueprint) -> Vec<(String, Sizes)> {
    let network = &blueprint.network;
    let is_free = |&size: &SlotId| {
        let is_tied =
            |condition: &Expr| matches!(condition.as_limit_on(size), Some((Comparison::Equal, _)));
        let is_named = network.variables[size].origin == Origin::Read;
        is_named && blueprint.ranges[size].members() > 1
            || !is_named && !network.conditions_on(size).any(is_tied)
    };
    let mut named: Vec<(String, Sizes)> = Vec::new();
    for size in sizes_in_order(network, &blueprint.ranges).into_iter().filter(is_free) {
        let variable = &network.variables[size];
        let label = if size >= network.passes[CASES] { "passes" } else { &variable.name };
        let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut name = format!("max-{}", words.collect::<Vec<_>>().join("-"));
        // File names may ignore case.
        if named.iter().any(|(other, _)| other.to_lowercase() == name.to_lowercase()) {
            name = format!("{name}-{}", named.len() + 1);
        }
        named.push((name, Sizes::LargestOf(size)));
    }
    if named.is_empty() {
        named.push(("values".into(), Sizes::Largest));
    }
    named
}
