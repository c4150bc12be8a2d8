use std::io::Write;

use super::*;
use crate::Format;
use crate::base::Random;
use crate::format::check::{Mode, first_fault};
use crate::format::generate::{Amount, Outline, RANDOM_WORD, Request, generate};
use crate::format::oracle::formats::any_format;

/// Layouts that statements have, with their rules. `@` sets one piece's names apart from another's.
const PIECES: [(&str, &str); 18] = [
    ("n@; a@[n@]", "1 <= n@ <= 30; -1e9 <= a@ <= 1e9"),
    ("n@ k@; a@[n@]; b@[n@]", "1 <= k@ <= n@ <= 20; 0 <= a@, b@ <= 1000"),
    ("n@ m@; (u@ v@)[m@]", "2 <= n@ <= 50; 0 <= m@ <= 20; 1 <= u@, v@ <= n@"),
    ("n@ m@; (u@ v@ w@)[m@]", "2 <= n@ <= 50; 1 <= m@ <= 20; 1 <= u@, v@ <= n@; 1 <= w@ <= 1e6"),
    ("n@; (u@ v@)[n@-1]", "2 <= n@ <= 20; tree(n@, u@, v@)"),
    ("r@ c@; g@[r@][c@]", "1 <= r@, c@ <= 8; 0 <= g@ <= 99"),
    ("r@ c@; (s@)[r@]", "1 <= r@, c@ <= 12; len(s@) == c@; chars(s@, \".#\")"),
    ("n@; g@[n@][n@]", "1 <= n@ <= 7; -9 <= g@ <= 9"),
    ("n@; (k@ x@[k@])[n@]", "1 <= n@ <= 9; 0 <= k@ <= 6; 1 <= x@ <= 500"),
    ("q@; (1 i@ x@ | 2 l@ r@ | 3)[q@]", "1 <= q@ <= 20; 1 <= i@, x@ <= 1e9; 1 <= l@ <= r@ <= 100"),
    ("q@; (\"ADD\" x@ | \"POP\")[q@]", "1 <= q@ <= 15; 1 <= x@ <= 1e4"),
    ("n@; (x@ y@)[n@]", "1 <= n@ <= 12; real(x@, 2); real(y@, 2); -100 <= x@, y@ <= 100"),
    ("n@; s@", "1 <= n@ <= 40; len(s@) == n@; chars(s@, \"a-z\")"),
    ("n@; (s@ a@)[n@]", "1 <= n@ <= 10; 1 <= len(s@) <= 8; chars(s@, \"a-z\"); 0 <= a@ <= 100"),
    ("n@; p@[2*n@]", "1 <= n@ <= 10; permutation(p@)"),
    ("n@ q@; a@[n@]; (l@ r@)[q@]", "1 <= n@, q@ <= 15; 1 <= a@ <= 1e5; 1 <= l@ <= r@ <= n@"),
    ("n@; (k@ z@; x@[k@])[n@]", "1 <= n@ <= 5; 1 <= k@ <= 8; 1 <= x@, z@ <= 1e3"),
    (
        "s@; (a@ b@ c@) until -1 -1 -1",
        "3 <= len(s@) <= 9; chars(s@, \"A-Z\"); 1 <= a@, b@, c@ <= 999",
    ),
];

const HEADS: [(&str, &str); 6] = [
    ("t cases:", "1 <= t <= 100;"),
    ("t cases:", "1 <= t <= 100;"),
    ("t cases: caseno;", "1 <= t <= 100;"),
    ("cases:", ""),
    ("cases until END:", ""),
    ("d; (w)[d]; t cases:", "3 <= d <= 9; 2 <= len(w) <= 6; chars(w, \"a-z\"); 1 <= t <= 100;"),
];

fn everyday_format(random: &mut Random) -> String {
    let (head, head_rules) = random.pick(&HEADS);
    let first = random.below(PIECES.len());
    let mut pieces = vec![PIECES[first]];
    if random.coin() {
        pieces.push(PIECES[(first + 1 + random.below(PIECES.len() - 1)) % PIECES.len()]);
    }
    let named = |(number, text): (usize, &str)| text.replace('@', &number.to_string());
    let layouts: Vec<String> = pieces.iter().map(|piece| piece.0).enumerate().map(named).collect();
    let rules: Vec<String> = pieces.iter().map(|piece| piece.1).enumerate().map(named).collect();
    format!("{head} {} where {head_rules} {}", layouts.join("; "), rules.join("; "))
}

