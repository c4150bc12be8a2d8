//! Time against size on log scales, as a self-contained SVG picture.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, TEXT_CHAR};

const LEFT: f64 = 84.0;
const TOP: f64 = 56.0;
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
const RIGHT: f64 = 48.0;
const LINE: f64 = 22.0;
const MAX_TICKS: i32 = 10;
/// A prediction is drawn up to this many powers of ten above what was measured.
const MAX_PREDICTED_DECADES: f64 = 6.0;
/// They differ to people without colour vision too, and each has a mark of its own.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const MARKS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0z",
    "m-3.5 -3.5h7v7h-7z",
    "m0 -5l4.5 8h-9z",
    "m0 -5l5 5l-5 5l-5 -5z",
];
const FAINT: &str = r##"fill="#556" font-size="13""##;
const DASHED: &str = r#"stroke-width="1.6" stroke-dasharray="6 4""#;

/// A size and its seconds, both positive.
pub type Point = (f64, f64);

pub struct Plot {
    pub title: String,
    pub size_name: String,
    /// The greatest size that the problem allows.
    pub limit: Option<f64>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
    pub curve: Option<Curve>,
}

/// A power law, which is straight here.
#[derive(Clone, Copy)]
pub struct Curve {
    pub from: Point,
    pub to: Point,
}

/// The powers of ten that an axis spans.
struct Axis(RangeInclusive<i32>);

impl Axis {
    fn spanning(values: impl Iterator<Item = f64> + Clone, if_empty: RangeInclusive<i32>) -> Self {
        let least = values.clone().reduce(f64::min);
        let Some((least, greatest)) = least.zip(values.reduce(f64::max)) else {
            return Self(if_empty);
        };
        let first = least.log10().floor() as i32;
        Self(first..=(greatest.log10().ceil() as i32).max(first + 1))
    }

    /// From 0 at its start to 1 at its end.
    fn share(&self, value: f64) -> f64 {
        (value.log10() - f64::from(*self.0.start())) / f64::from(self.0.end() - self.0.start())
    }

    fn ticks(&self) -> impl Iterator<Item = i32> {
        let step = (self.0.end() - self.0.start()) / MAX_TICKS + 1;
        self.0.clone().step_by(step as usize)
    }
}

struct Axes {
    sizes: Axis,
    times: Axis,
}

impl Axes {
    fn x(&self, size: f64) -> f64 {
        (LEFT + WIDTH * self.sizes.share(size)).round()
    }

    fn y(&self, seconds: f64) -> f64 {
        (TOP + HEIGHT * (1.0 - self.times.share(seconds))).round()
    }

    fn place(&self, (size, seconds): Point) -> String {
        format!("{} {}", self.x(size), self.y(seconds))
    }
}

