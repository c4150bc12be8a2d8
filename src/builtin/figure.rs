//! An explanation as data. The command line draws it for a terminal or as SVG.

use std::ops::Range;

use super::grid::{GridCase, Size};
use crate::options::Settings;

/// A longer side is shrunk to this, which keeps any picture well under 5 MB.
const MAX_DRAWN_SIDE: u32 = 160;
/// Beyond this, labels could not be read.
const MAX_LABELLED_SIDE: u32 = 32;

pub struct Explanation {
    /// The answer in a few words.
    pub answer: String,
    pub reasons: Vec<String>,
    pub figures: Vec<Figure>,
    /// What the tones mean.
    pub legend: Vec<(Tone, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    /// From 0, cold, to 1.
    Heat(f32),
    Solid,
    /// What the text is about.
    Marked,
}

pub struct Figure {
    pub title: String,
    /// The size as drawn, where a cell may stand for a block of the board.
    pub size: Size,
    pub tones: Vec<Tone>,
    /// Empty if the board is too large for them.
    pub labels: Vec<String>,
    /// Cells to join by a line.
    pub path: Vec<usize>,
}

impl Figure {
    pub fn new(
        title: String,
        size: Size,
        tone: impl Fn(usize) -> Tone,
        label: impl Fn(usize) -> String,
    ) -> Self {
        let labelled = if size.rows.max(size.cols) <= MAX_LABELLED_SIDE { size.cells() } else { 0 };
        let (drawn, tones) = shrink(size, Size::square(MAX_DRAWN_SIDE), tone);
        Self {
            title,
            size: drawn,
            tones,
            labels: (0..labelled).map(label).collect(),
            path: Vec::new(),
        }
    }
}

/// The tones of a board shrunk to fit `limit`. A block shows its strongest tone, or its mean heat.
pub fn shrink(size: Size, limit: Size, tone: impl Fn(usize) -> Tone) -> (Size, Vec<Tone>) {
    let drawn = Size { rows: size.rows.min(limit.rows), cols: size.cols.min(limit.cols) };
    let mut tones = Vec::with_capacity(drawn.cells());
    for drawn_row in 0..drawn.rows {
        for drawn_col in 0..drawn.cols {
            let rows = share(drawn_row, drawn.rows, size.rows);
            let cols = share(drawn_col, drawn.cols, size.cols);
            tones.push(block_tone(size, rows, cols, &tone));
        }
    }
    (drawn, tones)
}

/// The lines that part `index` gets, when `lines` are shared among `parts`.
fn share(index: u32, parts: u32, lines: u32) -> Range<usize> {
    let start_of = |index: u32| (u64::from(index) * u64::from(lines) / u64::from(parts)) as usize;
    start_of(index)..start_of(index + 1)
}

fn block_tone(
    size: Size,
    rows: Range<usize>,
    cols: Range<usize>,
    tone: impl Fn(usize) -> Tone,
) -> Tone {
    let mut total_heat = 0.0;
    let mut heated_cells = 0;
    let mut has_solid = false;
    for row in rows {
        for col in cols.clone() {
            match tone(row * size.cols as usize + col) {
                Tone::Plain => {}
                Tone::Heat(level) => {
                    total_heat += f64::from(level);
                    heated_cells += 1;
                }
                Tone::Solid => has_solid = true,
                Tone::Marked => return Tone::Marked,
            }
        }
    }
    match heated_cells {
        _ if has_solid => Tone::Solid,
        0 => Tone::Plain,
        _ => Tone::Heat((total_heat / f64::from(heated_cells)) as f32),
    }
}

pub trait Explains {
    /// Why a legal case has its answer.
    fn explain(&self, case: &GridCase, settings: &Settings) -> Explanation;

    /// A label to count an answer under.
    fn kind_of_answer(&self, answer: &[u8]) -> &'static str;
}
