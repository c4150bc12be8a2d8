//! What format 2025-09 expects of submissions: its folders' rules, and those in `submissions.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use fast_glob::glob_match;
use serde::Deserialize;
use serde_json::Value;

use super::yaml;
use crate::base::Failure;
use crate::package::read::model::{Package, PackageProgram};
use crate::package::read::text::{broken, name_in};
use crate::scoreboard::{Demand, Expectation, Outcome, SolutionKind, TestSet};

/// By the pattern of the submissions that each is for.
pub struct SubmissionRules(BTreeMap<String, Option<Rule>>);

#[derive(Clone, Default, Deserialize)]
struct Rule {
    language: Option<String>,
    entrypoint: Option<String>,
    #[serde(rename = "authors")]
    _authors: Option<Value>,
    #[serde(rename = "model_solution")]
    _is_model: Option<Value>,
    permitted: Option<Vec<Verdict>>,
    required: Option<Vec<Verdict>>,
    score: Option<Score>,
    message: Option<String>,
    use_for_time_limit: Option<Value>,
    /// By the pattern of the tests that each is for.
    #[serde(flatten)]
    for_tests: BTreeMap<String, Rule>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
enum Verdict {
    Ac,
    Wa,
    Tle,
    Rte,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "`score` is a number, or a list of two")]
enum Score {
    Exactly(f64),
    Between(f64, f64),
}

impl SubmissionRules {
    pub const FILE: &str = "submissions/submissions.yaml";

    pub fn read(package: &Package) -> Result<Self, Failure> {
        yaml::read(package, &package.root.join(Self::FILE)).map(Self)
    }

    /// Gives the program its language and entry point too. `None` if nothing is expected of it.
    pub fn apply(
        &self,
        package: &Package,
        program: &mut PackageProgram,
    ) -> Result<Option<Expectation>, Failure> {
        let path = name_in(Path::new("submissions"), &program.path);
        let folder = path.split('/').next().unwrap_or_default();
        let kind = SolutionKind::of_folder(Path::new(folder));
        let mut folders_rule = kind.map(Rule::of_kind).unwrap_or_default();
        let mut rules = Vec::new();
        for (pattern, rule) in &self.0 {
            match rule {
                // A folder's bare name changes its rule, and any other pattern adds one.
                Some(rule) if pattern == folder => folders_rule = rule.clone().over(folders_rule),
                Some(rule) if matches_or_is_inside(pattern, &path) => rules.push(rule),
                _ => {}
            }
        }
        rules.insert(0, &folders_rule);

        let name = kind.map_or(folder, |kind| kind.name()).into();
        let mut expectation = Expectation { name, ..Expectation::default() };
        for rule in rules {
            program.language = rule.language.clone().or(program.language.take());
            program.settings.entry_point =
                rule.entrypoint.clone().or(program.settings.entry_point.take());
            let added = rule.add_with_inner_rules(&mut expectation, package);
            added.map_err(|reason| broken(&package.root, Path::new(Self::FILE), reason))?;
        }
        Ok(Some(expectation).filter(|expectation| !expectation.demands.is_empty()))
    }
}

fn matches_or_is_inside(pattern: &str, path: &str) -> bool {
    let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    folders.chain([path]).any(|path| glob_match(pattern.trim_end_matches('/'), path))
}

impl Rule {
    fn of_kind(kind: SolutionKind) -> Self {
        let required: &[Verdict] = match kind {
            SolutionKind::Accepted => &[],
            SolutionKind::WrongAnswer => &[Verdict::Wa],
            SolutionKind::TimeLimit => &[Verdict::Tle],
            SolutionKind::RunTimeError | SolutionKind::MemoryLimit => &[Verdict::Rte],
            SolutionKind::BruteForce => &[Verdict::Tle, Verdict::Rte],
            SolutionKind::Rejected | SolutionKind::PartiallyAccepted => {
                &[Verdict::Wa, Verdict::Tle, Verdict::Rte]
            }
        };
        Self {
            permitted: Some([&[Verdict::Ac], required].concat()),
            required: (!required.is_empty()).then(|| required.into()),
            ..Self::default()
        }
    }

