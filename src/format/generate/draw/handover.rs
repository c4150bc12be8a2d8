//! Having the builder make a whole repeat, and telling the range solver what came of it.

use super::drawer::Drawer;
use crate::format::generate::build::{Printer, Run, Surroundings};
use crate::format::generate::postponed::{LEAST_POSTPONED_PASSES, PostponedRun};
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::solver::RepeatStage;
use crate::format::model::{CASES, ElementPlace, Head, Origin, Repeat, ScopeId};

/// Building a row and throwing it away costs this much less than doing so with a drawn value.
const ROWS_PER_WASTE: u64 = 16;
/// The size of a long run is estimated from so many stretches of so many rows.
const STRETCHES: u64 = 16;
const STRETCH_ROWS: u64 = 40;

impl Drawer<'_> {
    /// Gives the builder the values that the repeat needs from outside. An error if some are unknown.
    pub fn brief_builder(&mut self, scope: ScopeId, passes: u64) -> OrConflict {
        let blueprint = self.blueprint;
        let plan = &blueprint.plans.by_scope[scope];
        for &input in &plan.inputs {
            // A name that comes after the repeat is drawn now.
            if blueprint.network.variables[input].origin == Origin::Read {
                self.draw_number(input)?;
            }
            self.solver.ranges[input].single().ok_or(Conflict)?;
        }
        for &record in &blueprint.scopes[scope].recalls.read {
            let source = blueprint.model.source_of(blueprint.model.recalls[record].copy);
            let recording = &self.recordings[record];
            let recorded = recording.values.iter().skip(recording.next).take(passes as usize);
            let values = recorded.map(|(range, _)| i64::try_from(range.single()?).ok());
            self.builder.columns[source] = values.collect::<Option<_>>().ok_or(Conflict)?;
        }
        let surroundings = Surroundings {
            ranges: &self.solver.ranges,
            occasion: self.occasion(passes),
            other_name: self.other_name(self.variant),
            seed: self.random.word(),
        };
        self.builder.take_over(plan, &surroundings);
        Ok(())
    }

    /// Builds only a few stretches of a long run, if all that is wanted is its size.
    pub fn sample(&mut self, scope: ScopeId, run: Run) -> OrConflict {
        let plan = &self.blueprint.plans.by_scope[scope];
        let is_long = plan.is_piecewise && run.passes >= 4 * STRETCHES * STRETCH_ROWS;
        let skipped =
            self.skipped_bytes.filter(|_| is_long && self.blueprint.is_exact).ok_or(Conflict)?;
        let start = self.page.bookmark();
        for stretch in 0..STRETCHES {
            let part = run.passes / STRETCHES;
            let first = part * stretch + self.builder.random.word() % (part - STRETCH_ROWS);
            let rows = Run { first, rows: STRETCH_ROWS as usize, ..run };
            if self.builder.build(plan, rows, &mut Printer::new(&mut self.page)).is_err() {
                self.page.go_back(start);
                return Err(Conflict);
            }
        }
        let sampled = self.page.since(start).len() as u64;
        self.skipped_bytes =
            Some(skipped + sampled * run.passes / (STRETCHES * STRETCH_ROWS) - sampled);
        self.end_repeat(scope)
    }

    /// Leaves a very long run for when the input is written, if nothing can go wrong with it then.
    pub fn postpone(&mut self, repeat: &Repeat, run: Run) -> OrConflict {
        let blueprint = self.blueprint;
        let plan = &blueprint.plans.by_scope[repeat.scope];
        let is_safe = blueprint.is_exact
            && matches!(blueprint.model.head, Head::Single)
            && self.solver.scope == CASES
            && self.failed_tries == 0
            && plan.is_piecewise
            && plan.inner.is_empty()
            && plan.texts.is_empty()
            && !plan.needs_mending();
        // One row shows whether each column has any value to take.
        if run.passes < LEAST_POSTPONED_PASSES
            || !is_safe
            || self.builder.fill(plan, Run { rows: 1, ..run }).is_err()
        {
            return Err(Conflict);
        }
        let place = self.page.bookmark();
        let postponed = PostponedRun {
            place,
            builder: self.builder.clone(),
            plan,
            run,
            is_inline: repeat.is_inline(),
        };
        self.page.line = postponed.line_before(run.passes);
        self.postponed.push(postponed);
        self.end_repeat(repeat.scope)
    }

    /// Builds and prints the whole run, or else changes nothing.
    pub fn build(&mut self, scope: ScopeId, run: Run) -> OrConflict {
        let plan = &self.blueprint.plans.by_scope[scope];
        let (bookmark, mark) = (self.page.bookmark(), self.solver.mark());
        let built = self.builder.build(plan, run, &mut Printer::new(&mut self.page));
        if built.is_err() || self.tell_solver(scope, run.passes).is_err() {
            self.page.go_back(bookmark);
            self.solver.undo(mark);
            self.solver.stages[scope] = RepeatStage::Ahead;
            self.effort.waste += run.passes / ROWS_PER_WASTE;
            return Err(Conflict);
        }
        self.record_columns(scope, run.passes);
        self.builder.visit_sizes(plan, &mut |size, greatest| self.reach.note(size, greatest));
        Ok(())
    }

    /// Fixes the sums over the repeat, and those of its elements that rules name.
    fn tell_solver(&mut self, scope: ScopeId, passes: u64) -> OrConflict {
        let facts = &self.blueprint.scopes[scope];
        for &total in &facts.totals {
            self.solver.tallies[total].so_far =
                self.builder.scalars[self.blueprint.network.totals[total].slot];
        }
        for element in &facts.elements {
            let number = match &element.place {
                ElementPlace::Numbered(number) => {
                    range_of(number, &self.solver.ranges).single().ok_or(Conflict)?
                }
                ElementPlace::Last => passes.into(),
            };
            let row = number.checked_sub(1).and_then(|row| usize::try_from(row).ok());
            let value = row.and_then(|row| self.builder.columns[element.source].get(row));
            self.carried[element.slot] = value.map(|&value| value.into());
        }
        self.end_repeat(scope)?;
        for element in &facts.elements {
            if let Some(value) = self.carried[element.slot] {
                // Its range may hold just this value already, but only now is it sure to exist.
                self.solver.enqueue(&self.blueprint.network.watchers[element.slot]);
                self.fix(element.slot, value)?;
            }
        }
        Ok(())
    }

    /// Keeps the values that a later repeat pairs up with, and moves past those of an earlier one.
    fn record_columns(&mut self, scope: ScopeId, passes: u64) {
        let model = self.blueprint.model;
        let recalls = &self.blueprint.scopes[scope].recalls;
        recalls.read.iter().for_each(|&record| self.recordings[record].next += passes as usize);
        for &record in &recalls.written {
            let column = &self.builder.columns[model.source_of(model.recalls[record].source)];
            let values = column.iter().map(|&value| (Interval::only(value.into()), Vec::new()));
            self.recordings[record].values.extend(values);
        }
    }
}
