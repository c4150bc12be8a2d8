//! From evidence to the rules of a format.

mod characters;
mod claims;
mod limits;
mod writing;

pub use claims::Claim;

use super::evidence::{Evidence, Kind};
use super::layout::Layout;
use crate::base::Extremes;
use crate::format::columns::Findings;
use crate::format::model::{CASES, Model, Origin, RuleId, SlotId};

/// Below any number that a name may hold, so a rule with it only says that the name is a number.
const NO_LIMIT: &str = "-1e19";

/// The rules of a layout, while they are being checked.
pub struct Rules {
    /// By name.
    pub kinds: Vec<Option<Kind>>,
    pub claims: Vec<Claim>,
    /// By name: of the values of numbers, and the lengths of others.
    extremes: Vec<Extremes<i64>>,
    /// By name: how many values the evidence has.
    counts: Vec<u64>,
    /// By name: the greatest sum over the cases of an input, if such a sum could be limited.
    sums: Vec<Option<i64>>,
}

fn has_a_length(kind: Option<Kind>) -> bool {
    matches!(kind, Some(Kind::Word | Kind::Digits))
}

impl Rules {
    pub fn new(layout: &Layout, evidence: &Evidence) -> Self {
        let kinds = claims::kinds(layout, evidence);
        let claims = claims::claims(layout, evidence, &kinds);
        let mut rules =
            Self { kinds, claims, extremes: Vec::new(), counts: Vec::new(), sums: Vec::new() };
        for (name, facts) in evidence.names.iter().enumerate() {
            let is_text = has_a_length(rules.kinds[name]);
            let has_its_length = rules
                .claims
                .iter()
                .any(|claim| matches!(claim, Claim::Length { text, .. } if *text == name));
            let is_a_size = is_text && !has_its_length
                || rules.claims.iter().any(|claim| claim.size() == Some(name))
                || !layout.names[name].counts.is_empty();
            let is_summed = is_a_size && facts.scope == CASES && layout.count_of_cases().is_some();
            rules.extremes.push(if is_text { facts.values.lengths } else { facts.values.numbers });
            rules.counts.push(facts.values.count);
            let sum = facts.greatest_sums[usize::from(is_text)];
            // A sum stays at the greatest number once it has passed it.
            rules.sums.push((is_summed && sum < i64::MAX).then_some(sum));
        }
        rules
    }

    /// What a limit is put on: `n`, or `len(s)`.
    fn measure(&self, name: usize, names: &[String]) -> String {
        match self.kinds[name] {
            Some(Kind::Word) => format!("len({})", names[name]),
            Some(Kind::Digits) => format!("digits({})", names[name]),
            _ => names[name].clone(),
        }
    }

    /// The rules under which to survey an input: first each claim, and then some that cannot fail, and
    /// only make each value be worked out.
    pub fn for_a_survey(&self, names: &[String]) -> Vec<String> {
        let mut rules: Vec<String> = self.claims.iter().map(|claim| claim.text(names)).collect();
        for (name, spelling) in names.iter().enumerate() {
            let measure = self.measure(name, names);
            match self.kinds[name] {
                None => continue,
                Some(Kind::Decimal(places)) => rules.push(format!("real({spelling}, {places})")),
                Some(_) => rules.push(format!("{measure} >= {NO_LIMIT}")),
            }
            rules.extend(self.sums[name].map(|_| format!("sum({measure}) >= 0")));
        }
        rules
    }

    /// Takes in what a survey under [those rules](Self::for_a_survey) found, and gives the claims that it doubts.
    pub fn add_survey(
        &mut self,
        model: &Model,
        names: &[String],
        findings: &Findings,
    ) -> Vec<Claim> {
        for (name, spelling) in names.iter().enumerate() {
            let read = model.named(spelling).next().expect("the layout reads each name");
            let slot =
                if has_a_length(self.kinds[name]) { model.length_of(read) } else { Some(read) };
            let Some(slot) = slot
                .filter(|&slot| self.kinds[name].is_some() && !findings.extremes[slot].is_empty())
            else {
                continue;
            };
            let unit = 10i64.pow(model.slots[slot].kind.places());
            let Extremes { least, greatest } = findings.extremes[slot];
            self.extremes[name].merge(Extremes {
                least: least.div_euclid(unit),
                greatest: -(-greatest).div_euclid(unit),
            });
            let is_its_sum = |total: &SlotId| {
                let total = &model.slots[*total];
                total.origin == Origin::Total(CASES)
                    && total.name == format!("sum({})", self.measure(name, names))
            };
            if let Some(total) = model.slot_ids().find(is_its_sum) {
                self.sums[name] = self.sums[name].max(Some(findings.extremes[total].greatest));
            }
        }
        let is_doubted =
            |(index, _): &(usize, &Claim)| findings.doubted.contains(&RuleId::at(*index));
        self.claims.iter().enumerate().filter(is_doubted).map(|(_, claim)| claim.clone()).collect()
    }

    /// Takes in rules from more evidence, which have the same kinds. A claim stays only if both make it.
    pub fn merge(&mut self, other: &Self) {
        self.claims.retain(|claim| other.claims.contains(claim));
        for name in 0..self.kinds.len() {
            self.extremes[name].merge(other.extremes[name]);
            self.sums[name] =
                self.sums[name].zip(other.sums[name]).map(|(mine, theirs)| mine.max(theirs));
        }
    }

    /// Drops the claims that others imply.
    pub fn prune(&mut self) {
        let all = self.claims.clone();
        self.claims.retain(|claim| !all.iter().any(|other| claim.follows_from(other)));
    }
}
