//! A plain reader to hold the real one to, in tests and under the fuzzer. It takes the whole text at
//! once, lists every fault that it sees, and keeps the earliest.

use std::collections::HashSet;

use crate::{Error, Input, Options, Problem};

const SPACES: [&str; 14] = [
    " ", "\t", "\n", "\x0b", "\x0c", "\r", ",", ";", "\u{a0}", "\u{3000}", "\u{202f}", "\u{2007}",
    "\u{2009}", "\u{2003}",
];
const PLUS: i64 = -1;
const MINUS: i64 = -2;
const SIGNS: [(&str, i64); 4] =
    [("+", PLUS), ("-", MINUS), ("\u{2212}", MINUS), ("\u{2013}", MINUS)];

struct Token {
    value: i64,
    start: usize,
    end: usize,
}

fn space_len(text: &[u8]) -> Option<usize> {
    SPACES.iter().find(|space| text.starts_with(space.as_bytes())).map(|space| space.len())
}

fn line_len(text: &[u8]) -> usize {
    text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len())
}

/// The tokens, and the offset of the junk that stops them.
fn tokenize(text: &[u8], has_signs: bool, strict: bool) -> (Vec<Token>, Option<usize>) {
    let sign =
        |rest: &[u8]| SIGNS.iter().find(|(sign, _)| has_signs && rest.starts_with(sign.as_bytes()));
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut titles = 0;
    while at < text.len() {
        let rest = &text[at..];
        let is_letter =
            String::from_utf8_lossy(&rest[..rest.len().min(4)]).starts_with(char::is_alphabetic);
        let is_title = tokens.is_empty() && is_letter && titles < 10 && line_len(rest) <= 200;
        let skipped =
            space_len(rest).or_else(|| (rest[0] == b'#' || is_title).then(|| line_len(rest)));
        if let Some(len) = skipped.filter(|_| !strict) {
            at = at + len;
            titles = titles + usize::from(is_title);
            continue;
        }
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after = &rest[digits..];
        let is_whole = matches!(after.first(), None | Some(b'#'))
            || space_len(after).is_some()
            || sign(after).is_some();
        let number = String::from_utf8_lossy(&rest[..digits]).parse().ok();
        let number =
            number.filter(|&number: &i64| is_whole && digits <= 64 && number <= 4_000_000_000);
        let token = sign(rest)
            .map(|(sign, value)| (*value, sign.len()))
            .or(number.map(|number| (number, digits)));
        let Some((value, len)) =
            token.filter(|&(_, len)| !strict || len == 1 || matches!(rest[0], b'1'..=b'9'))
        else {
            return (tokens, Some(at));
        };
        tokens.push(Token { value, start: at, end: at + len });
        at += len;
        if strict && !matches!(text.get(at), Some(b' ' | b'\n')) {
            return (tokens, Some(at));
        }
        at += usize::from(strict);
    }
    (tokens, None)
}

/// The index of the first token of a body, whole or not, that breaks a rule.
fn broken_rule(
    problem: Problem,
    side: i64,
    cells: usize,
    body: &[i64],
    strict: bool,
) -> Option<usize> {
    if problem == Problem::PUZZLE {
        let mut seen = HashSet::new();
        return body.iter().position(|&tile| tile >= cells as i64 || !seen.insert(tile));
    } else if problem == Problem::ORBS {
        let values = if strict { 1..=900 } else { 0..=99_999_999 };
        let are_equal = strict && body.len() == 2 * cells && body[..cells] == body[cells..];
        return body.iter().position(|orb| !values.contains(orb)).or(are_equal.then_some(cells));
    }
    let mut spots = HashSet::new();
    let mut seen = Vec::new();
    let mut is_decided = false;
    for (number, fields) in body.chunks(3).enumerate() {
        let is_bad = |(field, value): (usize, &i64)| {
            if field == 2 { *value >= 0 } else { !(1..=side).contains(value) }
        };
        if let Some(field) = fields.iter().enumerate().position(is_bad) {
            return Some(3 * number + field);
        }
        let &[row, col, sign] = fields else { break };
        let is_legal =
            if sign == PLUS { spots.insert((row, col)) } else { spots.remove(&(row, col)) };
        if !is_legal && (strict || !is_decided) {
            return Some(3 * number);
        }
        is_decided |= seen.contains(&spots);
        let turn = |spots: &HashSet<(i64, i64)>| {
            Some(spots.iter().map(|&(row, col)| (col, side + 1 - row)).collect())
        };
        seen.extend(std::iter::successors(Some(spots.clone()), turn).take(4));
    }
    None
}

