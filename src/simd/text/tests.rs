//! Every kernel against plain code.

use super::*;
use crate::base::{Cursor, Random};
use crate::simd::kernel::Kernel;

const ODDITIES: [&str; 12] =
    ["-", "-0", "007", "1-2", "--3", "+4", "5.0", "x", "", "\r", "\t", "é"];

fn text_of(parts: &[&str], len: usize, random: &mut Random) -> Vec<u8> {
    (0..len).flat_map(|_| parts[random.below(parts.len())].bytes()).collect()
}

#[test]
fn token_ends_and_lines_are_found() {
    let parts = ["a", "7", "word", " ", "\n", "\r", "\r\n", "\t", "\x0b\x0c", "\0\x1f", "é"];
    let kernels = Kernel::to_test();
    for seed in 0..600 {
        let random = &mut Random::new(seed, 0);
        let parts = &parts[..4 + random.below(8)];
        let text = text_of(parts, random.below(1 << (seed % 14)), random);
        let offset = random.below(text.len() + 1);
        let is_end = |at: &usize| is_space(text[*at]) && !is_space(text[at - 1]);
        let expected: Vec<usize> = (offset + 1..text.len()).filter(is_end).collect();
        let wanted = 1 + random.below(expected.len() * 5 / 4 + 1);
        for &kernel in &kernels {
            let mut ends = TokenEnds::default();
            let extent = index(kernel, &text, &mut ends);
            assert_eq!(Cursor::at(3, 5).moved(extent), Cursor::at(3, 5).past(&text));
            assert_eq!(ends.count_after(offset), expected.len() as u64);
            let every_nth =
                (1..text.len()).filter(is_end).skip(wanted % 70).step_by(wanted % 70 + 1);
            assert!(ends.every_nth(wanted as u64 % 70 + 1).eq(every_nth));
            let nth = expected.get(wanted - 1).copied().ok_or(expected.len() as u64);
            assert_eq!(ends.nth_after(offset, wanted as u64), nth);
        }
    }
}

#[test]
fn runs_of_characters_are_measured() {
    let kernels = Kernel::to_test();
    for seed in 0..2000 {
        let random = &mut Random::new(seed, 1);
        let members: Vec<u8> = (0..1 + random.below(9)).map(|_| random.below(128) as u8).collect();
        let mut text: Vec<u8> =
            (0..random.below(300)).map(|_| members[random.below(members.len())]).collect();
        text.insert(random.below(text.len() + 1), random.below(256) as u8);
        let set = AsciiSet::of(members.iter().copied());
        for &kernel in &kernels {
            assert_eq!(
                run_length(kernel, &text, &set),
                text.iter().take_while(|byte| members.contains(byte)).count()
            );
            assert_eq!(
                token_length(kernel, &text),
                text.iter().take_while(|&&byte| !is_space(byte)).count()
            );
        }
    }
}

fn any_digits(most: usize, random: &mut Random) -> String {
    (0..=random.below(most)).map(|_| char::from(b'0' + random.below(10) as u8)).collect()
}

/// The end of each field that a tape covers, and the value of each but the first.
fn plain_fields(text: &[u8], separators: Separators) -> (Vec<u32>, Vec<i64>) {
    let is_separator = |byte: u8| match separators {
        Separators::Strict => matches!(byte, b' ' | b'\n'),
        Separators::Any => is_space(byte),
    };
    let covered = text.len().saturating_sub(LOOK_BEHIND + 64) / 64 * 64;
    let (mut ends, mut values) = (Vec::new(), Vec::new());
    let mut start = 0;
    for end in (LOOK_BEHIND..LOOK_BEHIND + covered).filter(|&at| is_separator(text[at])) {
        let field = String::from_utf8_lossy(&text[start..end]);
        start = end + 1;
        if field.is_empty() && separators == Separators::Any {
            continue;
        }
        let is_usual = |value: &i64| {
            value.to_string() == field && value.unsigned_abs() < 9_220_000_000_000_000_000
        };
        values.extend(
            (!ends.is_empty()).then(|| field.parse().ok().filter(is_usual).unwrap_or(NO_INTEGER)),
        );
        ends.push(end as u32);
    }
    (ends, values)
}

