//! Guessing what a file that fails to read really is, by reading its start in other ways.
//!
//! Flags are suggested only once the start has been read with them.

use std::io::{self, Read};

use super::plan::Plan;
use super::workers::checking_worker;
use crate::builtin::grid::{self, GridBatch, InputStart, Trailing, WordSpans, informal_cut_point};
use crate::engine::EachBatch;
use crate::options::{Board, Flag, Goal, LayoutChoice, Options};
use crate::{Error, Problem};

/// Boards with no header are tried up to this side.
const MAX_GUESSED_SIDE: u32 = 10;
/// Room for one of the largest of those boards.
const GLANCE_BYTES: usize = 512;

/// A hint that names another layout or problem, if the sample fits one and not the plan's.
pub fn other_reading(plan: &Plan, sample: &InputStart) -> Option<String> {
    let problem = plan.problem;
    let text = SampleText::new(sample);
    if text.fits(problem, plan.layout_choice, Trailing::Refuse) {
        return None;
    }
    let mut layouts = likeliest_layouts(plan, text);
    layouts.retain(|&layout| layout != plan.layout_choice);
    if let Some(&layout) =
        layouts.iter().find(|&&layout| text.fits(problem, layout, Trailing::Refuse))
    {
        return Some(layout_hint(plan, sample, layout, ""));
    }
    if let Some(&layout) = layouts.iter().find(|&&layout| text.outruns_its_count(problem, layout)) {
        return Some(layout_hint(
            plan,
            sample,
            layout,
            ", with more cases than its first number counts",
        ));
    }
    let mut others = Problem::all().filter(|&other| other != problem);
    let other =
        others.find(|&other| text.fits(other, LayoutChoice::default(), Trailing::Refuse))?;
    Some(format!("this looks like input for `{other}`, not `{problem}`"))
}

/// Numbered layouts come last, since a count or a side can pass for a board's number.
fn likeliest_layouts(plan: &Plan, text: SampleText) -> Vec<LayoutChoice> {
    let mut boards = vec![None, Some(Board::Square), plan.layout_choice.board];
    for cols in text.row_widths() {
        boards.extend((2..=MAX_GUESSED_SIDE).map(|rows| Some(Board::Fixed(rows, cols))));
    }
    boards.extend((2..=MAX_GUESSED_SIDE).map(|side| Some(Board::Fixed(side, side))));
    let mut layouts = Vec::new();
    for numbered in [false, true] {
        for &board in &boards {
            for counted in [false, true] {
                let layout = LayoutChoice { counted, board, numbered };
                if !layouts.contains(&layout) {
                    layouts.push(layout);
                }
            }
        }
    }
    layouts
}

fn layout_hint(plan: &Plan, sample: &InputStart, layout: LayoutChoice, caveat: &str) -> String {
    let given = flags_for(plan.layout_choice);
    let wanted = flags_for(layout);
    if wanted.is_empty() {
        return format!("the file reads well without {}", given.join(" "));
    }
    // No title is skipped before boards with no header, so the flags would fail on it.
    if let Some(Board::Fixed(rows, cols)) = layout.board
        && sample.follows_title
    {
        return format!(
            "what follows the title fits {rows} x {cols} boards with no header: \
             if the title is a mistyped size, mend it, and otherwise put # before it"
        );
    }
    let verb = if plan.settings.strict { "convert it with `gridjudge extract` and" } else { "try" };
    let mut hint =
        format!("the file's start fits another layout{caveat}: {verb} `{}`", wanted.join(" "));
    if given.iter().any(|flag| !wanted.contains(flag)) {
        hint += &format!(" in place of {}", given.join(" "));
    }
    if plan.problem.facts().flags.contains(&Flag::Goal) && plan.settings.goal == Goal::BlankLast {
        hint += "; see --goal too, as such files may put the blank first (Korf's) or use a spiral (42's)";
    }
    hint
}

