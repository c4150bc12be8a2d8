//! Building many small cases at once, as the rows of one run.

use std::ops::Range;

use super::blueprint::CASES_PER_BATCH;
use super::build::{Printer, Run, Surroundings};
use super::cases::{BlockDrawer, looks_like_the_end};
use super::palette::Occasion;
use super::shapes::Reuse;
use crate::base::Random;
use crate::format::model::{CASES, Head};

impl BlockDrawer<'_> {
    /// A batch is always filled whole, so that its cases do not depend on how many are wanted.
    pub fn fill_batch(&mut self, first: u64) -> bool {
        let Some(builder) = &mut self.batch_builder else { return false };
        let drawer = &self.opening.drawer;
        let plan = &drawer.blueprint.plans.by_scope[CASES];
        let mut random = Random::new(self.opening.seed, !first);
        let variant = random.word();
        let surroundings = Surroundings {
            ranges: &drawer.solver.ranges,
            occasion: Occasion { variant, reuse: Reuse::ManyRuns, is_desperate: false },
            other_name: drawer.other_name(variant),
            seed: random.word(),
        };
        builder.take_over(plan, &surroundings);
        builder.fill(plan, Run::whole(CASES_PER_BATCH, 0, None)).is_ok()
    }

    /// Stops before a case that has a flaw, and gives how many it printed.
    pub fn print_from_batch(&mut self, numbers: Range<u64>, byte_limit: u64) -> u64 {
        let Some(builder) = &mut self.batch_builder else { return 0 };
        let blueprint = self.opening.drawer.blueprint;
        let plan = &blueprint.plans.by_scope[CASES];
        let run = Run::whole(CASES_PER_BATCH, 0, None);
        let printer = &mut Printer::new(&mut self.opening.drawer.page);
        let first_row = (numbers.start % CASES_PER_BATCH) as usize;
        let rows = first_row..first_row + (numbers.end - numbers.start) as usize;
        let needs_no_look =
            byte_limit == u64::MAX && !matches!(blueprint.model.head, Head::Until(_));
        if needs_no_look && builder.print_plain_lines(plan, rows, printer) {
            return numbers.end - numbers.start;
        }
        for number in numbers.clone() {
            let start = printer.bookmark();
            builder.case_number = number + 1;
            let is_printed = (start.offset as u64) < byte_limit
                && builder
                    .print_row(plan, &run, (number % CASES_PER_BATCH) as usize, printer)
                    .is_ok()
                && !looks_like_the_end(&blueprint.model.head, printer.since(start));
            if !is_printed {
                printer.go_back(start);
                return number - numbers.start;
            }
        }
        numbers.end - numbers.start
    }
}
