//! A layout as a format writes it.

use super::{Layout, Place};
use crate::format::number::Spelling;
use crate::infer::search::{BLANK_LINE, Count, Field, Length, Part, Shape, Step, close_of};

impl Layout {
    /// The layout's text, given what each name is called.
    pub fn text(&self, spellings: &[String]) -> String {
        let writer = Writer { layout: self, spellings };
        let steps = &self.reading.steps;
        let Some(cases) = self.cases else { return writer.block(0, steps.len()) };
        let case = match steps[cases] {
            Step::Open(_) => writer.block(cases + 1, steps.len() - 1),
            _ => writer.row(cases),
        };
        let mut preamble_steps = cases;
        let head = match steps[cases].length() {
            Some(Length::Count(count)) => {
                // `t cases:` reads its own count, if that is alone on the line just before.
                let is_read_here = |field: Field| {
                    field.step() + 1 == cases && self.reading.rows[cases - 1].width == 1
                };
                preamble_steps -= usize::from(count.fields().all(is_read_here));
                format!("{} cases", writer.count(count, cases, 0))
            }
            Some(Length::Until(ending)) => format!("cases until {}", writer.ending(ending)),
            _ => "cases".into(),
        };
        match writer.block(0, preamble_steps) {
            preamble if preamble.is_empty() => format!("{head}: {case}"),
            preamble => format!("{preamble}; {head}: {case}"),
        }
    }
}

struct Writer<'w> {
    layout: &'w Layout,
    spellings: &'w [String],
}

impl Writer<'_> {
    fn block(&self, mut step: usize, end: usize) -> String {
        let steps = &self.layout.reading.steps;
        let mut items = Vec::new();
        while step < end {
            items.push(match steps[step] {
                Step::Open(length) => {
                    let (open, close) = (step, close_of(steps, step).expect("a reading is closed"));
                    step = close;
                    format!("({}){}", self.block(open + 1, close), self.length(length, open))
                }
                BLANK_LINE => "line".into(),
                Step::Lines(length) => self.lines(step, length),
                Step::Text(count) => self.lines(step, Length::Count(count)),
                _ => self.row(step),
            });
            step += 1;
        }
        items.join("; ")
    }

    fn lines(&self, step: usize, length: Length) -> String {
        let times = self.length(length, step);
        let Shape::Parts(parts) = &self.layout.reading.rows[step].shape else {
            return self.row(step) + &times;
        };
        match (&parts[..], length) {
            (&[Part::Array(columns)], Length::Count(_)) => {
                let name = self.name(Place { step, branch: 0, part: 0 });
                format!("{name}{times}[{}]", self.count(columns, step, 0))
            }
            ([Part::Rest], _) => format!("line{times}"),
            _ => format!("({}){times}", self.row(step)),
        }
    }

    fn length(&self, length: Length, step: usize) -> String {
        match length {
            Length::Count(count) => format!("[{}]", self.count(count, step, 0)),
            Length::Until(ending) => format!(" until {}", self.ending(ending)),
            Length::UntilBlank => " until blank".into(),
            Length::ToTheEnd => unreachable!("only the cases run to the end"),
        }
    }

    fn ending(&self, ending: usize) -> String {
        let words = self.layout.reading.endings[ending].iter().map(|word| ending_word(word));
        words.collect::<Vec<_>>().join(" ")
    }

    fn row(&self, step: usize) -> String {
        match &self.layout.reading.rows[step].shape {
            Shape::Parts(parts) => self.parts(step, 0, parts).join(" "),
            Shape::Choice(branches) => {
                let branch = |(index, (tag, parts)): (usize, &(String, Vec<Part>))| {
                    let mut items = self.parts(step, index, parts);
                    items.insert(
                        0,
                        if Spelling::of(tag.as_bytes()).is_some() {
                            tag.clone()
                        } else {
                            format!("\"{tag}\"")
                        },
                    );
                    items.join(" ")
                };
                format!(
                    "({})",
                    branches.iter().enumerate().map(branch).collect::<Vec<_>>().join(" | ")
                )
            }
        }
    }

    /// A branch's tag is left out.
    fn parts(&self, step: usize, branch: usize, parts: &[Part]) -> Vec<String> {
        let item = |(index, part): (usize, &Part)| {
            let place = Place { step, branch, part: index };
            match part {
                Part::Token if Some(place) == self.layout.case_number => "caseno".into(),
                Part::Token => self.name(place).into(),
                Part::Array(count) => {
                    format!("{}[{}]", self.name(place), self.count(*count, step, branch))
                }
                Part::Until(word) => format!("{} until {}", self.name(place), ending_word(word)),
                Part::Rest => "line".into(),
            }
        };
        parts.iter().enumerate().skip(self.layout.is_a_choice(step).into()).map(item).collect()
    }

    fn name(&self, place: Place) -> &str {
        &self.spellings[self.layout.name_at(place)]
    }

    fn count(&self, count: Count, step: usize, branch: usize) -> String {
        count.text(|field| {
            let branch = if field.step() == step { branch } else { 0 };
            self.spellings[self.layout.name_of(field, branch)].clone()
        })
    }
}

/// Numbers match by value, so zero is written plainly. A word is quoted unless it is plainly one.
fn ending_word(word: &str) -> String {
    let is_bare = word.bytes().all(|byte| byte.is_ascii_uppercase() || b"#*".contains(&byte));
    match Spelling::of(word.as_bytes()) {
        Some(_) if word.bytes().all(|byte| b"0.".contains(&byte)) => "0".into(),
        Some(_) => word.into(),
        None if is_bare => word.into(),
        None => format!("\"{word}\""),
    }
}
