use std::io::Read;

use super::*;
use crate::Verdict;
use crate::base::Random;

const TOKENS: [&str; 8] = ["YES", "yes", "1", "1.0", "1.05", "2", "é", "\0"];
const SPACES: [&str; 5] = [" ", "\n", "\r\n", "  ", "\t\x0b\x0c"];

/// Compares through reads that are cut at random places.
fn compare(
    output: &str,
    answer: &str,
    how: &TokenComparison,
    random: &mut Random,
) -> Option<Difference> {
    let (output_head, output_tail) = output.as_bytes().split_at(random.below(output.len() + 1));
    let (answer_head, answer_tail) = answer.as_bytes().split_at(random.below(answer.len() + 1));
    let output = &mut output_head.chain(output_tail);
    let answer = &mut answer_head.chain(answer_tail);
    let (judgement, difference) = compare_tokens(output, answer, how).unwrap();
    assert_eq!(judgement.verdict == Verdict::Accepted, difference.is_none());
    difference
}

/// Each token's offset and text. Where spacing matters, each byte of white space is one too.
fn plain_tokens(text: &str, spacing: Spacing) -> Vec<(usize, &str)> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let (token, space) = piece.split_at(piece.trim_end().len());
        tokens.push((offset, token));
        if spacing == Spacing::Exact {
            tokens.push((offset + token.len(), space));
        }
        offset += piece.len();
    }
    tokens.retain(|(_, token)| !token.is_empty());
    tokens
}

/// The offset in the output of the first token that will not do.
fn plain_difference(output: &str, answer: &str, how: &TokenComparison) -> Option<usize> {
    let expected = plain_tokens(answer, how.spacing);
    let found = plain_tokens(output, how.spacing);
    for (index, (offset, token)) in found.iter().enumerate() {
        let Some((_, right)) = expected.get(index) else { return Some(*offset) };
        if !how.accepts(right.as_bytes(), token.as_bytes()) {
            return Some(*offset);
        }
    }
    (expected.len() > found.len()).then_some(output.len())
}

#[test]
fn blocks_are_compared_as_split_tokens_would_be() {
    let long = "x".repeat(70_000);
    for seed in 0..3000 {
        let random = &mut Random::new(seed, 0);
        let how = TokenComparison {
            ignores_case: random.coin(),
            tolerance: Tolerance::either(random.coin().then_some(0.1)),
            spacing: if random.below(3) == 0 { Spacing::Exact } else { Spacing::Any },
        };
        let mut answer = String::new();
        let mut output = String::new();
        for _ in 0..random.below(14) {
            let choices = if random.coin() { &TOKENS[..] } else { &SPACES[..] };
            let part = if random.below(200) == 0 { &long } else { random.pick(choices) };
            answer += part;
            output += if random.below(6) == 0 { random.pick(choices) } else { part };
        }
        let found = compare(&output, &answer, &how, random).map(|found| found.in_output);
        let expected = plain_difference(&output, &answer, &how);
        assert_eq!(found.map(|place| place.offset as usize), expected, "seed {seed}");
        if let Some(place) = found {
            let line_ends = output[..place.offset as usize].matches('\n').count();
            assert_eq!(place.line, 1 + line_ends as u64, "seed {seed}");
        }
    }
}

#[test]
fn a_jurys_wide_space_matches_itself_or_white_space() {
    let random = &mut Random::new(1, 0);
    for (output, answer, is_right) in [
        ("a\u{a0}b ", "a\u{a0}b\n", true),
        ("a b", "a\u{a0}b", true),
        ("a あ", "\u{3000}a \u{3000}\u{a0} \u{3000}あ\u{a0}\n\x1a", true),
        ("a", "a\x1a", true),
        ("a", "a\x1a\n", false),
        ("ab", "a\u{a0}b", false),
        ("a\u{a0}b", "a b", false),
    ] {
        let difference = compare(output, answer, &TokenComparison::default(), random);
        assert_eq!(difference.is_none(), is_right, "{output:?} for {answer:?}");
    }
}
