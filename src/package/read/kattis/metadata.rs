//! `problem.yaml`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::yaml::{self, OtherKeys, first_unknown, text_of, words_of};
use crate::base::Failure;
use crate::package::read::text::broken;
use crate::package::read::{KATTIS_FILE, Package};
use crate::scoreboard::{Rules, TimeRules};

/// The formats leave it to the judge. Legacy packages were made for the first, which problemtools has.
const LEGACY_MEMORY_MIB: f64 = 1024.0;
const MODERN_MEMORY_MIB: f64 = 2048.0;
const DEFAULT_OUTPUT_MIB: f64 = 8.0;
const DEFAULT_CODE_KIB: f64 = 128.0;
const PATIENCE: Duration = Duration::from_secs(60);
/// No limit or multiplier is sensibly above this.
const GREATEST_NUMBER: f64 = 1e7;

/// The keys that change no verdict.
const COMMON_KEYS: [&str; 6] = ["name", "uuid", "source", "license", "rights_owner", "keywords"];
const LEGACY_KEYS: [&str; 2] = ["author", "source_url"];
const MODERN_KEYS: [&str; 5] =
    ["credits", "version", "embargo_until", "languages", "allow_file_writing"];
const OTHER_LIMITS: [&str; 5] = [
    "compilation_time",
    "compilation_memory",
    "validation_memory",
    "validation_output",
    "validation_passes",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Legacy,
    Draft,
    Modern,
}

pub struct Metadata {
    pub version: Version,
    pub version_name: String,
    pub rules: Rules,
    pub validation_time: Option<Duration>,
    pub code_limit: u64,
    pub is_interactive: bool,
    pub unsupported_type: Option<String>,
    pub constants: BTreeMap<String, String>,
    /// The rest is the legacy format's. In the newer, an output validator is used if there is one.
    pub has_custom_validation: Option<bool>,
    pub has_custom_scores: bool,
    pub is_lower_score_better: bool,
    pub validator_flags: Vec<String>,
}

#[derive(Default, Deserialize)]
struct ProblemFile {
    problem_format_version: Option<String>,
    r#type: Option<Value>,
    limits: Option<LimitsKey>,
    validation: Option<String>,
    validator_flags: Option<String>,
    #[serde(alias = "scoring")]
    grading: Option<GradingKey>,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Default, Deserialize)]
