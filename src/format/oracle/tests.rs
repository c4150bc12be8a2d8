//! The real reader against the oracle, on random formats.

use super::damage::{damage, loosened};
use super::samples::{for_each_sample, long, long_runs, report, small, without_some_rule};
use crate::base::Random;
use crate::format::check::Mode;
use crate::format::oracle::{self, Demands};
use crate::format::read::validate;
use crate::format::shrink::Shrinker;
use crate::options::any_reading::any_way_to_read;
use crate::{Error, Format};

fn assert_agreement(format: &Format, text: &[u8], random: &mut Random) {
    for (mode, demands) in [(Mode::Strict, Demands::RulesAndLayout), (Mode::Loose, Demands::Rules)]
    {
        let expected = oracle::read(format.model(), text, demands);
        let (input, options) = any_way_to_read(text, random);
        let outcome = validate(format, input, mode, &options);
        let found = match &outcome {
            Ok(summary) => Ok(summary.cases),
            Err(Error::Input(fault)) => Err(fault),
            Err(other) => panic!("{other}\n{}", report(format, text)),
        };
        if let Some(difference) = oracle::disagreement(text, &expected, found) {
            panic!("{mode:?}: {difference}\n{}\n{options:?}", report(format, text));
        }
    }
}

fn assert_valid(format: &Format, text: &[u8], random: &mut Random) {
    let cases = oracle::read(format.model(), text, Demands::RulesAndLayout);
    assert!(cases.is_ok(), "{cases:?}\n{}", report(format, text));
    assert_agreement(format, text, random);
}

fn assert_agreement_after_damage(format: &Format, valid: &[u8], random: &mut Random) {
    for _ in 0..3 {
        let mut text = valid.to_vec();
        if random.below(4) == 0 {
            text = loosened(&text, random.coin(), random);
        }
        for _ in 0..1 + random.below(4) / 3 {
            damage(&mut text, random);
        }
        if !oracle::may_be_encoded(&text) {
            assert_agreement(format, &text, random);
        }
    }
}

#[test]
fn what_is_generated_passes_both_readers() {
    for_each_sample(0..300, small, assert_valid);
    for_each_sample(0..30, long, assert_valid);
    for_each_sample(0..40, long_runs, assert_valid);
}

#[test]
fn both_readers_blame_the_same_place_after_damage() {
    for_each_sample(1000..1600, small, assert_agreement_after_damage);
}

#[test]
fn both_readers_blame_the_same_place_in_long_runs_of_integers() {
    for_each_sample(2000..2100, long, assert_agreement_after_damage);
}

#[test]
fn both_readers_blame_the_same_place_in_long_runs_of_anything_else() {
    for_each_sample(7000..7200, long_runs, assert_agreement_after_damage);
}

#[test]
fn both_readers_agree_with_any_rule_switched_off_and_on_again() {
    for_each_sample(8000..8400, small, |format, _, random| {
        if let Some((lenient, text)) = without_some_rule(format, 5, random) {
            assert_valid(&lenient, &text, random);
            assert_agreement(format, &text, random);
        }
    });
}

#[test]
fn shrinking_ends_and_every_candidate_passes_the_plain_reader() {
    for_each_sample(6000..6150, small, |format, text, random| {
        let mut shrinker = Shrinker::new(format, text).unwrap();
        while let Some(candidate) = shrinker.next_candidate() {
            let cases = oracle::read(format.model(), candidate.text(), Demands::RulesAndLayout);
            assert!(cases.is_ok(), "{cases:?}\n{}", report(format, candidate.text()));
            if random.below(3) == 0 {
                shrinker.accept(candidate);
            }
        }
    });
}
