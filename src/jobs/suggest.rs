//! Guessing what a file that fails to read really is, by reading its start in other ways.

use super::plan::Plan;
use super::workers::checking_worker;
use crate::engine::Discard;
use crate::framing::grid::{self, Trailing};
use crate::{Board, Error, Options, Problem};

/// Headerless boards are tried up to this side.
const MAX_GUESSED_SIDE: u32 = 10;

pub fn other_reading(plan: &Plan, sample: &[u8]) -> Option<String> {
    let this = Problem::all().find(|problem| problem.name() == plan.rules.facts().name)?;
    let plain = Options::new().threads(1);
    let fits_as = |problem, options: &Options| fits(problem, options, sample);
    if fits_as(this, &plain) {
        let has_layout_flag = plan.grid.layout.header != this.facts().header
            || plan.grid.layout.ending != this.facts().ending;
        return has_layout_flag.then(|| "the file reads well without --counted and --board".into());
    }

    let first_rows = sample.split(|&byte| byte == b'\n').take(2);
    let row_widths = first_rows.map(|row| {
        row.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty()).count() as u32
    });
    let oblongs = row_widths
        .filter(|cols| (2..=MAX_GUESSED_SIDE).contains(cols))
        .flat_map(|cols| (2..=MAX_GUESSED_SIDE).map(move |rows| (rows, cols)));
    let sizes = (2..=MAX_GUESSED_SIDE).map(|side| (side, side)).chain(oblongs);
    let boards = sizes.map(|(rows, cols)| {
        (format!(" --board {rows}x{cols}"), plain.clone().board(Board::Fixed(rows, cols)))
    });
    let headers = [
        (String::new(), plain.clone()),
        (" --board square".into(), plain.clone().board(Board::Square)),
    ];
    for (flag, options) in headers.into_iter().chain(boards) {
        for (counted, prefix) in [(false, ""), (true, " --counted")] {
            if fits_as(this, &options.clone().counted(counted)) {
                let flags = format!("{prefix}{flag}");
                let with = if plan.grid.layout.strict {
                    "convert it with `gridjudge extract` and"
                } else {
                    "try"
                };
                return Some(format!(
                    "the file's start fits another layout: {with} `{}`",
                    flags.trim_start()
                ));
            }
        }
    }
    let other = Problem::all().find(|&other| other != this && fits_as(other, &plain))?;
    Some(format!("this looks like input for `{other}`, not `{this}`"))
}

fn fits(problem: Problem, options: &Options, sample: &[u8]) -> bool {
    let Ok(plan) = options.plan(problem, Trailing::Refuse) else { return false };
    // A full sample stops in mid-flow, where the only fault can be that it stops.
    let is_cut = sample.len() == 64 << 10;
    let sample = if is_cut { &sample[..crate::scan::cut_point(sample)] } else { sample };
    let stop = std::io::Read::chain(sample, Stop(is_cut));
    match grid::run(&plan.setup, &plan.grid, stop.into(), &|_| checking_worker(&plan), &mut Discard)
    {
        Ok(summary) => summary.cases > 0,
        Err(failed) => matches!(failed.error, Error::Read(_)),
    }
}

/// Ends a text, with a failed read if it is true.
struct Stop(bool);

impl std::io::Read for Stop {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        if self.0 { Err(std::io::ErrorKind::UnexpectedEof.into()) } else { Ok(0) }
    }
}
