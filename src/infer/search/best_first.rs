//! Building outlines, the likeliest first, and keeping the best of those that fit.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::data::Data;
use super::following::{FAR, Progress, QUICK, THOROUGH, follow, reading_of};
use super::moves;
use super::outline::{Length, Step, closed};
use super::reading::Reading;
use super::walk::{Position, Trail};

/// The search ends once it has done so many times the work that found its best reading.
const PATIENCE: usize = 30;
const LEAST_WORK: usize = 600_000;
const MAX_OUTLINES: usize = 1_000_000;
/// The search never gets as far as an outline that is this unlikely.
const MAX_BITS: f64 = 22.0;
const SHORTLIST: usize = 12;
/// It always fits.
pub const EVERY_LINE: [Step; 1] = [Step::Lines(Length::ToTheEnd)];

/// An outline: its last step, and the outline that it extends.
#[derive(Clone, Copy)]
struct Node {
    step: Step,
    parent: Option<u32>,
    is_walked_thoroughly: bool,
}

/// A reading that fits as far as a quick walk goes.
struct Unproven {
    reading: Reading,
    /// The outline's index and its cost, if it may still grow.
    node: Option<(u32, u32)>,
    /// The work of searching that it took to find.
    found_at: usize,
}

pub struct Search<'s> {
    data: &'s Data<'s>,
    /// The most work that it may do in searching, and in proofs.
    effort: usize,
    proof_effort: usize,
    nodes: Vec<Node>,
    /// How unlikely each outline is, in thousandths of a bit, and its index.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    judged: HashSet<Vec<Step>>,
    /// Best first.
    pub shortlist: Vec<Reading>,
    /// Best last.
    unproven: Vec<Unproven>,
    work_at_best: usize,
    /// What went into following outlines to the end of the samples.
    work_of_proofs: usize,
}

impl<'s> Search<'s> {
    pub fn new(data: &'s Data<'s>, effort: usize) -> Self {
        let mut search = Self {
            data,
            effort,
            proof_effort: effort,
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            judged: HashSet::new(),
            shortlist: Vec::new(),
            unproven: Vec::new(),
            work_at_best: 0,
            work_of_proofs: 0,
        };
        search.finish(&EVERY_LINE, None);
        if let Progress::Unfinished(positions) =
            follow(data, &[], QUICK.steps, &mut Trail::default())
        {
            search.extend(None, 0, &[], &positions);
        }
        search
    }

    /// On large samples a proof is far more work than a visit, and many wrong outlines would need one.
    /// So proofs wait their turn, and most are never needed once a good reading is known.
    pub fn run(&mut self) {
        loop {
            let is_over = self.is_over();
            let allowed = if is_over { self.proof_effort } else { self.work_of_searching() };
            if self.work_of_proofs <= allowed
                && let Some(unproven) = self.unproven.pop()
            {
                self.prove(unproven);
            } else if !is_over && let Some(Reverse((cost, index))) = self.queue.pop() {
                self.visit(index, cost);
            } else {
                return;
            }
        }
    }

    /// Judges the best outlines of a search on other samples.
    pub fn try_outlines_of(&mut self, other: &Search) {
        // Each search numbers its endings in its own way.
        let in_own_terms = |step: &Step| {
            let Some(Length::Until(ending)) = step.length() else { return Some(*step) };
            let words = &other.data.endings[ending].words;
            let own = Length::Until(self.data.endings.iter().position(|own| own.words == *words)?);
            Some(if matches!(step, Step::Open(_)) { Step::Open(own) } else { Step::Lines(own) })
        };
        let leads = other.shortlist.iter();
        let outlines: Vec<Vec<Step>> =
            leads.filter_map(|lead| lead.steps.iter().map(in_own_terms).collect()).collect();
        // Its own outlines may have used up all work on proofs.
        self.unproven.clear();
        self.proof_effort = self.work_of_proofs + self.effort / 2;
        for steps in outlines {
            self.finish(&steps, None);
        }
        self.run();
    }

    fn is_over(&self) -> bool {
        let is_content = !self.shortlist[0].is_weak;
        let work = self.work_of_searching();
        self.queue.is_empty()
            || work > self.effort
            || is_content && work > LEAST_WORK.max(PATIENCE * self.work_at_best)
    }

    fn work_of_searching(&self) -> usize {
        self.data.work() - self.work_of_proofs
    }

    fn steps_of(&self, index: u32) -> Vec<Step> {
        let path = std::iter::successors(Some(index), |&index| self.nodes[index as usize].parent);
        let mut steps: Vec<Step> = path.map(|index| self.nodes[index as usize].step).collect();
        steps.reverse();
        steps
    }

