//! Tests in format 2025-09: a folder of `secret` is a group if it has a `test_group.yaml`.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::test_files::{Item, items_in, name_in_data, top_folders};
use super::yaml::{self, OtherKeys, validator_arguments, words_of};
use crate::base::Failure;
use crate::package::read::model::{Package, PackageTest};
use crate::package::read::text::broken;
use crate::scoreboard::{AwardUse, Grading, Member, ScoreRule, TestGroup, Worth};

const SETTINGS_FILE: &str = "test_group.yaml";
const USUAL_TOTAL: f64 = 100.0;
/// The keys that change no verdict.
const OTHER_KEYS: [&str; 6] = [
    "full_feedback",
    "hint",
    "description",
    "input_visualizer_args",
    "output_visualizer_args",
    "static_validator_args",
];

/// What a group and a single test may both set.
#[derive(Clone, Default, Deserialize)]
pub struct CaseSettings {
    args: Option<Value>,
    input_validator_args: Option<Value>,
    output_validator_args: Option<Value>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Default, Deserialize)]
pub struct GroupSettings {
    max_score: Option<Value>,
    score_aggregation: Option<Aggregation>,
    require_pass: Option<Value>,
    #[serde(flatten)]
    cases: CaseSettings,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

pub fn read(package: &mut Package) -> Result<(), Failure> {
    for folder in top_folders(package)? {
        let group = read_group(package, &folder, &CaseSettings::default(), &[])?;
        package.groups.members.push(Member::Group(group));
    }
    Ok(())
}

/// Gives the settings for its tests too.
pub fn group_settings(
    package: &mut Package,
    folder: &Path,
    outer: &CaseSettings,
) -> Result<(GroupSettings, CaseSettings), Failure> {
    let path = folder.join(SETTINGS_FILE);
    let settings: GroupSettings = yaml::read(package, &path)?;
    yaml::note_unknown(package, &path, &settings.cases.other, &OTHER_KEYS);
    let cases = settings.cases.clone().over(outer.clone());
    Ok((settings, cases))
}

/// The test's own YAML file overrides its group's settings.
pub fn with_settings(
    package: &mut Package,
    test: PackageTest,
    group: &CaseSettings,
) -> Result<PackageTest, Failure> {
    let path = test.input.with_extension("yaml");
    let own: CaseSettings = yaml::read(package, &path)?;
    yaml::note_unknown(package, &path, &own.other, &OTHER_KEYS);
    let settings = own.over(group.clone());
    Ok(PackageTest {
        arguments: words_of(&settings.args.unwrap_or_default()),
        validator_arguments: validator_arguments(
            &settings.input_validator_args.unwrap_or_default(),
        ),
        checker_flags: words_of(&settings.output_validator_args.unwrap_or_default()),
        ..test
    })
}

/// `earlier` has the groups of `secret` that come before this one.
fn read_group(
    package: &mut Package,
    folder: &Path,
    outer: &CaseSettings,
    earlier: &[Member],
) -> Result<TestGroup, Failure> {
    let (settings, cases) = group_settings(package, folder, outer)?;
    let mut group = TestGroup { name: name_in_data(&package.root, folder), ..TestGroup::default() };
    add_members(package, &mut group, folder, &cases)?;
    let root = package.root.clone();
    let in_settings = |reason: String| broken(&root, &folder.join(SETTINGS_FILE), reason);
    let own_tests = group.own_tests().count();
    if own_tests > 0 && own_tests < group.members.len() {
        package.findings.faults.push(format!("data/{} has both tests and groups", group.name));
    } else if group.members.is_empty() && group.name.contains('/') {
        package.findings.faults.push(format!("data/{} has no test", group.name));
    }
    let worth = if package.rules.is_scored {
        group.grading.required_tests =
            required_tests(package, &settings, earlier).map_err(in_settings)?;
        score(package, &mut group, &settings).map_err(in_settings)?
    } else if settings.max_score.is_some() || settings.score_aggregation.is_some() {
        return Err(in_settings("scores need `type: scoring` in problem.yaml".into()));
    } else {
        Worth { awards: AwardUse::Forbidden, ..Worth::default() }
    };
    group.own_tests().for_each(|test| package.tests[test].worth = worth);
    Ok(group)
}

/// Any other folder than a group's only holds more tests of the group above.
fn add_members(
    package: &mut Package,
    group: &mut TestGroup,
    folder: &Path,
    cases: &CaseSettings,
) -> Result<(), Failure> {
    for item in items_in(package, folder)? {
        match item {
            Item::Test(test) => {
                let test = with_settings(package, *test, cases)?;
                group.members.push(Member::Test(package.tests.len()));
                package.tests.push(test);
            }
            Item::Folder(inner) if !inner.join(SETTINGS_FILE).is_file() => {
                add_members(package, group, &inner, cases)?
            }
            Item::Folder(inner) if folder == package.root.join("data/secret") => {
                let inner = read_group(package, &inner, cases, &group.members)?;
                group.members.push(Member::Group(inner));
            }
            Item::Folder(inner) => {
                return Err(broken(
                    &package.root,
                    &inner,
                    "only a folder straight in data/secret can be a group",
                ));
            }
        }
    }
    Ok(())
}

/// Sets how the group is scored, and gives what each of its own tests is worth.
fn score(
    package: &mut Package,
    group: &mut TestGroup,
    settings: &GroupSettings,
) -> Result<Worth, String> {
    if group.name == "sample" {
        group.grading.score = ScoreRule::AllOrNothing(0.0);
        return Ok(Worth { awards: AwardUse::Unbounded, ..Worth::default() });
    }
    let is_secret = group.name == "secret";
    let most = match &settings.max_score {
        None => is_secret.then_some(USUAL_TOTAL),
        Some(word) if word == "unbounded" => None,
        Some(number) => {
            Some(number.as_u64().ok_or("`max_score` is a whole number, or `unbounded`")? as f64)
        }
    };
    if is_secret {
        package.rules.best_score = most;
    }
    let usual = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let (rule, each_test) = match (settings.score_aggregation.unwrap_or(usual), most) {
        (Aggregation::PassFail, None) => return Err("a pass-fail group needs a `max_score`".into()),
        (Aggregation::PassFail, Some(most)) => (ScoreRule::AllOrNothing(most), Some(0.0)),
        (Aggregation::Sum, _) => {
            (ScoreRule::Sum, most.map(|most| most / group.members.len() as f64))
        }
        (Aggregation::Min, _) => (ScoreRule::Least, most),
    };
    let awards = match (rule, most) {
        (ScoreRule::AllOrNothing(_), _) => AwardUse::Forbidden,
        (_, Some(_)) => AwardUse::Bounded,
        (_, None) => AwardUse::Required,
    };
    let range = Some(0.0..=most.unwrap_or(f64::INFINITY));
    group.grading = Grading { score: rule, range, ..group.grading.clone() };
    Ok(Worth { accepted: each_test.unwrap_or(0.0), rejected: 0.0, awards })
}

/// The tests of the groups in `require_pass`, and of those that they require.
fn required_tests(
    package: &Package,
    settings: &GroupSettings,
    earlier: &[Member],
) -> Result<Vec<usize>, String> {
    let mut tests = Vec::new();
    for name in settings.require_pass.iter().flat_map(words_of) {
        let found = package.groups.members.iter().chain(earlier).find_map(|member| match member {
            Member::Group(group)
                if group.name == name || group.name == format!("secret/{name}") =>
            {
                Some(group)
            }
            _ => None,
        });
        match found {
            Some(group) => {
                tests.extend(group.own_tests().chain(group.grading.required_tests.clone()))
            }
            None if name == "sample" => {}
            None => {
                return Err(format!("`require_pass` names `{name}`, which is no earlier group"));
            }
        }
    }
    tests.sort();
    tests.dedup();
    Ok(tests)
}

impl CaseSettings {
    fn over(self, outer: Self) -> Self {
        Self {
            args: self.args.or(outer.args),
            input_validator_args: self.input_validator_args.or(outer.input_validator_args),
            output_validator_args: self.output_validator_args.or(outer.output_validator_args),
            other: OtherKeys::new(),
        }
    }
}
