//! Reading the rule off what a solver printed for one case, and for that case twice.
//!
//! ```text
//! once:   header  case 1                     footer
//! twice:  header  case 1  separator  case 2  footer
//! ```
//!
//! A guess at the header's and the footer's lengths fixes all the rest. The shortest are tried first.

use std::io::{self, BufWriter, Write};

use super::rule::Rule;
use crate::cases::{CaseLabel, Comparer, LabelSpelling, MAX_LABEL_BYTES, Stored};

/// The longest header, separator and footer.
const MAX_FRAME_BYTES: u64 = 4 << 10;
const MAX_FRAME_LINES: usize = 64;
/// A guess is first checked on this much of each end of the case, as outputs may be huge.
const CHECKED_BYTES: u64 = 2 * MAX_FRAME_BYTES;
const MAX_RULES: usize = 4;

/// The rules that explain the two outputs, the simplest first.
///
/// `others` are the outputs of other cases alone. They show where a label ends and an answer starts.
pub fn infer(once: &Stored, twice: &Stored, others: &[&Stored]) -> io::Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (header_len, footer_len) in frames(once)? {
        let Some(mut rule) = guess(once, twice, header_len, footer_len)? else { continue };
        if let Some(label) = &mut rule.label {
            label.spellings[0].after = shared_punctuation(label, header_len, once, others)?;
        }
        rules.push(rule);
        if rules.len() == MAX_RULES {
            break;
        }
    }
    let mut confirmed = Vec::new();
    for rule in rules {
        if rule.predicts(&[once, once], twice)? {
            confirmed.push(rule);
        }
    }
    Ok(confirmed)
}

/// The possible lengths of header and footer. They are whole lines, but a footer may also end
/// the last case's line, as when answers are separated by spaces.
fn frames(once: &Stored) -> io::Result<Vec<(u64, u64)>> {
    let start = once.bytes(0..MAX_FRAME_BYTES)?;
    let end = once.bytes(once.len().saturating_sub(MAX_FRAME_BYTES)..once.len())?;
    let mut header_lens = vec![0];
    header_lens.extend(memchr::memchr_iter(b'\n', &start).take(MAX_FRAME_LINES).map(|at| at + 1));
    let mut footer_lens = vec![0];
    for line_end in memchr::memrchr_iter(b'\n', &end).take(MAX_FRAME_LINES) {
        let after = end.len() - line_end - 1;
        footer_lens.extend([after, after + 1]);
        footer_lens.extend(end[..line_end].ends_with(b"\r").then_some(after + 2));
    }
    footer_lens.dedup();
    let mut frames = Vec::new();
    for &header_len in &header_lens {
        for &footer_len in &footer_lens {
            frames.push((header_len as u64, footer_len as u64));
        }
    }
    frames.retain(|(header_len, footer_len)| header_len + footer_len < once.len());
    frames.sort_by_key(|&(header_len, footer_len)| (header_len + footer_len, footer_len));
    Ok(frames)
}

fn guess(
    once: &Stored,
    twice: &Stored,
    header_len: u64,
    footer_len: u64,
) -> io::Result<Option<Rule>> {
    let first_end = once.len() - footer_len;
    let Some(second_start) = (twice.len() + header_len).checked_sub(once.len()) else {
        return Ok(None);
    };
    if !(first_end..=first_end + MAX_FRAME_BYTES).contains(&second_start) {
        return Ok(None);
    }
    let ending_start = first_end.saturating_sub(CHECKED_BYTES);
    if !twice.has_at(ending_start, &once.bytes(ending_start..first_end)?)? {
        return Ok(None);
    }
    let first = once.bytes(header_len..first_end.min(header_len + CHECKED_BYTES))?;
    let second = twice.bytes(second_start..second_start + first.len() as u64)?;
    // White space alone could as well be a separator, round a case that prints nothing.
    if first.trim_ascii().is_empty() {
        return Ok(None);
    }
    let label = label_between(&first, &second);
    // Labels are only looked for where lines start.
    let fits = match label {
        Some(_) => twice.has_at(second_start - 1, b"\n")?,
        None => first == second,
    };
    if !fits {
        return Ok(None);
    }
    Ok(Some(Rule {
        header: once.bytes(0..header_len)?,
        separator: twice.bytes(first_end..second_start)?,
        footer: once.bytes(first_end..once.len())?,
        label,
    }))
}

