//! The solvers' figures as text, side by side.

use indicatif::{BinaryBytes, DecimalBytes};

use super::report::{CaseTime, SolverReport, SolversReport};
use crate::base::{counted, grouped};
use crate::cli::commands::profile::layout::time;
use crate::cli::table::aligned;
use crate::profile::solvers::Clock;

const UNKNOWN: &str = "-";

/// Rows with a label, and then a column for each solver.
struct Table<'a> {
    solvers: &'a [SolverReport],
    rows: Vec<Vec<String>>,
}

impl Table<'_> {
    fn add(&mut self, label: impl Into<String>, cell: impl Fn(&SolverReport) -> Option<String>) {
        let cells = self.solvers.iter().map(|solver| cell(solver).unwrap_or(UNKNOWN.into()));
        self.rows.push([label.into()].into_iter().chain(cells).collect());
    }

    fn add_heading(&mut self, heading: &str) {
        self.rows.extend([Vec::new(), vec![heading.into()]]);
    }
}

pub fn draw(report: &SolversReport) -> String {
    let mut table = Table { solvers: &report.solvers, rows: Vec::new() };
    table.add("", |solver| Some(solver.command.clone()));
    let heading = match (&report.grow, &report.input) {
        (Some(name), _) => {
            add_growth(&mut table, name, report.limit);
            format!("one case, as {name} grows")
        }
        (None, input) => {
            add_cases(&mut table);
            let cases = report.cases.map(|cases| format!(": {}", counted(cases, "case")));
            input.clone().unwrap_or_default() + &cases.unwrap_or_default()
        }
    };
    let mut text = format!("{heading}\n\n{}\n", aligned(table.rows, 1).join("\n"));
    for solver in report.solvers.iter().filter(|solver| solver.clock == Clock::Wall) {
        text += &format!("\n{} mostly waits, so its cases show wall time.", solver.command);
    }
    text
}

fn add_memory_and_start(table: &mut Table) {
    table.add("peak memory", |solver| Some(BinaryBytes(solver.peak_memory_bytes).to_string()));
    table.add("process start", |solver| {
        (solver.start_seconds > 0.0).then(|| time(solver.start_seconds))
    });
}

fn add_growth(table: &mut Table, name: &str, limit: Option<u64>) {
    table.add("time grows as", |solver| match solver.exponent {
        Some(exponent) => Some(format!("{name}^{exponent:.2}")),
        None => Some("too quick to tell".into()),
    });
    table.add(format!("largest {name} timed"), |solver| Some(grouped(largest(solver)?.size)));
    table.add("time there", |solver| Some(time(largest(solver)?.seconds)));
    if let Some(limit) = limit {
        let label = format!("predicted at {name} = {}", grouped(limit));
        table.add(label, |solver| solver.seconds_at_limit.map(time));
    }
    add_memory_and_start(table);
}

fn largest(solver: &SolverReport) -> Option<&CaseTime> {
    solver.timed.iter().max_by_key(|case| case.size)
}

fn add_cases(table: &mut Table) {
    table.add("CPU time", |solver| Some(time(solver.cpu_seconds)));
    table.add("wall time", |solver| Some(time(solver.wall_seconds)));
    add_memory_and_start(table);
    if table.solvers.iter().all(|solver| solver.timed.is_empty()) {
        return;
    }
    let cases = slowest_of_any(table.solvers);
    table.add_heading(if cases.is_empty() { "No case stands out." } else { "Slowest cases" });
    for case in cases {
        let size = DecimalBytes(case.size);
        let first_line = case.first_line.as_deref().unwrap_or_default();
        table.add(format!("  case {} ({size}): {first_line}", case.case), |solver| {
            let timed = solver.timed.iter().find(|timed| timed.case == case.case)?;
            Some(if timed.above_noise { time(timed.seconds) } else { "too quick to time".into() })
        });
    }
}

/// The first solver's slowest cases, and then those of the others that are new.
fn slowest_of_any(solvers: &[SolverReport]) -> Vec<&CaseTime> {
    let mut cases: Vec<&CaseTime> = Vec::new();
    for case in solvers.iter().flat_map(|solver| &solver.slowest) {
        if case.above_noise && cases.iter().all(|other| other.case != case.case) {
            cases.push(case);
        }
    }
    cases
}
