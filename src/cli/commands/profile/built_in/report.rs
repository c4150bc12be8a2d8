//! A profile's figures. The field names are the `--json` interface.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Problem;
use crate::engine::probe::Stage;
use crate::os::own_peak_bytes;
use crate::profile::stages::{Profile, StageTime, ratio, stage_name};
use crate::simd::Kernel;

#[derive(Serialize)]
pub struct BuiltInReport {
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

impl BuiltInReport {
    pub fn new(
        problem: Problem,
        input: String,
        bytes: u64,
        kernel: Kernel,
        profile: &Profile,
    ) -> Self {
        let wall_seconds = profile.wall.as_secs_f64();
        let stages = profile.stages();
        Self {
            problem: problem.name(),
            input,
            kernel: kernel.name(),
            bytes,
            cases: profile.summary.cases,
            wall_seconds,
            bytes_per_second: ratio(bytes as f64, wall_seconds),
            peak_memory_bytes: own_peak_bytes(),
            stages: stages.iter().map(|time| stage_report(time, bytes)).collect(),
            limiting_stage: stage_name(profile.limiting_stage()),
            serial_share: stages.iter().filter(|time| time.is_serial).map(|time| time.share).sum(),
            tally_seconds: profile.seconds_in(Stage::Tally),
            threads: thread_reports(profile),
            sizes: size_buckets(profile),
            answers: profile.tally.answers.clone(),
            costliest: costliest_cases(profile),
            limits: limits_report(problem, profile),
        }
    }
}

fn stage_report(time: &StageTime, bytes: u64) -> StageReport {
    StageReport {
        name: stage_name(time.stage),
        seconds: time.seconds,
        share: time.share,
        bytes_per_second: ratio(bytes as f64, time.seconds),
        serial: time.is_serial,
    }
}

fn thread_reports(profile: &Profile) -> Vec<ThreadReport> {
    let reports = (0..profile.thread_count()).map(|thread| ThreadReport {
        name: profile.thread_name(thread),
        busy_seconds: profile.busy_seconds(thread),
        busy_share: ratio(profile.busy_seconds(thread), profile.wall.as_secs_f64()),
    });
    reports.collect()
}

fn size_buckets(profile: &Profile) -> Vec<SizeBucket> {
    let buckets = profile.tally.sizes.iter().enumerate().map(|(power, &cases)| SizeBucket {
        min_cells: (1 << power) / 2 + 1,
        max_cells: 1 << power,
        cases,
    });
    buckets.filter(|bucket| bucket.cases > 0).collect()
}

fn costliest_cases(profile: &Profile) -> Vec<CaseReport> {
    let reports = profile.tally.costliest.in_order().into_iter().map(|cost| CaseReport {
        case: cost.case,
        rows: cost.size.rows,
        columns: cost.size.cols,
        seconds: cost.time.map(|time| time.as_secs_f64()),
    });
    reports.collect()
}

fn limits_report(problem: Problem, profile: &Profile) -> LimitsReport {
    let limits = problem.facts().judge_limits;
    let tally = &profile.tally;
    LimitsReport {
        min_side: limits.min_side,
        max_side: limits.max_side,
        cases_at_min_side: tally.at_min_side,
        cases_at_max_side: tally.at_max_side,
        cases_at_max_board: tally.at_max_board,
        cases_beyond: tally.beyond_limits,
    }
}
