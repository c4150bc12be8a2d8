//! An explanation as a self-contained SVG picture.

use super::canvas::Canvas;
use super::colours::{Rgb, colour, ink};
use crate::builtin::figure::{Explanation, Figure, Tone};

const MARGIN: f64 = 24.0;
const LINE: f64 = 22.0;
const MAX_CELL: f64 = 52.0;
const MAX_BOARD: f64 = 640.0;
/// A very thin board is stretched to at least this.
const MIN_BOARD: f64 = 24.0;
/// Smaller cells have no lines between them.
const MIN_RULED_CELL: f64 = 10.0;

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn draw(heading: &str, explanation: &Explanation) -> String {
    let mut canvas = Canvas::default();
    let mut y = MARGIN + 14.0;
    let mut width = Canvas::heading_width(heading);
    canvas.text(MARGIN, y, r#"font-size="18" font-weight="bold""#, heading);
    y += 4.0;
    for reason in &explanation.reasons {
        y += LINE;
        width = width.max(Canvas::text_width(reason));
        canvas.text(MARGIN, y, "", reason);
    }

    let top = y + 2.0 * LINE;
    let mut left = MARGIN;
    for figure in &explanation.figures {
        let board = PlacedFigure::new(figure, left, top);
        board.draw(&mut canvas);
        left += board.width().max(Canvas::text_width(&figure.title)) + 2.0 * MARGIN;
        y = y.max(top + board.height());
    }
    width = width.max(left - 3.0 * MARGIN);

    y += LINE + 8.0;
    width = width.max(draw_legend(&explanation.legend, y, &mut canvas));
    canvas.finish(heading, (width + 2.0 * MARGIN).ceil(), y + MARGIN)
}

/// Gives its width.
fn draw_legend(legend: &[(Tone, &str)], y: f64, canvas: &mut Canvas) -> f64 {
    let top = y - 12.0;
    let mut x = MARGIN;
    for &(tone, meaning) in legend {
        let fill = hex(colour(tone));
        canvas.add(format!(
            r##"<rect x="{x}" y="{top}" width="14" height="14" fill="{fill}" stroke="#99a"/>"##
        ));
        canvas.text(x + 20.0, y, "", meaning);
        x += (Canvas::text_width(meaning) + 40.0).round();
    }
    x - MARGIN
}

struct Position {
    x: f64,
    y: f64,
}

/// A figure with its place and scale in the picture.
struct PlacedFigure<'a> {
    figure: &'a Figure,
    corner: Position,
    /// The side of a cell, before any stretching.
    cell: f64,
    cell_width: f64,
    cell_height: f64,
}

impl<'a> PlacedFigure<'a> {
    fn new(figure: &'a Figure, x: f64, y: f64) -> Self {
        let rows = f64::from(figure.size.rows);
        let cols = f64::from(figure.size.cols);
        let min_cell = if figure.labels.is_empty() { 1.0 } else { MIN_BOARD };
        let cell = (MAX_BOARD / rows.max(cols)).floor().clamp(min_cell, MAX_CELL);
        Self {
            figure,
            corner: Position { x, y },
            cell,
            cell_width: cell.max((MIN_BOARD / cols).ceil()),
            cell_height: cell.max((MIN_BOARD / rows).ceil()),
        }
    }

    fn width(&self) -> f64 {
        self.cell_width * f64::from(self.figure.size.cols)
    }

    fn height(&self) -> f64 {
        self.cell_height * f64::from(self.figure.size.rows)
    }

    fn centre(&self, index: usize) -> Position {
        let (row, col) = self.figure.size.locate(index);
        Position {
            x: self.corner.x + (col as f64 + 0.5) * self.cell_width,
            y: self.corner.y + (row as f64 + 0.5) * self.cell_height,
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(self.corner.x, self.corner.y - 8.0, r##"fill="#556""##, &self.figure.title);
        self.draw_cells(canvas);
        for step in self.figure.path.windows(2) {
            draw_arrow(self.centre(step[0]), self.centre(step[1]), canvas);
        }
        self.draw_labels(canvas);
    }

    fn draw_cells(&self, canvas: &mut Canvas) {
        let Self { corner: Position { x, y }, cell_width, cell_height, .. } = self;
        let rows = self.figure.size.rows;
        let cols = self.figure.size.cols;
        // Inside the group, a cell is one unit square.
        let transform = format!("translate({x} {y}) scale({cell_width} {cell_height})");
        canvas.add(format!(r#"<g transform="{transform}" shape-rendering="crispEdges">"#));
        let plain = hex(colour(Tone::Plain));
        canvas.add(format!(r#"<rect width="{cols}" height="{rows}" fill="{plain}"/>"#));
        for (index, &tone) in self.figure.tones.iter().enumerate() {
            if tone != Tone::Plain {
                let (row, col) = self.figure.size.locate(index);
                let fill = hex(colour(tone));
                canvas.add(format!(
                    r#"<rect x="{col}" y="{row}" width="1" height="1" fill="{fill}"/>"#
                ));
            }
        }
        if self.cell >= MIN_RULED_CELL {
            let across = (1..rows).map(|row| format!("M0 {row}h{cols}"));
            let down = (1..cols).map(|col| format!("M{col} 0v{rows}"));
            let lines: String = across.chain(down).collect();
            let width = 2.0 / self.cell;
            canvas.add(format!(r##"<path d="{lines}" stroke="#fff" stroke-width="{width:.3}"/>"##));
        }
        canvas.add("</g>");
    }

    fn draw_labels(&self, canvas: &mut Canvas) {
        let labels = &self.figure.labels;
        let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1) as f64;
        let font_size = (self.cell * (1.25 / longest).min(0.4)).floor();
        for (index, (label, &tone)) in labels.iter().zip(&self.figure.tones).enumerate() {
            let centre = self.centre(index);
            let fill = hex(ink(colour(tone)));
            let style = format!(r#"font-size="{font_size}" text-anchor="middle" fill="{fill}""#);
            canvas.text(centre.x, (centre.y + font_size * 0.35).round(), &style, label);
        }
    }
}

/// An arrow covers only the middle of a step, so that it is clear of both labels. It keeps to its
/// right, so that it is clear of a step back.
fn draw_arrow(from: Position, to: Position, canvas: &mut Canvas) {
    let length = (to.x - from.x).hypot(to.y - from.y);
    let angle = (to.y - from.y).atan2(to.x - from.x).to_degrees();
    let start = length * 0.28;
    let end = length * 0.72;
    let aside = length * 0.07;
    let head = length * 0.12;
    let half = head / 2.0;
    let Position { x, y } = from;
    let transform = format!("translate({x} {y}) rotate({angle:.0}) translate(0 {aside:.1})");
    let shaft = format!("M{start:.1} 0H{end:.1}");
    let tip = format!("m-{head:.1} -{half:.1}l{head:.1} {half:.1}l-{head:.1} {half:.1}");
    canvas.add(format!(
        r##"<path transform="{transform}" d="{shaft}{tip}" fill="none" stroke="#141414" stroke-width="1.6"/>"##
    ));
}
