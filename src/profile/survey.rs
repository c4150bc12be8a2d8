//! The least and greatest value of each name in an input, beside its limits.

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Number, Value};

use crate::base::{Extremes, char_count};
use crate::engine::{Discard, Worker};
use crate::format::check::{Mode, Observer, Role};
use crate::format::frame::{self, BatchChecker, InputPart, TextBatch};
use crate::format::model::{CASES, Kind, Measure, Model, Origin, SlotId};
use crate::format::number::{Decimal, integer, show_scaled};
use crate::format::read::plan;
use crate::{Error, Format, Input, Options, Summary};

pub struct Survey {
    pub summary: Summary,
    pub seen: SeenValues,
}

/// By slot: what some inputs hold.
#[derive(Clone)]
pub struct SeenValues(Vec<Seen>);

/// The field names are the `--json` interface.
#[derive(Serialize)]
pub struct NameRange {
    /// Such as `n`, `len(s)` or `sum(n)`.
    pub name: String,
    /// `None` if it was never read.
    pub least: Option<WrittenNumber>,
    pub greatest: Option<WrittenNumber>,
    /// The constant limits that the rules set.
    pub low: Option<WrittenNumber>,
    pub high: Option<WrittenNumber>,
    /// False only if there is such a limit, and no value is at it or past it.
    pub reaches_low: bool,
    pub reaches_high: bool,
    pub beyond_limits: bool,
}

/// A number as it is written. In JSON it is a string only if a number could not hold it exactly.
#[derive(Clone, Serialize)]
#[serde(into = "Value")]
pub struct WrittenNumber(pub String);

impl From<WrittenNumber> for Value {
    fn from(WrittenNumber(text): WrittenNumber) -> Self {
        const EXACT_DECIMAL_CHARS: usize = 16;
        match text.parse::<Number>() {
            Ok(number) if !number.is_f64() || text.len() <= EXACT_DECIMAL_CHARS => number.into(),
            _ => text.into(),
        }
    }
}

impl From<Decimal> for WrittenNumber {
    fn from(number: Decimal) -> Self {
        Self(show_scaled(number.digits, number.places))
    }
}

/// What was seen of one slot.
#[derive(Clone, Copy, Default)]
struct Seen {
    values: Extremes<i128>,
    /// These two are for a name that no rule gives a value or a length.
    lengths: Extremes<i128>,
    has_words: bool,
}

impl SeenValues {
    pub fn nothing(model: &Model) -> Self {
        Self(vec![Seen::default(); model.slots.len()])
    }

    pub fn merge(&mut self, other: &Self) {
        for (seen, more) in self.0.iter_mut().zip(&other.0) {
            seen.values.merge(more.values);
            seen.lengths.merge(more.lengths);
            seen.has_words |= more.has_words;
        }
    }

    /// The names in the order of the layout, then the lengths, sums and counts that rules speak of.
    pub fn beside_limits(&self, model: &Model) -> Vec<NameRange> {
        SlotId::numbered(&self.0).filter_map(|(id, seen)| range_of(model, id, seen)).collect()
    }
}

impl NameRange {
    /// Such as `n = 200000`.
    pub fn limits_never_reached(&self) -> Vec<String> {
        let low = self.low.iter().filter(|_| !self.reaches_low);
        let high = self.high.iter().filter(|_| !self.reaches_high);
        let mut limits: Vec<_> =
            low.chain(high).map(|WrittenNumber(at)| format!("{} = {at}", self.name)).collect();
        limits.dedup();
        limits
    }
}

struct SurveyTally<'a> {
    model: &'a Model,
    seen: SeenValues,
}

impl<'a> SurveyTally<'a> {
    fn new(model: &'a Model) -> Self {
        Self { model, seen: SeenValues::nothing(model) }
    }
}

impl Observer for SurveyTally<'_> {
    fn token(&mut self, role: Role, token: &[u8]) {
        let Role::Named(slot) = role else { return };
        let kind = self.model.slots[slot].kind;
        if kind.is_number() {
            return;
        }
        let seen = &mut self.seen.0[slot];
        seen.lengths.add(char_count(token) as i128);
        match integer(token) {
            Ok(value) if kind == Kind::Any => seen.values.add(value),
            _ => seen.has_words = true,
        }
    }

    fn value(&mut self, slot: SlotId, value: i128) {
        self.seen.0[slot].values.add(value);
    }
}

pub fn survey(format: &Format, input: Input, options: &Options) -> Result<Survey, Error> {
    let plan = &plan(format, Mode::Measuring, options)?;
    let model = plan.model;
    let case_totals: Vec<SlotId> = model.sums_in(CASES).map(|(total, _)| total).collect();
    let overall = Mutex::new((SurveyTally::new(model), vec![0i128; case_totals.len()]));
    let new_worker = |_| -> Worker<TextBatch> {
        let mut checker = BatchChecker::new(plan);
        let overall = &overall;
        Box::new(move |batch, _| {
            if batch.part == InputPart::Ending {
                return Ok(());
            }
            let mut tally = SurveyTally::new(model);
            checker.check(batch, &mut tally)?;
            let (all, sums) = &mut *overall.lock();
            all.seen.merge(&tally.seen);
            for (sum, more) in sums.iter_mut().zip(checker.after_preamble(batch).take_totals()) {
                *sum = sum.saturating_add(more);
            }
            Ok(())
        })
    };
    // A sum over neighbouring cases needs one checker to see them all.
    let threads = if model.checks_cases_in_order() { 1 } else { options.thread_count() };
    let summary = frame::run(
        &options.clone().threads(threads).setup(),
        plan,
        input,
        &new_worker,
        &mut Discard,
    )?;
    let (tally, sums) = &mut *overall.lock();
    for (&total, &sum) in case_totals.iter().zip(sums.iter()) {
        tally.value(total, sum);
    }
    Ok(Survey { summary, seen: tally.seen.clone() })
}

fn range_of(model: &Model, id: SlotId, seen: &Seen) -> Option<NameRange> {
    let slot = &model.slots[id];
    let (name, extremes) = match &slot.origin {
        Origin::Read if slot.kind == Kind::Text || slot.kind == Kind::Digits || seen.has_words => {
            if model.length_of(id).is_some() {
                return None;
            }
            (format!("len({})", slot.name), seen.lengths)
        }
        Origin::Read
        | Origin::Total(_)
        | Origin::Measured(_, Measure::Length | Measure::CountOf(_)) => {
            (slot.name.clone(), seen.values)
        }
        _ => return None,
    };
    let written = |value| WrittenNumber(show_scaled(value, slot.kind.places()));
    let shown = |value: i128, none: i128| (value != none).then(|| written(value));
    Some(NameRange {
        name,
        least: shown(extremes.least, i128::MAX),
        greatest: shown(extremes.greatest, i128::MIN),
        low: shown(slot.low, i128::MIN),
        high: shown(slot.high, i128::MAX),
        reaches_low: slot.low == i128::MIN || extremes.least <= slot.low,
        reaches_high: slot.high == i128::MAX || extremes.greatest >= slot.high,
        beyond_limits: extremes.least < slot.low || extremes.greatest > slot.high,
    })
}