fn flags_for(layout: LayoutChoice) -> Vec<String> {
    let board = layout.board.map(|board| match board {
        Board::Square => format!("{} square", Flag::Board),
        Board::Fixed(rows, cols) => format!("{} {rows}x{cols}", Flag::Board),
    });
    let counted = layout.counted.then(|| Flag::Counted.to_string());
    let numbered = layout.numbered.then(|| Flag::Numbered.to_string());
    [counted, board, numbered].into_iter().flatten().collect()
}

/// The whole words of a sample. As a reader, it fails at its end if the input goes on.
#[derive(Clone, Copy)]
struct SampleText<'a> {
    bytes: &'a [u8],
    is_cut: bool,
}

impl Read for SampleText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_cut && self.bytes.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.bytes.read(buffer)
    }
}

impl<'a> SampleText<'a> {
    fn new(sample: &'a InputStart) -> Self {
        let is_cut = sample.is_cut();
        let len = if is_cut { informal_cut_point(&sample.text) } else { sample.text.len() };
        Self { bytes: &sample.text[..len], is_cut }
    }

    fn fits(self, problem: Problem, layout: LayoutChoice, trailing: Trailing) -> bool {
        let mut options = Options::new().threads(1);
        options.layout = layout;
        let Ok(plan) = options.plan(problem, trailing) else { return false };
        // There are many sizes to try, and the first few words rule out nearly all of them.
        if matches!(layout.board, Some(Board::Fixed(..)))
            && !grid::could_start(&plan.grid, self.glance(), checking_worker(&plan))
        {
            return false;
        }
        let mut cases = 0;
        let mut counter = EachBatch(|batch: &mut GridBatch, _: &[u8]| {
            cases += batch.cases;
            Ok(())
        });
        let new_worker = |_| checking_worker(&plan);
        match grid::run(&plan.setup, &plan.grid, self.into(), &new_worker, &mut counter) {
            Ok(_) => cases > 0,
            Err(failed) if !matches!(failed.error, Error::Read(_)) => false,
            // Part of one large board fits almost any header, so the lines must agree as well.
            Err(_) => {
                let first_line = if layout.counted { 1 } else { plan.grid.layout.header_len() };
                let first_line_fits = self.rows().next().is_some_and(|row| row.len() == first_line);
                cases > 0 || first_line_fits && !layout.numbered
            }
        }
    }

    /// The whole words among the first bytes, after any byte order mark.
    fn glance(self) -> &'a [u8] {
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.bytes);
        let start = &bytes[..bytes.len().min(GLANCE_BYTES)];
        &start[..informal_cut_point(start)]
    }

    /// Whether all is well but that more cases follow than were counted.
    fn outruns_its_count(self, problem: Problem, layout: LayoutChoice) -> bool {
        let Some(count) = WordSpans::new(self.bytes, false).next() else { return false };
        let cases = Self { bytes: &self.bytes[count.end..], ..self };
        layout.counted
            && self.fits(problem, layout, Trailing::Warn)
            && cases.fits(problem, LayoutChoice { counted: false, ..layout }, Trailing::Refuse)
    }

    /// The words of each line or bracketed list that has any.
    fn rows(self) -> impl Iterator<Item = Vec<&'a [u8]>> {
        let rows = self.bytes.split(|byte| b"\n\r])}".contains(byte));
        rows.map(words_of).filter(|words| !words.is_empty())
    }

    /// How many columns a board may have, if it has either of the first two rows.
    fn row_widths(self) -> impl Iterator<Item = u32> {
        let widths = self.rows().take(2).map(|words| match words[..] {
            [run] => run.len() as u32,
            _ => words.len() as u32,
        });
        widths.filter(|width| (2..=MAX_GUESSED_SIDE).contains(width))
    }
}

fn words_of(row: &[u8]) -> Vec<&[u8]> {
    WordSpans::new(row, false).map(|span| &row[span]).collect()
}