fn options() -> Options {
    Options::new().threads(1)
}

/// The text and its number of cases, unless the format has no such input.
fn generated(format: &str, seed: u64, cases: u64) -> Option<(Vec<u8>, u64)> {
    generated_in_shapes(format, seed, cases, &[])
}

fn generated_in_shapes(
    format: &str,
    seed: u64,
    cases: u64,
    shapes: &[String],
) -> Option<(Vec<u8>, u64)> {
    let format = Format::parse(format).ok()?;
    let mut request =
        Request { seed, amount: Some(Amount::AboutCases(cases)), ..Request::default() };
    Outline::new(&format, &[]).ok()?.add_shapes(shapes, &mut request).unwrap();
    let mut text = Vec::new();
    let made = generate(&format, &request, &mut text, &options().setup()).ok()?;
    Some((text, made.cases))
}

fn infer_text(text: &[u8], watched_bytes: usize) -> Inference {
    infer_from_sample(text, Allowance::WHOLE, watched_bytes)
}

fn infer_from_sample(text: &[u8], allowance: Allowance, watched_bytes: usize) -> Inference {
    infer_from_files(&[text], allowance, watched_bytes)
}

fn infer_from_files(texts: &[&[u8]], allowance: Allowance, watched_bytes: usize) -> Inference {
    match try_to_infer(texts, allowance, watched_bytes) {
        Ok(inference) => inference,
        Err(Refusal::NothingFits { layout, faults }) => panic!("{layout}: {faults:?}"),
        Err(Refusal::Failed(failures)) => panic!("{failures:?}"),
    }
}

fn try_to_infer(
    texts: &[&[u8]],
    allowance: Allowance,
    watched_bytes: usize,
) -> Result<Inference, Refusal> {
    let file_of = |text: &&[u8]| {
        let write =
            |file: &mut std::fs::File| file.write_all(text).map_err(Failure::of_temporary_file);
        DataFile::temporary("test.in", write).unwrap().0
    };
    let files: Vec<DataFile> = texts.iter().map(file_of).collect();
    Job { files: &Vec::from_iter(&files), allowance, watched_bytes, options: &options() }.infer()
}

fn assert_it_fits(inference: &Inference, text: &[u8], source: &str) {
    let fit = inference.fits[0].as_ref().unwrap();
    let mode = if fit.is_messy { Mode::Loose } else { Mode::Strict };
    let fault = first_fault(Format::parse(&inference.format).unwrap().model(), text, mode);
    assert!(fault.is_none(), "{source}\n{}\n{fault:?}", inference.format);
}

fn cases_of(inference: &Inference) -> u64 {
    inference.fits[0].as_ref().unwrap().cases
}

#[test]
fn data_from_random_formats_gives_the_same_cases() {
    for seed in 0..60 {
        let random = &mut Random::new(seed, 0);
        let format = everyday_format(random);
        let (text, cases) = generated(&format, seed, 10 + random.below(30) as u64).unwrap();
        let inference = infer_text(&text, WATCHED_BYTES);
        assert_it_fits(&inference, &text, &format);
        let context = format!("seed {seed}: {format}\n{}", inference.format);
        assert_eq!(cases_of(&inference), cases, "{context}");
        assert!(!inference.format.contains("line"), "{context}");
        assert!(!inference.fits[0].as_ref().unwrap().is_messy, "{context}");
    }
}

/// The search sees so few lines that a small input is to it what a huge one is in earnest.
const FEW_LINES: Allowance = Allowance { lines: 4000, ..Allowance::WHOLE };

#[test]
fn cases_that_go_on_past_the_sample_are_found() {
    for seed in 0..20 {
        let random = &mut Random::new(seed, 3);
        let format = everyday_format(random).replace("t <= 100", "t <= 1e4");
        let (text, cases) = generated(&format, seed, 3000 + random.below(3000) as u64).unwrap();
        let inference = infer_from_sample(&text, FEW_LINES, 2000);
        assert_eq!(cases_of(&inference), cases, "seed {seed}: {format}\n{}", inference.format);
    }
}

