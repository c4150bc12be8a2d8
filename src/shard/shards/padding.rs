//! How a label looks once its number has more digits: `Case 09` becomes `Case 10`.
//!
//! One digit does not show it, since `Case 1` may be `Case %d` or `Case%2d`. Wherever a space or a
//! zero could be padding, the solver must be seen to count that far before such a label is written.

use std::io;
use std::time::Duration;

use super::learn::Sample;
use super::pace::Pace;
use crate::base::Failure;
use crate::shard::context::{Context, ShardingError};
use crate::shard::output::{CaseLabel, Rule, digit_count, infer_spelling};
use crate::shard::solver::{Launch, RunEnd};

/// A label with no sign of padding is tried too, up to this many cases, if that is this quick.
const MAX_CASES_FOR_CAUTION: u64 = 1001;
const MAX_STARTS_FOR_CAUTION: f64 = 40.0;
const MAX_SECONDS_FOR_CAUTION: f64 = 0.1;
/// Or if it takes no more than this share of the whole file's time.
const MAX_SHARE_FOR_CAUTION: f64 = 0.02;

/// Where the label may still have padding to lose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Padding {
    Nowhere,
    /// Only in the one space between a word and the number. A shard of ten cases shows if it is.
    AfterWord,
    Anywhere,
}

impl Padding {
    pub fn of(rule: &Rule, smallest: &Sample) -> io::Result<Self> {
        let (Some(label), Some(answer)) = (&rule.label, rule.answer(&smallest.output)?) else {
            return Ok(Self::Nowhere);
        };
        let answer = smallest.output.bytes(answer.start..answer.end.min(answer.start + 64))?;
        let spelling = label.spelling(usize::MAX);
        let before = spelling.before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let answer = answer.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let after = [&spelling.after, answer].concat();

        let has_gap = |text: &[u8]| text.windows(2).any(|pair| pair == b"  ");
        let is_spaced_from_mark = matches!(after[..], [b' ', mark, ..] if b":.|)]".contains(&mark));
        let is_padded_before = before.starts_with(b" ") || before.ends_with(b"0");
        if has_gap(before) || has_gap(&after) || is_padded_before || is_spaced_from_mark {
            return Ok(Self::Anywhere);
        }
        Ok(match before.ends_with(b" ") {
            true if label.is_worded() => Self::AfterWord,
            true => Self::Anywhere,
            false => Self::Nowhere,
        })
    }
}

/// The first place whose label has more digits than any that is known.
pub fn first_unknown_place(label: &CaseLabel) -> u64 {
    10u64.saturating_pow(label.spellings.len() as u32).saturating_add(1 - label.first_number)
}

/// Makes the label keep its spelling for one more digit.
pub fn keep_spelling(label: &mut CaseLabel) {
    label.spellings.push(label.spelling(usize::MAX).clone());
}

/// Whether a trial is so cheap that it is worth making with no sign of padding. It finds `1,000`.
pub fn is_cheap_to_try(label: &CaseLabel, pace: &Pace, total_cases: u64) -> bool {
    let cases = first_unknown_place(label);
    let most_seconds = (MAX_STARTS_FOR_CAUTION * pace.start()).min(MAX_SECONDS_FOR_CAUTION);
    let most_seconds = most_seconds.max(MAX_SHARE_FOR_CAUTION * pace.expected(total_cases));
    cases <= MAX_CASES_FOR_CAUTION && pace.expected(cases) <= most_seconds
}

/// Learns the spelling for one more digit, by running the smallest case that many times over.
pub fn try_next_digit(
    context: &Context,
    rule: &mut Rule,
    label: &CaseLabel,
    smallest: &Sample,
    gives_up: &(dyn Fn(Duration) -> bool + Sync),
) -> Result<Padding, ShardingError> {
    let times = first_unknown_place(label);
    let launch = Launch { time_limits: times, ..context.pool.launch(gives_up) };
    let run = context.run_cases(std::iter::repeat_n(&smallest.case, times as usize), launch)?;
    let doubt = || {
        ShardingError::Untrusted(format!("the solver's output follows no rule up to case {times}"))
    };
    if run.end != RunEnd::Done {
        return Err(doubt());
    }
    let wider = infer_spelling(rule, &smallest.output, &run.output, times);
    let wider = wider.map_err(Failure::of_temporary_file)?.ok_or_else(doubt)?;
    let digits = digit_count(wider.number_of(times));
    let old = wider.spelling(digits - 1);
    let new = wider.spelling(digits);
    let has_lost_last_zero = old.before.ends_with(b"0") && !new.before.ends_with(b"0");
    let is_used_up = old == new || has_lost_last_zero;
    rule.label = Some(wider);
    if is_used_up {
        return Ok(Padding::Nowhere);
    }
    Ok(Padding::of(rule, smallest).map_err(Failure::of_temporary_file)?)
}
