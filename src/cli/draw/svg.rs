//! An explanation as a self-contained SVG picture.

use std::fmt::Write;

use super::{Rgb, colour, escape_xml, ink};
use crate::problems::figure::{Explanation, Figure, Tone};

const MARGIN: f64 = 24.0;
const LINE: f64 = 22.0;
/// Generous widths of a character, in the heading and in other text.
const HEADING_CHAR: f64 = 11.5;
const TEXT_CHAR: f64 = 7.4;
const MAX_CELL: f64 = 52.0;
const MAX_BOARD: f64 = 640.0;
/// A very thin board is stretched to at least this.
const MIN_BOARD: f64 = 24.0;

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * TEXT_CHAR
}

pub fn draw(heading: &str, explanation: &Explanation) -> String {
    let (mut body, mut y) = (String::new(), MARGIN + 14.0);
    let mut width = heading.chars().count() as f64 * HEADING_CHAR;
    let _ = writeln!(
        body,
        r#"<text x="{MARGIN}" y="{y}" font-size="18" font-weight="bold">{}</text>"#,
        escape_xml(heading)
    );
    y += 4.0;
    for reason in &explanation.reasons {
        y += LINE;
        width = width.max(text_width(reason));
        let _ = writeln!(body, r#"<text x="{MARGIN}" y="{y}">{}</text>"#, escape_xml(reason));
    }

    let (top, mut x) = (y + 2.0 * LINE, MARGIN);
    for figure in &explanation.figures {
        let (across, down) = draw_figure(figure, x, top, &mut body);
        x += across.max(text_width(&figure.title)) + 2.0 * MARGIN;
        y = y.max(top + down);
    }
    width = width.max(x - 3.0 * MARGIN);

    (x, y) = (MARGIN, y + LINE + 8.0);
    for &(tone, meaning) in &explanation.legend {
        let fill = hex(colour(tone));
        let _ = write!(
            body,
            r##"<rect x="{x}" y="{}" width="14" height="14" fill="{fill}" stroke="#99a"/>"##,
            y - 12.0
        );
        let _ = writeln!(body, r#"<text x="{}" y="{y}">{}</text>"#, x + 20.0, escape_xml(meaning));
        x += (text_width(meaning) + 40.0).round();
    }
    let (width, height) = ((width.max(x - MARGIN) + 2.0 * MARGIN).ceil(), y + MARGIN);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" fill="#141414">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##,
        escape_xml(heading)
    )
}

/// Gives the board's width and height.
fn draw_figure(figure: &Figure, x: f64, y: f64, body: &mut String) -> (f64, f64) {
    let (rows, cols) = (f64::from(figure.size.rows), f64::from(figure.size.cols));
    let is_labelled = !figure.labels.is_empty();
    let cell = (MAX_BOARD / rows.max(cols))
        .floor()
        .clamp(if is_labelled { MIN_BOARD } else { 1.0 }, MAX_CELL);
    let (across, down) = (cell.max((MIN_BOARD / cols).ceil()), cell.max((MIN_BOARD / rows).ceil()));
    let _ = writeln!(
        body,
        r##"<text x="{x}" y="{}" fill="#556">{}</text>"##,
        y - 8.0,
        escape_xml(&figure.title)
    );
    // Inside the group, a cell is one unit square.
    let _ = writeln!(
        body,
        r#"<g transform="translate({x} {y}) scale({across} {down})" shape-rendering="crispEdges">"#
    );
    let _ = writeln!(
        body,
        r#"<rect width="{cols}" height="{rows}" fill="{}"/>"#,
        hex(colour(Tone::Plain))
    );
    for (index, &tone) in figure.tones.iter().enumerate().filter(|(_, tone)| **tone != Tone::Plain)
    {
        let (row, col) = figure.size.locate(index);
        let _ = writeln!(
            body,
            r#"<rect x="{col}" y="{row}" width="1" height="1" fill="{}"/>"#,
            hex(colour(tone))
        );
    }
    if cell >= 10.0 {
        let lines: String = (1..figure.size.rows)
            .map(|row| format!("M0 {row}h{cols}"))
            .chain((1..figure.size.cols).map(|col| format!("M{col} 0v{rows}")))
            .collect();
        let _ = writeln!(
            body,
            r##"<path d="{lines}" stroke="#fff" stroke-width="{:.3}"/>"##,
            2.0 / cell
        );
    }
    body.push_str("</g>\n");

    let centre = |index: usize| {
        let (row, col) = figure.size.locate(index);
        (x + (col as f64 + 0.5) * across, y + (row as f64 + 0.5) * down)
    };
    for step in figure.path.windows(2) {
        draw_arrow(centre(step[0]), centre(step[1]), body);
    }
    let longest = figure.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1) as f64;
    let font_size = (cell * (1.25 / longest).min(0.4)).floor();
    for (index, (label, &tone)) in figure.labels.iter().zip(&figure.tones).enumerate() {
        let ((x, y), fill) = (centre(index), hex(ink(colour(tone))));
        let (y, label) = ((y + font_size * 0.35).round(), escape_xml(label));
        let _ = writeln!(
            body,
            r#"<text x="{x}" y="{y}" font-size="{font_size}" text-anchor="middle" fill="{fill}">{label}</text>"#
        );
    }
    (across * cols, down * rows)
}

/// It covers only the middle of a step, clear of both labels, and keeps to its right, clear of a step back.
fn draw_arrow(from: (f64, f64), to: (f64, f64), body: &mut String) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (length, angle) = (dx.hypot(dy), dy.atan2(dx).to_degrees());
    let (start, end, head) = (length * 0.28, length * 0.72, length * 0.12);
    let _ = writeln!(
        body,
        r##"<path transform="translate({} {}) rotate({angle:.0}) translate(0 {:.1})" d="M{start:.1} 0H{end:.1}m-{head:.1} -{half:.1}l{head:.1} {half:.1}l-{head:.1} {half:.1}" fill="none" stroke="#141414" stroke-width="1.6"/>"##,
        from.0,
        from.1,
        length * 0.07,
        half = head / 2.0,
    );
}
