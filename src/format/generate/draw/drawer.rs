//! The state of drawing one input. Its methods are spread over this folder, a file for each job.

use super::drafts::RepeatDraft;
use super::members::SetMemory;
use super::reach::Reach;
use crate::base::Random;
use crate::format::generate::blueprint::Blueprint;
use crate::format::generate::build::{Builder, Run};
use crate::format::generate::palette::Occasion;
use crate::format::generate::postponed::PostponedRun;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::solver::RangeSolver;
use crate::format::generate::shapes::{Picks, Reuse, Stretch};
use crate::format::model::{CASES, ScopeId, SlotId};
use crate::format::page::Page;

/// A repeat with this many passes counts as long.
const MANY_PASSES: u64 = 100;
/// How much work one try at a case may throw away, and how much more for each byte that it keeps.
const FIRST_WASTE: u64 = 2000;
const WASTE_PER_BYTE: u64 = 32;
/// What it costs when the solver stops narrowing because it has run out of rounds.
const WASTE_PER_CUT_OFF: u64 = 100;

#[derive(Clone)]
pub struct Drawer<'b> {
    pub blueprint: &'b Blueprint<'b>,
    pub solver: RangeSolver<'b>,
    pub random: Random,
    pub page: Page,
    /// The runs that the page lacks so far.
    pub postponed: Vec<PostponedRun<'b>>,
    /// While an input is only being sized up: the bytes that this case leaves out of its long runs.
    pub skipped_bytes: Option<u64>,
    pub builder: Builder<'b>,
    /// A random word that holds for a whole case, and decides its shapes.
    pub variant: u64,
    /// By scope: the run that is being searched for. Its first row is the pass under way.
    pub runs: Vec<Run>,
    /// By slot: the latest text.
    pub texts: Vec<Vec<u8>>,
    /// By slot: for a previous value or an element, what the passes so far have left for it.
    pub carried: Vec<Option<i128>>,
    /// By the model's recalls.
    pub recordings: Vec<Recording>,
    /// By the network's sets.
    pub members: Vec<SetMemory>,
    /// By scope.
    pub drafts: Vec<RepeatDraft>,
    /// The branches round the item being drawn.
    pub path: Vec<(usize, usize)>,
    pub case_number: u64,
    /// How many tries at this case have failed. Later ones are smaller.
    pub failed_tries: u32,
    /// So many have failed that the shapes which were asked for are set aside.
    pub is_desperate: bool,
    /// The pass being drawn has failed before, so its shapes are set aside.
    pub is_retrying: bool,
    /// Some repeat of this case was not made by the builder.
    pub has_searched: bool,
    pub reach: Reach,
    pub effort: Effort,
}

/// One slot's value in each pass, for a later repeat that pairs up with this one.
#[derive(Clone, Default)]
pub struct Recording {
    pub values: Vec<(Interval, Vec<u8>)>,
    pub next: usize,
}

/// Bounds the work that is thrown away, so that rules that cannot be met end in an error.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub waste: u64,
    waste_before_try: u64,
    bytes_before_try: u64,
}

impl<'b> Drawer<'b> {
    pub fn new(blueprint: &'b Blueprint<'b>, random: Random) -> OrConflict<Self> {
        let model = blueprint.model;
        let mut solver = RangeSolver::new(&blueprint.network, blueprint.ranges.clone());
        solver.propagate()?;
        Ok(Self {
            blueprint,
            solver,
            random,
            page: Page::default(),
            postponed: Vec::new(),
            skipped_bytes: None,
            builder: Builder::new(&blueprint.plans, &blueprint.palette),
            variant: 0,
            runs: vec![Run::whole(1, 0, None); model.scopes.len()],
            texts: vec![Vec::new(); model.slots.len()],
            carried: vec![None; model.slots.len()],
            recordings: vec![Recording::default(); model.recalls.len()],
            members: vec![SetMemory::default(); blueprint.network.sets.len()],
            drafts: vec![RepeatDraft::default(); model.scopes.len()],
            path: Vec::new(),
            case_number: 0,
            failed_tries: 0,
            is_desperate: false,
            is_retrying: false,
            has_searched: false,
            reach: Reach::new(blueprint.ranges.len()),
            effort: Effort::default(),
        })
    }

    pub fn occasion(&self, passes: u64) -> Occasion {
        let reuse = if passes >= MANY_PASSES { Reuse::LongRun } else { Reuse::Little };
        Occasion { variant: self.variant, reuse, is_desperate: self.is_desperate }
    }

    /// The shapes of a slot in the pass under way, and where that pass stands in its repeat.
    pub fn shapes_of(&self, slot: SlotId, scope: ScopeId) -> (Picks, Stretch) {
        let run = if scope > CASES { self.runs[scope] } else { Run::whole(1, 0, None) };
        let stretch =
            run.stretch(self.variant, self.other_name(self.variant), slot.index() % 2 == 1);
        (self.blueprint.palette.picks(slot, self.occasion(run.passes)), stretch)
    }

    /// What one of the numbers outside the repeats is, or may be at most.
    pub fn other_name(&self, variant: u64) -> i64 {
        let scalars = &self.blueprint.scalars;
        let scalar = scalars.get(usize::from((variant >> 40) as u16) % scalars.len().max(1));
        scalar.map_or(0, |&slot| self.solver.ranges[slot].high.clamp(0, i64::MAX.into()) as i64)
    }

    pub fn start_try(&mut self) {
        self.variant = self.random.word();
        self.has_searched = false;
        self.postponed.clear();
        self.skipped_bytes = self.skipped_bytes.and(Some(0));
        self.effort.waste_before_try = self.effort.waste;
        self.effort.bytes_before_try = self.page.bytes();
    }

    /// Notes some work that was thrown away. An error says to give up this try at the case.
    pub fn note_waste(&mut self, cost: u64) -> OrConflict {
        self.effort.waste += cost + WASTE_PER_CUT_OFF * std::mem::take(&mut self.solver.cut_offs);
        let bytes = self.page.bytes().saturating_sub(self.effort.bytes_before_try);
        let spent = self.effort.waste - self.effort.waste_before_try;
        if spent > FIRST_WASTE + WASTE_PER_BYTE * bytes { Err(Conflict) } else { Ok(()) }
    }
}
