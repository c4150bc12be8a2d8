//! Many solutions on many tests: their verdicts and scores, what was expected, and the time limit.

mod board;
mod data_set;
mod expectation;
mod grading;
mod record;
mod run;
mod schedule;
mod solutions;
mod standings;
mod subtasks;
mod time_limit;
mod worth;

pub use board::{Board, BoardTest, Entrant, Rules};
pub use data_set::TestsOnDisk;
pub use expectation::{Demand, Expectation, TestSet};
pub use grading::{Grading, Member, ScoreRule, TestGroup, VerdictRule};
pub use record::rounded;
pub use run::{Outcome, has_no_answer};
pub use solutions::{
    FoundSolution, SolutionKind, enter_all, find_solutions, may_be_a_program, model_among,
};
pub use standings::{Cell, Row, Standings};
pub use subtasks::points_of;
pub use time_limit::{Bound, TimeRules};
pub use worth::{AwardUse, Worth};
