//! The state of drawing one input. Its methods are spread over this folder, a file for each job.

use super::members::{KeyTuple, SetMemory};
use crate::base::Random;
use crate::format::generate::blueprint::Blueprint;
use crate::format::generate::bulk_buffers::BulkBuffers;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::solver::RangeSolver;
use crate::format::generate::style::ValueStyle;
use crate::format::model::SlotId;
use crate::format::page::Page;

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
    pub workspace: BulkBuffers,
    /// By variable.
    pub styles: Vec<ValueStyle>,
    /// By scope: a random word that holds for a whole repeat. It picks letterings and branches.
    pub repeat_seeds: Vec<u64>,
    /// By slot: the latest text.
    pub texts: Vec<Vec<u8>>,
    /// By slot: for a previous value or an element, what the passes so far have left for it.
    pub carried: Vec<Option<i128>>,
    /// By the model's recalls.
    pub recordings: Vec<Recording>,
    /// By the network's sets.
    pub members: Vec<SetMemory>,
    /// By scope: what its passes should hold for the rules over them all to be met.
    pub plans: Vec<Vec<RowPlan>>,
    /// The branches round the item being drawn.
    pub path: Vec<(usize, usize)>,
    pub case_number: u64,
    /// How many tries at this case have failed. Later ones are smaller.
    pub failed_tries: u32,
    /// The pass being drawn has failed before, so its usual style is set aside.
    pub is_retrying: bool,
    pub effort: Effort,
}

/// One slot's value in each pass, for a later repeat that pairs up with this one.
#[derive(Clone, Default)]
pub struct Recording {
    pub values: Vec<(Interval, Vec<u8>)>,
    pub next: usize,
}

/// Values for some slots, a row for each pass.
#[derive(Clone)]
pub struct RowPlan {
    pub slots: Vec<SlotId>,
    pub rows: Vec<KeyTuple>,
    pub is_sorted: bool,
    /// The rows are edges, whose ends may change places.
    pub can_flip: bool,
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
            workspace: BulkBuffers::default(),
            styles: vec![ValueStyle::Uniform; blueprint.ranges.len()],
            repeat_seeds: vec![0; model.scopes.len()],
            texts: vec![Vec::new(); model.slots.len()],
            carried: vec![None; model.slots.len()],
            recordings: vec![Recording::default(); model.recalls.len()],
            members: vec![SetMemory::default(); blueprint.network.sets.len()],
            plans: vec![Vec::new(); model.scopes.len()],
            path: Vec::new(),
            case_number: 0,
            failed_tries: 0,
            is_retrying: false,
            effort: Effort::default(),
        })
    }

    pub fn start_try(&mut self) {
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