struct LimitsKey {
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    time_multipliers: Option<MultipliersKey>,
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
    code: Option<f64>,
    validation_time: Option<f64>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct MultipliersKey {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GradingKey {
    objective: Option<Objective>,
    #[serde(rename = "show_test_data_groups")]
    _shows_groups: Option<Value>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Objective {
    Min,
    Max,
}

impl Metadata {
    pub fn read(package: &Package) -> Result<Self, Failure> {
        let path = package.root.join(KATTIS_FILE);
        Self::of(yaml::read(package, &path)?).map_err(|reason| broken(&package.root, &path, reason))
    }

    fn of(mut file: ProblemFile) -> Result<Self, String> {
        let version_name = file.problem_format_version.clone().unwrap_or_else(|| "legacy".into());
        let version = match version_name.as_str() {
            "legacy" | "legacy-icpc" => Version::Legacy,
            "2023-07-draft" | "2023-07" => Version::Draft,
            "2025-09" => Version::Modern,
            other => {
                return Err(format!(
                    "format version `{other}` is not supported: legacy and 2025-09 are"
                ));
            }
        };
        let limits = file.limits.take().unwrap_or_default();
        if let Some(key) = misplaced_key(&file, &limits, version) {
            return Err(format!("format {version_name} has no key `{key}`"));
        }
        let required = ["name", "uuid"].into_iter().filter(|_| version == Version::Modern);
        if let Some(key) = required.into_iter().find(|key| !file.other.contains_key(*key)) {
            return Err(format!("format {version_name} needs the key `{key}`"));
        }

        let types = file.r#type.as_ref().map(words_of).unwrap_or_default();
        let known_types: &[&str] = match version {
            Version::Legacy => &["pass-fail", "scoring"],
            _ => &["pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"],
        };
        require_among(&types, known_types, "type")?;
        let validation = words_of(&file.validation.as_deref().unwrap_or("default").into());
        require_among(&validation, &["default", "custom", "interactive", "score"], "validation")?;
        let has = |word: &str| types.iter().chain(&validation).any(|own| own == word);
        if validation.len() > 1 && validation[0] != "custom" || validation == ["interactive"] {
            return Err(
                "`validation` is `default`, or `custom` with `interactive` or `score` after it"
                    .into(),
            );
        }

        let size = |key, number: Option<f64>, default, shift: u32| {
            Ok::<_, String>(
                (positive(key, number)?.unwrap_or(default) * f64::from(1 << shift)) as u64,
            )
        };
        let memory = if version == Version::Legacy { LEGACY_MEMORY_MIB } else { MODERN_MEMORY_MIB };
        let rules = Rules {
            time: time_rules(&limits, version)?,
            memory_limit: Some(size("memory", limits.memory, memory, 20)?),
            output_limit: Some(size("output", limits.output, DEFAULT_OUTPUT_MIB, 20)?),
            is_scored: has("scoring"),
            goes_by_exit_code: true,
            ..Rules::default()
        };
        Ok(Self {
            version,
            version_name,
            rules,
            validation_time: seconds("validation_time", limits.validation_time)?,
            code_limit: size("code", limits.code, DEFAULT_CODE_KIB, 10)?,
            is_interactive: has("interactive"),
            unsupported_type: ["multi-pass", "submit-answer"]
                .into_iter()
                .find(|name| has(name))
                .map(String::from),
            constants: constants(file.constants.unwrap_or_default()),
            has_custom_validation: (version == Version::Legacy).then(|| has("custom")),
            has_custom_scores: has("score"),
            is_lower_score_better: file.grading.and_then(|key| key.objective)
                == Some(Objective::Min),
            validator_flags: words_of(&file.validator_flags.into()),
        })
    }
}

/// The first key that is unknown, or belongs to the other version.
fn misplaced_key<'a>(
    file: &'a ProblemFile,
    limits: &'a LimitsKey,
    version: Version,
) -> Option<&'a str> {
    let legacy_keys = [
        ("validation", file.validation.is_some()),
        ("validator_flags", file.validator_flags.is_some()),
        ("grading", file.grading.is_some()),
        ("time_multiplier", limits.time_multiplier.is_some()),
        ("time_safety_margin", limits.time_safety_margin.is_some()),
    ];
    let modern_keys = [
        ("constants", file.constants.is_some()),
        ("time_multipliers", limits.time_multipliers.is_some()),
        ("time_limit", limits.time_limit.is_some()),
        ("time_resolution", limits.time_resolution.is_some()),
    ];
    let (own_keys, foreign_keys): (&[&str], &[_]) = match version {
        Version::Legacy => (&LEGACY_KEYS, &modern_keys),
        _ => (&MODERN_KEYS, &legacy_keys),
    };
    first_unknown(&file.other, &[&COMMON_KEYS, own_keys].concat())
        .or(first_unknown(&limits.other, &OTHER_LIMITS))
        .or(foreign_keys.iter().find(|(_, is_given)| *is_given).map(|(key, _)| *key))
}

fn require_among(words: &[String], known: &[&str], key: &str) -> Result<(), String> {
    match words.iter().find(|word| !known.contains(&word.as_str())) {
        Some(word) => Err(format!("`{key}` cannot be `{word}`; it takes {}", known.join(", "))),
        None => Ok(()),
    }
}

fn time_rules(limits: &LimitsKey, version: Version) -> Result<TimeRules, String> {
    let multipliers = limits.time_multipliers.unwrap_or_default();
    let (below, above) = match version {
        Version::Legacy => (
            positive("time_multiplier", limits.time_multiplier)?.unwrap_or(5.0),
            positive("time_safety_margin", limits.time_safety_margin)?.unwrap_or(2.0),
        ),
        _ => (
            positive("ac_to_time_limit", multipliers.ac_to_time_limit)?.unwrap_or(2.0),
            positive("time_limit_to_tle", multipliers.time_limit_to_tle)?.unwrap_or(1.5),
        ),
    };
    Ok(TimeRules {
        limit: seconds("time_limit", limits.time_limit)?,
        room_below: below.max(1.0),
        room_above: above.max(1.0),
        resolution: seconds("time_resolution", limits.time_resolution)?
            .unwrap_or(Duration::from_secs(1)),
        patience: PATIENCE,
        counts_wall_time: false,
    })
}

fn positive(key: &str, number: Option<f64>) -> Result<Option<f64>, String> {
    match number {
        Some(number) if !(1e-3..=GREATEST_NUMBER).contains(&number) => Err(format!(
            "the limit `{key}` must be from 0.001 to {GREATEST_NUMBER}, and not {number}"
        )),
        _ => Ok(number),
    }
}

fn seconds(key: &str, number: Option<f64>) -> Result<Option<Duration>, String> {
    Ok(positive(key, number)?.map(Duration::from_secs_f64))
}

/// A constant is a scalar, or a map of its `value` and other spellings.
fn constants(given: BTreeMap<String, Value>) -> BTreeMap<String, String> {
    let mut constants = BTreeMap::new();
    for (name, value) in given {
        let spellings = match value {
            Value::Object(spellings) => spellings,
            scalar => [("value".into(), scalar)].into_iter().collect(),
        };
        for (spelling, value) in &spellings {
            constants.insert(format!("{name}.{spelling}"), text_of(value));
        }
        constants.extend(spellings.get("value").map(|value| (name, text_of(value))));
    }
    constants
}
