//! Drawing the preamble, and blocks of cases. Each case has a random stream of its own.

use std::ops::Range;

use super::blueprint::Blueprint;
use super::draw::drawer::Drawer;
use super::draw::passes::{Checkpoint, Round};
use super::ranges::bounds::{Conflict, OrConflict};
use crate::base::{Cursor, Random, escape};
use crate::format::check::{Checker, DataFault, Mode, Unwatched};
use crate::format::line_reading::LineState;
use crate::format::model::{CASES, Ending, FILE, Head, Model};
use crate::format::number::integer;
use crate::format::page::{Page, PagePurpose};
use crate::simd::Kernel;

const CASE_TRIES: u32 = 200;
const WASTE_PER_CASE: u64 = 1_000_000;
/// Cases that take the fast path share their styles in runs of this many.
const CASES_PER_STYLE: u64 = 128;

/// No valid input was found this way.
#[derive(Clone, Debug, Default)]
pub struct Stuck {
    pub waste: u64,
    /// What stood in the way last.
    pub obstacle: Option<String>,
}

/// An input whose preamble has been drawn.
#[derive(Clone)]
pub struct Opening<'b> {
    drawer: Drawer<'b>,
    round: Round,
    seed: u64,
    pub preamble: Vec<u8>,
}

impl<'b> Opening<'b> {
    /// `failed_tries` at the whole input came before this one.
    pub fn draw(blueprint: &'b Blueprint<'b>, seed: u64, failed_tries: u32) -> Result<Self, Stuck> {
        let seed = Random::new(seed, failed_tries.into()).word();
        let mut drawer =
            Drawer::new(blueprint, Random::new(seed, 0)).map_err(|_| Stuck::default())?;
        drawer.failed_tries = failed_tries;
        drawer.choose_styles(FILE, 1);
        let drawn = drawer.items(&blueprint.model.preamble);
        let round = drawn.and_then(|()| drawer.begin_repeat(CASES)).map_err(|_| stuck(&drawer))?;
        let preamble = std::mem::take(&mut drawer.page.text);
        Ok(Self { drawer, round, seed, preamble })
    }
}

fn stuck(drawer: &Drawer) -> Stuck {
    let rule = drawer.solver.blamed.map(|rule| &drawer.blueprint.model.rules[rule].text);
    let obstacle = rule.map(|rule| format!("`{}` kept failing", escape(rule.as_bytes())));
    Stuck { waste: drawer.effort.waste + drawer.page.bytes() / 4, obstacle }
}

/// The checker that `validate` uses, with the preamble read.
pub struct DraftChecker<'b>(Checker<'b>);

impl<'b> DraftChecker<'b> {
    pub fn new(model: &'b Model, preamble: &[u8]) -> Result<Self, Stuck> {
        let mut checker = Checker::new(model, Mode::Strict, Kernel::selected_or_portable());
        verdict(checker.read(preamble, LineState::Start, &mut Unwatched).preamble(), preamble)?;
        Ok(Self(checker))
    }

    /// `numbers` count from 0.
    pub fn cases(&mut self, text: &[u8], numbers: Range<u64>) -> Result<(), Stuck> {
        let count = numbers.end - numbers.start;
        verdict(
            self.0.read(text, LineState::Start, &mut Unwatched).cases(numbers.start + 1, count),
            text,
        )
    }

    pub fn ending(&mut self, text: &[u8]) -> Result<(), Stuck> {
        verdict(self.0.read(text, LineState::Start, &mut Unwatched).ending(), text)
    }
}

fn verdict(checked: Result<(), Box<DataFault>>, text: &[u8]) -> Result<(), Stuck> {
    checked.map_err(|fault| Stuck {
        waste: text.len() as u64 / 4,
        obstacle: Some(fault.locate(Cursor::default(), b"", text).message().into()),
    })
}

/// What one thread needs to draw cases.
pub struct BlockDrawer<'b> {
    opening: Opening<'b>,
    inspector: Option<DraftChecker<'b>>,
    failed_inputs: u32,
}

impl<'b> BlockDrawer<'b> {
    pub fn new(opening: &Opening<'b>) -> Result<Self, Stuck> {
        let case_model = opening.drawer.blueprint.case_model.as_ref();
        let inspector =
            case_model.map(|model| DraftChecker::new(model, &opening.preamble)).transpose()?;
        Ok(Self { opening: opening.clone(), inspector, failed_inputs: opening.drawer.failed_tries })
    }

