//! Finding how many cases fill some number of bytes, before any is written.

use std::ops::ControlFlow;

use super::cases::{BlockDrawer, Opening};
use super::input::{Block, Draft, DraftError};
use crate::format::model::Head;

/// From this size on, samples give the size to well within the margin.
const LEAST_ESTIMATED_BYTES: u64 = 64 << 20;
/// An estimate aims one part in so many too high, so as not to fall short.
const ESTIMATE_MARGIN: u64 = 100;
/// The blocks so far stand for all once they are so many, and the margin is so many standard errors.
const LEAST_SAMPLED_BLOCKS: u128 = 200;
const STANDARD_ERRORS: u128 = 5;

#[derive(Clone, Copy, Default)]
pub struct InputSize {
    pub cases: u64,
    pub bytes: u64,
}

/// The sizes of some blocks. It is all in integers, so that every machine stops at the same one.
#[derive(Default)]
struct BlockSizes {
    count: u128,
    sum: u128,
    sum_of_squares: u128,
}

impl BlockSizes {
    fn add(&mut self, bytes: u64) {
        self.count += 1;
        self.sum += u128::from(bytes);
        self.sum_of_squares += u128::from(bytes).pow(2);
    }

    /// Whether the mean so far tells the size of all that is to come.
    fn are_enough(&self) -> bool {
        let spread = (self.count * self.sum_of_squares - self.sum.pow(2)) / self.count;
        let allowed = self.sum / (STANDARD_ERRORS * u128::from(ESTIMATE_MARGIN));
        // The factor of 2 is for the chance in the blocks that are to come.
        self.count >= LEAST_SAMPLED_BLOCKS && 2 * spread <= allowed.pow(2)
    }
}

impl Draft<'_> {
    /// How many cases it takes to reach `byte_limit`. Only for cases that are not linked.
    pub fn measure(self, byte_limit: u64) -> Result<InputSize, DraftError> {
        if byte_limit >= LEAST_ESTIMATED_BYTES {
            return self.estimate(byte_limit.saturating_add(byte_limit / ESTIMATE_MARGIN));
        }
        let blueprint = self.blueprint;
        let opening = Opening::draw(blueprint, self.seed, self.failed_tries)?;
        // The count of cases may turn out to have fewer digits.
        let spare_digits = match blueprint.model.head {
            Head::Counted(_) => blueprint.cases().max(1).ilog10().into(),
            _ => 0,
        };
        let mut extent =
            InputSize { cases: 0, bytes: opening.preamble.len() as u64 - spare_digits };
        self.for_each_block(&opening, &mut |Block { numbers, mut page, .. }| {
            let missing = byte_limit.saturating_sub(extent.bytes).max(1);
            let is_last = page.bytes() >= missing;
            let mut cases = numbers.end - numbers.start;
            if is_last {
                page.clear();
                cases = BlockDrawer::new(&opening).block(numbers, missing, &mut page)?;
            }
            extent.cases += cases;
            extent.bytes += if is_last { missing } else { page.bytes() };
            Ok(if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(extent)
    }

    /// The same, from a sample of each long run, and from the first blocks if they vary little.
    fn estimate(self, byte_limit: u64) -> Result<InputSize, DraftError> {
        let mut opening = Opening::draw(self.blueprint, self.seed, self.failed_tries)?;
        opening.only_size_up();
        let preamble = opening.preamble.len() as u64;
        let mut extent = InputSize { cases: 0, bytes: preamble };
        let mut sizes = BlockSizes::default();
        self.for_each_block(&opening, &mut |block| {
            let mut step = InputSize {
                cases: block.numbers.end - block.numbers.start,
                bytes: block.page.bytes() + block.skipped_bytes,
            };
            let missing = byte_limit.saturating_sub(extent.bytes).max(1);
            sizes.add(step.bytes);
            if step.bytes < missing && !sizes.are_enough() {
                extent = InputSize {
                    cases: extent.cases + step.cases,
                    bytes: extent.bytes + step.bytes,
                };
                return Ok(ControlFlow::Continue(()));
            } else if step.bytes < missing {
                step = InputSize { cases: extent.cases + step.cases, bytes: sizes.sum as u64 };
            }
            let more_cases =
                (u128::from(missing) * u128::from(step.cases)).div_ceil(step.bytes.into());
            let cases = u128::from(extent.cases) + more_cases;
            if cases <= self.blueprint.cases().into() {
                extent = InputSize { cases: cases as u64, bytes: byte_limit };
            }
            Ok(ControlFlow::Break(()))
        })?;
        Ok(extent)
    }
}
