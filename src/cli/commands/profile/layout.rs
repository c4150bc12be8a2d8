//! What the reports' tables have in common.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::base::failure::Failure;
use crate::cli::report::{print, print_json};

#[derive(Clone, Copy)]
pub enum ReportForm {
    Table,
    Json,
}

impl ReportForm {
    pub fn print<R: Serialize>(self, report: &R, table: fn(&R) -> String) -> Result<(), Failure> {
        match self {
            Self::Table => print(table(report).trim_end()),
            Self::Json => print_json(report),
        }
    }
}

pub fn time(seconds: f64) -> String {
    match seconds {
        1e9.. => "over 30 years".into(),
        172_800.0.. => format!("{:.0} days", seconds / 86_400.0),
        7200.0.. => format!("{:.1} h", seconds / 3600.0),
        1.0.. => format!("{seconds:.2} s"),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.1} µs", seconds * 1e6),
    }
}

pub fn section(title: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("  {}\n", row.trim_end())).collect();
    format!("\n{title}\n{rows}")
}

/// Lines in which the first `text_columns` are aligned left, and the others right.
pub fn aligned(rows: &[Vec<String>], text_columns: usize) -> Vec<String> {
    let width_of = |column| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell: &String| cell.width()).max().unwrap_or(0)
    };
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(width_of(column) - cell.width());
            line += &match column < text_columns {
                true => format!("{cell}{padding}   "),
                false => format!("{padding}{cell}   "),
            };
        }
        lines.push(line.trim_end().into());
    }
    lines
}