/// The label, if the two differ only in a number that goes from 1 to 2, or from 0 to 1.
fn label_between(first: &[u8], second: &[u8]) -> Option<CaseLabel> {
    let digit = first.iter().zip(second).position(|(one, other)| one != other)?;
    let first_number = match (first[digit], second[digit]) {
        (b'0', b'1') => 0,
        (b'1', b'2') => 1,
        _ => return None,
    };
    let before = &first[..digit];
    let before_zeros = before.iter().rev().find(|&&byte| byte != b'0');
    let is_whole_number = !before_zeros.is_some_and(u8::is_ascii_digit)
        && !first.get(digit + 1).is_some_and(u8::is_ascii_digit);
    let is_only_change = first[digit + 1..] == second[digit + 1..];
    let spelling = LabelSpelling { before: before.into(), after: Vec::new() };
    (is_whole_number && is_only_change && digit <= MAX_LABEL_BYTES)
        .then(|| CaseLabel::new(first_number, spelling))
}

/// The mark that follows the number in every output, as the colon does in `Case 1:`.
///
/// It is one byte at most: more might be the start of answers that happen to agree.
fn shared_punctuation(
    label: &CaseLabel,
    header_len: u64,
    once: &Stored,
    others: &[&Stored],
) -> io::Result<Vec<u8>> {
    let offset = header_len + label.text(1).len() as u64;
    let mut mark = once.bytes(offset..offset + 1)?;
    mark.retain(u8::is_ascii_punctuation);
    for other in others {
        if !other.has_at(offset, &mark)? {
            mark.clear();
        }
    }
    Ok(mark)
}

/// The label with the spelling of one more digit, from a run on one case `times` over.
///
/// `times` is such that only the last label has that many digits. The result is `None` if anything
/// has changed there but the amount of padding.
pub fn infer_spelling(
    rule: &Rule,
    once: &Stored,
    repeated: &Stored,
    times: u64,
) -> io::Result<Option<CaseLabel>> {
    let (Some(label), Some(answer)) = (&rule.label, rule.answer(once)?) else { return Ok(None) };
    let mut expected = BufWriter::with_capacity(64 << 10, Comparer::new(repeated, 0));
    expected.write_all(&rule.header)?;
    for place in 1..times {
        rule.write_opening(place, &mut expected)?;
        once.copy(answer.clone(), &mut expected)?;
    }
    expected.write_all(&rule.separator)?;
    expected.flush()?;
    if expected.get_ref().differs() {
        return Ok(None);
    }
    let label_start = expected.get_ref().position();

    // Spaces that open the answer may be the label's padding.
    let opening = once.bytes(answer.start..answer.end.min(answer.start + 64))?;
    let spaces = opening.iter().take_while(|&&byte| byte == b' ').count();
    let rest = answer.start + spaces as u64..once.len();
    let label_end = repeated.len().saturating_sub(rest.end - rest.start);
    let mut comparer = Comparer::new(repeated, label_end);
    once.copy(rest, &mut comparer)?;
    if comparer.differs() || label_end > label_start + 3 * MAX_LABEL_BYTES as u64 {
        return Ok(None);
    }
    let text = repeated.bytes(label_start..label_end)?;
    Ok(with_spelling(label, &text, label.number_of(times), spaces))
}

/// `text` is the label for `number`, and what is left of the `spaces` that opened the answer.
fn with_spelling(label: &CaseLabel, text: &[u8], number: u64, spaces: usize) -> Option<CaseLabel> {
    let digits = number.to_string();
    let start = memchr::memmem::rfind(text, digits.as_bytes())?;
    let before = &text[..start];
    let after = &text[start + digits.len()..];
    let old = label.spellings.last()?;
    let spaces = vec![b' '; spaces];
    let old_after = [&old.after[..], &spaces].concat();
    if !is_less_padded(before, &old.before) || !is_less_padded(after, &old_after) {
        return None;
    }
    let mut label = label.clone();
    let mut new = LabelSpelling { before: before.into(), after: old.after.clone() };
    if after != old_after {
        for spelling in &mut label.spellings {
            spelling.after.extend_from_slice(&spaces);
        }
        new.after = after.into();
    }
    label.spellings.push(new);
    Some(label)
}

/// Whether `new` is `old`, or `old` with one space or zero taken out.
fn is_less_padded(new: &[u8], old: &[u8]) -> bool {
    let same = new.iter().zip(old).take_while(|(one, other)| one == other).count();
    match old.get(same) {
        None => new == old,
        Some(pad) => b" 0".contains(pad) && new[same..] == old[same + 1..],
    }
}
