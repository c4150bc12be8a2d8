//! The rule `sorted`.

use super::formula::Formula;
use crate::format::columns::table::{ABSENT, Columns};
use crate::format::columns::{Accepted, require};
use crate::format::model::{ScopeId, TextOrder};
use crate::simd::text::vectorised;

#[derive(Clone)]
pub struct Sorted {
    pub scope: ScopeId,
    pub key: Formula,
    /// If the key is a text.
    pub text_order: Option<TextOrder>,
    /// The last key of the run that is under way, or [`ABSENT`].
    pub last: i64,
}

impl Sorted {
    pub fn run(&mut self, columns: &Columns) -> Accepted {
        let table = &columns.tables[self.scope];
        let is_plain = self.text_order.is_none() && self.key.optional_inputs.is_empty();
        let keys = self.key.column(columns, table.finished_rows)?;
        let is_in_order = |earlier: i64, later: i64| match self.text_order {
            _ if earlier == ABSENT => true,
            Some(order) => {
                order.compare(columns.texts.get(earlier), columns.texts.get(later)).is_le()
            }
            None => earlier <= later,
        };
        // All the falls are counted at once. Only those from one run to the next are allowed.
        let mut falls = if is_plain {
            vectorised(
                columns.kernel,
                #[inline(always)]
                || count_falls(keys),
            )
        } else {
            0
        };
        for run in table.runs() {
            let own = &keys[run.rows.clone()];
            if !is_plain {
                for &key in own.iter().filter(|&&key| key != ABSENT) {
                    require(is_in_order(std::mem::replace(&mut self.last, key), key))?;
                }
            } else if let Some((&first, &last)) = own.first().zip(own.last()) {
                require(self.last <= first)?;
                self.last = last;
                falls -= usize::from(run.rows.start > 0 && keys[run.rows.start - 1] > first);
            }
            if run.is_over {
                self.last = ABSENT;
            }
        }
        require(falls == 0)
    }
}

#[inline(always)]
fn count_falls(keys: &[i64]) -> usize {
    let later = keys.get(1..).unwrap_or_default();
    keys.iter().zip(later).map(|(earlier, later)| usize::from(earlier > later)).sum()
}
