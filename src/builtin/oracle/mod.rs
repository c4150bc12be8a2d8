//! A plain reader to hold the real one to, in tests and under the fuzzer. It takes the whole text at
//! once, lists every fault that it sees, and keeps the earliest.

mod rules;
#[cfg(test)]
mod tests;
mod tokens;

use rules::KnownProblem;
use tokens::{MINUS, PLUS, PlacedToken, tokenize};

use crate::base::line_and_column_after;
use crate::{Error, Input, Options, Problem};

/// Compression and other encodings are not this reader's business.
const FOREIGN_SIGNATURES: [&[u8]; 8] =
    [b"\x1f\x8b", b"(\xb5", b"PK", b"BZh", b"7z", b"\xff\xfe", b"\xfe\xff", b"\xfd7z"];

/// Panics unless the real reader, given `text` as `input`, gives the same answers and the same fault.
pub fn assert_agreement(
    problem: Problem,
    text: &[u8],
    input: Input,
    strict: bool,
    options: &Options,
) {
    let mut answers = Vec::new();
    let result = if strict {
        problem.validate(input, options)
    } else {
        problem.solve(input, &mut answers, options)
    };
    let place = result.err().map(place_of);
    if is_foreign(text) {
        return;
    }

    let mut plain = text;
    if !strict {
        plain = plain.strip_prefix("\u{feff}".as_bytes()).unwrap_or(plain);
        plain = plain.strip_suffix(b"\x1a").unwrap_or(plain);
    }
    let (clean, fault) = read(KnownProblem::of(problem), plain, strict);
    let expected_place = fault.map(|offset| line_and_column_after(&plain[..offset]));
    let mut expected_answers = Vec::new();
    if !strict && !clean.is_empty() {
        let one_thread = Options::new().threads(1);
        problem.solve(clean.as_bytes(), &mut expected_answers, &one_thread).expect("clean cases");
    }
    let context = format!("{problem}, strict: {strict}, {options:?}");
    let start = text[..text.len().min(3000)].escape_ascii();
    assert_eq!(place, expected_place, "{context}\n{start}");
    assert!(answers == expected_answers, "{context}\n{start}");
}

fn is_foreign(text: &[u8]) -> bool {
    let is_skippable_zstd_frame = matches!(text, [0x50..=0x5f, b'*', b'M', ..]);
    let is_tar = text.get(257..262) == Some(b"ustar");
    is_skippable_zstd_frame
        || is_tar
        || FOREIGN_SIGNATURES.iter().any(|start| text.starts_with(start))
}

/// The line and column of a fault, which must also be short and safe to print.
fn place_of(error: Error) -> (u64, u64) {
    let Error::Input(fault) = error else { panic!("{error}") };
    let rendered = fault.render("file");
    let has_controls =
        rendered.contains(|character: char| character.is_control() && character != '\n');
    assert!(!has_controls && rendered.lines().count() < 12, "{rendered:?}");
    (fault.line(), fault.column())
}

/// The good cases written cleanly, and the offset of the first fault.
fn read(problem: KnownProblem, text: &[u8], strict: bool) -> (String, Option<usize>) {
    let (tokens, junk) = tokenize(text, problem == KnownProblem::Spot, strict);
    let has_one_case = problem == KnownProblem::Orbs && strict;
    let header_len = problem.header_len();
    let mut rest = &tokens[..];
    let mut clean = String::new();
    while let Some(first) = rest.first() {
        let header = values(&rest[..rest.len().min(header_len)]);
        let is_terminator = first.value == 0 && !has_one_case;
        let bad_header = if is_terminator {
            header.iter().position(|&side| side != 0)
        } else {
            problem.bad_header(&header, strict)
        };
        let has_body = bad_header.is_none() && header.len() == header_len && !is_terminator;
        let (body_len, width) = if has_body { problem.body_len_and_width(&header) } else { (0, 1) };
        let case = &rest[..rest.len().min(header_len + body_len)];

        let mut faults = Vec::from_iter(bad_header.map(|index| case[index].start));
        if has_body
            && let Some(index) = problem.bad_body(&header, &values(&case[header_len..]), strict)
        {
            faults.push(case[header_len + index].start);
        }
        if strict {
            faults.extend(wrong_separator(text, case, header_len, width));
        }
        if case.len() < header_len + body_len {
            faults.push(junk.unwrap_or(case[case.len() - 1].end));
        }
        if let Some(&fault) = faults.iter().min() {
            return (clean, Some(fault));
        }

        rest = &rest[case.len()..];
        if is_terminator || has_one_case {
            let trailing = rest.first().map(|token| token.start).or(junk);
            return (clean, trailing.filter(|_| strict));
        }
        for token in case {
            match token.value {
                PLUS => clean += "+ ",
                MINUS => clean += "- ",
                number => clean += &format!("{number} "),
            }
        }
    }
    let needs_more = strict || tokens.is_empty();
    (clean, junk.or(needs_more.then_some(text.len())))
}

fn values(tokens: &[PlacedToken]) -> Vec<i64> {
    tokens.iter().map(|token| token.value).collect()
}

/// The offset of the first separator that is not the statement's.
fn wrong_separator(
    text: &[u8],
    case: &[PlacedToken],
    header_len: usize,
    width: usize,
) -> Option<usize> {
    for (count, token) in (1..).zip(case) {
        let ends_line = count >= header_len && (count - header_len).is_multiple_of(width);
        let wanted = if ends_line { b'\n' } else { b' ' };
        if text.get(token.end) != Some(&wanted) {
            return Some(token.end);
        }
    }
    None
}
