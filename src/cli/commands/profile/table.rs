//! A profile as text.

use indicatif::{BinaryBytes, DecimalBytes};

use super::report::Report;
use crate::text::{counted, grouped};

const BAR_CELLS: f64 = 30.0;

fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.1} µs", seconds * 1e6),
    }
}

fn rate(bytes_per_second: f64) -> String {
    format!("{}/s", DecimalBytes(bytes_per_second as u64))
}

fn section(title: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("  {}\n", row.trim_end())).collect();
    format!("\n{title}\n{rows}")
}

pub fn draw(report: &Report) -> String {
    let Report { problem, input, kernel, limits, .. } = report;
    let (cases, size) = (counted(report.cases, "case"), DecimalBytes(report.bytes));
    let memory =
        report.peak_memory_bytes.map_or("unknown".into(), |bytes| BinaryBytes(bytes).to_string());
    let mut text = format!(
        "{problem}: {input}\n{cases}, {size} in {} ({})\n",
        time(report.wall_seconds),
        rate(report.bytes_per_second)
    );
    text += &format!("kernel {kernel}, peak memory {memory}\n");

    let stages = report.stages.iter().map(|stage| {
        let order = if stage.serial { "serial" } else { "" };
        format!(
            "{:6} {:>10} {:5.1}% {:>14}  {order}",
            stage.name,
            time(stage.seconds),
            stage.share * 100.0,
            rate(stage.bytes_per_second)
        )
    });
    let verdict = [
        format!(
            "limited by: {}; serial share of the work: {:.1}%",
            report.limiting_stage,
            report.serial_share * 100.0
        ),
        format!("(counting for this report took another {})", time(report.tally_seconds)),
    ];
    text += &section("Stages (time summed over threads)", stages.chain(verdict));
    let threads = report
        .threads
        .iter()
        .map(|thread| format!("{:10} busy {:5.1}%", thread.name, thread.busy_share * 100.0));
    text += &section("Threads", threads);

    let tally = |label: String, cases: u64| {
        let share = cases as f64 / report.cases as f64;
        format!(
            "{label:22} {:>13} {:5.1}%  {}",
            grouped(cases),
            share * 100.0,
            "#".repeat((share * BAR_CELLS).ceil() as usize)
        )
    };
    let sizes = report.sizes.iter().map(|bucket| {
        tally(
            format!("{} to {}", grouped(bucket.min_cells), grouped(bucket.max_cells)),
            bucket.cases,
        )
    });
    text += &section("Sizes (cells)", sizes);
    text += &section(
        "Answers",
        report.answers.iter().map(|(answer, &cases)| tally(answer.to_string(), cases)),
    );
    let costliest = report.costliest.iter().map(|case| {
        let (size, cost) = (
            format!("{} x {}", case.rows, case.columns),
            case.seconds.map_or("too quick to time".into(), time),
        );
        format!("case {:<10} {size:12} {cost}", case.case)
    });
    text += &section("Costliest cases", costliest);

    let reached = |label: String, cases: u64| {
        format!(
            "{label:28} {}",
            if cases == 0 { "not reached".into() } else { counted(cases, "case") }
        )
    };
    let rows = [
        reached(format!("smallest side, {}", limits.min_side), limits.cases_at_min_side),
        reached(format!("largest side, {}", limits.max_side), limits.cases_at_max_side),
        reached(format!("largest board, {0} x {0}", limits.max_side), limits.cases_at_max_board),
        format!("{:28} {}", "sizes that it does not allow", counted(limits.cases_beyond, "case")),
    ];
    text + &section("The judge's limits", rows)
}
