//! What an input holds, beside the limits of its format.

use std::sync::atomic::Ordering;

use indicatif::DecimalBytes;
use serde::Serialize;

use super::layout::{ReportForm, section};
use crate::base::{Failure, counted};
use crate::cli::args::Common;
use crate::cli::progress::with_bar;
use crate::cli::report::warn;
use crate::cli::table::aligned;
use crate::files::Opened;
use crate::profile::survey::{NameRange, WrittenNumber, survey};
use crate::{Format, Options};

/// The field names are the `--json` interface.
#[derive(Serialize)]
struct DataReport {
    problem: String,
    input: String,
    bytes: u64,
    cases: u64,
    names: Vec<NameRange>,
    /// Such as `n = 200000`.
    limits_never_reached: Vec<String>,
}

pub fn run(
    format: &Format,
    opened: Opened,
    style: ReportForm,
    options: &Options,
    common: &Common,
) -> Result<(), Failure> {
    let total_bytes = opened.len();
    let (name, input) = opened.into_input();
    let result = with_bar(common, options, total_bytes, || survey(format, input, options));
    let survey = result.map_err(|error| Failure::of(error, &name, ""))?;
    warn(&survey.summary.warnings, &name);
    let report = DataReport {
        problem: format.text().into(),
        input: name,
        bytes: options.progress.bytes.load(Ordering::Relaxed),
        cases: survey.summary.cases,
        limits_never_reached: survey.names.iter().flat_map(limits_never_reached).collect(),
        names: survey.names,
    };
    style.print(&report, table)
}

fn limits_never_reached(range: &NameRange) -> Vec<String> {
    let low = range.low.iter().filter(|_| !range.reaches_low);
    let high = range.high.iter().filter(|_| !range.reaches_high);
    let mut limits: Vec<_> =
        low.chain(high).map(|WrittenNumber(at)| format!("{} = {at}", range.name)).collect();
    limits.dedup();
    limits
}

fn table(report: &DataReport) -> String {
    let heading = ["name", "low limit", "least", "greatest", "high limit"].map(String::from);
    let rows = [heading.into()].into_iter().chain(report.names.iter().map(row));
    let cases = counted(report.cases, "case");
    let mut text = format!("{}: {cases}, {}\n", report.input, DecimalBytes(report.bytes));
    text += &section("Values", aligned(rows, 1));
    if !report.limits_never_reached.is_empty() {
        text += &section("Limits never reached", report.limits_never_reached.clone());
    } else if report.names.iter().any(|name| name.low.is_some() || name.high.is_some()) {
        text += "\nEvery limit is reached.\n";
    }
    text
}

fn row(name: &NameRange) -> Vec<String> {
    let mut cells = vec![name.name.clone()];
    for figure in [&name.low, &name.least, &name.greatest, &name.high] {
        cells.push(figure.as_ref().map_or("-".into(), |WrittenNumber(text)| text.clone()));
    }
    cells.extend(name.beyond_limits.then(|| "beyond its limits".into()));
    cells
}
