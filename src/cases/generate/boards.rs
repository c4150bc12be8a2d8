//! Drawing a built-in problem's cases one by one, in the user's layout.

use std::io::Write;
use std::ops::RangeInclusive;

use super::built_in::{BoardInputs, SIDE};
use super::{SizeReached, Written};
use crate::Error;
use crate::base::Random;
use crate::builtin::grid::{Header, Size};
use crate::builtin::shrink::{BoardCase, CaseDrawer};

const DRAW_TRIES: u64 = 10_000;
const TRIES_PER_SCALE: u64 = 100;

#[derive(Clone, Copy)]
pub enum Sides {
    UpTo(u64),
    Near(u32),
}

impl BoardInputs {
    /// A chosen shape may need another size than is wanted, so that is loosened with the tries.
    pub(super) fn draw(
        &self,
        drawer: &mut CaseDrawer,
        sides: Sides,
        random: &mut Random,
    ) -> Result<BoardCase, Error> {
        for tries in 0..DRAW_TRIES {
            let mut side = |allowed: &RangeInclusive<u32>| match sides {
                Sides::UpTo(scale) => draw_side(allowed, scale + tries / TRIES_PER_SCALE, random),
                Sides::Near(wanted) => {
                    let nearest = wanted.clamp(*allowed.start(), *allowed.end());
                    let play = (tries as u32).min(1) + (tries / TRIES_PER_SCALE) as u32;
                    random.between(
                        nearest.saturating_sub(play).max(*allowed.start()),
                        (nearest + play).min(*allowed.end()),
                    )
                }
            };
            let rows = side(&self.rows);
            let cols =
                if self.form.layout.header == Header::Side { rows } else { side(&self.cols) };
            let size = Size { rows, cols };
            if self.form.allows(size)
                && let Some(case) = drawer.draw(size, random)
            {
                return Ok(case);
            }
        }
        Err(Error::Usage("that --shape does not come in these sizes".into()))
    }

    pub(super) fn drawer(&self, name: Option<&String>) -> Result<CaseDrawer, Error> {
        let problem = self.form.problem;
        Ok(CaseDrawer::new(match name {
            Some(name) => std::slice::from_ref(problem.shape_called(Some(name))?),
            None => problem.facts().shapes,
        }))
    }

    pub(super) fn write_boards(
        &self,
        cases: &[BoardCase],
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        output.write_all(&self.form.write_input(cases)).map_err(Error::Write)?;
        Ok(Written { cases: cases.len() as u64, sizes: self.sizes_in(cases) })
    }

    fn sizes_in(&self, cases: &[BoardCase]) -> Vec<SizeReached> {
        let reached = |name: &str, sides: &RangeInclusive<u32>, side_of: fn(Size) -> u32| {
            let value = cases.iter().map(|case| side_of(case.size)).max().unwrap_or(0);
            SizeReached { name: name.into(), value: value.into(), limit: (*sides.end()).into() }
        };
        match self.form.layout.header {
            Header::Side => vec![reached(SIDE, &self.rows, |size| size.rows)],
            _ => vec![
                reached("rows", &self.rows, |size| size.rows),
                reached("cols", &self.cols, |size| size.cols),
            ],
        }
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
