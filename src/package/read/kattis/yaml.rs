//! Reading a package's YAML files.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::base::Failure;
use crate::package::read::model::{Package, ValidatorArguments};
use crate::package::read::text::{broken, name_in, read_text};

/// The keys that a struct has no field for.
pub type OtherKeys = BTreeMap<String, IgnoredAny>;

/// A file that is missing or empty has the defaults.
pub fn read<T: DeserializeOwned + Default>(package: &Package, path: &Path) -> Result<T, Failure> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let text = package.with_constants(&read_text(&package.root, path)?);
    let parsed: Result<Option<T>, _> = serde_saphyr::from_str(&text);
    parsed
        .map(Option::unwrap_or_default)
        .map_err(|error| broken(&package.root, path, error.without_snippet()))
}

pub fn first_unknown<'a>(keys: &'a OtherKeys, known: &[&str]) -> Option<&'a str> {
    keys.keys().map(String::as_str).find(|key| !known.contains(key))
}

/// Such a key may change verdicts, so it must not be passed over in silence.
pub fn note_unknown(package: &mut Package, path: &Path, keys: &OtherKeys, known: &[&str]) {
    if let Some(key) = first_unknown(keys, known) {
        let (file, key) = (name_in(&package.root, path), crate::base::quote(key.as_bytes()));
        package.findings.unchecked.push(format!("{file}: the key {key} is not supported"));
    }
}

/// A scalar as it would be written.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The items of a list, or the words of a scalar.
pub fn words_of(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text_of).collect(),
        scalar => text_of(scalar).split_whitespace().map(String::from).collect(),
    }
}

/// Words for all validators, a map by validator, or the legacy format's `name` and `flags`.
pub fn validator_arguments(value: &Value) -> ValidatorArguments {
    let Value::Object(map) = value else {
        return ValidatorArguments { for_all: words_of(value), by_name: BTreeMap::new() };
    };
    let by_name = match (map.get("name"), map.get("flags")) {
        (Some(name), Some(flags)) => [(text_of(name), words_of(flags))].into(),
        _ => map.iter().map(|(name, words)| (name.clone(), words_of(words))).collect(),
    };
    ValidatorArguments { for_all: Vec::new(), by_name }
}
