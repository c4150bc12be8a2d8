//! A path and how short one could be, or the reason that there is none.

use std::collections::BTreeMap;

use super::Orbs;
use super::route::{Planner, lower_bound};
use crate::base::{counted, grouped};
use crate::builtin::figure::{Explains, Explanation, Figure, Tone};
use crate::builtin::grid::{GridCase, Size};
use crate::options::Settings;

const CELLS_LISTED: usize = 12;
const COLOURS_LISTED: usize = 4;
/// A longer path is a tangle when drawn, so it shows as how often each cell is visited.
const MAX_DRAWN_STEPS: usize = 150;

impl Explains for Orbs {
    fn explain(&self, case: &GridCase, _: &Settings) -> Explanation {
        explain(case)
    }

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        if answer.starts_with(b"-") { "-1" } else { "a path" }
    }
}

fn explain(case: &GridCase) -> Explanation {
    let size = case.size;
    let tokens = case.joined();
    let (start, target) = tokens.split_at(size.cells());
    match Planner::default().plan(size.rows as usize, size.cols as usize, start, target) {
        Some(path) => {
            with_path(size, start, target, path.iter().map(|&cell| cell.into()).collect())
        }
        None => without_path(size, start, target),
    }
}

fn board(title: &str, size: Size, orbs: &[u32], tone: impl Fn(usize) -> Tone) -> Figure {
    Figure::new(title.into(), size, tone, |cell| orbs[cell].to_string())
}

fn with_path(size: Size, start: &[u32], target: &[u32], path: Vec<usize>) -> Explanation {
    let steps = path.len() - 1;
    let bound = lower_bound(size.rows as usize, size.cols as usize, start, target);
    let name =
        |&cell: &usize| format!("({}, {})", size.locate(cell).0 + 1, size.locate(cell).1 + 1);
    let mut listed: Vec<String> = path.iter().take(CELLS_LISTED).map(name).collect();
    if path.len() > CELLS_LISTED {
        listed[CELLS_LISTED - 2] = "...".into();
        listed[CELLS_LISTED - 1] = name(&path[steps]);
    }
    let differing = start.iter().zip(target).filter(|(orb, wanted)| orb != wanted).count();
    let reasons = vec![
        format!(
            "The boards hold the same orbs, and differ in {}.",
            counted(differing as u64, "cell")
        ),
        format!("The finger carries orb {} along {}.", start[path[0]], listed.join(" ")),
        format!(
            "Lower bound: from how far the orbs must travel, no path has fewer than {}.",
            counted(bound as u64, "step")
        ),
    ];
    let mut visits = vec![0; size.cells()];
    for &cell in &path {
        visits[cell] += 1;
    }
    let most = visits.iter().copied().max().unwrap_or(1).max(4) as f32;
    let tone = |finger: usize, cell: usize| match visits[cell] {
        _ if cell == finger => Tone::Marked,
        0 => Tone::Plain,
        count => Tone::Heat(count as f32 / most),
    };
    let mut before = board("start", size, start, |cell| tone(path[0], cell));
    let after = board("target", size, target, |cell| tone(path[steps], cell));
    if steps <= MAX_DRAWN_STEPS {
        before.path = path;
    }
    Explanation {
        answer: format!("a path of {}", counted(steps as u64, "step")),
        reasons,
        figures: vec![before, after],
        legend: vec![
            (Tone::Marked, "the finger"),
            (Tone::Heat(0.2), "visited"),
            (Tone::Heat(1.0), "visited often"),
        ],
    }
}

fn without_path(size: Size, start: &[u32], target: &[u32]) -> Explanation {
    let mut counts = BTreeMap::<u32, [u64; 2]>::new();
    for (side, orbs) in [start, target].into_iter().enumerate() {
        for &orb in orbs {
            counts.entry(orb).or_default()[side] += 1;
        }
    }
    counts.retain(|_, [before, after]| before != after);
    let describe = |(orb, [before, after]): (&u32, &[u64; 2])| {
        format!("Orb {orb}: {before} in the start, {after} in the target.")
    };
    let mut reasons = vec![match size.cells() {
        _ if !counts.is_empty() => "Swaps keep the orbs, but the boards hold different ones.".to_owned(),
        1 => "A path needs at least one step, and a single cell has no neighbour.".into(),
        _ => "On a single line a path only carries one orb past others, and no such move makes the target.".into(),
    }];
    reasons.extend(counts.iter().take(COLOURS_LISTED).map(describe));
    if counts.len() > COLOURS_LISTED {
        reasons.push(format!("Kinds of orb that differ in all: {}.", grouped(counts.len() as u64)));
    }
    let tone = |orbs: &[u32], cell: usize| {
        let differs = if counts.is_empty() {
            start[cell] != target[cell]
        } else {
            counts.contains_key(&orbs[cell])
        };
        if differs { Tone::Marked } else { Tone::Plain }
    };
    let before = board("start", size, start, |cell| tone(start, cell));
    let after = board("target", size, target, |cell| tone(target, cell));
    Explanation {
        answer: "-1, no path exists".into(),
        reasons,
        figures: vec![before, after],
        legend: vec![(Tone::Marked, "orbs that differ")],
    }
}
