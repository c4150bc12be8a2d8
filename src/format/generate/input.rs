//! A whole input, block by block. The blocks do not depend on which thread draws them.

use std::ops::{ControlFlow, Range};

use super::blueprint::Blueprint;
use super::cases::{BlockDrawer, DraftChecker, Opening, Stuck};
use super::postponed::PostponedRun;
use crate::Error;
use crate::base::{Pool, Pooled};
use crate::engine::ordered;
use crate::format::model::Head;
use crate::format::page::Page;

/// Larger cases are made one at a time.
const MAX_PARALLEL_VOLUME: i128 = 4 << 20;
const BLOCKS_IN_BACKLOG: usize = 1;

/// Why an input was not finished.
pub enum DraftError {
    Stuck(Stuck),
    Failed(Error),
}

impl From<Stuck> for DraftError {
    fn from(stuck: Stuck) -> Self {
        Self::Stuck(stuck)
    }
}

impl From<Error> for DraftError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// One try at an input.
#[derive(Clone, Copy)]
pub struct Draft<'b> {
    pub blueprint: &'b Blueprint<'b>,
    pub seed: u64,
    pub failed_tries: u32,
    pub threads: usize,
}

/// Takes some text, and the number of cases in it.
pub type Emit<'e> = &'e mut dyn FnMut(&[u8], u64) -> Result<(), Error>;

pub struct Block<'b> {
    pub numbers: Range<u64>,
    pub page: Pooled<Page>,
    pub skipped_bytes: u64,
    postponed: Vec<PostponedRun<'b>>,
    /// By variable: the greatest sizes of this block, and of some before it.
    sizes: Vec<i128>,
}

impl<'b> Draft<'b> {
    /// Whether a rule over all the cases may yet fail once the first block is out.
    pub fn may_fail_late(self) -> bool {
        let blueprint = self.blueprint;
        blueprint.links_cases()
            && (!blueprint.is_exact || blueprint.cases() > blueprint.cases_per_block())
    }

    /// Gives the greatest value of each variable that is a size.
    pub fn write(self, emit: Emit) -> Result<Vec<i128>, DraftError> {
        let model = self.blueprint.model;
        let opening = Opening::draw(self.blueprint, self.seed, self.failed_tries)?;
        let mut inspector = DraftChecker::new(model, &opening.preamble)?;
        emit(&opening.preamble, 0)?;
        let is_inspected = self.blueprint.links_cases()
            && (!self.blueprint.is_exact || self.blueprint.cases() == 0);
        let mut sizes = opening.sizes().to_vec();
        self.for_each_block(&opening, &mut |block| {
            if is_inspected {
                inspector.cases(&block.page.text, block.numbers.clone())?;
            }
            sizes
                .iter_mut()
                .zip(block.sizes)
                .for_each(|(greatest, size)| *greatest = size.max(*greatest));
            let mut written = 0;
            for run in &block.postponed {
                emit(&block.page.text[written..run.place.offset], 0)?;
                run.write(self.threads, emit)?;
                written = run.place.offset;
            }
            emit(&block.page.text[written..], block.numbers.end - block.numbers.start)?;
            Ok(ControlFlow::Continue(()))
        })?;
        let mut last = Page::default();
        if let Head::Until(ending) = &model.head {
            last.ending(ending);
            last.end_line();
        }
        if is_inspected {
            inspector.ending(&last.text)?;
        }
        emit(&last.text, 0)?;
        Ok(sizes)
    }

    pub fn for_each_block(
        self,
        opening: &Opening<'b>,
        receive: &mut dyn FnMut(Block) -> Result<ControlFlow<()>, DraftError>,
    ) -> Result<(), DraftError> {
        let cases = self.blueprint.cases();
        let per_block = self.blueprint.cases_per_block();
        let blocks = (0..cases.div_ceil(per_block)).map(|block| {
            block * per_block..cases.min((block * per_block).saturating_add(per_block))
        });
        let pages = Pool::<Page>::default();
        let draw = |numbers: Range<u64>,
                    maker: &mut Option<BlockDrawer<'b>>|
         -> Result<Block<'b>, Stuck> {
            let maker = maker.get_or_insert_with(|| BlockDrawer::new(opening));
            let mut page = pages.take();
            page.clear();
            maker.block(numbers.clone(), u64::MAX, &mut page)?;
            if numbers.end == cases && self.blueprint.is_exact && self.blueprint.links_cases() {
                maker.finish()?;
            }
            Ok(Block {
                numbers,
                page,
                skipped_bytes: maker.skipped_bytes,
                postponed: maker.take_postponed(),
                sizes: maker.opening.sizes().into(),
            })
        };
        let is_serial = self.threads == 1
            || cases <= per_block
            || self.blueprint.links_cases()
            || self.blueprint.largest_case() > MAX_PARALLEL_VOLUME;
        if is_serial {
            let mut maker = None;
            for numbers in blocks {
                if receive(draw(numbers, &mut maker)?)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let send_drawn = |numbers, maker: &mut _, send: &dyn Fn(_) -> bool| {
            send(draw(numbers, maker));
        };
        let pass_on =
            |block: Result<Block, Stuck>| match block.map_err(Into::into).and_then(&mut *receive) {
                Ok(flow) => flow.map_break(Ok),
                Err(error) => ControlFlow::Break(Err(error)),
            };
        let stop = ordered::flat_map(self.threads, BLOCKS_IN_BACKLOG, blocks, send_drawn, pass_on);
        stop.unwrap_or(Ok(()))
    }
}
