//! Tables that are not read from the text, but made from each finished row of their parent: a second
//! visit to a repeat, or the characters of a text. Each is made and checked a part at a time.

use std::ops::Range;

use super::recalls::Record;
use super::{Task, run_all};
use crate::format::columns::table::{ABSENT, Columns, Table};
use crate::format::columns::{Accepted, IS_UNDER_TEST, require};
use crate::format::model::{Measure, ScopeId, SlotId};

/// The columns of this many rows stay in the cache.
const ROWS_AT_ONCE: usize = if IS_UNDER_TEST { 5 } else { 2048 };

#[derive(Clone)]
pub struct Expansion {
    pub scope: ScopeId,
    /// Columns of the parent. A row where one is absent is passed over.
    pub waits_for: Vec<SlotId>,
    pub source: Source,
    pub tasks: Vec<Task>,
    /// The part of the table that was checked last.
    pub checked: Table,
}

#[derive(Clone)]
pub enum Source {
    /// Each record, with the column that it fills. They are all equally long.
    Records(Vec<(usize, SlotId)>),
    Characters {
        text: SlotId,
        counters: Vec<Counter>,
    },
}

/// A measure of the text up to each character.
#[derive(Clone)]
pub struct Counter {
    column: SlotId,
    /// By byte: what it adds.
    steps: Box<[u8; 256]>,
    count: i64,
}

impl Counter {
    pub fn new(column: SlotId, measure: &Measure) -> Self {
        let steps = std::array::from_fn(|byte| measure.counts(char::from(byte as u8)).into());
        Self { column, steps: Box::new(steps), count: 0 }
    }
}

impl Expansion {
    pub fn run(&mut self, columns: &mut Columns, records: &mut [Record]) -> Accepted {
        let parent = columns.tables[self.scope].parent;
        for parent_row in 0..columns.tables[parent].finished_rows {
            if self.waits_for.iter().any(|&input| columns.values[input][parent_row] == ABSENT) {
                continue;
            }
            let len = self.source.begin(columns, records, parent_row)?;
            columns.tables[self.scope].begin_run(parent_row, 0);
            let mut done = 0;
            while done < len {
                if columns.tables[self.scope].rows == ROWS_AT_ONCE {
                    self.check(columns, records)?;
                }
                let table = &mut columns.tables[self.scope];
                let more = (len - done).min(ROWS_AT_ONCE - table.rows);
                table.add_finished_rows(more);
                self.source.append(columns, records, parent_row, done..done + more);
                done += more;
            }
            columns.tables[self.scope].is_last_run_open = false;
        }
        self.check(columns, records)
    }

    fn check(&mut self, columns: &mut Columns, records: &mut [Record]) -> Accepted {
        run_all(&mut self.tasks, columns, records)?;
        std::mem::swap(&mut self.checked, &mut columns.tables[self.scope]);
        columns.tables[self.scope].go_on_from(&self.checked, 0);
        match &self.source {
            Source::Records(copies) => {
                copies.iter().for_each(|&(_, copy)| columns.values[copy].clear())
            }
            Source::Characters { counters, .. } => {
                counters.iter().for_each(|counter| columns.values[counter.column].clear())
            }
        }
        Ok(())
    }
}

impl Source {
    /// Gives the number of passes that this row of the parent makes.
    fn begin(
        &mut self,
        columns: &Columns,
        records: &[Record],
        parent_row: usize,
    ) -> Accepted<usize> {
        match self {
            Self::Records(copies) => Ok(copies
                .first()
                .map_or(0, |&(record, _)| records[record].values_in(parent_row).len())),
            Self::Characters { text, counters } => {
                let text = columns.texts.get(columns.values[*text][parent_row]);
                counters.iter_mut().for_each(|counter| counter.count = 0);
                require(text.is_ascii()).map(|()| text.len())
            }
        }
    }

    fn append(
        &mut self,
        columns: &mut Columns,
        records: &[Record],
        parent_row: usize,
        passes: Range<usize>,
    ) {
        match self {
            Self::Records(copies) => {
                for &(record, copy) in &*copies {
                    let values = &records[record].values_in(parent_row)[passes.clone()];
                    columns.values[copy].extend_from_slice(values);
                }
            }
            Self::Characters { text, counters } => {
                let bytes = &columns.texts.get(columns.values[*text][parent_row])[passes];
                for counter in counters {
                    let column = &mut columns.values[counter.column];
                    let steps = &*counter.steps;
                    let mut count = counter.count;
                    column.extend(bytes.iter().map(move |&byte| {
                        count += i64::from(steps[usize::from(byte)]);
                        count
                    }));
                    counter.count = column[column.len() - 1];
                }
            }
        }
    }
}
