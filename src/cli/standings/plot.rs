//! The page's plot: each run's time against the limit, on a scale of powers of ten.

use super::page::{class_of, describe};
use super::text::short_names;
use crate::cli::draw::escape_xml as text;
use crate::scoreboard::Standings;

const ROW_HEIGHT: usize = 22;
const TOP: usize = 22;
const AXIS_HEIGHT: usize = 24;
const SCALE_WIDTH: f64 = 640.0;
const RIGHT_MARGIN: f64 = 30.0;
const NAME_CHAR_WIDTH: f64 = 6.8;
const LEAST_SECONDS: f64 = 0.001;

pub fn plot(standings: &Standings) -> String {
    let timing = &standings.timing;
    let limit = timing.limit.as_secs_f64();
    let names = short_names(standings);
    let slowest =
        standings.rows.iter().filter_map(|row| row.slowest).map(|bound| bound.time.as_secs_f64());
    let most =
        1.2 * slowest.fold(limit * timing.rules.room_above, f64::max).max(10.0 * LEAST_SECONDS);
    let left = 16.0
        + NAME_CHAR_WIDTH * names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as f64;
    let x_of = |seconds: f64| {
        let place =
            (seconds.clamp(LEAST_SECONDS, most) / LEAST_SECONDS).ln() / (most / LEAST_SECONDS).ln();
        (left + SCALE_WIDTH * place).round()
    };
    let bottom = TOP + ROW_HEIGHT * names.len();
    let (width, height) = (left + SCALE_WIDTH + RIGHT_MARGIN, bottom + AXIS_HEIGHT);

    let mut svg = format!(
        "<svg class=\"plot\" role=\"img\" aria-label=\"Each run's time against the limit\" \
         width=\"{width:.0}\" height=\"{height}\" viewBox=\"0 0 {width:.0} {height}\">\n"
    );
    let (from, to) = (x_of(limit / timing.rules.room_below), x_of(limit * timing.rules.room_above));
    svg += &format!(
        "<rect class=\"margin\" x=\"{from}\" y=\"{TOP}\" width=\"{}\" height=\"{}\"/>\n<g class=\"axis\">",
        to - from,
        bottom - TOP
    );
    let upright = |x: f64, class: &str| {
        format!("<line class=\"{class}\" x1=\"{x}\" x2=\"{x}\" y1=\"{TOP}\" y2=\"{bottom}\"/>")
    };
    for tick in (-3..).map(|power| 10f64.powi(power)).take_while(|&tick| tick <= most) {
        let label = if tick < 1.0 { format!("{:.0} ms", tick * 1e3) } else { format!("{tick} s") };
        svg += &upright(x_of(tick), "tick");
        svg += &format!("<text x=\"{}\" y=\"{}\">{label}</text>", x_of(tick), bottom + 16);
    }
    svg += &upright(x_of(limit), "limit");
    svg += &format!("<text x=\"{}\" y=\"{}\">limit {limit} s</text></g>\n", x_of(limit), TOP - 6);

    for (number, (row, name)) in standings.rows.iter().zip(&names).enumerate() {
        let y = TOP + ROW_HEIGHT * number + ROW_HEIGHT / 2;
        svg += &format!("<text x=\"0\" y=\"{}\">{}</text>", y + 4, text(name));
        for (test, cell) in standings.tests.iter().zip(&row.cells) {
            let Some(cell) = cell else { continue };
            let x = x_of(cell.time.as_secs_f64());
            let (class, title) = (class_of(cell.outcome), describe(test, cell));
            // An arrow stands for a run that would have gone on.
            svg += &match cell.was_cut_off {
                true => format!(
                    "<path class=\"{class}\" d=\"M{x} {y}m0-6 10 6-10 6z\"><title>{title}</title></path>"
                ),
                false => format!(
                    "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"4\"><title>{title}</title></circle>"
                ),
            };
        }
        svg += "\n";
    }
    svg + "</svg>\n"
}