impl Plot {
    pub fn draw(&self) -> String {
        let measured = self.series.iter().flat_map(|series| series.points.iter().copied());
        let slowest = measured.clone().map(|(_, seconds)| seconds).fold(0.0, f64::max);
        let ceiling = slowest * 10f64.powf(MAX_PREDICTED_DECADES);
        let curves: Vec<_> = self
            .series
            .iter()
            .map(|series| series.curve.map(|curve| curve.below(ceiling)))
            .collect();
        let predicted = curves.iter().flatten().flat_map(|curve| [curve.from, curve.to]);
        let points = measured.chain(predicted);
        let axes = Axes {
            sizes: Axis::spanning(points.clone().map(|(size, _)| size).chain(self.limit), 0..=3),
            times: Axis::spanning(points.map(|(_, seconds)| seconds), -3..=0),
        };

        let mut canvas = Canvas::default();
        canvas.text(LEFT, 32.0, r#"font-size="18" font-weight="bold""#, &self.title);
        self.draw_axes(&axes, &mut canvas);
        let mut legend_y = TOP + HEIGHT + 2.0 * LINE + 8.0;
        for (index, (series, curve)) in self.series.iter().zip(curves).enumerate() {
            legend_y += LINE;
            series.draw(curve, index, legend_y, &axes, &mut canvas);
        }
        let names = self.series.iter().map(|series| &series.name);
        let longest_name = names.map(|name| name.chars().count()).max().unwrap_or(0) as f64;
        let width =
            WIDTH.max(longest_name * TEXT_CHAR + LINE).max(Canvas::heading_width(&self.title));
        canvas.finish(&self.title, (LEFT + width + RIGHT).ceil(), legend_y + LINE)
    }

    fn draw_axes(&self, axes: &Axes, canvas: &mut Canvas) {
        let bottom = TOP + HEIGHT;
        let centred = format!(r#"text-anchor="middle" {FAINT}"#);
        let right_aligned = format!(r#"text-anchor="end" {FAINT}"#);
        for power in axes.sizes.ticks() {
            let x = axes.x(10f64.powi(power));
            canvas.add(format!(r##"<path d="M{x} {TOP}v{HEIGHT}" stroke="#e2e4e9"/>"##));
            canvas.text(x, bottom + 20.0, &centred, &size_label(power));
        }
        for power in axes.times.ticks() {
            let y = axes.y(10f64.powi(power));
            canvas.add(format!(r##"<path d="M{LEFT} {y}h{WIDTH}" stroke="#e2e4e9"/>"##));
            canvas.text(LEFT - 8.0, y + 4.0, &right_aligned, &time_label(power));
        }
        canvas.add(format!(
            r##"<path d="M{LEFT} {TOP}v{HEIGHT}h{WIDTH}" fill="none" stroke="#556"/>"##
        ));
        canvas.text(
            LEFT + WIDTH / 2.0,
            bottom + 2.0 * LINE,
            r#"text-anchor="middle""#,
            &self.size_name,
        );
        if let Some(limit) = self.limit {
            let x = axes.x(limit);
            canvas.add(format!(r##"<path d="M{x} {TOP}v{HEIGHT}" stroke="#556" {DASHED}/>"##));
            canvas.text(x, TOP - 6.0, &centred, "limit");
        }
        if self.series.iter().all(|series| series.points.is_empty()) {
            let note = "No case is slow enough to time.";
            canvas.text(LEFT + WIDTH / 2.0, TOP + HEIGHT / 2.0, &centred, note);
        }
    }
}

impl Series {
    fn draw(
        &self,
        curve: Option<Curve>,
        index: usize,
        legend_y: f64,
        axes: &Axes,
        canvas: &mut Canvas,
    ) {
        let colour = COLOURS[index % COLOURS.len()];
        let mark = MARKS[index % MARKS.len()];
        if let Some(Curve { from, to }) = curve {
            let path = format!("M{}L{}", axes.place(from), axes.place(to));
            canvas.add(format!(r#"<path d="{path}" stroke="{colour}" {DASHED}/>"#));
        }
        let places = self.points.iter().map(|&point| axes.place(point));
        let legend_place = format!("{} {}", LEFT + 5.0, legend_y - 5.0);
        let marks: String = places.chain([legend_place]).map(|at| format!("M{at}{mark}")).collect();
        canvas.add(format!(r#"<path d="{marks}" fill="{colour}" fill-opacity="0.85"/>"#));
        canvas.text(LEFT + 18.0, legend_y, "", &self.name);
    }
}

impl Curve {
    /// The part that takes no more than `ceiling` seconds.
    fn below(self, ceiling: f64) -> Self {
        let (first_size, first_seconds) = self.from;
        let (last_size, last_seconds) = self.to;
        if last_seconds <= ceiling {
            return self;
        }
        let share = (ceiling / first_seconds).ln() / (last_seconds / first_seconds).ln();
        Self { to: (first_size * (last_size / first_size).powf(share), ceiling), ..self }
    }
}

fn size_label(power: i32) -> String {
    match power {
        0..=3 => 10u32.pow(power as u32).to_string(),
        _ => format!("1e{power}"),
    }
}

fn time_label(power: i32) -> String {
    let (unit, unit_power) = match power {
        ..-9 | 4.. => return format!("1e{power} s"),
        -9..-6 => ("ns", -9),
        -6..-3 => ("µs", -6),
        -3..0 => ("ms", -3),
        0..4 => ("s", 0),
    };
    format!("{} {unit}", 10u32.pow((power - unit_power) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plot_of(points: Vec<Point>, curve: Option<Curve>) -> String {
        let series = vec![Series { name: "<a> & b".into(), points, curve }];
        Plot { title: "t".into(), size_name: "n".into(), limit: None, series }.draw()
    }

    #[test]
    fn points_fall_on_log_scales() {
        let picture = plot_of(vec![(10.0, 0.001), (100.0, 0.01), (1000.0, 0.1)], None);
        for place in ["M84 436m", "M404 246m", "M724 56m", ">10 ms<", "&lt;a&gt; &amp; b"] {
            assert!(picture.contains(place), "no {place} in {picture}");
        }
    }

    #[test]
    fn no_points_and_wild_predictions_still_make_a_picture() {
        let curve = Curve { from: (10.0, 0.1), to: (1e18, f64::INFINITY) };
        for picture in [plot_of(Vec::new(), None), plot_of(vec![(10.0, 0.1)], Some(curve))] {
            assert!(!picture.contains("NaN") && !picture.contains("inf"), "{picture}");
        }
    }
}
