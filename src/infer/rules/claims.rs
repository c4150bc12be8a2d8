//! The rules that the evidence shows, and that chance does not explain.

use super::characters::character_set;
use crate::format::model::CASES;
use crate::infer::evidence::{Evidence, Facts, Kind, Pair, Support};
use crate::infer::layout::Layout;

/// A rule is claimed if chance would have broken it about this many times. It then holds by chance
/// about once in 400.
const EXPECTED_BREAKS: u64 = 6;
/// Less will do for a bound on a list, which is what statements mostly have.
const EXPECTED_BREAKS_OF_A_BOUND: u64 = 3;
/// A list of options is claimed if each has been seen this often, on average.
const SIGHTINGS_PER_OPTION: u64 = 4;

/// Names are indices into the layout's.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// `bound` is read earlier, and stands in for the upper limit of `name`.
    Bound {
        name: usize,
        bound: usize,
        is_strict: bool,
    },
    /// Two names of the same pass.
    Order {
        low: usize,
        high: usize,
        is_strict: bool,
    },
    Differ(usize, usize),
    Length {
        text: usize,
        length: usize,
    },
    Characters {
        text: usize,
        set: String,
        is_wide: bool,
    },
    OneOf {
        text: usize,
        words: Vec<String>,
    },
    Permutation {
        name: usize,
        first: usize,
    },
    Sorted(usize),
    Distinct(usize),
    Tree {
        vertices: usize,
        ends: [usize; 2],
        first: usize,
    },
}

impl Claim {
    /// As a format writes it.
    pub fn text(&self, names: &[String]) -> String {
        match self {
            &Self::Bound { name: low, bound: high, is_strict }
            | &Self::Order { low, high, is_strict } => {
                format!("{} {} {}", names[low], comparison(is_strict), names[high])
            }
            &Self::Differ(one, other) => format!("{} != {}", names[one], names[other]),
            &Self::Length { text, length } => format!("len({}) == {}", names[text], names[length]),
            Self::Characters { text, set, .. } => format!("chars({}, {set})", names[*text]),
            Self::OneOf { text, words } => {
                format!("in({}, \"{}\")", names[*text], words.join("\", \""))
            }
            &Self::Permutation { name, first: 1 } => format!("permutation({})", names[name]),
            &Self::Permutation { name, first } => format!("permutation({}, {first})", names[name]),
            &Self::Sorted(name) => format!("sorted({})", names[name]),
            &Self::Distinct(name) => format!("distinct({})", names[name]),
            &Self::Tree { vertices, ends: [from, to], first } => {
                let shift = if first == 0 { "+1" } else { "" };
                format!("tree({}, {}{shift}, {}{shift})", names[vertices], names[from], names[to])
            }
        }
    }

    /// The name that it makes a length or a bound.
    pub fn size(&self) -> Option<usize> {
        match *self {
            Self::Bound { bound: size, .. } | Self::Length { length: size, .. } => Some(size),
            _ => None,
        }
    }

    /// Whether `other` says all that this does.
    pub fn follows_from(&self, other: &Self) -> bool {
        match (self, other) {
            (&Self::Order { low, high, .. }, &Self::Bound { name, bound, .. }) => {
                (low, high) == (name, bound)
            }
            (
                Self::Distinct(name) | Self::Bound { name, .. },
                Self::Permutation { name: same, .. },
            ) => name == same,
            (
                Self::Characters { text, is_wide: true, .. },
                Self::Characters { text: same, is_wide: false, .. },
            ) => text == same,
            (Self::Characters { text, .. }, Self::OneOf { text: same, .. }) => text == same,
            (&Self::Differ(one, other), Self::Tree { ends, .. }) => *ends == [one, other],
            (
                Self::Distinct(name) | Self::Sorted(name) | Self::Permutation { name, .. },
                Self::Tree { ends, .. },
            ) => ends.contains(name),
            _ => false,
        }
    }
}

pub fn comparison(is_strict: bool) -> &'static str {
    if is_strict { "<" } else { "<=" }
}

