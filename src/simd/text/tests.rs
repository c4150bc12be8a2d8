//! Every kernel against plain code.

use super::*;
use crate::base::{Cursor, Random};
use crate::simd::kernel::Kernel;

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

fn any_integer(max_digits: usize, random: &mut Random) -> String {
    let digits: String =
        (0..=random.below(max_digits)).map(|_| char::from(b'0' + random.below(10) as u8)).collect();
    let value: i128 = digits.parse().unwrap();
    (if random.coin() { -value } else { value }).to_string()
}

/// The value and end of each integer, up to the first that the spacing does not allow.
fn plain_integers(text: &[u8], start: usize, spacing: IntegerSpacing) -> Vec<(i64, usize)> {
    let mut found = Vec::new();
    let mut end = start;
    for token in text[start..].split(|&byte| is_space(byte)) {
        end += token.len() + 1;
        if token.is_empty() && spacing == IntegerSpacing::Any {
            continue;
        }
        let Ok(value) = String::from_utf8_lossy(token).parse::<i64>() else { break };
        let is_strict = value.to_string().as_bytes() == token
            && matches!(text.get(end - 1), Some(b' ' | b'\n'));
        if spacing == IntegerSpacing::Strict && !is_strict {
            break;
        }
        found.push((value, end - 1));
    }
    found
}

#[test]
fn a_run_of_integers_is_a_start_of_the_plain_reading() {
    let oddities = [
        "-",
        "-0",
        "007",
        "1-2",
        "--3",
        "+4",
        "5.0",
        "x",
        "",
        "\r",
        "\t",
        "é",
        &"0".repeat(30),
        "9223372036854775808",
    ];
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
        let spacing = if random.coin() { IntegerSpacing::Strict } else { IntegerSpacing::Any };
        let expected = plain_integers(&text, start, spacing);
        for &kernel in &kernels {
            let mut run = Integers::default();
            // The second reading starts from what the first one learnt of the lengths.
            for wanted in [200, 100] {
                read_integers(kernel, &text, start, wanted, spacing, &mut run);
                let ends = (0..).map(|index| run.end_of(index));
                let found: Vec<(i64, usize)> = run.values().iter().copied().zip(ends).collect();
                assert!(expected.starts_with(&found), "seed {seed}, {kernel:?}");
                assert!(found.len() >= wanted || has_oddity || max_digits > 18, "seed {seed}");
                if spacing == IntegerSpacing::Strict && !found.is_empty() {
                    assert_eq!(
                        run.line_feeds(),
                        found.iter().filter(|(_, end)| text[*end] == b'\n').count()
                    );
                }
            }
        }
    }
}
