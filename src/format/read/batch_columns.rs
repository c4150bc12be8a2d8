//! Giving the column checker batches of cases that have been framed.

use crate::format::columns::{Accepted, BlockWalker, ColumnReader, Coverage, Doubt};
use crate::format::frame::{Excerpt, TextBatch, TextPlan};

/// One thread's column checker.
pub struct BatchColumns<'a> {
    plan: &'a TextPlan<'a>,
    /// It is made when the first batch comes. It stays in doubt if the format or its preamble is.
    after_preamble: Option<Accepted<ColumnReader<'a>>>,
    /// `None` after a doubt.
    reader: Option<Box<ColumnReader<'a>>>,
}

impl<'a> BatchColumns<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        Self { plan, after_preamble: None, reader: None }
    }

    /// Accepts the batch's cases, and gives what they add to each sum over the cases.
    pub fn totals_of(&mut self, batch: &TextBatch) -> Accepted<Vec<i128>> {
        let mut reader = match self.reader.take() {
            Some(reader) => reader,
            None => {
                let fresh =
                    self.after_preamble.get_or_insert_with(|| read_preamble(self.plan, batch));
                Box::new(fresh.as_ref().or(Err(Doubt))?.clone())
            }
        };
        reader.walker.tapes.go_to(batch.first_case - 1);
        read_all(&mut reader, &batch.excerpt)?;
        if reader.walker.tapes.cases() != batch.first_case - 1 + batch.cases {
            return Err(Doubt);
        }
        let totals = reader.checker.take_totals();
        self.reader = Some(reader);
        Ok(totals)
    }
}

fn read_preamble<'a>(plan: &TextPlan<'a>, batch: &TextBatch) -> Accepted<ColumnReader<'a>> {
    let mut reader =
        ColumnReader::new(plan.model, plan.separators(), plan.kernel, Coverage::SomeCases)
            .ok_or(Doubt)?;
    read_all(&mut reader, &batch.preamble.excerpt)?;
    Ok(reader)
}

fn read_all(reader: &mut ColumnReader, excerpt: &Excerpt) -> Accepted {
    excerpt.blocks().try_for_each(|block| reader.read(block))?;
    reader.check(BlockWalker::finish_cases)
}