/// By name. `None` if nothing is known of it.
pub fn kinds(layout: &Layout, evidence: &Evidence) -> Vec<Option<Kind>> {
    let kind = |(index, facts): (usize, &Facts)| {
        let name = &layout.names[index];
        match facts.values.kind() {
            _ if !name.counts.is_empty() => Some(Kind::Integer),
            None => name.looks_like_a_number.then_some(Kind::Integer),
            // A row of a grid of digits.
            Some(Kind::Integer | Kind::Digits)
                if facts.values.lengths.greatest > 3
                    && length_of(facts).is_some_and(|pair| {
                        pair.length_is_not_stale.count >= EXPECTED_BREAKS_OF_A_BOUND
                    }) =>
            {
                Some(Kind::Word)
            }
            kind => kind,
        }
    };
    evidence.names.iter().enumerate().map(kind).collect()
}

/// The pair with the name that is always this one's length, unless that is so by chance.
fn length_of(facts: &Facts) -> Option<&Pair> {
    let is_shown = |pair: &&Pair| {
        pair.is_length && (pair.length_is_not_stale.count > 0 || facts.values.lengths.greatest >= 3)
    };
    facts
        .pairs
        .iter()
        .filter(is_shown)
        .min_by_key(|pair| std::cmp::Reverse(pair.length_is_not_stale.count))
}

/// All that the evidence shows, though some may follow from others.
pub fn claims(layout: &Layout, evidence: &Evidence, kinds: &[Option<Kind>]) -> Vec<Claim> {
    let mut claims = Vec::new();
    let is_integer =
        |name: usize| kinds[name] == Some(Kind::Integer) && evidence.names[name].values.count > 0;
    let is_usable =
        |pair: &&Pair| is_integer(pair.earlier) && layout.count_of_cases() != Some(pair.earlier);
    for (name, facts) in evidence.names.iter().enumerate() {
        if kinds[name] == Some(Kind::Word) {
            let length = length_of(facts).filter(is_usable);
            claims.extend(length.map(|pair| Claim::Length { text: name, length: pair.earlier }));
            claims.extend(of_words(name, facts));
        } else if is_integer(name) {
            let (beside, outside): (Vec<&Pair>, Vec<&Pair>) = facts
                .pairs
                .iter()
                .filter(is_usable)
                .partition(|pair| evidence.names[pair.earlier].scope == facts.scope);
            let bound = bound_on(name, facts, &outside, evidence)
                .or_else(|| bound_beside(name, facts, &beside));
            claims.extend(bound);
            claims.extend(beside.first().and_then(|pair| order_of(name, pair)));
            claims.extend(of_runs(name, facts));
        }
    }
    for tree in evidence.trees.iter().filter(|tree| tree.ends.into_iter().all(is_integer)) {
        if let Some(first) = tree.support.iter().position(|&support| is_supported(support)) {
            // Every vertex has an edge, so the bound is sure, however few the trees are.
            claims.retain(
                |claim| !matches!(claim, Claim::Bound { name, .. } if tree.ends.contains(name)),
            );
            claims.extend(tree.ends.map(|name| Claim::Bound {
                name,
                bound: tree.vertices,
                is_strict: first == 0,
            }));
            claims.push(Claim::Tree { vertices: tree.vertices, ends: tree.ends, first });
        }
    }
    claims
}

fn is_supported(support: Support) -> bool {
    support.is_some_and(|support| support >= EXPECTED_BREAKS as f64)
}

fn of_words(text: usize, facts: &Facts) -> Vec<Claim> {
    let values = &facts.values;
    // If the few letters of the start turn out not to be all, the whole alphabet may still be.
    let claim = |is_wide| {
        character_set(values, is_wide).map(|set| Claim::Characters { text, set, is_wide })
    };
    let mut claims: Vec<Claim> = claim(true).into_iter().collect();
    if character_set(values, false) != character_set(values, true) {
        claims.extend(claim(false));
    }
    if let Some(options) = &values.options
        && values.count >= SIGHTINGS_PER_OPTION * (options.len() as u64 + 1)
        && values.lengths.greatest > 1
        && values.words == values.count
        && length_of(facts).is_none()
    {
        let mut words: Vec<String> =
            options.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
        words.sort();
        claims.push(Claim::OneOf { text, words });
    }
    claims
}

