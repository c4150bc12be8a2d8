//! A profile as text.

use indicatif::{BinaryBytes, DecimalBytes};

use super::report::{BuiltInReport, CaseReport, LimitsReport, StageReport};
use crate::base::{counted, grouped};
use crate::cli::commands::profile::layout::{section, time};
use crate::cli::table::aligned;

const BAR_CELLS: usize = 30;

pub fn draw(report: &BuiltInReport) -> String {
    let threads = report
        .threads
        .iter()
        .map(|thread| vec![thread.name.clone(), "busy".into(), percent(thread.busy_share)]);
    let sizes = report.sizes.iter().map(|bucket| {
        let label = format!("{} to {}", grouped(bucket.min_cells), grouped(bucket.max_cells));
        share_row(&label, bucket.cases, report.cases)
    });
    let answers = report.answers.iter().map(|(kind, &cases)| share_row(kind, cases, report.cases));
    [
        heading(report),
        section("Stages (time summed over threads)", stage_rows(report)),
        section("Threads", aligned(threads, 2)),
        section("Sizes (cells)", aligned(sizes, 1)),
        section("Answers", aligned(answers, 1)),
        section("Costliest cases", aligned(report.costliest.iter().map(case_row), 3)),
        section("The judge's limits", aligned(limit_rows(&report.limits), 2)),
    ]
    .concat()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn rate(bytes_per_second: f64) -> String {
    format!("{}/s", DecimalBytes(bytes_per_second as u64))
}

fn heading(report: &BuiltInReport) -> String {
    let BuiltInReport { problem, input, kernel, .. } = report;
    let cases = counted(report.cases, "case");
    let size = DecimalBytes(report.bytes);
    let wall = time(report.wall_seconds);
    let rate = rate(report.bytes_per_second);
    let memory =
        report.peak_memory_bytes.map_or("unknown".into(), |bytes| BinaryBytes(bytes).to_string());
    format!(
        "{problem}: {input}\n{cases}, {size} in {wall} ({rate})\nkernel {kernel}, peak memory {memory}\n"
    )
}

fn stage_rows(report: &BuiltInReport) -> Vec<String> {
    let mut rows = aligned(report.stages.iter().map(stage_row), 1);
    let limit = report.limiting_stage;
    let serial_share = percent(report.serial_share);
    rows.push(format!("limited by: {limit}; serial share of the work: {serial_share}"));
    rows.push(format!("(counting for this report took another {})", time(report.tally_seconds)));
    rows
}

fn stage_row(stage: &StageReport) -> Vec<String> {
    let order = if stage.serial { "serial" } else { "" };
    let rate = rate(stage.bytes_per_second);
    vec![stage.name.into(), time(stage.seconds), percent(stage.share), rate, order.into()]
}

fn share_row(label: &str, cases: u64, all_cases: u64) -> Vec<String> {
    let share = cases as f64 / all_cases as f64;
    let bar = "#".repeat((share * BAR_CELLS as f64).ceil() as usize);
    vec![label.into(), grouped(cases), percent(share), format!("{bar:BAR_CELLS$}")]
}

fn case_row(case: &CaseReport) -> Vec<String> {
    let cost = case.seconds.map_or("too quick to time".into(), time);
    vec![format!("case {}", case.case), format!("{} x {}", case.rows, case.columns), cost]
}

fn limit_rows(limits: &LimitsReport) -> [Vec<String>; 4] {
    let LimitsReport { min_side, max_side, .. } = limits;
    let reached = |cases| if cases == 0 { "not reached".into() } else { counted(cases, "case") };
    [
        vec![format!("smallest side, {min_side}"), reached(limits.cases_at_min_side)],
        vec![format!("largest side, {max_side}"), reached(limits.cases_at_max_side)],
        vec![format!("largest board, {max_side} x {max_side}"), reached(limits.cases_at_max_board)],
        vec!["sizes that it does not allow".into(), counted(limits.cases_beyond, "case")],
    ]
}
