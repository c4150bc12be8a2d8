//! Laying out rows of cells in columns.

use unicode_width::UnicodeWidthStr;

pub const GAP: &str = "  ";

/// The widths of a table's columns. The first few hold text and are aligned left, the others right.
pub struct Columns {
    widths: Vec<usize>,
    text_columns: usize,
}

impl Columns {
    pub fn fitting(rows: &[Vec<String>], text_columns: usize) -> Self {
        let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        Self { widths, text_columns }
    }

    pub fn pad(&self, row: &[String]) -> Vec<String> {
        let padded = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(self.widths[column].saturating_sub(cell.width()));
            if column < self.text_columns { format!("{cell}{padding}") } else { padding + cell }
        };
        row.iter().enumerate().map(padded).collect()
    }
}

/// The lines of a whole table.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>, text_columns: usize) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let columns = Columns::fitting(&rows, text_columns);
    rows.iter().map(|row| columns.pad(row).join(GAP).trim_end().into()).collect()
}
