//! The rules as a statement would list them.

use super::claims::{Claim, comparison};
use super::limits::{Limits, rounded_up, written};
use super::{Rules, has_a_length};
use crate::infer::evidence::Kind;
use crate::infer::layout::Layout;

/// A limit on a sum is claimed only if it is this many times below what the other limits allow.
const SUM_SAVING: i128 = 5;

impl Rules {
    /// The limits in the order of the layout, and then the rest.
    pub fn text(&self, layout: &Layout, names: &[String]) -> Vec<String> {
        let mut chains: Vec<Chain> = Vec::new();
        let mut other_rules = Vec::new();
        let mut said: Vec<&Claim> = Vec::new();
        for name in 0..names.len() {
            if let Some(Kind::Decimal(places)) = self.kinds[name] {
                other_rules.push(format!("real({}, {places})", names[name]));
            }
            let Some(limits) = self.limits(name, names) else { continue };
            let measure = self.measure(name, names);
            let step = layout.names[name].place.step;
            let alike =
                chains.last_mut().filter(|chain| chain.limits == limits && !chain.is_ordered);
            let order = alike
                .as_ref()
                .filter(|chain| chain.members == 1)
                .and_then(|chain| self.order(chain.first, name));
            let starts_an_order = self.order(name, name + 1).is_some();
            match (alike, order) {
                (Some(chain), Some(claim @ Claim::Order { is_strict, .. })) => {
                    chain.middle += &format!(" {} {measure}", comparison(*is_strict));
                    chain.is_ordered = true;
                    said.push(claim);
                }
                (Some(chain), _)
                    if !starts_an_order && (chain.step == step || layout.names[name].is_array) =>
                {
                    chain.middle += &format!(", {measure}");
                    chain.members += 1;
                }
                _ => chains.push(Chain {
                    limits,
                    middle: measure,
                    first: name,
                    members: 1,
                    step,
                    is_ordered: false,
                }),
            }
        }
        let is_unsaid =
            |claim: &&Claim| !said.contains(claim) && !matches!(claim, Claim::Bound { .. });
        other_rules.extend(self.claims.iter().filter(is_unsaid).map(|claim| claim.text(names)));
        other_rules
            .extend((0..names.len()).filter_map(|name| self.limit_on_sum(layout, name, names)));
        chains.iter().map(Chain::text).chain(other_rules).collect()
    }

    fn order(&self, first: usize, second: usize) -> Option<&Claim> {
        self.claims.iter().find(|claim| matches!(claim, Claim::Order { low, high, .. } if (*low, *high) == (first, second)))
    }

    /// `None` if nothing is known, or another rule says it all.
    fn limits(&self, name: usize, names: &[String]) -> Option<Limits> {
        let mut extent = Some(self.extremes[name])
            .filter(|extent| !extent.is_empty() && self.kinds[name].is_some())?;
        if matches!(self.kinds[name], Some(Kind::Decimal(_))) {
            extent.add(0);
        }
        let mut limits = Limits::round(extent, self.counts[name]);
        if has_a_length(self.kinds[name])
            && extent.least == extent.greatest
            && self.counts[name] >= 4
        {
            limits = Limits::exactly(extent.least.into());
        }
        for claim in &self.claims {
            match *claim {
                Claim::Bound { name: same, bound, is_strict } if same == name => {
                    limits.above = format!("{} {}", comparison(is_strict), names[bound]);
                    limits.below = format!("{} <=", extent.least.min(1));
                }
                Claim::Length { text: same, .. }
                | Claim::OneOf { text: same, .. }
                | Claim::Permutation { name: same, .. }
                    if same == name =>
                {
                    return None;
                }
                _ => {}
            }
        }
        Some(limits)
    }

    fn limit_on_sum(&self, layout: &Layout, name: usize, names: &[String]) -> Option<String> {
        let limit_of = |name: usize| rounded_up(self.extremes[name].greatest.into());
        let limit = rounded_up(self.sums[name]?.into()).max(limit_of(name));
        let otherwise = limit_of(name).checked_mul(limit_of(layout.count_of_cases()?))?;
        // Cases of any sizes up to their limit would come to about half of that.
        let is_near = limit - i128::from(self.sums[name]?) <= limit / 50;
        let is_shown = limit >= 1000
            && limit * SUM_SAVING <= otherwise
            && (is_near || limit <= 2 * limit_of(name));
        is_shown.then(|| format!("sum({}) <= {}", self.measure(name, names), written(limit)))
    }
}

/// A rule that puts the same limits on some names.
struct Chain {
    limits: Limits,
    /// Such as `u, v` or `l <= r`.
    middle: String,
    first: usize,
    /// How many names the commas join.
    members: usize,
    step: usize,
    is_ordered: bool,
}

impl Chain {
    fn text(&self) -> String {
        format!("{} {} {}", self.limits.below, self.middle, self.limits.above).trim_start().into()
    }
}
