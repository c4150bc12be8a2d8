//! An explanation as data. The command line draws it for a terminal or as SVG.

use crate::framing::grid::Size;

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
    let span = |index: usize, whole: u32, parts: u32| {
        let edge = |index: usize| (index as u64 * u64::from(whole) / u64::from(parts)) as usize;
        edge(index)..edge(index + 1)
    };
    let block_tone = |block: usize| {
        let (row, col) = drawn.locate(block);
        let rows = span(row, size.rows, drawn.rows);
        let cols = span(col, size.cols, drawn.cols);
        let mut heat = 0.0;
        let mut heated = 0;
        let mut solid = false;
        for cell in rows.flat_map(|row| cols.clone().map(move |col| row * size.cols as usize + col))
        {
            match tone(cell) {
                Tone::Plain => {}
                Tone::Heat(level) => (heat, heated) = (heat + f64::from(level), heated + 1),
                Tone::Solid => solid = true,
                Tone::Marked => return Tone::Marked,
            }
        }
        match heated {
            _ if solid => Tone::Solid,
            0 => Tone::Plain,
            _ => Tone::Heat((heat / f64::from(heated)) as f32),
        }
    };
    (drawn, (0..drawn.cells()).map(block_tone).collect())
}
