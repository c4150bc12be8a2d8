//! An explanation for a terminal. It still reads when the colours are stripped.

use clap::builder::styling::{RgbColor, Style};

use super::{colour, ink};
use crate::framing::grid::Size;
use crate::problems::figure::{Explanation, Figure, Tone, shrink};

const PAGE_COLUMNS: usize = 100;
const MAX_LABELLED_ROWS: u32 = 16;
/// A board too large for labels is shrunk to this, at two characters a cell.
const SHRUNK: Size = Size::square(16);
const GAP: usize = 4;

pub fn draw(heading: &str, explanation: &Explanation) -> String {
    let bold = Style::new().bold();
    let mut text = format!("{bold}{heading}{bold:#}\n{}\n\n", explanation.reasons.join("\n"));
    let room = PAGE_COLUMNS / explanation.figures.len().max(1) - GAP;
    let panels: Vec<_> = explanation.figures.iter().map(|figure| panel(figure, room)).collect();
    for row in 0..panels.iter().map(Vec::len).max().unwrap_or(0) {
        let mut line = String::new();
        for panel in &panels {
            let (part, width) =
                panel.get(row).map_or(("", 0), |(part, width)| (part.as_str(), *width));
            let widest = panel.iter().map(|(_, width)| *width).max().unwrap_or(0);
            line += &format!("{part}{}", " ".repeat(widest - width + GAP));
        }
        text += &format!("{}\n", line.trim_end());
    }
    let key: Vec<_> = explanation
        .legend
        .iter()
        .map(|&(tone, meaning)| format!("{} {meaning}", paint(tone, glyph(tone))))
        .collect();
    text + "\n" + &key.join("   ") + "\n"
}

/// A figure's lines, each with its visible width.
fn panel(figure: &Figure, room: usize) -> Vec<(String, usize)> {
    let label_width = figure.labels.iter().map(|label| label.chars().count()).max();
    let fits = |width: &usize| {
        (width + 2) * figure.size.cols as usize <= room && figure.size.rows <= MAX_LABELLED_ROWS
    };
    let (size, cell_width, cells): (_, _, Vec<String>) = match label_width.filter(fits) {
        Some(width) => {
            let cell = |(&tone, label): (&Tone, &String)| match tone {
                Tone::Marked => paint(tone, &format!("[{label:>width$}]")),
                _ => paint(tone, &format!(" {label:>width$} ")),
            };
            (figure.size, width + 2, figure.tones.iter().zip(&figure.labels).map(cell).collect())
        }
        None => {
            let (size, tones) = shrink(figure.size, SHRUNK, |cell| figure.tones[cell]);
            (size, 2, tones.into_iter().map(|tone| paint(tone, glyph(tone))).collect())
        }
    };
    let title =
        format!("{}{}", figure.title, if size == figure.size { "" } else { " (scaled down)" });
    let rows = cells.chunks(size.cols as usize).map(|row| (row.concat(), cell_width * row.len()));
    [(title.clone(), title.chars().count())].into_iter().chain(rows).collect()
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
