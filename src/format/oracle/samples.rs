//! Random formats, each with a valid input, for tests to work on.

use super::formats::{any_format, format_of_columns, format_of_runs};
use crate::base::Random;
use crate::format::generate::{Amount, Request, generate};
use crate::format::model::RuleId;
use crate::{Format, Options};

/// Runs `test` on formats from `describe`, each with an input that was generated for it.
pub fn for_each_sample(
    seeds: std::ops::Range<u64>,
    describe: fn(&mut Random) -> (String, u64),
    test: fn(&Format, &[u8], &mut Random),
) {
    for seed in seeds {
        let mut random = Random::new(seed, 0);
        let (description, cases) = describe(&mut random);
        let (format, text) = sample_of(&description, cases, seed);
        test(&format, &text, &mut random);
    }
}

/// The format, and an input of about so many cases.
pub fn sample_of(description: &str, cases: u64, seed: u64) -> (Format, Vec<u8>) {
    let format =
        Format::parse(description).unwrap_or_else(|error| panic!("{description}: {error}"));
    let request = Request { seed, amount: Some(Amount::AboutCases(cases)), ..Request::default() };
    let setup = Options::new().threads(1).setup();
    let mut text = Vec::new();
    generate(&format, &request, &mut text, &setup)
        .unwrap_or_else(|error| panic!("{format}: {error}"));
    (format, text)
}

/// The format with one rule switched off, and an input for that. It mostly breaks just that rule,
/// which damage seldom does.
pub fn without_some_rule(
    format: &Format,
    scale: u64,
    random: &mut Random,
) -> Option<(Format, Vec<u8>)> {
    let dropped = RuleId::at(random.below(format.model().rules.len().max(1)));
    let mut model = format.model().clone();
    model.switch_off(|clause| clause.rule == dropped);
    let lenient = format.with_model(model);
    let request = Request { seed: random.word(), scale: Some(scale), ..Request::default() };
    let mut room = [0; 1 << 14];
    let mut rest = &mut room[..];
    // Without the rule, a name may have no range, or too wide a one.
    generate(&lenient, &request, &mut rest, &Options::new().threads(1).setup()).ok()?;
    let unused = rest.len();
    Some((lenient, room[..room.len() - unused].into()))
}

pub fn small(random: &mut Random) -> (String, u64) {
    (any_format(random), 1 + random.below(6) as u64)
}

pub fn long(random: &mut Random) -> (String, u64) {
    let size = random.pick(&[50, 200, 200, 1000, 5000]);
    let format = format_of_columns(size, random);
    let has_repeats = format.contains('[');
    (format, if has_repeats { 2 } else { size as u64 })
}

pub fn long_runs(random: &mut Random) -> (String, u64) {
    (format_of_runs(random.pick(&[50, 200, 2000]), random), 2)
}

pub fn report(format: &Format, text: &[u8]) -> String {
    format!("format: {format}\ninput: \"{}\"", text[..text.len().min(2000)].escape_ascii())
}