#[test]
fn a_tape_has_every_field_and_its_value() {
    let long =
        ["0".repeat(130), "7".repeat(200), "x".repeat(150) + "5", "-".repeat(64), " ".repeat(70)];
    let short = ODDITIES.into_iter().chain(["0", "9223372036854775807"]);
    let oddities: Vec<&str> = short.chain(long.iter().map(String::as_str)).collect();
    let kernels = Kernel::to_test();
    let mut tape = Tape::default();
    for seed in 0..1000 {
        let random = &mut Random::new(seed, 2);
        let most_digits = random.pick(&[1, 3, 8, 10, 16, 18, 19, 25]);
        let rarity = 1 << random.below(9);
        let mut text = Vec::new();
        for _ in 0..random.below(1 << (seed % 12)) {
            if random.below(rarity) == 0 {
                text.extend(random.pick(&oddities).bytes());
            } else {
                text.extend(random.coin().then_some(b'-'));
                text.extend(any_digits(most_digits, random).bytes());
            }
            text.push(random.pick(b" \n"));
        }
        let separators = random.pick(&[Separators::Strict, Separators::Any]);
        let (ends, values) = plain_fields(&text, separators);
        for &kernel in &kernels {
            decode(kernel, &text, separators, &mut tape);
            assert_eq!(tape.ends(), ends, "seed {seed}, {kernel:?}");
            assert!(
                tape.values().iter().skip(1).take(values.len()).eq(&values),
                "seed {seed}, {kernel:?}"
            );
            if separators == Separators::Strict {
                let line_feeds = ends.iter().filter(|&&end| text[end as usize] == b'\n');
                assert_eq!(tape.line_feeds(), line_feeds.count());
            }
        }
    }
}

#[test]
fn members_are_counted_in_spans_of_any_length() {
    let kernels = Kernel::to_test();
    let set = AsciiSet::of(*b"a(~");
    for seed in 0..200 {
        let random = &mut Random::new(seed, 3);
        let text = text_of(&["a", "(", "~", "b", "é", " "], 500, random);
        let any_span = |_| {
            let start = random.below(200) as u32;
            start..start + random.below(200) as u32
        };
        let spans: Vec<_> = (0..20).map(any_span).collect();
        let in_span = |span: &std::ops::Range<u32>| {
            span.clone().filter(|&at| b"a(~".contains(&text[at as usize])).count() as i64
        };
        for &kernel in &kernels {
            let mut counts = Vec::new();
            count_members(kernel, &text, &spans, &set, &mut counts);
            assert_eq!(counts, spans.iter().map(in_span).collect::<Vec<_>>());
        }
    }
}

fn any_integer(max_digits: usize, random: &mut Random) -> String {
    let value: i128 = any_digits(max_digits, random).parse().unwrap();
    (if random.coin() { -value } else { value }).to_string()
}

/// The value and end of each integer, up to the first token that is none.
fn plain_integers(text: &[u8], start: usize) -> Vec<(i64, usize)> {
    let mut found = Vec::new();
    let mut end = start;
    for token in text[start..].split(|&byte| is_space(byte)) {
        end += token.len() + 1;
        if token.is_empty() {
            continue;
        }
        let Ok(value) = String::from_utf8_lossy(token).parse::<i128>() else { break };
        let may_not_fit = value.abs() >= 9_220_000_000_000_000_000 || token.len() > 23;
        let value = if may_not_fit { NO_INTEGER } else { value as i64 };
        found.push((value, end - 1));
    }
    found
}

#[test]
fn a_run_of_integers_is_a_start_of_the_plain_reading() {
    let zeros = "0".repeat(30);
    let oddities = [&ODDITIES[..], &[&zeros, "9223372036854775808"]].concat();
    let kernels = Kernel::to_test();
    for seed in 0..3000 {
        let random = &mut Random::new(seed, 2);
        let max_digits = [1, 3, 8, 10, 16, 18, 19, 25][random.below(8)];
        let mut tokens: Vec<String> = (0..300).map(|_| any_integer(max_digits, random)).collect();
        let has_oddity = random.coin();
        if has_oddity {
            tokens[random.below(150)] = oddities[random.below(oddities.len())].into();
        }
        let mut text = text_of(&["9", "-", "z", "é"], 40, random);
        text.push(b' ');
        let start = text.len();
        for token in tokens {
            text.extend(token.bytes().chain([b" \n"[random.below(2)]]));
        }
        let expected = plain_integers(&text, start);
        for &kernel in &kernels {
            let mut run = Integers::default();
            // The second reading starts from what the first one learnt of the lengths.
            for wanted in [200, 100] {
                read_integers(kernel, &text, start, wanted, &mut run);
                let ends = (0..).map(|index| run.end_of(index));
                let found: Vec<(i64, usize)> = run.values().iter().copied().zip(ends).collect();
                assert!(expected.starts_with(&found), "seed {seed}, {kernel:?}");
                assert!(found.len() >= wanted || has_oddity, "seed {seed}");
            }
        }
    }
}