/// The good cases written cleanly, and the offset of the first fault.
fn read(problem: Problem, text: &[u8], strict: bool) -> (String, Option<usize>) {
    let is_spot = problem == Problem::SPOT;
    let is_orbs = problem == Problem::ORBS;
    let (tokens, junk) = tokenize(text, is_spot, strict);
    let sides = match (problem.name(), strict) {
        ("puzzle", true) => 2..=999,
        ("puzzle", false) => 1..=100_000_000,
        ("spot", true) => 2..=50,
        ("spot", false) => 1..=4096,
        (_, true) => 1..=30,
        (_, false) => 1..=50,
    };
    let header_len = if is_spot { 1 } else { 2 };
    let mut rest = &tokens[..];
    let mut clean = String::new();
    while let Some(first) = rest.first() {
        let header: Vec<i64> = rest.iter().take(header_len).map(|token| token.value).collect();
        let is_end = first.value == 0 && !(is_orbs && strict);
        let rows = header[0];
        let cols = header[header.len() - 1];
        let bad_side =
            header.iter().position(|side| if is_end { *side != 0 } else { !sides.contains(side) });
        let has_size = bad_side.is_none() && header.len() == header_len && !is_end;
        let is_bad_size = has_size
            && problem == Problem::PUZZLE
            && (rows * cols > 100_000_000 || strict && (rows | cols) % 2 == 0);
        let cells = if has_size && !is_bad_size { (rows * cols) as usize } else { 0 };
        let (body_len, width) = if is_spot {
            (6 * cells.isqrt(), 3)
        } else {
            (cells * (1 + usize::from(is_orbs)), cols.max(1) as usize)
        };
        let case = &rest[..rest.len().min(header_len + body_len)];
        let values: Vec<i64> = case.iter().map(|token| token.value).collect();

        let in_body = || {
            Some(header_len + broken_rule(problem, rows, cells, values.get(header_len..)?, strict)?)
        };
        let rule =
            bad_side.or(is_bad_size.then_some(0)).or_else(in_body).map(|index| case[index].start);
        let separator = |index: usize| {
            if index + 1 >= header_len && (index + 1 - header_len).is_multiple_of(width) {
                b'\n'
            } else {
                b' '
            }
        };
        let layout = case
            .iter()
            .enumerate()
            .find(|(index, token)| strict && text.get(token.end) != Some(&separator(*index)));
        let cut_short =
            (case.len() < header_len + body_len).then(|| junk.unwrap_or(case[case.len() - 1].end));
        if let Some(fault) =
            [rule, layout.map(|(_, token)| token.end), cut_short].into_iter().flatten().min()
        {
            return (clean, Some(fault));
        }
        rest = &rest[case.len()..];
        if is_end || is_orbs && strict {
            return (clean, rest.first().map(|token| token.start).or(junk).filter(|_| strict));
        }
        for value in values {
            clean += &SIGNS
                .iter()
                .find(|(_, sign)| *sign == value)
                .map_or(format!("{value} "), |(sign, _)| format!("{sign} "));
        }
    }
    (clean, junk.or((strict || tokens.is_empty()).then_some(text.len())))
}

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
    let place = match result {
        Ok(_) => None,
        Err(Error::Input(fault)) => {
            let rendered = fault.render("file");
            assert!(
                !rendered.contains(|c: char| c.is_control() && c != '\n')
                    && rendered.lines().count() < 12,
                "{rendered:?}"
            );
            Some((fault.line() as usize, fault.column() as usize))
        }
        Err(error) => panic!("{error}"),
    };
    let plain = text.strip_prefix("\u{feff}".as_bytes()).filter(|_| !strict).unwrap_or(text);
    let plain = plain.strip_suffix(b"\x1a").filter(|_| !strict).unwrap_or(plain);
    // Compression and other encodings are not this reader's business.
    let signatures: [&[u8]; 9] =
        [b"\x1f\x8b", b"(\xb5", b"P*M", b"PK", b"BZh", b"7z", b"\xff\xfe", b"\xfe\xff", b"\xfd7z"];
    if signatures.iter().any(|signature| text.starts_with(signature)) {
        return;
    }

    let (clean, fault) = read(problem, plain, strict);
    let expected_place = fault.map(|offset| {
        let before = &plain[..offset];
        let line_ends = (0..offset).filter(|&at| {
            before[at] == b'\r' || before[at] == b'\n' && (at == 0 || before[at - 1] != b'\r')
        });
        let last_line = before.iter().rev().take_while(|byte| !b"\r\n".contains(byte));
        (1 + line_ends.count(), 1 + last_line.filter(|&&byte| byte & 0xc0 != 0x80).count())
    });
    let mut expected_answers = Vec::new();
    if !strict && !clean.is_empty() {
        assert!(
            problem
                .solve(clean.as_bytes(), &mut expected_answers, &Options::new().threads(1))
                .is_ok()
        );
    }
    let context = || {
        format!(
            "{problem}, strict: {strict}, {options:?}\n{}",
            text[..text.len().min(3000)].escape_ascii()
        )
    };
    assert_eq!(place, expected_place, "{}", context());
    assert!(answers == expected_answers, "{}", context());
}
