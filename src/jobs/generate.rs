//! Generating inputs. Each case draws from a random stream of its own, so the bytes depend on the
//! seed alone, and not on how the cases are shared among threads.

use std::io::Write;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::atomic::Ordering;

use crate::engine::ordered;
use crate::framing::grid::{Header, Layout, Size, write_lines};
use crate::problems::Flag;
use crate::problems::recipe::{CaseMaker, Order, Shape, Solvability};
use crate::random::Random;
use crate::{Error, Options, Problem, Summary};

const DEFAULT_CASES: u64 = 10;
const TOKENS_PER_CHUNK: usize = 1 << 15;
/// Enough chunks for the judge's largest case, so that a worker seldom waits for the writer.
const CHUNKS_IN_BACKLOG: usize = 32;
/// Cases with more tokens are made one at a time.
const MAX_PARALLEL_TOKENS: usize = 4 << 20;

#[derive(Clone, Copy, Debug)]
enum Amount {
    Cases(u64),
    Bytes(u64),
}

/// What to generate. The same choices give the same bytes on any machine, in any release.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    amount: Option<Amount>,
    sides: Option<(RangeInclusive<u32>, RangeInclusive<u32>)>,
    shape: Option<String>,
    wanted: Solvability,
}

impl Generator {
    /// Asks for ten small random cases, or for orbs one, until the other methods say otherwise.
    pub fn new(seed: u64) -> Self {
        Self { seed, amount: None, sides: None, shape: None, wanted: Solvability::Either }
    }

    /// Makes this many cases.
    pub fn cases(self, cases: u64) -> Self {
        Self { amount: Some(Amount::Cases(cases)), ..self }
    }

    /// Makes cases up to and including the one that reaches this many bytes.
    pub fn bytes(self, bytes: u64) -> Self {
        Self { amount: Some(Amount::Bytes(bytes)), ..self }
    }

    /// The ranges to draw each case's rows and columns from. For spot they must be equal.
    pub fn size(self, rows: RangeInclusive<u32>, columns: RangeInclusive<u32>) -> Self {
        Self { sides: Some((rows, columns)), ..self }
    }

    /// The kind of case, by a name that `gridjudge gen --help` lists.
    pub fn shape(self, name: &str) -> Self {
        Self { shape: Some(name.into()), ..self }
    }

    /// For puzzle and orbs, makes only solvable cases, or only unsolvable ones.
    pub fn solvable(self, solvable: bool) -> Self {
        let wanted = if solvable { Solvability::Solvable } else { Solvability::Unsolvable };
        Self { wanted, ..self }
    }
}

impl Problem {
    /// Writes an input in strict form. It passes [`validate`](Self::validate) unless `generator`
    /// asks for more than the judge allows.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if no case fits the choices. Of the options, only the thread count applies.
    ///
    /// ```
    /// use gridjudge::{Generator, Options, Problem};
    ///
    /// let options = Options::new();
    /// let mut input = Vec::new();
    /// let mut answers = Vec::new();
    /// Problem::SPOT.generate(&Generator::new(7).cases(2).shape("draw"), &mut input, &options)?;
    /// Problem::SPOT.solve(input.as_slice(), &mut answers, &options)?;
    /// assert_eq!(answers, b"Draw\nDraw\n");
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn generate(
        self,
        generator: &Generator,
        mut output: impl Write,
        options: &Options,
    ) -> Result<Summary, Error> {
        if let Some(flag) = options.flags().next() {
            return Err(Error::Usage(format!("{flag} does not apply to generation")));
        }
        if generator.wanted != Solvability::Either {
            self.require_flag(Flag::Answer)?;
        }
        let facts = self.facts();
        let shape = self.shape_called(generator.shape.as_deref())?;
        let default_sides = facts.default_sides.0..=facts.default_sides.1;
        let (rows, cols) =
            generator.sides.clone().unwrap_or((default_sides.clone(), default_sides));
        let cases = match generator.amount {
            Some(Amount::Cases(cases)) => cases,
            Some(Amount::Bytes(_)) => u64::MAX,
            None if facts.judge_limits.single_case => 1,
            None => DEFAULT_CASES,
        };
        let bytes = match generator.amount {
            Some(Amount::Bytes(bytes)) => bytes,
            _ => u64::MAX,
        };
        let order = Order { shape, wanted: generator.wanted, rows, cols, cases };
        let cases = write_cases(self, &order, generator.seed, bytes, &mut output, options)?;
        write_ending(self, &mut output)?;
        Ok(Summary { cases, ..Summary::default() })
    }

    /// With no name, the default shape.
    fn shape_called(self, name: Option<&str>) -> Result<Shape, Error> {
        let shapes = self.facts().shapes;
        let Some(name) = name else { return Ok(shapes[0]) };
        if let Some(&shape) = shapes.iter().find(|shape| shape.name == name) {
            return Ok(shape);
        }
        let names: Vec<_> = shapes.iter().map(|shape| shape.name).collect();
        Err(Error::Usage(format!(
            "{self} has no shape {name:?}; its shapes are {}",
            names.join(", ")
        )))
    }
}

pub fn write_ending(problem: Problem, output: &mut dyn Write) -> Result<(), Error> {
    let mut ending = Vec::new();
    problem.layout(false).write_ending(&mut ending);
    output.write_all(&ending).and_then(|()| output.flush()).map_err(Error::Write)
}

