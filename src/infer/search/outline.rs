//! An outline says which lines belong together, and nothing of what is in them.
//!
//! `t cases: n m; a[n]; (u v)[m]` has the outline `Line, Open(t), Line, Line, Lines(m), Close`.

use super::count::{Count, Field};

pub const MAX_STEPS: usize = 24;
/// Mostly it passes over a blank line, which would otherwise end the next list at once.
pub const BLANK_LINE: Step = Step::Text(Count::Fixed(1));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// One line, whose first tokens later steps may take as counts.
    Line,
    /// A run of lines that are all alike.
    Lines(Length),
    /// So many tokens, on however many lines they take.
    Tokens(Count),
    /// So many lines, of which some may be blank. All other steps pass over blank lines.
    Text(Count),
    /// The steps from here to the matching `Close` repeat.
    Open(Length),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Count(Count),
    /// Up to the ending with this index.
    Until(usize),
    UntilBlank,
    ToTheEnd,
}

impl Step {
    pub fn length(self) -> Option<Length> {
        match self {
            Self::Lines(length) | Self::Open(length) => Some(length),
            Self::Tokens(count) | Self::Text(count) => Some(Length::Count(count)),
            Self::Line | Self::Close => None,
        }
    }

    pub fn count(self) -> Option<Count> {
        if let Some(Length::Count(count)) = self.length() { Some(count) } else { None }
    }

    pub fn fields(self) -> impl Iterator<Item = Field> {
        self.count().into_iter().flat_map(Count::fields)
    }
}

/// The index of the `Close` that matches the `Open` at `open`, if it has been added yet.
pub fn close_of(steps: &[Step], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..steps.len()).find(|&index| {
        match steps[index] {
            Step::Open(_) => depth += 1,
            Step::Close => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// The indices of the `Open`s that are not closed, outermost first.
pub fn open_repeats(steps: &[Step]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        match step {
            Step::Open(_) => open.push(index),
            Step::Close => drop(open.pop()),
            _ => {}
        }
    }
    open
}

/// The `Line`s that a step after these could take a count from, latest first.
pub fn visible_lines(steps: &[Step]) -> Vec<usize> {
    let mut lines = Vec::new();
    let mut index = 0;
    while index < steps.len() {
        match steps[index] {
            Step::Line => lines.insert(0, index),
            Step::Open(_) => index = close_of(steps, index).unwrap_or(index),
            _ => {}
        }
        index += 1;
    }
    lines
}

/// The index of the last step that is in no repeat.
pub fn last_outer_step(steps: &[Step]) -> usize {
    let last = steps.len() - 1;
    if steps[last] == Step::Close { open_repeats(&steps[..last])[0] } else { last }
}

/// The outline with every repeat closed.
pub fn closed(steps: &[Step]) -> Vec<Step> {
    [steps, &vec![Step::Close; open_repeats(steps).len()]].concat()
}

/// The ending that a closed outline reads last of all, if it has one, and in how many repeats that is.
pub fn last_ending(steps: &[Step]) -> Option<(usize, usize)> {
    let last = last_outer_step(steps);
    match steps[last] {
        Step::Lines(Length::Until(ending)) | Step::Open(Length::Until(ending)) => Some((ending, 0)),
        Step::Open(_) if steps[last + 1] != Step::Close => {
            let (ending, depth) = last_ending(&steps[last + 1..steps.len() - 1])?;
            Some((ending, depth + 1))
        }
        _ => None,
    }
}
