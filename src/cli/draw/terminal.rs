//! An explanation for a terminal. It still reads when the colours are stripped.

use clap::builder::styling::{RgbColor, Style};

use super::colours::{colour, ink};
use crate::builtin::figure::{Explanation, Figure, Tone, shrink};
use crate::builtin::grid::Size;

const PAGE_COLUMNS: usize = 100;
const MAX_LABELLED_ROWS: u32 = 16;
/// A board too large for labels is shrunk to this, at two characters a cell.
const SHRUNK: Size = Size::square(16);
const GAP: usize = 4;

/// Some text with colour codes, and how many columns it takes.
struct Painted {
    text: String,
    width: usize,
}

pub fn draw(heading: &str, explanation: &Explanation) -> String {
    let bold = Style::new().bold();
    let mut text = format!("{bold}{heading}{bold:#}\n{}\n\n", explanation.reasons.join("\n"));
    let room = PAGE_COLUMNS / explanation.figures.len().max(1) - GAP;
    let panels: Vec<_> = explanation.figures.iter().map(|figure| panel(figure, room)).collect();
    for row in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let line: String = panels.iter().map(|panel| padded_row(panel, row)).collect();
        text += &format!("{}\n", line.trim_end());
    }
    let key: Vec<_> = explanation
        .legend
        .iter()
        .map(|&(tone, meaning)| format!("{} {meaning}", paint(tone, glyph(tone))))
        .collect();
    text + "\n" + &key.join("   ") + "\n"
}

/// One line of a panel, with spaces up to where the next panel starts.
fn padded_row(panel: &[Painted], row: usize) -> String {
    let room = panel.iter().map(|line| line.width).max().unwrap_or(0) + GAP;
    match panel.get(row) {
        Some(line) => line.text.clone() + &" ".repeat(room - line.width),
        None => " ".repeat(room),
    }
}

/// A figure's title and rows.
fn panel(figure: &Figure, room: usize) -> Vec<Painted> {
    let (size, cells) = match labelled_cells(figure, room) {
        Some(cells) => (figure.size, cells),
        None => shrunk_cells(figure),
    };
    let note = if size == figure.size { "" } else { " (scaled down)" };
    let title = format!("{}{note}", figure.title);
    let mut lines = vec![Painted { width: title.chars().count(), text: title }];
    for row in cells.chunks(size.cols as usize) {
        let text = row.iter().map(|cell| cell.text.as_str()).collect();
        lines.push(Painted { text, width: row.iter().map(|cell| cell.width).sum() });
    }
    lines
}

/// There are none if the figure has no labels, or they do not fit.
fn labelled_cells(figure: &Figure, room: usize) -> Option<Vec<Painted>> {
    let width = figure.labels.iter().map(|label| label.chars().count()).max()?;
    if (width + 2) * figure.size.cols as usize > room || figure.size.rows > MAX_LABELLED_ROWS {
        return None;
    }
    let mut cells = Vec::new();
    for (&tone, label) in figure.tones.iter().zip(&figure.labels) {
        let text = match tone {
            Tone::Marked => format!("[{label:>width$}]"),
            _ => format!(" {label:>width$} "),
        };
        cells.push(Painted { text: paint(tone, &text), width: width + 2 });
    }
    Some(cells)
}

fn shrunk_cells(figure: &Figure) -> (Size, Vec<Painted>) {
    let (size, tones) = shrink(figure.size, SHRUNK, |cell| figure.tones[cell]);
    let cells = tones.into_iter().map(|tone| Painted { text: paint(tone, glyph(tone)), width: 2 });
    (size, cells.collect())
}

fn glyph(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "  ",
        Tone::Solid => "()",
        Tone::Marked => "[]",
        Tone::Heat(level) => ["..", "::", "++", "##"][((level * 4.0) as usize).min(3)],
    }
}

fn paint(tone: Tone, text: &str) -> String {
    let rgb = |[red, green, blue]: [u8; 3]| Some(RgbColor(red, green, blue).into());
    let style = Style::new().bg_color(rgb(colour(tone))).fg_color(rgb(ink(colour(tone))));
    format!("{style}{text}{style:#}")
}
