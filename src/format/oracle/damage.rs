//! Random changes to a valid input.

use crate::base::Random;

const SCRAPS: [&str; 20] = [
    "0", "1", "9", " ", "\n", "\r", "\r\n", "\t", "\n\n", "+", "-", "#", "x", ".", "\0", "é",
    "\x0c", ",", "\x7f", "\u{200b}",
];
const TOKENS: [&str; 16] = [
    "0",
    "-1",
    "-0",
    "+1",
    "007",
    "0.00",
    "END",
    "4294967296",
    "999999999999999999",
    "9223372036854775808",
    "-9223372036854775809",
    "18446744073709551617",
    "00000000000000000000000001",
    "170141183460469231731687303715884105728",
    "1e3",
    "0 0",
];

/// Changes some bytes or, as often, one whole token, so that rules break as well as the layout.
pub fn damage(text: &mut Vec<u8>, random: &mut Random) {
    let near_the_end = text.len().saturating_sub(random.below(6));
    let at = if random.below(6) == 0 { near_the_end } else { random.below(text.len() + 1) };
    let few = at..text.len().min(at + random.below(3));
    let token = token_at(text, at);
    let other = token_at(text, random.below(text.len() + 1));
    let number =
        str::from_utf8(&text[token.clone()]).ok().and_then(|token| token.parse::<i64>().ok());
    let (span, replacement): (_, Vec<u8>) = match (random.below(12), number) {
        (0, _) => (at..text.len(), Vec::new()),
        (1, _) => (at..at, vec![random.below(256) as u8]),
        (2, _) => (few, Vec::new()),
        (3..=5, _) => (few, random.pick(&SCRAPS).into()),
        (6 | 7, _) => (token, random.pick(&TOKENS).into()),
        (8 | 9, Some(number)) => {
            (token, (i128::from(number) + random.pick(&[-1, 1])).to_string().into())
        }
        _ => (token, text[other].to_vec()),
    };
    text.splice(span, replacement);
}

fn token_at(text: &[u8], offset: usize) -> std::ops::Range<usize> {
    let before = text[..offset].iter().rev().take_while(|byte| !byte.is_ascii_whitespace()).count();
    let after = text[offset..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
    offset - before..offset + after
}

/// Other white space. With `keeps_lines`, only the line ends change, and each stays one.
pub fn loosened(text: &[u8], keeps_lines: bool, random: &mut Random) -> Vec<u8> {
    let line_end = random.pick(&["\n", "\r\n", "\r"]);
    let rarity = 1 << random.below(8);
    let mut loose = Vec::new();
    for &byte in text {
        match byte {
            b' ' | b'\n' if !keeps_lines && random.below(rarity) == 0 => {
                loose.extend(random.pick(&["  ", "\t", " \n", "\r\n\r\n", " ", "\n"]).bytes());
            }
            b'\n' => loose.extend(line_end.bytes()),
            _ => loose.push(byte),
        }
    }
    loose
}