    fn over(self, defaults: Self) -> Self {
        Self {
            permitted: self.permitted.or(defaults.permitted),
            required: self.required.or(defaults.required),
            ..self
        }
    }

    fn add_with_inner_rules(
        &self,
        expectation: &mut Expectation,
        package: &Package,
    ) -> Result<(), String> {
        self.add(expectation, &TestSet::default())?;
        expectation.demands.extend(self.score.map(|score| score.demand(None)));
        for (pattern, rule) in &self.for_tests {
            let is_matched =
                |test: &usize| matches_or_is_inside(pattern, &package.tests[*test].name);
            let tests: Vec<usize> = (0..package.tests.len()).filter(is_matched).collect();
            if tests.is_empty() || !rule.for_tests.is_empty() {
                let key = rule.for_tests.keys().next().unwrap_or(pattern);
                return Err(format!("`{key}` is no known key, and matches no test"));
            }
            rule.add(
                expectation,
                &TestSet::named(&crate::base::escape(pattern.as_bytes()), tests),
            )?;
            let Some(score) = rule.score else { continue };
            let mut groups = package.groups.all_groups();
            groups.retain(|group| !group.name.is_empty() && glob_match(pattern, &group.name));
            if groups.is_empty() {
                return Err(format!("`{pattern}` has a `score`, but matches no group"));
            }
            expectation
                .demands
                .extend(groups.iter().map(|group| score.demand(Some(group.name.clone()))));
        }
        Ok(())
    }

    fn add(&self, expectation: &mut Expectation, tests: &TestSet) -> Result<(), String> {
        let mut permitted = self.permitted.clone();
        let mut required = self.required.clone();
        let mut bounds_the_limit = true;
        match &self.use_for_time_limit {
            None => {}
            Some(Value::Bool(is_used)) => bounds_the_limit = *is_used,
            Some(side) if side == "lower" => {
                let verdicts =
                    permitted.get_or_insert(vec![Verdict::Ac, Verdict::Wa, Verdict::Rte]);
                verdicts.retain(|verdict| *verdict != Verdict::Tle);
            }
            Some(side) if side == "upper" => required = Some(vec![Verdict::Tle]),
            Some(_) => return Err("`use_for_time_limit` is true, false, `lower` or `upper`".into()),
        }
        if let Some(permitted) = permitted {
            if bounds_the_limit && !permitted.contains(&Verdict::Tle) {
                expectation.quick_on.push(tests.clone());
            }
            expectation.demands.push(Demand::Permitted(tests.clone(), outcomes(&permitted)));
        }
        if let Some(required) = required {
            if bounds_the_limit && required == [Verdict::Tle] {
                expectation.slow_on.push(tests.clone());
            }
            expectation.demands.push(Demand::Required(tests.clone(), outcomes(&required)));
        }
        let message = self.message.clone().filter(|message| !message.is_empty());
        expectation.demands.extend(message.map(|message| Demand::Message(tests.clone(), message)));
        Ok(())
    }
}

impl Score {
    fn demand(self, group: Option<String>) -> Demand {
        match self {
            Self::Exactly(score) => Demand::Score(group, score..=score),
            Self::Between(least, most) => Demand::Score(group, least..=most),
        }
    }
}

fn outcomes(verdicts: &[Verdict]) -> Vec<Outcome> {
    let of_verdict = |verdict: &Verdict| match verdict {
        Verdict::Ac => &[Outcome::Accepted][..],
        Verdict::Wa => &[Outcome::WrongAnswer],
        Verdict::Tle => &[Outcome::TimeLimit],
        Verdict::Rte => &Outcome::RUN_TIME_ERRORS,
    };
    verdicts.iter().flat_map(of_verdict).copied().collect()
}
