//! Inputs for a built-in problem: cases of all its shapes, in the user's layout.

use std::ops::RangeInclusive;

use super::inputs::{InputMaker, InputOrder, MadeInput};
use crate::base::failure::Failure;
use crate::base::random::Random;
use crate::base::text::{escape, range_ends};
use crate::builtin::grid::{Header, Size};
use crate::builtin::shrink::{BoardCase, BoardForm, CaseDrawer};
use crate::judge::verdict::TrialError;
use crate::{Options, Problem};

/// An input gets no further case once it has this many tokens.
const ENOUGH_TOKENS: usize = 200_000;

pub struct BoardInputs {
    form: BoardForm,
    rows: RangeInclusive<u32>,
    cols: RangeInclusive<u32>,
    seed: u64,
}

impl BoardInputs {
    /// Each of `narrowings` is like `side=2..4`, `rows=3` or `cols=2..9`.
    pub fn new(
        problem: Problem,
        options: &Options,
        narrowings: &[String],
        seed: u64,
    ) -> Result<Self, Failure> {
        let form = BoardForm::new(problem, options)?;
        let limits = problem.facts().judge_limits;
        let mut rows = limits.min_side..=limits.max_side;
        let mut cols = rows.clone();
        if let Header::Absent(size) = form.layout.header {
            rows = size.rows..=size.rows;
            cols = size.cols..=size.cols;
        }
        for narrowing in narrowings {
            let (name, range) = narrowing.split_once('=').unwrap_or_default();
            match (name.trim(), parse_sides(range)) {
                ("side", Some(range)) => {
                    rows = overlap(&rows, &range);
                    cols = overlap(&cols, &range);
                }
                ("rows", Some(range)) => rows = overlap(&rows, &range),
                ("cols" | "columns", Some(range)) => cols = overlap(&cols, &range),
                _ => {
                    return Err(Failure::usage(format!(
                        "--set {}: {problem} takes side, rows or cols, as in side=2..4",
                        escape(narrowing.as_bytes())
                    )));
                }
            }
        }
        if form.layout.header == Header::Side {
            rows = overlap(&rows, &cols);
            cols = rows.clone();
        }
        let inputs = Self { form, rows, cols, seed };
        if !inputs.has_a_size() {
            return Err(Failure::usage(format!("no board fits --set: {problem} takes {limits}")));
        }
        Ok(inputs)
    }

    /// The limits ask at most for a parity, so the two least of each side settle it.
    fn has_a_size(&self) -> bool {
        for rows in self.rows.clone().take(2) {
            if self.cols.clone().take(2).any(|cols| self.form.allows(Size { rows, cols })) {
                return true;
            }
        }
        false
    }

    fn draw(&self, drawer: &mut CaseDrawer, scale: u64, random: &mut Random) -> BoardCase {
        loop {
            let rows = draw_side(&self.rows, scale, random);
            let mut cols = rows;
            if self.form.layout.header != Header::Side {
                cols = draw_side(&self.cols, scale, random);
            }
            let size = Size { rows, cols };
            if self.form.allows(size)
                && let Some(case) = drawer.draw(size, random)
            {
                return case;
            }
        }
    }
}

impl InputMaker for BoardInputs {
    fn make(&self, order: InputOrder) -> Result<Option<MadeInput>, TrialError> {
        let random = &mut Random::new(self.seed, order.number);
        let mut drawer = CaseDrawer::new(self.form.problem);
        let mut cases = Vec::new();
        let mut tokens = 0;
        while (cases.len() as u64) < order.most_cases && tokens < ENOUGH_TOKENS {
            let case = self.draw(&mut drawer, order.scale, random);
            tokens += case.body.len();
            cases.push(case);
        }
        let text = self.form.write_input(&cases).into();
        Ok(Some(MadeInput { text, cases: cases.len() as u64, seed: self.seed }))
    }

    fn most_cases(&self) -> u64 {
        if self.form.problem.facts().judge_limits.single_case { 1 } else { u64::MAX }
    }

    fn greatest_scale(&self) -> u64 {
        u64::from(*self.rows.end().max(self.cols.end()))
    }
}

/// Up to `scale`, yet with both parities if the range has them. The ends are drawn more often.
fn draw_side(sides: &RangeInclusive<u32>, scale: u64, random: &mut Random) -> u32 {
    let low = *sides.start();
    let high = scale.max(u64::from(low) + 1).min(u64::from(*sides.end())) as u32;
    match random.below(8) {
        0 => low,
        1 => high,
        _ => random.between(low, high),
    }
}

fn parse_sides(text: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = range_ends(text);
    Some(low.parse().ok()?..=high.parse().ok()?)
}

fn overlap(first: &RangeInclusive<u32>, second: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    *first.start().max(second.start())..=*first.end().min(second.end())
}
