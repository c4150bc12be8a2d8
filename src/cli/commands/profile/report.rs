//! A profile's figures. The field names are the `--json` interface.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::Problem;
use crate::cpu::Kernel;
use crate::engine::probe::{Stage, Timings};
use crate::jobs::profile::Profile;
use crate::os::process::own_peak_bytes;

/// In the order of [`Stage`].
pub const STAGE_NAMES: [&str; 6] = ["read", "parse", "frame", "solve", "write", "tally"];
/// A stage that runs on one thread at a time limits the run once it fills this much of it.
const SATURATED: f64 = 0.7;

#[derive(Serialize)]
pub struct Report {
    pub problem: &'static str,
    pub input: String,
    pub kernel: &'static str,
    pub bytes: u64,
    pub cases: u64,
    pub wall_seconds: f64,
    pub bytes_per_second: f64,
    pub peak_memory_bytes: Option<u64>,
    pub stages: Vec<StageReport>,
    pub limiting_stage: &'static str,
    pub serial_share: f64,
    /// Spent on this report's own counting, and left out of the stages.
    pub tally_seconds: f64,
    pub threads: Vec<ThreadReport>,
    pub sizes: Vec<SizeBucket>,
    pub answers: BTreeMap<&'static str, u64>,
    pub costliest: Vec<CaseReport>,
    pub limits: LimitsReport,
}

#[derive(Serialize)]
pub struct StageReport {
    pub name: &'static str,
    /// Summed over the threads.
    pub seconds: f64,
    pub share: f64,
    pub bytes_per_second: f64,
    pub serial: bool,
}

#[derive(Serialize)]
pub struct ThreadReport {
    pub name: String,
    pub busy_seconds: f64,
    pub busy_share: f64,
}

#[derive(Serialize)]
pub struct SizeBucket {
    pub min_cells: u64,
    pub max_cells: u64,
    pub cases: u64,
}

#[derive(Serialize)]
pub struct CaseReport {
    pub case: u64,
    pub rows: u32,
    pub columns: u32,
    pub seconds: Option<f64>,
}

#[derive(Serialize)]
pub struct LimitsReport {
    pub min_side: u32,
    pub max_side: u32,
    pub cases_at_min_side: u64,
    pub cases_at_max_side: u64,
    pub cases_at_max_board: u64,
    pub cases_beyond: u64,
}

pub fn thread_name(timings: &Timings, thread: usize) -> String {
    if timings.reads_in_order && thread + 1 == timings.totals.len() {
        "reader".into()
    } else {
        format!("worker {}", thread + 1)
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Report {
    pub fn new(
        problem: Problem,
        input: String,
        bytes: u64,
        kernel: Kernel,
        profile: &Profile,
    ) -> Self {
        let (timings, survey, wall) =
            (&profile.timings, &profile.survey, profile.wall.as_secs_f64());
        let seconds = |stage: Stage| {
            timings
                .totals
                .iter()
                .map(|totals| totals[stage as usize])
                .sum::<Duration>()
                .as_secs_f64()
        };
        let kinds = [
            (Stage::Read, timings.reads_in_order),
            (Stage::Parse, false),
            (Stage::Frame, true),
            (Stage::Solve, false),
            (Stage::Write, true),
        ];
        let work: f64 = kinds.iter().map(|&(stage, _)| seconds(stage)).sum();
        let stages = kinds.map(|(stage, serial)| {
            let seconds = seconds(stage);
            let (share, bytes_per_second) = (ratio(seconds, work), ratio(bytes as f64, seconds));
            StageReport {
                name: STAGE_NAMES[stage as usize],
                seconds,
                share,
                bytes_per_second,
                serial,
            }
        });
        let weight = |stage: &&StageReport| {
            if stage.serial && stage.seconds > SATURATED * wall {
                work + stage.seconds
            } else {
                stage.seconds
            }
        };
        let limiting_stage = stages
            .iter()
            .max_by(|a, b| weight(a).total_cmp(&weight(b)))
            .map_or("", |stage| stage.name);
        let thread = |(thread, totals): (usize, &[Duration; 6])| {
            let busy_seconds = totals.iter().sum::<Duration>().as_secs_f64();
            ThreadReport {
                name: thread_name(timings, thread),
                busy_seconds,
                busy_share: ratio(busy_seconds, wall),
            }
        };
        let bucket = |(power, &cases): (usize, &u64)| SizeBucket {
            min_cells: (1 << power) / 2 + 1,
            max_cells: 1 << power,
            cases,
        };
        let costliest = survey.costliest.iter().map(|cost| CaseReport {
            case: cost.case.0,
            rows: cost.size.rows,
            columns: cost.size.cols,
            seconds: cost.time.map(|time| time.as_secs_f64()),
        });
        Self {
            problem: problem.name(),
            input,
            kernel: kernel.name(),
            bytes,
            cases: profile.summary.cases,
            wall_seconds: wall,
            bytes_per_second: ratio(bytes as f64, wall),
            peak_memory_bytes: own_peak_bytes(),
            limiting_stage,
            serial_share: stages.iter().filter(|stage| stage.serial).map(|stage| stage.share).sum(),
            stages: stages.into(),
            tally_seconds: seconds(Stage::Tally),
            threads: timings.totals.iter().enumerate().map(thread).collect(),
            sizes: survey
                .sizes
                .iter()
                .enumerate()
                .map(bucket)
                .filter(|bucket| bucket.cases > 0)
                .collect(),
            answers: survey.answers.clone(),
            costliest: costliest.collect(),
            limits: LimitsReport {
                min_side: problem.facts().judge_limits.min_side,
                max_side: problem.facts().judge_limits.max_side,
                cases_at_min_side: survey.at_min_side,
                cases_at_max_side: survey.at_max_side,
                cases_at_max_board: survey.at_max_board,
                cases_beyond: survey.beyond_limits,
            },
        }
    }
}
