//! Giving the column checker batches of cases that have been framed.

use crate::format::check::Mode;
use crate::format::columns::{Accepted, ColumnChecker, ColumnReader, Coverage, Doubt};
use crate::format::frame::{Excerpt, TextBatch, TextPlan};

/// One thread's column checker.
pub struct BatchColumns<'a> {
    plan: &'a TextPlan<'a>,
    /// It is made when the first batch comes. It stays in doubt if the format or its preamble is.
    after_preamble: Option<Accepted<ColumnChecker<'a>>>,
    /// `None` after a doubt.
    reader: Option<ColumnReader<'a>>,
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
                let checker = self
                    .after_preamble
                    .get_or_insert_with(|| read_preamble(self.plan, &batch.preamble.excerpt));
                ColumnReader::new(checker.as_ref().or(Err(Doubt))?.clone())
            }
        };
        reader.checker.go_to(batch.first_case - 1);
        read_all(&mut reader, &batch.excerpt)?;
        if reader.checker.cases() != batch.first_case - 1 + batch.cases {
            return Err(Doubt);
        }
        let totals = reader.checker.take_totals();
        self.reader = Some(reader);
        Ok(totals)
    }
}

fn read_preamble<'a>(plan: &TextPlan<'a>, preamble: &Excerpt) -> Accepted<ColumnChecker<'a>> {
    let checker =
        ColumnChecker::new(plan.model, plan.mode == Mode::Strict, plan.kernel, Coverage::SomeCases);
    let mut reader = ColumnReader::new(checker.ok_or(Doubt)?);
    read_all(&mut reader, preamble)?;
    Ok(reader.checker)
}

fn read_all(reader: &mut ColumnReader, excerpt: &Excerpt) -> Accepted {
    excerpt.pieces().iter().try_for_each(|piece| reader.read(piece))?;
    reader.finish_cases()
}