#[test]
fn a_long_input_gives_the_format_that_all_of_its_lines_would() {
    let sizes = "n == 9001; m == 12345; q == 7000";
    for (layout, rules) in [
        ("n; (u v)[n-1]", "n == 9001; tree(n, u, v)"),
        ("n m q; (u v)[m]; (l r)[q]", &format!("{sizes}; 1 <= u, v <= n; 1 <= l <= r <= n")),
        ("n; (a)[n]; q; (x)[q]", "n == 9001; q == 7000; 1 <= a, x <= 1e9"),
        ("n m; (u v w)[m]; q; (1 i x | 2 j)[q]", &format!("{sizes}; 1 <= u, v, w, i, x, j <= n")),
        ("n; (k a[k])[n-1]", "n == 9001; 1 <= k <= 5; 1 <= a <= 1000"),
        ("cases until 0 0: a b", "1 <= a, b <= 1e9"),
        ("cases: n; s", "1 <= n <= 40; len(s) == n; chars(s, \"a-z\")"),
        ("cases: a b c", "1 <= a, b, c <= 5000"),
        ("cases until -1: (a) until 0", "1 <= a <= 1e9"),
        ("cases until 0: n; (x y)[n]", "1 <= n <= 5; real(x, 1); real(y, 1); abs(x), abs(y) <= 1"),
    ] {
        let format = format!("{layout} where {rules}");
        let (text, cases) = generated_in_shapes(&format, 1, 9000, &[RANDOM_WORD.into()]).unwrap();
        let (whole, sampled) = (infer_text(&text, 2000), infer_from_sample(&text, FEW_LINES, 2000));
        assert_eq!(cases_of(&sampled), cases, "{layout}\n{}", sampled.format);
        assert_eq!(sampled.format, whole.format);
    }
}

#[test]
fn a_long_input_gives_the_same_format_when_it_is_double_spaced() {
    for format in [
        "n; (u v)[n-1] where n == 9001; tree(n, u, v)",
        "n m; (u v w)[m] where n == 900; m == 9001; 1 <= u, v, w <= n",
        "t cases: a b where t == 9001; 1 <= a, b <= 1e9",
    ] {
        let (text, _) = generated_in_shapes(format, 1, 9001, &[RANDOM_WORD.into()]).unwrap();
        let spaced = String::from_utf8(text.clone()).unwrap().replace('\n', "\n\n");
        let found = infer_from_sample(spaced.as_bytes(), FEW_LINES, 2000);
        assert_eq!(found.format, infer_text(&text, 2000).format);
    }
}

#[test]
fn what_follows_a_long_list_of_several_lines_each_is_found() {
    let rules = "1 <= k <= 5; 1 <= a, x, y <= 1e6; 20 <= q <= 50";
    for (layout, sizes, expected) in [
        ("n; (k; a[k])[n]; q; (x y)[q]", "n == 700", "n; (m; a[m])[n]; k; (x y)[k]"),
        ("n; (k; a[k])[n]; q; (x y)[q]", "n == 1e5", "n; (m; a[m])[n]; k; (x y)[k]"),
        (
            "t cases: n q; (k; a[k])[n]; (x y)[q]",
            "t == 3; 2000 <= n <= 3000",
            "t cases: n m; (k; a[k])[n]; (x y)[m]",
        ),
    ] {
        let format = format!("{layout} where {sizes}; {rules}");
        let (text, _) = generated_in_shapes(&format, 1, 3, &[RANDOM_WORD.into()]).unwrap();
        let found = infer_text(&text, 2000).format;
        assert_eq!(found.split("where").next().unwrap().trim(), expected, "{sizes}");
    }
}

#[test]
fn a_folder_of_long_tests_gives_their_layout() {
    for (layout, rules) in [
        ("n q; (u v)[n-1]; (1 x y | 2 z)[q]", "tree(n, u, v); 1 <= x, y, z <= 1e9"),
        ("n; (k a[k])[n]; q; (x y)[q]", "1 <= k <= 4; 1 <= a, x, y <= 1e9"),
    ] {
        let format = format!("{layout} where 500 <= n, q <= 900; {rules}");
        let text_of =
            |seed| generated_in_shapes(&format, seed, 1, &[RANDOM_WORD.into()]).unwrap().0;
        let texts: Vec<Vec<u8>> = (0..12).map(text_of).collect();
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
        let sampled = infer_from_files(&texts, FEW_LINES, WATCHED_BYTES);
        assert_eq!(
            sampled.format,
            infer_from_files(&texts, Allowance::WHOLE, WATCHED_BYTES).format
        );
        assert!(sampled.fits.iter().all(|fit| fit.as_ref().is_ok_and(|fit| fit.cases == 1)));
    }
}