    fn visit(&mut self, index: u32, cost: u32) {
        let steps = self.steps_of(index);
        let is_thorough = self.nodes[index as usize].is_walked_thoroughly;
        let max_steps = if is_thorough { THOROUGH.steps } else { QUICK.steps };
        match follow(self.data, &steps, max_steps, &mut Trail::default()) {
            Progress::Broken => {}
            Progress::Unfinished(positions) => self.go_on_from(index, cost, &steps, &positions),
            Progress::FitsSoFar => self.finish(&steps, Some((index, cost))),
            Progress::Fits => {
                self.finish(&steps, Some((index, cost)));
                // Its proof cannot fail, so it need not wait for those that may.
                let is_it = |unproven: &Unproven| unproven.node == Some((index, cost));
                if let Some(rank) = self.unproven.iter().rposition(is_it) {
                    self.unproven[rank..].rotate_left(1);
                }
            }
        }
    }

    fn go_on_from(&mut self, index: u32, cost: u32, steps: &[Step], positions: &[Position]) {
        // Closing every repeat is a test that most outlines fail at once, so it need not wait its turn.
        if moves::can_close(steps) {
            self.finish(&closed(steps), None);
        }
        self.extend(Some(index), cost, steps, positions);
    }

    /// Judges an outline if it fits.
    fn finish(&mut self, steps: &[Step], node: Option<(u32, u32)>) {
        if self.judged.contains(steps) {
            return;
        }
        let Some((mut reading, is_proven)) = reading_of(self.data, steps, QUICK) else { return };
        let found_at = self.work_of_searching();
        if is_proven {
            self.judged.insert(steps.into());
            return self.put_on_shortlist(reading, found_at);
        }
        // The walk may have stopped within a long repeat, short of the steps that follow it.
        reading.bits -= reading.unseen_bits;
        if reading.is_a_rival_of(&self.shortlist[0]) {
            let rank = self.unproven.partition_point(|known| known.reading.bits > reading.bits);
            self.unproven.insert(rank, Unproven { reading, node, found_at });
        } else {
            self.judged.insert(steps.into());
        }
    }

    /// Follows it to the end of the samples. Far into them, it may turn out to need more steps.
    fn prove(&mut self, Unproven { mut reading, node, found_at }: Unproven) {
        let steps = node.map_or_else(|| reading.steps.clone(), |(index, _)| self.steps_of(index));
        if !reading.is_a_rival_of(&self.shortlist[0]) || self.judged.contains(&steps) {
            return;
        }
        let (work, mut trail) = (self.data.work(), Trail::default());
        let progress = follow(self.data, &steps, THOROUGH.steps, &mut trail);
        self.work_of_proofs += self.data.work() - work;
        match (progress, node) {
            (Progress::Unfinished(positions), Some((index, cost))) => {
                self.nodes[index as usize].is_walked_thoroughly = true;
                return self.go_on_from(index, cost, &steps, &positions);
            }
            (Progress::Unfinished(_), None) => return,
            (Progress::Broken, _) => {}
            (Progress::Fits | Progress::FitsSoFar, _) if reading.unseen_bits > 0.0 => {
                let work = self.data.work();
                let seen_further = reading_of(self.data, &steps, FAR);
                self.work_of_proofs += self.data.work() - work;
                if let Some((reading, _)) = seen_further {
                    self.put_on_shortlist(reading, found_at);
                }
            }
            (Progress::Fits | Progress::FitsSoFar, _) => {
                // The quick walk stopped before its lists had ended, so it paid too little for them.
                reading.bits += trail.outer_length_bits - reading.length_bits;
                self.put_on_shortlist(reading, found_at);
            }
        }
        self.judged.insert(steps);
    }

    fn put_on_shortlist(&mut self, reading: Reading, found_at: usize) {
        if self.shortlist.iter().any(|known| known.steps == reading.steps) {
            return;
        }
        let rank = self.shortlist.partition_point(|known| known.bits <= reading.bits);
        if rank == 0 {
            self.work_at_best = self.work_at_best.max(found_at);
        }
        self.shortlist.insert(rank, reading);
        self.shortlist.truncate(SHORTLIST);
    }

    fn extend(&mut self, parent: Option<u32>, cost: u32, steps: &[Step], positions: &[Position]) {
        let is_walked_thoroughly =
            parent.is_some_and(|parent| self.nodes[parent as usize].is_walked_thoroughly);
        let least = (f64::from(cost) / 1000.0 - MAX_BITS).exp2();
        for (step, probability) in moves::next_steps(self.data, steps, positions, least) {
            if self.nodes.len() < MAX_OUTLINES {
                let cost = cost + (-1000.0 * probability.log2()) as u32;
                self.queue.push(Reverse((cost, self.nodes.len() as u32)));
                self.nodes.push(Node { step, parent, is_walked_thoroughly });
            }
        }
    }
}
