//! The solvers' figures. The field names are the `--json` interface.

use serde::Serialize;

use crate::cases::AnyProblem;
use crate::profile::solvers::{Clock, Growth, SolverFigures, TimedCase};

const SLOWEST_SHOWN: usize = 5;

#[derive(Serialize)]
pub struct SolversReport {
    pub problem: String,
    pub input: Option<String>,
    pub cases: Option<u64>,
    /// The name that was grown, and its limit.
    pub grow: Option<String>,
    pub limit: Option<u64>,
    pub solvers: Vec<SolverReport>,
}

#[derive(Serialize)]
pub struct SolverReport {
    pub command: String,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_memory_bytes: u64,
    pub clock: Clock,
    pub start_seconds: f64,
    pub slowest: Vec<CaseTime>,
    pub exponent: Option<f64>,
    pub seconds_at_limit: Option<f64>,
    /// Every case that was timed, from which the table fills in another solver's slowest.
    #[serde(skip)]
    pub timed: Vec<CaseTime>,
}

#[derive(Clone, Serialize)]
pub struct CaseTime {
    pub case: u64,
    pub seconds: f64,
    pub size: u64,
    pub first_line: Option<String>,
    pub above_noise: bool,
}

impl SolversReport {
    pub fn new(problem: &AnyProblem, solvers: &[SolverFigures]) -> Self {
        Self {
            problem: problem.name().into(),
            input: None,
            cases: None,
            grow: None,
            limit: None,
            solvers: solvers.iter().map(solver_report).collect(),
        }
    }
}

fn solver_report(solver: &SolverFigures) -> SolverReport {
    let timed: Vec<CaseTime> = solver.cases.iter().map(|case| case_time(solver, case)).collect();
    let growth = solver.growth.as_ref();
    SolverReport {
        command: solver.program.to_string(),
        cpu_seconds: solver.cpu_seconds,
        wall_seconds: solver.wall_seconds,
        peak_memory_bytes: solver.peak_bytes,
        clock: solver.clock,
        start_seconds: solver.start_seconds,
        slowest: timed.iter().take(SLOWEST_SHOWN).cloned().collect(),
        exponent: growth.and_then(|growth| growth.law).map(|law| law.exponent),
        seconds_at_limit: growth.and_then(Growth::seconds_at_limit),
        timed,
    }
}

fn case_time(solver: &SolverFigures, case: &TimedCase) -> CaseTime {
    CaseTime {
        case: case.case,
        seconds: case.seconds,
        size: case.size,
        first_line: case.first_line.clone(),
        above_noise: solver.stands_out(case),
    }
}
