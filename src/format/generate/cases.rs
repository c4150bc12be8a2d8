//! Drawing the preamble, and blocks of cases. Each case has a random stream of its own.

use std::ops::Range;

use super::blueprint::{Blueprint, CASES_PER_BATCH};
use super::build::{Builder, Run};
use super::counts::LOOSEST;
use super::draw::drawer::Drawer;
use super::draw::passes::{Checkpoint, Round};
use super::postponed::PostponedRun;
use crate::base::{Cursor, Random, escape};
use crate::format::check::{Checker, DataFault, Mode, Unwatched};
use crate::format::line_reading::LineState;
use crate::format::model::{CASES, Head, Model};
use crate::format::page::{Page, looks_like};
use crate::simd::Kernel;

const CASE_TRIES: u32 = 200;
/// After so many tries at a case, any shapes will do.
const SHAPED_TRIES: u32 = 3;
const WASTE_PER_CASE: u64 = 1_000_000;
/// So many cases at the start have shapes of their own, so that a short input has variety.
const UNBATCHED_CASES: u64 = 8 * CASES_PER_BATCH;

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
    pub drawer: Drawer<'b>,
    round: Round,
    pub seed: u64,
    pub preamble: Vec<u8>,
}

impl<'b> Opening<'b> {
    /// `failed_tries` at the whole input came before this one.
    pub fn draw(blueprint: &'b Blueprint<'b>, seed: u64, failed_tries: u32) -> Result<Self, Stuck> {
        let seed = Random::new(seed, failed_tries.into()).word();
        let mut drawer =
            Drawer::new(blueprint, Random::new(seed, 0)).map_err(|_| Stuck::default())?;
        drawer.failed_tries = failed_tries;
        drawer.is_desperate = failed_tries > LOOSEST;
        drawer.start_try();
        let round = drawer
            .items(&blueprint.model.preamble)
            .and_then(|()| drawer.count_passes(CASES))
            .and_then(|cases| drawer.begin_search(CASES, Run::whole(cases, 0, None)))
            .map_err(|_| stuck(&drawer))?;
        let preamble = std::mem::take(&mut drawer.page.text);
        Ok(Self { drawer, round, seed, preamble })
    }

    /// From now on, most of each long run is left out.
    pub fn only_size_up(&mut self) {
        self.drawer.skipped_bytes = Some(0);
        // An ending is told by its letters.
        let blueprint = self.drawer.blueprint;
        self.drawer.builder.skips_letters =
            blueprint.is_exact && !matches!(blueprint.model.head, Head::Until(_));
    }

    /// By variable: its greatest value so far, if it is a size.
    pub fn sizes(&self) -> &[i128] {
        &self.drawer.reach.greatest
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
    pub opening: Opening<'b>,
    /// Made for the first case that needs it.
    inspector: Option<DraftChecker<'b>>,
    pub batch_builder: Option<Builder<'b>>,
    failed_inputs: u32,
    /// What the latest block lacks, if the input is only being sized up.
    pub skipped_bytes: u64,
}

impl<'b> BlockDrawer<'b> {
    pub fn new(opening: &Opening<'b>) -> Self {
        let blueprint = opening.drawer.blueprint;
        let batch_builder =
            blueprint.has_batches().then(|| Builder::new(&blueprint.plans, &blueprint.palette));
        let failed_inputs = opening.drawer.failed_tries;
        Self {
            opening: opening.clone(),
            inspector: None,
            batch_builder,
            failed_inputs,
            skipped_bytes: 0,
        }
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
        self.skipped_bytes = 0;
        let end = self.add_cases(numbers.clone(), byte_limit);
        std::mem::swap(page, &mut self.opening.drawer.page);
        Ok(end? - numbers.start)
    }

    /// The runs that the latest block lacks.
    pub fn take_postponed(&mut self) -> Vec<PostponedRun<'b>> {
        std::mem::take(&mut self.opening.drawer.postponed)
    }

    /// Holds the sums over all the cases to their rules.
    pub fn finish(&mut self) -> Result<(), Stuck> {
        let drawer = &mut self.opening.drawer;
        drawer.end_repeat(CASES).map_err(|_| stuck(drawer))
    }

    /// Gives the number after the last that it added.
    fn add_cases(&mut self, numbers: Range<u64>, byte_limit: u64) -> Result<u64, Stuck> {
        let mut next = numbers.start;
        let mut has_batch = false;
        while next < numbers.end && self.opening.drawer.page.bytes() < byte_limit {
            if next >= UNBATCHED_CASES && next.is_multiple_of(CASES_PER_BATCH) {
                has_batch = self.fill_batch(next);
            }
            let end = numbers.end.min((next + 1).next_multiple_of(CASES_PER_BATCH));
            let printed = if has_batch { self.print_from_batch(next..end, byte_limit) } else { 0 };
            if printed == 0 {
                self.case(next)?;
            }
            next += printed.max(1);
        }
        Ok(next)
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
        drawer.is_desperate = tries >= SHAPED_TRIES || self.failed_inputs > LOOSEST;
        drawer.start_try();
        drawer
            .begin_pass(round, number, tries)
            .and_then(|()| drawer.items(&model.body))
            .map_err(|_| None)?;
        let text = drawer.page.since(checkpoint.bookmark);
        let skipped_bytes = drawer.skipped_bytes.unwrap_or(0);
        let is_in_doubt = (drawer.has_searched || !drawer.blueprint.is_exact) && skipped_bytes == 0;
        if looks_like_the_end(&model.head, text) {
            return Err(Some("a case would be taken for the end of the input".into()));
        } else if is_in_doubt && !drawer.postponed.is_empty() {
            // The checker needs the whole text, which the next try has.
            return Err(None);
        } else if let Some(case_model) =
            drawer.blueprint.case_model.as_ref().filter(|_| is_in_doubt)
        {
            let inspector = match &mut self.inspector {
                Some(inspector) => inspector,
                none => none.insert(
                    DraftChecker::new(case_model, &self.opening.preamble)
                        .map_err(|stuck| stuck.obstacle)?,
                ),
            };
            inspector.cases(text, number..number + 1).map_err(|stuck| stuck.obstacle)?;
        }
        drawer.end_pass(round, number, checkpoint).map_err(|_| None)?;
        self.skipped_bytes += skipped_bytes;
        Ok(())
    }
}

#[inline]
pub fn looks_like_the_end(head: &Head, case: &[u8]) -> bool {
    match head {
        Head::Until(ending) => looks_like(case, ending),
        Head::ToTheEnd => case.trim_ascii_start().is_empty(),
        Head::Single => case.is_empty(),
        Head::Counted(_) => false,
    }
}
