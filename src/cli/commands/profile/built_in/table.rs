//! A profile as text.

use indicatif::{BinaryBytes, DecimalBytes};

use super::report::{BuiltInReport, CaseReport, LimitsReport, StageReport};
use crate::base::text::{counted, grouped};
use crate::cli::commands::profile::layout::{section, time};

const BAR_CELLS: f64 = 30.0;

pub fn draw(report: &BuiltInReport) -> String {
    let threads = report
        .threads
        .iter()
        .map(|thread| format!("{:10} busy {:5.1}%", thread.name, thread.busy_share * 100.0));
    let sizes = report.sizes.iter().map(|bucket| {
        let label = format!("{} to {}", grouped(bucket.min_cells), grouped(bucket.max_cells));
        share_row(&label, bucket.cases, report.cases)
    });
    let answers = report.answers.iter().map(|(kind, &cases)| share_row(kind, cases, report.cases));
    [
        heading(report),
        section("Stages (time summed over threads)", stage_rows(report)),
        section("Threads", threads),
        section("Sizes (cells)", sizes),
        section("Answers", answers),
        section("Costliest cases", report.costliest.iter().map(case_row)),
        section("The judge's limits", limit_rows(&report.limits)),
    ]
    .concat()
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
    let mut rows: Vec<String> = report.stages.iter().map(stage_row).collect();
    let limit = report.limiting_stage;
    let serial_percent = report.serial_share * 100.0;
    rows.push(format!("limited by: {limit}; serial share of the work: {serial_percent:.1}%"));
    rows.push(format!("(counting for this report took another {})", time(report.tally_seconds)));
    rows
}

fn stage_row(stage: &StageReport) -> String {
    let time = time(stage.seconds);
    let percent = stage.share * 100.0;
    let rate = rate(stage.bytes_per_second);
    let order = if stage.serial { "serial" } else { "" };
    format!("{:6} {time:>10} {percent:5.1}% {rate:>14}  {order}", stage.name)
}

fn share_row(label: &str, cases: u64, all_cases: u64) -> String {
    let share = cases as f64 / all_cases as f64;
    let bar = "#".repeat((share * BAR_CELLS).ceil() as usize);
    format!("{label:22} {:>13} {:5.1}%  {bar}", grouped(cases), share * 100.0)
}

fn case_row(case: &CaseReport) -> String {
    let size = format!("{} x {}", case.rows, case.columns);
    let cost = case.seconds.map_or("too quick to time".into(), time);
    format!("case {:<10} {size:12} {cost}", case.case)
}

fn limit_rows(limits: &LimitsReport) -> [String; 4] {
    let LimitsReport { min_side, max_side, .. } = limits;
    [
        reached_row(&format!("smallest side, {min_side}"), limits.cases_at_min_side),
        reached_row(&format!("largest side, {max_side}"), limits.cases_at_max_side),
        reached_row(&format!("largest board, {max_side} x {max_side}"), limits.cases_at_max_board),
        format!("{:28} {}", "sizes that it does not allow", counted(limits.cases_beyond, "case")),
    ]
}

fn reached_row(label: &str, cases: u64) -> String {
    let reached = if cases == 0 { "not reached".into() } else { counted(cases, "case") };
    format!("{label:28} {reached}")
}