#[test]
fn a_word_in_place_of_a_late_count_is_refused_with_its_place() {
    let (text, _) = generated("t cases: n; a[n] where 1 <= n, a <= 9", 1, 4000).unwrap();
    let mut lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    lines[7001] = b"x\n";
    let result = try_to_infer(&[&lines.concat()], FEW_LINES, WATCHED_BYTES);
    let Err(Refusal::NothingFits { layout, faults }) = result else { panic!("it was not refused") };
    assert_eq!(layout, "t cases: n; a[n]");
    assert!(faults[0].message.starts_with("test.in:7002:1:"), "{faults:?}");
}

#[test]
fn a_long_list_that_is_cut_short_is_pointed_at() {
    let (text, _) = generated("t cases: a b where 1 <= a, b <= 1e9", 1, 20_000).unwrap();
    let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').take(18_000).collect();
    let inference = infer_from_sample(&lines.concat(), FEW_LINES, 2000);
    let [Doubt::NearMiss { layout, fault }] = &inference.doubts[..] else {
        panic!("{}", inference.format)
    };
    assert_eq!(layout, "t cases: a b");
    assert!(fault.message.starts_with("test.in:18001:"), "{}", fault.message);
}

/// With so little watched, most of each input is left to the column checker's survey.
#[test]
fn rules_hold_in_what_is_only_surveyed() {
    for seed in 0..25 {
        let random = &mut Random::new(seed, 1);
        let format = everyday_format(random);
        let (text, cases) = generated(&format, seed, 60).unwrap();
        let inference = infer_text(&text, 1 + random.below(text.len() / 2));
        assert_it_fits(&inference, &text, &format);
        assert_eq!(cases_of(&inference), cases, "seed {seed}: {format}\n{}", inference.format);
    }
}

#[test]
fn a_survey_finds_the_limits_that_watching_does() {
    let cases: String = (1..=400)
        .map(|n| {
            format!(
                "{}\n{}\n{}.5 w{}\n",
                n % 7 + 1,
                format!("{} ", n * n).repeat(n % 7 + 1),
                -(n as i64),
                "x".repeat(n / 9)
            )
        })
        .collect();
    let text = format!("400\n{cases}");
    let watched = infer_text(text.as_bytes(), WATCHED_BYTES).format;
    assert_eq!(infer_text(text.as_bytes(), 2000).format, watched);
    for rule in ["1 <= a <= 2e5", "-500 <= x <= 0", "1 <= len(s) <= 50"] {
        assert!(watched.contains(rule), "{watched}");
    }
}

#[test]
fn a_rule_that_breaks_after_the_start_is_dropped() {
    let ranges: String =
        (0..500).map(|at| format!("{} {}\n", at * 37 % 101, at * 37 % 101 + at % 9)).collect();
    let format_with =
        |last: &str| infer_text(format!("501\n{ranges}{last}\n").as_bytes(), 2000).format;
    assert!(format_with("3 4").contains("l <= r"));
    assert_eq!(
        format_with("4 3"),
        "t cases: a b where 1 <= t <= 1000; 0 <= a <= 100; 0 <= b <= 200"
    );
    assert!(format_with("3 four").contains("len("));
}

#[test]
fn a_sum_that_is_too_large_to_hold_is_given_no_limit() {
    let format = "t cases: n k where t == 100; 1 <= k <= n <= 1e18";
    let (text, _) = generated_in_shapes(format, 1, 100, &[RANDOM_WORD.into()]).unwrap();
    // The sum passes 2^63 in what is watched, or only after it.
    for watched_bytes in [WATCHED_BYTES, 500] {
        let inference = infer_text(&text, watched_bytes);
        assert_eq!(cases_of(&inference), 100, "{}", inference.format);
        assert!(!inference.format.contains("sum"), "{}", inference.format);
    }
}

#[test]
fn any_input_passes_under_its_inferred_format() {
    for seed in 0..40 {
        let random = &mut Random::new(seed, 2);
        let format = any_format(random);
        let generated = generated(&format, seed, 1 + random.below(12) as u64);
        let Some((text, _)) = generated.filter(|(text, _)| !text.trim_ascii().is_empty()) else {
            continue;
        };
        let watched_bytes = if random.coin() { WATCHED_BYTES } else { random.below(text.len()) };
        let inference = infer_text(&text, watched_bytes);
        assert_it_fits(&inference, &text, &format);
    }
}