    /// Adds the cases with these numbers, from 0, but stops once the page has `byte_limit` bytes.
    /// Gives how many it added.
    pub fn block(
        &mut self,
        numbers: Range<u64>,
        byte_limit: u64,
        page: &mut Page,
    ) -> Result<u64, Stuck> {
        std::mem::swap(page, &mut self.opening.drawer.page);
        let mut made = Err(Conflict);
        // The first block is always drawn case by case, so that a short input has variety.
        if numbers.start > 0 {
            let bookmark = self.opening.drawer.page.bookmark();
            made = self.in_bulk(numbers.clone(), byte_limit);
            if made.is_err() {
                self.opening.drawer.page.go_back(bookmark);
            }
        }
        let made = made.or_else(|Conflict| self.one_by_one(numbers, byte_limit));
        std::mem::swap(page, &mut self.opening.drawer.page);
        made
    }

    fn in_bulk(&mut self, numbers: Range<u64>, byte_limit: u64) -> OrConflict<u64> {
        if self.inspector.is_some() || !self.columns_differ_from_ending() {
            return Err(Conflict);
        }
        let drawer = &mut self.opening.drawer;
        drawer.random = Random::new(self.opening.seed, numbers.start + 1);
        drawer.failed_tries = 0;
        let mut next = numbers.start;
        while next < numbers.end && drawer.page.bytes() < byte_limit {
            drawer.choose_styles(CASES, CASES_PER_STYLE);
            let mut bulk = drawer.bulk_for(CASES).ok_or(Conflict)?;
            let end = numbers.end.min(next.saturating_add(CASES_PER_STYLE));
            while next < end && drawer.page.bytes() < byte_limit {
                let cases = if byte_limit == u64::MAX { end - next } else { 1 };
                bulk.write(cases, &mut drawer.workspace, &mut drawer.page)?;
                next += cases;
            }
        }
        Ok(next - numbers.start)
    }

    /// Whether a case is plain columns, which cannot be taken for the ending.
    fn columns_differ_from_ending(&self) -> bool {
        let drawer = &self.opening.drawer;
        let Some(plan) = &drawer.blueprint.scopes[CASES].columns else { return false };
        let Head::Until(Ending::Tokens(words)) = &drawer.blueprint.model.head else { return true };
        plan.columns.iter().zip(words).any(|(column, word)| {
            integer(word.as_bytes())
                .is_ok_and(|value| !drawer.solver.ranges[column.slot].contains(value))
        })
    }

    fn one_by_one(&mut self, numbers: Range<u64>, byte_limit: u64) -> Result<u64, Stuck> {
        for number in numbers.clone() {
            if self.opening.drawer.page.bytes() >= byte_limit {
                return Ok(number - numbers.start);
            }
            self.case(number)?;
        }
        Ok(numbers.end - numbers.start)
    }

    fn case(&mut self, number: u64) -> Result<(), Stuck> {
        let round = self.opening.round;
        let drawer = &mut self.opening.drawer;
        drawer.random = Random::new(self.opening.seed, number + 1);
        drawer.case_number = number + 1;
        drawer.effort.waste = 0;
        drawer.solver.cut_offs = 0;
        drawer.solver.blamed = None;
        let checkpoint = drawer.checkpoint();
        let mut obstacle = None;
        for tries in 0..CASE_TRIES {
            let Err(refusal) = self.try_case(number, tries, &checkpoint) else { return Ok(()) };
            obstacle = refusal.or(obstacle);
            let drawer = &mut self.opening.drawer;
            drawer.effort.waste += drawer.abandon_pass(round, &checkpoint);
            if drawer.effort.waste > WASTE_PER_CASE {
                break;
            }
        }
        let stuck = stuck(&self.opening.drawer);
        Err(Stuck { obstacle: obstacle.or(stuck.obstacle), ..stuck })
    }

    /// The error says what was wrong with the case, if it was drawn to its end.
    fn try_case(
        &mut self,
        number: u64,
        tries: u32,
        checkpoint: &Checkpoint,
    ) -> Result<(), Option<String>> {
        let round = self.opening.round;
        let drawer = &mut self.opening.drawer;
        let model = drawer.blueprint.model;
        drawer.failed_tries = tries + self.failed_inputs;
        drawer.start_try();
        drawer.choose_styles(CASES, 1);
        drawer
            .begin_pass(round, number, tries)
            .and_then(|()| drawer.items(&model.body))
            .map_err(|_| None)?;
        let text = &drawer.page.text[checkpoint.bookmark.offset..];
        let looks_like_the_end = match &model.head {
            Head::Until(ending) => drawer.page.looks_like(ending, checkpoint.bookmark),
            Head::ToTheEnd => {
                drawer.page.purpose == PagePurpose::Writing && text.trim_ascii().is_empty()
            }
            Head::Single => drawer.page.bytes() == 0,
            Head::Counted(_) => false,
        };
        if looks_like_the_end {
            return Err(Some("a case would be taken for the end of the input".into()));
        } else if let Some(inspector) = &mut self.inspector {
            inspector.cases(text, number..number + 1).map_err(|stuck| stuck.obstacle)?;
        }
        drawer.end_pass(round, number, checkpoint).map_err(|_| None)
    }
}
