//! Tests in the legacy format: each folder is a group, with settings in `testdata.yaml`.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::metadata::{Metadata, Version};
use super::test_files::{Item, items_in, name_in_data, top_folders};
use super::yaml::{self, OtherKeys, validator_arguments, words_of};
use crate::base::Failure;
use crate::package::read::model::{Package, PackageTest};
use crate::package::read::text::broken;
use crate::scoreboard::{AwardUse, Grading, Member, ScoreRule, TestGroup, VerdictRule, Worth};

const SETTINGS_FILE: &str = "testdata.yaml";

#[derive(Clone, Default, Deserialize)]
struct Settings {
    on_reject: Option<OnReject>,
    grading: Option<Grader>,
    grader_flags: Option<String>,
    input_validator_flags: Option<Value>,
    output_validator_flags: Option<String>,
    accept_score: Option<Score>,
    reject_score: Option<Score>,
    range: Option<String>,
    #[serde(flatten)]
    other: OtherKeys,
}

/// The format calls it a string, so it may be in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Score(f64);

impl TryFrom<String> for Score {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let score = text.trim().parse().ok().filter(|score: &f64| score.is_finite());
        score.map(Self).ok_or_else(|| format!("`{text}` is no score"))
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Grader {
    Default,
    Custom,
}

pub fn has_settings(root: &Path) -> bool {
    ["data", "data/sample", "data/secret"]
        .iter()
        .any(|folder| root.join(folder).join(SETTINGS_FILE).is_file())
}

pub fn read(package: &mut Package, metadata: &Metadata) -> Result<(), Failure> {
    let items = top_folders(package)?.into_iter().map(Item::Folder).collect();
    let folder = package.root.join("data");
    package.groups = read_group(package, metadata, &folder, items, &Settings::default())?;
    let range = package.groups.grading.range.as_ref();
    let best = range
        .map(|range| if metadata.is_lower_score_better { *range.start() } else { *range.end() });
    package.rules.best_score = best.filter(|best| best.is_finite());
    Ok(())
}

fn read_group(
    package: &mut Package,
    metadata: &Metadata,
    folder: &Path,
    items: Vec<Item>,
    outer: &Settings,
) -> Result<TestGroup, Failure> {
    let path = folder.join(SETTINGS_FILE);
    let own: Settings = yaml::read(package, &path)?;
    yaml::note_unknown(package, &path, &own.other, &[]);
    let settings = own.over(outer.clone());
    if settings.grading == Some(Grader::Custom) {
        package.obstacle = Some("custom graders are not supported".into());
    }
    let mut grading = settings.grading().map_err(|reason| broken(&package.root, &path, reason))?;
    grading.range.take_if(|_| !package.rules.is_scored);
    // The groups below inherit the flag, but have no samples to leave out.
    grading.ignores_samples &= folder == package.root.join("data");

    let mut members = Vec::new();
    for item in items {
        match item {
            Item::Test(test) => {
                members.push(Member::Test(package.tests.len()));
                package.tests.push(settings.applied_to(*test, metadata));
            }
            Item::Folder(inner) => {
                let items = items_in(package, &inner)?;
                let group = read_group(package, metadata, &inner, items, &settings)?;
                // An empty group would count as accepted.
                if !group.members.is_empty() {
                    members.push(Member::Group(group));
                }
            }
        }
    }
    Ok(TestGroup { name: name_in_data(&package.root, folder), members, grading })
}

impl Settings {
    /// Each key comes from the nearest folder that has it.
    fn over(self, outer: Self) -> Self {
        Self {
            on_reject: self.on_reject.or(outer.on_reject),
            grading: self.grading.or(outer.grading),
            grader_flags: self.grader_flags.or(outer.grader_flags),
            input_validator_flags: self.input_validator_flags.or(outer.input_validator_flags),
            output_validator_flags: self.output_validator_flags.or(outer.output_validator_flags),
            accept_score: self.accept_score.or(outer.accept_score),
            reject_score: self.reject_score.or(outer.reject_score),
            range: self.range.or(outer.range),
            other: OtherKeys::new(),
        }
    }

    fn grading(&self) -> Result<Grading, String> {
        let mut grading = Grading {
            stops_at_failure: self.on_reject != Some(OnReject::Continue),
            verdict: VerdictRule::WorstFailure,
            range: self.range.as_deref().map(parse_range).transpose()?,
            ..Grading::default()
        };
        let flags = self.grader_flags.as_deref().filter(|_| self.grading != Some(Grader::Custom));
        for flag in flags.unwrap_or_default().split_whitespace() {
            match flag {
                "sum" => grading.score = ScoreRule::Sum,
                "avg" => grading.score = ScoreRule::Average,
                "min" => grading.score = ScoreRule::Least,
                "max" => grading.score = ScoreRule::Greatest,
                "worst_error" | "no_errors" => grading.verdict = VerdictRule::WorstFailure,
                "first_error" => grading.verdict = VerdictRule::FirstFailure,
                "always_accept" => grading.verdict = VerdictRule::AlwaysAccepted,
                "ignore_sample" => grading.ignores_samples = true,
                "accept_if_any_accepted" => grading.accepts_if_any_is_accepted = true,
                other => return Err(format!("the default grader has no flag `{other}`")),
            }
        }
        Ok(grading)
    }

    fn applied_to(&self, test: PackageTest, metadata: &Metadata) -> PackageTest {
        let awards = match metadata.version {
            _ if metadata.has_custom_scores => AwardUse::Required,
            Version::Draft if metadata.rules.is_scored => AwardUse::Unbounded,
            _ => AwardUse::Forbidden,
        };
        let own_flags = words_of(&self.output_validator_flags.clone().into());
        PackageTest {
            validator_arguments: self
                .input_validator_flags
                .as_ref()
                .map(validator_arguments)
                .unwrap_or_default(),
            checker_flags: [metadata.validator_flags.clone(), own_flags].concat(),
            worth: Worth {
                accepted: self.accept_score.map_or(1.0, |score| score.0),
                rejected: self.reject_score.map_or(0.0, |score| score.0),
                awards,
            },
            ..test
        }
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<f64>, String> {
    let ends: Vec<Option<f64>> = text.split_whitespace().map(|end| end.parse().ok()).collect();
    match ends[..] {
        [Some(least), Some(most)] if least <= most => Ok(least..=most),
        _ => Err(format!("`range` takes two rising numbers, such as `0 100`, and not `{text}`")),
    }
}
