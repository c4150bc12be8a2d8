//! What the reports have in common.

use serde::Serialize;

use crate::base::Failure;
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
    let rows: String = rows.into_iter().map(|row| format!("  {row}\n")).collect();
    format!("\n{title}\n{rows}")
}