/// The tightest of the outer names that the values never exceed.
fn bound_on(name: usize, facts: &Facts, outside: &[&Pair], evidence: &Evidence) -> Option<Claim> {
    let values = &facts.values;
    // So near would the greatest of these values come, were they drawn evenly up to the bound.
    let is_reached = |pair: &Pair| {
        let slack = (4 * (pair.bound_when_nearest / values.count as i64)).max(1);
        values.count >= 8 && pair.bound_when_nearest >= 4 && pair.gaps.greatest >= -slack
    };
    let is_shown = |pair: &&&Pair| {
        let bound = &evidence.names[pair.earlier];
        let is_read_once = bound.values.numbers.least == bound.values.numbers.greatest;
        pair.gaps.greatest <= 0
            && values.numbers.least >= -1
            && (pair.above_stale.count >= EXPECTED_BREAKS_OF_A_BOUND
                || is_reached(pair) && (is_read_once || pair.above_stale.count > 0))
    };
    // A count of passes is above the number of vertices more often than below it.
    let pair = outside
        .iter()
        .filter(is_shown)
        .max_by_key(|pair| (pair.gaps.greatest.min(-1), pair.gaps.least, pair.above_stale.count))?;
    let is_strict = pair.gaps.greatest < 0 && values.numbers.least == 0;
    Some(Claim::Bound { name, bound: pair.earlier, is_strict })
}

/// The tightest of the earlier names of the same pass that the values never exceed, but come near.
fn bound_beside(name: usize, facts: &Facts, beside: &[&Pair]) -> Option<Claim> {
    let is_shown = |pair: &&&Pair| {
        let is_near = pair.gaps.greatest >= -(pair.bound_when_nearest / 100).max(1);
        pair.gaps.greatest <= 0 && is_near && pair.above_stale.count >= EXPECTED_BREAKS
    };
    let pair = beside.iter().filter(is_shown).max_by_key(|pair| pair.above_stale.count)?;
    let starts_at_zero = facts.values.numbers.least == 0;
    let is_strict =
        !pair.was_equal && (starts_at_zero || pair.equals_stale.count >= EXPECTED_BREAKS);
    (facts.values.numbers.least >= 0).then_some(Claim::Bound {
        name,
        bound: pair.earlier,
        is_strict,
    })
}

/// How the name compares with the one just before it.
fn order_of(name: usize, pair: &Pair) -> Option<Claim> {
    let is_strict = !pair.was_equal && pair.equals_stale.count >= EXPECTED_BREAKS;
    if pair.gaps.least >= 0 && pair.below_stale.count >= EXPECTED_BREAKS {
        Some(Claim::Order { low: pair.earlier, high: name, is_strict })
    } else if pair.gaps.greatest <= 0 && pair.above_stale.count >= EXPECTED_BREAKS {
        Some(Claim::Order { low: name, high: pair.earlier, is_strict })
    } else {
        let are_mixed = pair.gaps.least < 0 && pair.gaps.greatest > 0;
        (is_strict && are_mixed).then_some(Claim::Differ(pair.earlier, name))
    }
}

fn of_runs(name: usize, facts: &Facts) -> Vec<Claim> {
    let runs = &facts.run_facts;
    let first = runs.permutation.iter().position(|&support| is_supported(support));
    let mut claims: Vec<_> =
        first.map(|first| Claim::Permutation { name, first }).into_iter().collect();
    if facts.scope > CASES {
        claims.extend(is_supported(runs.sorted).then_some(Claim::Sorted(name)));
        claims.extend(is_supported(runs.distinct).then_some(Claim::Distinct(name)));
    }
    claims
}
