//! Which cases of a built-in problem may be given to a solution, and how they are written.

use crate::base::Random;
use crate::builtin::grid::{CasesEnd, GridCase, Header, Layout, Size, Trailing};
use crate::builtin::recipe::{CaseMaker, Shape, Solvability};
use crate::options::Settings;
use crate::{Error, Options, Problem};

#[derive(Clone, Debug, PartialEq)]
pub struct BoardCase {
    pub size: Size,
    /// The tokens after the header.
    pub body: Vec<u32>,
}

pub struct BoardForm {
    pub problem: Problem,
    /// The user's own layout.
    pub layout: Layout,
    settings: Settings,
    least_side: u32,
}

impl BoardForm {
    /// Cases keep to the judge's limits, unless the layout is another judge's.
    pub fn new(problem: Problem, options: &Options) -> Result<Self, Error> {
        let facts = problem.facts();
        let layout = options.plan(problem, Trailing::Refuse)?.grid.layout;
        let settings = Settings { strict: layout.header == facts.header, ..options.settings };
        let least_side = match layout.header {
            Header::Absent(_) => 1,
            _ => facts.judge_limits.min_side,
        };
        Ok(Self { problem, layout, settings, least_side })
    }

    /// Allows cases like this one too, if it is beyond the judge's limits.
    pub fn admit(&mut self, case: &BoardCase) {
        self.settings.strict &= self.is_legal(case);
        self.least_side = self.least_side.min(case.size.rows).min(case.size.cols);
    }

    pub fn allows(&self, size: Size) -> bool {
        let facts = self.problem.facts();
        let limits = if self.settings.strict { facts.judge_limits } else { facts.limits };
        let suits_header = match self.layout.header {
            Header::RowsAndColumns => true,
            Header::Side => size.rows == size.cols,
            Header::Absent(only) => size == only,
        };
        suits_header && limits.allows(size) && size.rows.min(size.cols) >= self.least_side
    }

    pub fn is_legal(&self, case: &BoardCase) -> bool {
        let whole = GridCase { number: 1, size: case.size, parts: &[&case.body] };
        self.allows(case.size) && self.problem.0.first_fault(&whole, &self.settings).is_none()
    }

    /// A whole input, with no optional ending.
    pub fn write_input(&self, cases: &[BoardCase]) -> Vec<u8> {
        let mut text = Vec::new();
        if self.layout.ending == CasesEnd::Counted {
            text.extend(format!("{}\n", cases.len()).bytes());
        }
        for (number, case) in (1..).zip(cases) {
            self.layout
                .write_case(&GridCase { number, size: case.size, parts: &[&case.body] }, &mut text);
        }
        self.layout.write_ending(&mut text);
        text
    }
}

/// Makes random cases of all of a problem's shapes.
pub struct CaseDrawer {
    shapes: &'static [Shape],
    makers: Vec<Box<dyn CaseMaker>>,
}

impl CaseDrawer {
    pub fn new(shapes: &'static [Shape]) -> Self {
        let makers = shapes.iter().map(|shape| shape.method.case_maker(Solvability::Either));
        Self { shapes, makers: makers.collect() }
    }

    /// `None` if the shape that is drawn does not come in this size.
    pub fn draw(&mut self, size: Size, random: &mut Random) -> Option<BoardCase> {
        // The first shape is the one that can make any case, so it is drawn most.
        let shape = if random.coin() { 0 } else { random.below(self.shapes.len()) };
        if self.shapes[shape].method.fit(size, Solvability::Either) != Some(size) {
            return None;
        }
        let mut body = Vec::new();
        self.makers[shape].make(size, random, &mut body);
        Some(BoardCase { size, body })
    }
}
