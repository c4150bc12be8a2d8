//! The real reader against the plain one, on random formats.

use crate::engine::Setup;
use crate::format::check::Mode;
use crate::format::generate::{Amount, Request, generate};
use crate::format::shrink::Shrinker;
use crate::format::twin::damage::{damage, loosened};
use crate::format::twin::formats::{any_format, format_of_columns};
use crate::format::twin::{self, Demands};
use crate::framing::{CaseList, Part};
use crate::jobs::any_reading::any_way_to_read;
use crate::random::Random;
use crate::{Error, Format};

/// Runs `test` on formats from `describe`, each with an input that was generated for it.
fn for_each_sample(
    seeds: std::ops::Range<u64>,
    describe: fn(&mut Random) -> (String, u64),
    test: fn(&Format, &[u8], &mut Random),
) {
    for seed in seeds {
        let mut random = Random::new(seed, 0);
        let (description, cases) = describe(&mut random);
        let format =
            Format::parse(&description).unwrap_or_else(|error| panic!("{description}: {error}"));
        let request =
            Request { seed, amount: Some(Amount::AboutCases(cases)), ..Request::default() };
        let setup = Setup { threads: 1, block_bytes: 1, progress: Default::default(), probe: None };
        let mut text = Vec::new();
        generate(&format, &request, &mut text, &setup)
            .unwrap_or_else(|error| panic!("{format}: {error}"));
        test(&format, &text, &mut random);
    }
}

fn small(random: &mut Random) -> (String, u64) {
    (any_format(random), 1 + random.below(6) as u64)
}

fn long(random: &mut Random) -> (String, u64) {
    let size = random.pick(&[50, 200, 200, 1000, 5000]);
    let format = format_of_columns(size, random);
    let has_repeats = format.contains('[');
    (format, if has_repeats { 2 } else { size as u64 })
}

fn report(format: &Format, text: &[u8]) -> String {
    format!("format: {format}\ninput: \"{}\"", text[..text.len().min(2000)].escape_ascii())
}

fn assert_agreement(format: &Format, text: &[u8], random: &mut Random) {
    for (mode, demands) in [(Mode::Strict, Demands::RulesAndLayout), (Mode::Loose, Demands::Rules)]
    {
        let expected = twin::read(format.model(), text, demands);
        let (input, options) = any_way_to_read(text, random);
        let outcome = super::validate(format, input, mode, &options);
        let found = match &outcome {
            Ok(summary) => Ok(summary.cases),
            Err(Error::Input(fault)) => Err(fault),
            Err(other) => panic!("{other}\n{}", report(format, text)),
        };
        if let Some(difference) = twin::disagreement(text, &expected, found) {
            panic!("{mode:?}: {difference}\n{}\n{options:?}", report(format, text));
        }
    }
}

fn assert_valid(format: &Format, text: &[u8], random: &mut Random) {
    let cases = twin::read(format.model(), text, Demands::RulesAndLayout);
    assert!(cases.is_ok(), "{cases:?}\n{}", report(format, text));
    assert_agreement(format, text, random);
}

/// The end of the file may stand for the blank line that ends the cases.
fn is_the_same_input(format: &Format, written: &[u8], original: &[u8]) -> bool {
    let ends_in_blank = format.text().starts_with("cases until blank");
    written == original || ends_in_blank && original.strip_suffix(b"\n") == Some(written)
}

fn reads_lines(format: &Format) -> bool {
    format.text().contains("line") || format.text().contains("blank")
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
        if !twin::may_be_encoded(&text) {
            assert_agreement(format, &text, random);
        }
    }
}

#[test]
fn what_is_generated_passes_both_readers() {
    for_each_sample(0..300, small, assert_valid);
    for_each_sample(0..30, long, assert_valid);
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
fn split_gives_each_case_in_its_own_text() {
    for_each_sample(3000..3200, small, |format, text, random| {
        let spans = twin::read(format.model(), text, Demands::Cases).unwrap();
        let (input, options) = any_way_to_read(text, random);
        let mut batches = Vec::new();
        let split = super::split(format, input, &options, &mut |batch| {
            batches.push(batch);
            Ok(())
        });
        let split = split.unwrap_or_else(|error| panic!("{error}\n{}", report(format, text)));
        let cases: Vec<_> = batches.iter().flat_map(|batch| batch.iter()).collect();
        let expected = spans.into_iter().map(|span| &text[span]);
        let shown = |case: &[u8]| case.escape_ascii().to_string();
        let found: Vec<String> = cases.iter().map(|case| shown(case.text)).collect();
        assert_eq!(found, expected.map(shown).collect::<Vec<_>>(), "{}", report(format, text));
        let mut joined = Vec::new();
        split.envelope.write_input(cases.into_iter(), Part::Last, &mut joined).unwrap();
        assert!(
            is_the_same_input(format, &joined, text),
            "{}\n{}",
            report(format, text),
            joined.escape_ascii()
        );
    });
}

fn extracted(
    format: &Format,
    text: &[u8],
    chosen: Option<&CaseList>,
    random: &mut Random,
) -> Vec<u8> {
    let (input, options) = any_way_to_read(text, random);
    let mut output = Vec::new();
    let outcome = super::extract(format, input, chosen, &mut output, &options);
    outcome.unwrap_or_else(|error| panic!("{error}\n{}", report(format, text)));
    output
}

#[test]
fn extract_restores_the_strict_layout() {
    for_each_sample(4000..4200, small, |format, text, random| {
        let loose = loosened(text, reads_lines(format), random);
        let strict = extracted(format, &loose, None, random);
        assert!(
            is_the_same_input(format, &strict, text),
            "{}\n{}",
            report(format, &loose),
            strict.escape_ascii()
        );
    });
}

#[test]
fn extract_makes_a_whole_input_of_the_last_cases() {
    for_each_sample(5000..5200, small, |format, text, random| {
        if !format.model().can_split() {
            return;
        }
        // A case's own number is rewritten, and the plain reader checks it.
        let skipped = usize::from(format.text().contains("caseno"));
        let cases_of = |text: &[u8]| -> Vec<Vec<u8>> {
            let spans = twin::read(format.model(), text, Demands::Cases);
            let spans = spans.unwrap_or_else(|stop| panic!("{stop:?}\n{}", report(format, text)));
            spans.into_iter().map(|span| text[span][skipped..].to_vec()).collect()
        };
        let all = cases_of(text);
        let first = random.below(all.len());
        let chosen = format!("{}..", first + 1).parse().unwrap();
        let part = extracted(format, text, Some(&chosen), random);
        assert!(
            cases_of(&part) == all[first..],
            "{}\n{}",
            report(format, text),
            part.escape_ascii()
        );
    });
}

#[test]
fn shrinking_ends_and_every_candidate_passes_the_plain_reader() {
    for_each_sample(6000..6150, small, |format, text, random| {
        let mut shrinker = Shrinker::new(format, text).unwrap();
        while let Some(candidate) = shrinker.next_candidate() {
            let cases = twin::read(format.model(), candidate.text(), Demands::RulesAndLayout);
            assert!(cases.is_ok(), "{cases:?}\n{}", report(format, candidate.text()));
            if random.below(3) == 0 {
                shrinker.accept(candidate);
            }
        }
    });
}
