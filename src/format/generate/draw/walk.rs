//! Following the layout, and drawing each item in turn.

use super::drawer::Drawer;
use super::passes::Round;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::request::Spread;
use crate::format::line_reading::LineState;
use crate::format::model::{
    Branch, Choice, Count, Ending, Item, Kind, Length, Repeat, Site, SlotId, for_each_item,
};

const PASS_TRIES: u32 = 16;
/// Finding the last few unused values by chance takes many tries.
const PASS_TRIES_WITH_SETS: u32 = 256;
/// Shorter repeats do not repay setting up the fast path.
const LEAST_BULK_PASSES: u64 = 12;

impl Drawer<'_> {
    pub fn items(&mut self, items: &[Item]) -> OrConflict {
        for item in items {
            match item {
                Item::Token(slot) | Item::SizedText { slot, .. } | Item::Line(slot) => {
                    self.token(*slot)?
                }
                Item::CaseNumber(slot) => {
                    self.fix(*slot, self.case_number.into())?;
                    self.page.number(self.case_number.into(), 0);
                }
                Item::EndLine => self.page.end_line(),
                Item::Choice(choice) => self.choice(choice)?,
                Item::Repeat(repeat) => {
                    let was_retrying = self.is_retrying;
                    self.repeat(repeat)?;
                    self.is_retrying = was_retrying;
                }
            }
        }
        Ok(())
    }

    fn token(&mut self, slot: SlotId) -> OrConflict {
        let kind = self.blueprint.model.slots[slot].kind;
        if matches!(kind, Kind::Text | Kind::Digits) {
            return self.write_text(slot);
        }
        let value = self.draw_number(slot)?;
        self.page.number(value, kind.places());
        Ok(())
    }

    fn choice(&mut self, Choice { branches, taken, .. }: &Choice) -> OrConflict {
        let network = &self.blueprint.network;
        // Now and then, most of a repeat takes one branch.
        let favourite =
            (self.repeat_seeds[self.solver.scope] % (4 * branches.len() as u64)) as usize;
        let has_favourite =
            favourite < branches.len() && self.blueprint.emphasis.values == Spread::Mixed;
        let mut index = match has_favourite && !self.is_retrying && self.random.below(8) > 0 {
            true => favourite,
            false => self.random.below(branches.len()),
        };
        if let Some(slot) = *taken {
            let mut from_there_on = (index..branches.len()).chain(0..index);
            index = from_there_on
                .find(|&other| self.fix(slot, other as i128).is_ok())
                .ok_or(Conflict)?;
        }
        let branch = &branches[index];
        self.page.token(branch.label.text().as_bytes());
        let Some(taken) = self.identity_of(branch, index) else { return self.items(&branch.body) };
        self.solver.taken.push(taken);
        self.path.push(taken);
        self.solver.enqueue(&network.constraints_in[self.solver.scope]);
        self.solver.propagate()?;
        self.items(&branch.body)?;
        self.path.pop();
        Ok(())
    }

    /// The branch as the sites within it name it. `None` if it reads no name.
    fn identity_of(&self, branch: &Branch, index: usize) -> Option<(usize, usize)> {
        let model = self.blueprint.model;
        let mut identity = None;
        for_each_item(&branch.body, &mut |item| {
            let (Item::Token(slot) | Item::SizedText { slot, .. } | Item::Line(slot)) = item else {
                return;
            };
            let next_branch =
                |site: &Site| site.branches.strip_prefix(&self.path[..])?.first().copied();
            let mut candidates = model.slots[*slot].sites.iter().filter_map(next_branch);
            identity = identity.or_else(|| candidates.find(|&(_, branch)| branch == index));
        });
        identity
    }

    fn repeat(&mut self, repeat: &Repeat) -> OrConflict {
        let round = self.begin_repeat(repeat.scope)?;
        match &repeat.length {
            Length::Count(_) if repeat.is_inline() => {
                self.page.line.claim();
                self.passes(round, repeat, 1, round.passes)?;
            }
            Length::Count(_) => self.passes(round, repeat, 1, round.passes)?,
            Length::Grid { rows, columns } => {
                let mut lines: u64 = 1;
                for count in rows {
                    lines = lines.saturating_mul(self.value_of(count)?);
                }
                self.passes(round, repeat, lines, self.value_of(columns)?)?;
            }
            Length::Until(ending) => {
                for index in 0..round.passes {
                    self.pass(round, index, &repeat.body, Some(ending))?;
                }
                self.page.ending(ending);
                if !repeat.is_inline() {
                    self.page.end_line();
                }
            }
        }
        self.end_repeat(round)
    }

    fn value_of(&self, count: &Count) -> OrConflict<u64> {
        let value = range_of(&count.value, &self.solver.ranges).single().ok_or(Conflict)?;
        u64::try_from(value).map_err(|_| Conflict)
    }

    /// Draws `lines` times `passes_each` passes. Only a grid has more than one line, or none.
    fn passes(
        &mut self,
        round: Round,
        repeat: &Repeat,
        lines: u64,
        passes_each: u64,
    ) -> OrConflict {
        let is_grid = matches!(repeat.length, Length::Grid { .. });
        let mut bulk =
            if round.passes >= LEAST_BULK_PASSES { self.bulk_for(round.scope) } else { None };
        for line in 0..lines {
            let bookmark = self.page.bookmark();
            let is_done = bulk.as_mut().is_some_and(|bulk| {
                bulk.write(passes_each, &mut self.workspace, &mut self.page).is_ok()
            });
            if !is_done {
                self.page.go_back(bookmark);
                for column in 0..passes_each {
                    self.pass(round, line * passes_each + column, &repeat.body, None)?;
                }
            }
            if is_grid {
                self.page.line = LineState::Claimed;
                self.page.end_line();
            }
        }
        Ok(())
    }

    fn pass(
        &mut self,
        round: Round,
        index: u64,
        body: &[Item],
        ending: Option<&Ending>,
    ) -> OrConflict {
        let has_sets = !self.blueprint.scopes[round.scope].sets.is_empty();
        let checkpoint = self.checkpoint();
        for tries in 0..if has_sets { PASS_TRIES_WITH_SETS } else { PASS_TRIES } {
            let is_drawn = self.begin_pass(round, index, tries).is_ok()
                && self.items(body).is_ok()
                && ending.is_none_or(|ending| !self.page.looks_like(ending, checkpoint.bookmark));
            if is_drawn && self.end_pass(round, index, &checkpoint).is_ok() {
                return Ok(());
            }
            let cost = self.abandon_pass(round, &checkpoint);
            self.note_waste(cost)?;
        }
        Err(Conflict)
    }
}
