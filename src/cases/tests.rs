//! Splitting and extracting, on random formats.

use super::extract::described::extract;
use super::split::described::split;
use crate::Format;
use crate::base::Random;
use crate::engine::{CaseList, Part};
use crate::format::oracle::damage::loosened;
use crate::format::oracle::samples::{for_each_sample, report, small};
use crate::format::oracle::{self, Demands};
use crate::options::any_reading::any_way_to_read;

/// The end of the file may stand for the blank line that ends the cases.
fn is_the_same_input(format: &Format, written: &[u8], original: &[u8]) -> bool {
    let ends_in_blank = format.text().starts_with("cases until blank");
    written == original || ends_in_blank && original.strip_suffix(b"\n") == Some(written)
}

fn reads_lines(format: &Format) -> bool {
    format.text().contains("line") || format.text().contains("blank")
}

#[test]
fn split_gives_each_case_in_its_own_text() {
    for_each_sample(3000..3200, small, |format, text, random| {
        let spans = oracle::read(format.model(), text, Demands::Cases).unwrap();
        let (input, options) = any_way_to_read(text, random);
        let mut batches = Vec::new();
        let split = split(format, input, &options, &mut |batch| {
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
    let outcome = extract(format, input, chosen, &mut output, &options);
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
            let spans = oracle::read(format.model(), text, Demands::Cases);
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
