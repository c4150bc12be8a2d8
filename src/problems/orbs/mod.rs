//! Codeforces 472E: swapping orbs along a finger's path.
//!
//! The orb under the finger travels with it, so it acts as the blank of a sliding puzzle that also
//! slides diagonally. Diagonal steps break the parity that binds such a puzzle: with both sides at
//! least 2, any arrangement of the same orbs can be reached.

mod explain;
mod generate;
mod replay;
mod route;

use super::figure::Explanation;
use super::recipe::{Recipe, SuiteFile};
use super::{Facts, Rules, Settings, Solver};
use crate::cpu::Kernel;
use crate::engine::Output;
use crate::framing::grid::{Body, Case, Ending, Fault, Halt, Header, Limits, Size, write_lines};
use crate::random::Random;
use crate::text::grouped;
use crate::words::{Author, Mismatch, Words};
use route::Planner;

pub struct Orbs;

const JUDGE_VALUES: (u32, u32) = (1, 900);
const VALUES: (u32, u32) = (0, 99_999_999);

static FACTS: Facts = Facts {
    name: "orbs",
    alias: "cf472e",
    title: "Learn from a Game",
    origin: "Codeforces 472E",
    header: Header::RowsAndColumns,
    body: Body { tokens_per_cell: 2, tokens_per_row: 0, line_width: None, has_signs: false },
    ending: Ending::EndOfInput,
    judge_limits: Limits { single_case: true, ..Limits::sides(1, 30) },
    limits: Limits::sides(1, 50),
    flags: &["--answer"],
    shapes: generate::SHAPES,
    default_sides: (2, 30),
    samples: &[
        include_str!("../../../data/orbs/sample-1.in"),
        include_str!("../../../data/orbs/sample-2.in"),
        include_str!("../../../data/orbs/sample-3.in"),
        include_str!("../../../data/orbs/sample-4.in"),
    ],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

fn value_limits(settings: &Settings) -> (u32, u32) {
    if settings.strict { JUDGE_VALUES } else { VALUES }
}

impl Rules for Orbs {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solver(&self, settings: &Settings, _: Kernel) -> Box<dyn Solver> {
        Box::new(OrbsSolver { settings: *settings, planner: Planner::default() })
    }

    fn expected(&self, size: Size, index: usize, settings: &Settings) -> String {
        let (low, high) = value_limits(settings);
        let cell = size.name_cell(index % size.cells());
        let board = if index < size.cells() { "start" } else { "target" };
        format!("an orb from {low} to {} for {cell} of the {board} board", grouped(high.into()))
    }

    fn first_fault(&self, case: &Case, settings: &Settings) -> Option<Fault> {
        let (low, high) = value_limits(settings);
        let tokens = case.joined();
        let cells = case.size.cells();
        if let Some(index) = tokens.iter().position(|orb| !(low..=high).contains(orb)) {
            return Some(Fault::new(index, self.expected(case.size, index, settings)));
        }
        let are_equal = settings.strict
            && tokens.split_at_checked(cells).is_some_and(|(start, target)| start == target);
        are_equal.then(|| {
            Fault::new(cells, "a target that differs from the start".into())
                .found("the same board".into())
        })
    }

    fn answers_vary(&self, _: &Settings) -> bool {
        true
    }

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        if answer.starts_with(b"-") { "-1" } else { "a path" }
    }

    fn explain(&self, case: &Case, _: &Settings) -> Explanation {
        explain::explain(case)
    }

    fn fit(&self, recipe: Recipe, size: Size) -> Option<Size> {
        generate::fit(recipe, size)
    }

    fn generate(&self, recipe: Recipe, size: Size, random: &mut Random, body: &mut Vec<u32>) {
        generate::generate(recipe, size, random, body);
    }

    fn suite(&self) -> Vec<SuiteFile> {
        generate::suite()
    }
}

struct OrbsSolver {
    settings: Settings,
    planner: Planner,
}

impl Solver for OrbsSolver {
    fn solve(&mut self, case: &Case, output: &mut Output) -> Result<(), Halt> {
        if !self.is_legal(case) {
            return Err(Halt::BadCase);
        }
        let size = case.size;
        let tokens = case.joined();
        let text = &mut output.bytes;
        let (start, target) = tokens.split_at(size.cells());
        let answer_start = text.len();
        match self.planner.plan(size.rows as usize, size.cols as usize, start, target) {
            None => text.extend_from_slice(b"-1\n"),
            Some(path) => {
                write_lines(&[path.len() as u32 - 1], 1, 0, text);
                for (row, col) in path.iter().map(|&cell| size.locate(cell.into())) {
                    write_lines(&[row as u32 + 1, col as u32 + 1], 2, 0, text);
                }
            }
        }
        if self.settings.verify
            && self
                .judge(case, &mut Words::new(&text[answer_start..], Author::Contestant, false))
                .is_err()
        {
            text.truncate(answer_start);
            return Err(Halt::Disagreement);
        }
        Ok(output.spill_if_large()?)
    }

    fn is_legal(&mut self, case: &Case) -> bool {
        Orbs.first_fault(case, &self.settings).is_none()
    }

    fn judge(&mut self, case: &Case, answer: &mut Words) -> Result<(), Mismatch> {
        let tokens = case.joined();
        let (start, target) = tokens.split_at(case.size.cells());
        replay::judge(case.size, start, target, answer)
    }
}
