//! Where long repeats end. Every outline that goes on from one would otherwise walk through it again.

use std::cell::RefCell;
use std::collections::HashMap;

use super::outline::Step;

/// A repeat of fewer passes is quicker to walk than to look up.
pub const LEAST_PASSES: usize = 500;

/// All that a walk through a repeat depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct Entrance {
    /// The outline, up to the repeat's `Close`.
    pub steps: Vec<Step>,
    pub sample: usize,
    pub line: usize,
    pub blanks_read: usize,
    /// The lines that the steps before the repeat read last.
    pub context: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub line: usize,
    pub blanks_read: usize,
    /// How many spans lie within the repeat.
    pub spans: usize,
}

pub type Shortcuts = RefCell<HashMap<Entrance, Exit>>;

#[cfg(test)]
mod tests {
    use super::super::count::{Count, Field};
    use super::super::data::Data;
    use super::super::outline::Length;
    use super::super::walk::{Stop, Trail, walk};
    use super::*;
    use crate::base::Random;
    use crate::infer::sample::{Allowance, Sample};

    /// Three cases of `n m; (k; (a)[k])[n]; (b)[m]`, with some blank lines.
    fn cases_with_long_repeats(random: &mut Random) -> String {
        let mut text = String::from("3\n");
        for _ in 0..3 {
            let (n, m) = (LEAST_PASSES + random.below(50), 1 + random.below(3));
            text += &format!("{n} {m}\n");
            for _ in 0..n {
                let k = random.below(3);
                text += &format!("{k}\n{}{}", "1\n".repeat(k), "\n".repeat(random.below(2)));
            }
            text += &"2\n".repeat(m);
        }
        text
    }

    #[test]
    fn a_walk_by_shortcuts_stops_where_a_plain_one_does() {
        let by = |step, column| Length::Count(Count::of(Field::new(step, column)));
        let random = &mut Random::new(1, 0);
        let text = cases_with_long_repeats(random);
        let sample = Sample::read(&mut text.as_bytes(), Allowance::WHOLE).unwrap();
        let samples = [&sample];
        let data = Data::new(&samples);
        let start =
            [Step::Line, Step::Open(by(0, 0)), Step::Line, Step::Open(by(2, 0)), Step::Line];
        let inner = [Step::Lines(by(4, 0)), Step::Tokens(Count::of(Field::new(4, 0))), Step::Line];
        let later = [Step::Line, Step::Lines(by(2, 1)), Step::Text(Count::Fixed(1))];
        for _ in 0..100 {
            let mut steps = [&start[..], &[random.pick(&inner), Step::Close]].concat();
            (0..random.below(3)).for_each(|_| steps.push(random.pick(&later)));
            steps.extend(random.coin().then_some(Step::Close));
            let stop_with = |max_spans| {
                let trail = &mut Trail { max_spans, ..Trail::default() };
                match walk(&data, 0, &steps, 100_000, trail) {
                    Stop::Waiting(at) => Ok((at.line, at.blanks_read, at.context[2])),
                    other => Err(std::mem::discriminant(&other)),
                }
            };
            assert_eq!(stop_with(0), stop_with(1), "{steps:?}");
        }
        assert!(data.shortcuts.borrow().len() >= 3);
    }
}
