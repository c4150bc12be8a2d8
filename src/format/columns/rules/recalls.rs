//! Values that a rule needs again after their own repeat is over.

use crate::format::columns::Accepted;
use crate::format::columns::table::{ABSENT, Columns};
use crate::format::model::{ScopeId, SlotId};

/// Some scopes, each a child of the one before.
pub type Path = Vec<ScopeId>;

/// Turns rows of the scope above the path into the first rows within them of its last scope.
fn descend(columns: &Columns, path: &[ScopeId], marks: &mut [usize]) {
    path.iter().for_each(|&scope| columns.tables[scope].descend(marks));
}

/// Keeps a column's values for as long as the pass of `owner` round them lasts.
#[derive(Clone, Default)]
pub struct Record {
    pub owner: ScopeId,
    /// From the owner's child to the scope of `source`.
    pub path: Path,
    pub source: SlotId,
    values: Vec<i64>,
    /// For each of the owner's rows, where its values start; and then their end.
    starts: Vec<usize>,
    /// So many values belong to rows that have been retired.
    spent: usize,
}

impl Record {
    pub fn new(owner: ScopeId, path: Path, source: SlotId) -> Self {
        Self { owner, path, source, ..Self::default() }
    }

    pub fn run(&mut self, columns: &Columns) -> Accepted {
        let owner = &columns.tables[self.owner];
        let rows = self.path.last().map_or(0, |&scope| columns.tables[scope].finished_rows);
        self.values.drain(..self.spent);
        let earlier = self.values.len();
        self.values.extend_from_slice(&columns.values[self.source][..rows]);

        self.starts.clear();
        self.starts.extend(0..=owner.rows);
        descend(columns, &self.path, &mut self.starts);
        for start in &mut self.starts[1..] {
            *start = earlier + rows.min(*start);
        }
        self.spent = self.starts[owner.finished_rows];
        Ok(())
    }

    pub fn values_in(&self, owner_row: usize) -> &[i64] {
        &self.values[self.starts[owner_row]..self.starts[owner_row + 1]]
    }
}

/// Hands a record's values to the passes of a later repeat, one to each.
#[derive(Clone, Default)]
pub struct Recall {
    pub record: usize,
    /// Each run of this starts again with the first value.
    pub restarts_with: ScopeId,
    /// From the child of the record's owner to the parent of `restarts_with`. It may be empty.
    pub above: Path,
    /// From the child of `restarts_with` to the scope of `column`. It may be empty.
    pub below: Path,
    pub column: SlotId,
    /// The values that the run under way took in earlier blocks.
    pub taken_before: usize,
    pub owner_starts: Vec<usize>,
    pub run_starts: Vec<usize>,
}

impl Recall {
    pub fn run(&mut self, columns: &mut Columns, records: &[Record]) -> Accepted {
        columns.change(self.column, |columns, column| {
            self.fill(columns, &records[self.record], column)
        });
        Ok(())
    }

    fn fill(&mut self, columns: &Columns, record: &Record, column: &mut Vec<i64>) {
        let restarted = &columns.tables[self.restarts_with];
        self.owner_starts.clear();
        self.owner_starts.extend(0..=columns.tables[record.owner].rows);
        descend(columns, &self.above, &mut self.owner_starts);
        self.run_starts.clear();
        self.run_starts.extend(restarted.runs.iter().map(|run| run.first_row as usize));
        self.run_starts.push(restarted.rows);
        descend(columns, &self.below, &mut self.run_starts);

        column.clear();
        let finished_rows =
            columns.tables[*self.below.last().unwrap_or(&self.restarts_with)].finished_rows;
        let mut owner_row = 0;
        for (run, rows) in restarted.runs().zip(self.run_starts.windows(2)) {
            while self.owner_starts[owner_row + 1] <= run.parent_row {
                owner_row += 1;
            }
            let left = record.values_in(owner_row).get(self.taken_before..).unwrap_or_default();
            column.extend_from_slice(&left[..left.len().min(rows[1] - rows[0])]);
            column.resize(rows[1], ABSENT);
            self.taken_before =
                if run.is_over { 0 } else { self.taken_before + finished_rows - rows[0] };
        }
    }
}
