//! The two workers that most jobs on a built-in problem use.

use super::plan::Plan;
use crate::builtin::grid::GridWorker;

pub fn solving_worker(plan: &Plan) -> GridWorker<'static> {
    let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
    Box::new(move |batch, output| solver.solve_all(batch, output))
}

/// Only makes sure that each case is legal.
pub fn checking_worker(plan: &Plan) -> GridWorker<'static> {
    let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
    Box::new(move |batch, _| solver.require_all_legal(batch))
}
