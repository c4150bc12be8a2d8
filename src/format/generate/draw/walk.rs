//! Following the layout, and drawing each item in turn.

use super::drawer::Drawer;
use super::passes::Round;
use crate::format::generate::build::Run;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::{KindShape, Span};
use crate::format::line_reading::LineState;
use crate::format::model::{
    Branch, CASES, Choice, Count, Ending, Item, Kind, Length, Repeat, Site, SlotId, for_each_item,
};
use crate::format::page::looks_like;

const PASS_TRIES: u32 = 16;
/// Finding the last few unused values by chance takes many tries.
const PASS_TRIES_WITH_SETS: u32 = 256;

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
        if self.blueprint.palette.roles.of(slot) == Role::Size {
            self.reach.note(slot, value);
        }
        self.page.number(value, kind.places());
        Ok(())
    }

    /// One of `count` branches or words, from 0.
    pub fn draw_kind(&mut self, slot: SlotId, count: usize) -> usize {
        let (picks, stretch) = self.shapes_of(slot, self.solver.scope);
        let shape = picks.kinds.filter(|_| !self.is_retrying).unwrap_or(KindShape::Mixed);
        let mut kind = [0];
        shape.fill(&mut kind, Span::new(0, count as i64 - 1), &stretch, &mut self.random);
        kind[0] as usize
    }

    fn choice(&mut self, Choice { branches, taken, .. }: &Choice) -> OrConflict {
        let network = &self.blueprint.network;
        let nameless = SlotId::at(network.variables.len());
        let mut index = self.draw_kind(taken.unwrap_or(nameless), branches.len());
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
        let scope = repeat.scope;
        let passes = self.count_passes(scope)?;
        let line = self.runs[self.solver.scope].first * u64::from(self.solver.scope > CASES);
        let mut run = Run::whole(passes, line, None);
        let mut ending = None;
        match &repeat.length {
            Length::Count(_) if repeat.is_inline() => self.page.line.claim(),
            Length::Count(_) => {}
            Length::Grid { rows, columns } => {
                run.line_length = Some(self.value_of(columns)?);
                if run.line_length == Some(0) {
                    self.write_empty_lines(rows)?;
                }
            }
            Length::Until(own) => ending = Some(own),
        }
        let is_built = self.blueprint.plans.by_scope[scope].is_exact
            && ending.is_none()
            && self.brief_builder(scope, passes).is_ok()
            && (self.sample(scope, run).is_ok()
                || self.postpone(repeat, run).is_ok()
                || self.build(scope, run).is_ok());
        if is_built { Ok(()) } else { self.search(repeat, run, ending) }
    }

    /// The rows of a grid with no columns are still lines.
    fn write_empty_lines(&mut self, rows: &[Count]) -> OrConflict {
        let mut lines: u64 = 1;
        for count in rows {
            lines = lines.saturating_mul(self.value_of(count)?);
        }
        for _ in 0..lines {
            self.page.line = LineState::Claimed;
            self.page.end_line();
        }
        Ok(())
    }

    fn value_of(&self, count: &Count) -> OrConflict<u64> {
        let value = range_of(&count.value, &self.solver.ranges).single().ok_or(Conflict)?;
        u64::try_from(value).map_err(|_| Conflict)
    }

    fn search(&mut self, repeat: &Repeat, run: Run, ending: Option<&Ending>) -> OrConflict {
        let round = self.begin_search(repeat.scope, run)?;
        for index in 0..run.passes {
            self.pass(round, index, &repeat.body, ending)?;
            if run.line_length.is_some_and(|length| (index + 1) % length == 0) {
                self.page.line = LineState::Claimed;
                self.page.end_line();
            }
        }
        if let Some(ending) = ending {
            self.page.ending(ending);
            if !repeat.is_inline() {
                self.page.end_line();
            }
        }
        self.end_repeat(repeat.scope)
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
                && ending
                    .is_none_or(|ending| !looks_like(self.page.since(checkpoint.bookmark), ending));
            if is_drawn && self.end_pass(round, index, &checkpoint).is_ok() {
                return Ok(());
            }
            let cost = self.abandon_pass(round, &checkpoint);
            self.note_waste(cost)?;
        }
        Err(Conflict)
    }
}