/// Text, and the offset after each case that ends in it.
#[derive(Default)]
struct Chunk {
    text: Vec<u8>,
    case_ends: Vec<usize>,
}

/// Writes the order's cases, stopping early after the one that reaches `byte_limit`, and counts them.
pub fn write_cases(
    problem: Problem,
    order: &Order,
    seed: u64,
    byte_limit: u64,
    output: &mut dyn Write,
    options: &Options,
) -> Result<u64, Error> {
    let maker = Maker::new(problem, order, seed)?;
    let largest = maker.layout.case_len(Size { rows: *order.rows.end(), cols: *order.cols.end() });
    let per_task = (TOKENS_PER_CHUNK / largest).max(1);
    let tasks = (0..order.cases)
        .step_by(per_task)
        .map(|first| first..order.cases.min(first.saturating_add(per_task as u64)));
    let threads = if largest > MAX_PARALLEL_TOKENS {
        1
    } else {
        options.thread_count().min(tasks.size_hint().0.max(1))
    };
    let mut cases = 0;
    let mut bytes = 0;
    let mut result = Ok(());
    let receive = |Chunk { text, case_ends }| {
        let last = case_ends.iter().position(|&end| bytes + end as u64 >= byte_limit);
        let (len, ended) =
            last.map_or((text.len(), case_ends.len()), |last| (case_ends[last], last + 1));
        result = output.write_all(&text[..len]);
        bytes = bytes + len as u64;
        cases = cases + ended as u64;
        options.progress.bytes.fetch_add(len as u64, Ordering::Relaxed);
        options.progress.cases.fetch_add(ended as u64, Ordering::Relaxed);
        if result.is_err() || last.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    ordered::map(
        threads,
        CHUNKS_IN_BACKLOG,
        tasks,
        |numbers, body, send| maker.make(numbers, body, send),
        receive,
    )?;
    result.map(|()| cases).map_err(Error::Write)
}

struct Maker<'a> {
    layout: Layout,
    order: &'a Order,
    seed: u64,
    /// The judge wants an odd side, and the ranges allow one.
    keeps_a_side_odd: bool,
}

impl<'a> Maker<'a> {
    fn new(problem: Problem, order: &'a Order, seed: u64) -> Result<Self, Error> {
        let layout = problem.layout(false);
        let rows = &order.rows;
        let cols = &order.cols;
        if rows.is_empty() || cols.is_empty() {
            return Err(Error::Usage("a range of sizes must run from low to high".into()));
        } else if layout.header == Header::Side && rows != cols {
            return Err(Error::Usage(format!(
                "{problem} boards are square, so give one size or one range"
            )));
        }
        problem.require_size(Size { rows: *rows.start(), cols: *cols.start() })?;
        problem.require_size(Size { rows: *rows.end(), cols: *cols.end() })?;

        // A shape needs a minimum size or a parity, so the last two values of each range settle it.
        let mut feasible = Vec::new();
        for rows in rows.clone().rev().take(2) {
            for cols in cols.clone().rev().take(2) {
                feasible.extend(order.shape.method.fit(Size { rows, cols }, order.wanted));
            }
        }
        if feasible.is_empty() {
            let answer = match order.wanted {
                Solvability::Either => "",
                Solvability::Solvable => " with --answer yes",
                Solvability::Unsolvable => " with --answer no",
            };
            let shape = order.shape.name;
            return Err(Error::Usage(format!(
                "no case of these sizes has the shape `{shape}`{answer}"
            )));
        }
        let keeps_a_side_odd = problem.facts().judge_limits.needs_odd_side
            && feasible.iter().any(|size| size.has_odd_side());
        Ok(Self { layout, order, seed, keeps_a_side_odd })
    }

    fn draw_size(&self, random: &mut Random) -> Size {
        let mut side = |range: &RangeInclusive<u32>| random.between(*range.start(), *range.end());
        loop {
            let rows = side(&self.order.rows);
            let cols =
                if self.layout.header == Header::Side { rows } else { side(&self.order.cols) };
            let fitted = self.order.shape.method.fit(Size { rows, cols }, self.order.wanted);
            if let Some(size) = fitted.filter(|size| size.has_odd_side() || !self.keeps_a_side_odd)
            {
                return size;
            }
        }
    }

    fn make(&self, numbers: Range<u64>, body: &mut Vec<u32>, send: &dyn Fn(Chunk) -> bool) {
        let mut maker: Box<dyn CaseMaker> = self.order.shape.method.case_maker(self.order.wanted);
        let mut chunk = Chunk::default();
        for number in numbers {
            let random = &mut Random::new(self.seed, number);
            let size = self.draw_size(random);
            body.clear();
            maker.make(size, random, body);
            self.layout.write_header(size, &mut chunk.text);
            let width = self.layout.line_width(size);
            for (index, tokens) in body.chunks(TOKENS_PER_CHUNK).enumerate() {
                if index > 0 && !send(std::mem::take(&mut chunk)) {
                    return;
                }
                write_lines(tokens, width, index * TOKENS_PER_CHUNK % width, &mut chunk.text);
            }
            chunk.case_ends.push(chunk.text.len());
        }
        send(chunk);
    }
}
