//! What the lines of one step hold: single tokens, arrays, a choice, or just text.

use super::count::{Count, Field};
use super::data::Data;
use super::endings::{USUAL_BITS, ending_bits, is_plain_word};
use super::probes::Probe;
use crate::infer::sample::{as_count, is_number};

/// More tokens than this in a row are an array of a fixed length.
const MAX_SINGLE_TOKENS: usize = 10;
const MAX_TOKENS_BEFORE_ARRAY: usize = 6;
const MAX_TOKENS_AFTER_ARRAY: usize = 4;
const COMPARED_LINES: usize = 20_000;
const MAX_BRANCHES: usize = 12;
/// A narrower line that equals some count is taken for a coincidence, if its width never varies.
const LEAST_FIXED_ARRAY: usize = 4;
/// Lines of numbers nearly always have a reason for their width, and lines of words need none.
const UNEXPLAINED_BITS: f64 = 16.0;
const CHOICE_BITS_PER_LINE: f64 = 1.5;
const TEXT_BITS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Token,
    /// A field of the line's own step counts parts here, and not tokens.
    Array(Count),
    /// Tokens up to this one, which ends the line.
    Until(String),
    /// The rest of the line, whatever it is.
    Rest,
}

impl Part {
    pub fn counts_by(&self, field: Field) -> bool {
        matches!(self, Self::Array(count) if count.fields().any(|used| used == field))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Parts(Vec<Part>),
    /// By first token. That is each branch's first part too.
    Choice(Vec<(String, Vec<Part>)>),
}

impl Shape {
    pub fn explains_widths(&self) -> bool {
        !matches!(self, Self::Parts(parts) if parts.contains(&Part::Rest))
    }

    /// How many single tokens every line starts with.
    pub fn leading_tokens(&self) -> usize {
        let Self::Parts(parts) = self else { return 0 };
        parts.iter().take_while(|part| **part == Part::Token).count()
    }

    pub fn fields(&self) -> Vec<Field> {
        let parts: Vec<&Part> = match self {
            Self::Parts(parts) => parts.iter().collect(),
            Self::Choice(branches) => branches.iter().flat_map(|(_, parts)| parts).collect(),
        };
        let count = |part| if let &Part::Array(count) = part { Some(count) } else { None };
        parts.into_iter().filter_map(count).flat_map(Count::fields).collect()
    }
}

/// The search for the shape of one step's lines.
#[derive(Clone, Copy)]
pub struct ShapeFinder<'f> {
    pub data: &'f Data<'f>,
    pub step: usize,
    /// The fields of earlier lines, the likeliest count first.
    pub fields: &'f [Field],
    /// So many first tokens must stay single, since later steps count by them.
    pub leading_tokens: usize,
    /// The step reads one line at a time.
    pub is_one_line: bool,
    /// The first token is the tag of a choice, which counts nothing.
    pub is_branch: bool,
}

impl ShapeFinder<'_> {
    /// The cheapest shape that all these lines have, and its cost in bits.
    pub fn best(&self, lines: &[Probe]) -> (Shape, f64) {
        let explained = self.parts(lines).map(|parts| {
            let bits = bits_of(&parts);
            let is_plain = parts.iter().all(|part| *part == Part::Token) && parts.len() > 1;
            // The choice reads the same lines, so it costs the outline nothing more.
            let choice = if is_plain && !self.is_one_line && tags_tell_lines_apart(lines) {
                self.choice(lines)
            } else {
                None
            };
            (choice.map_or(Shape::Parts(parts), |(choice, _)| choice), bits)
        });
        explained.unwrap_or_else(|| {
            let text = self.text(lines);
            // Each line is one that the choice might have got wrong.
            let pays = |(_, bits): &(Shape, f64)| {
                *bits < text.1 + CHOICE_BITS_PER_LINE * lines.len() as f64
            };
            self.choice(lines).filter(pays).unwrap_or(text)
        })
    }

    fn parts(&self, lines: &[Probe]) -> Option<Vec<Part>> {
        let width = lines[0].width();
        if lines.iter().all(|line| line.width() == width) {
            return Some(self.of_one_width(lines, width));
        }
        self.with_one_array(lines)
            .or_else(|| self.with_ending(lines))
            .or_else(|| self.with_two_arrays(lines))
    }

    fn of_one_width(&self, lines: &[Probe], width: usize) -> Vec<Part> {
        let mut plain = vec![Part::Token; width.min(MAX_SINGLE_TOKENS)];
        if width > MAX_SINGLE_TOKENS {
            plain.truncate(self.leading_tokens);
            plain.push(Part::Array(Count::Fixed((width - self.leading_tokens) as u32)));
        }
        let is_wide = width + usize::from(self.is_one_line) >= LEAST_FIXED_ARRAY;
        let array = if is_wide { self.with_one_array(lines) } else { None };
        // A single line matches some count by chance more often than many do.
        let doubt = if lines.len() == 1 { 0.5 } else { 0.0 };
        array.filter(|array| bits_of(array) + doubt < bits_of(&plain)).unwrap_or(plain)
    }

    /// The counts that an array could have after these parts.
    fn counts_after(&self, parts: &[Part]) -> Vec<Count> {
        let mut fields: Vec<Field> =
            Field::all_of(self.step).take(parts.len()).skip(self.is_branch.into()).collect();
        fields.reverse();
        fields.extend(self.fields);
        Count::all_of(&fields)
    }

    /// `parts`, and then as many single tokens as every line has left.
    fn completed(&self, parts: &[Part], lines: &[Probe]) -> Option<Vec<Part>> {
        self.data.charge(2);
        let left =
            self.tokens_left(parts, &lines[0]).filter(|&left| left <= MAX_TOKENS_AFTER_ARRAY)?;
        let fits = |line: &Probe| {
            self.data.charge(1);
            self.tokens_left(parts, line) == Some(left)
        };
        lines.iter().rev().all(fits).then(|| [parts, &vec![Part::Token; left]].concat())
    }

    fn tokens_left(&self, parts: &[Part], line: &Probe) -> Option<usize> {
        let mut offsets = [0; 2 * MAX_TOKENS_BEFORE_ARRAY];
        let mut offset = 0;
        for (index, part) in parts.iter().enumerate() {
            offsets[index] = offset;
            offset += match part {
                Part::Array(count) => count.value(|field| match field.step() == self.step {
                    true => line.count_at(offsets[field.column()]),
                    false => line.value(field),
                })?,
                _ => 1,
            };
        }
        line.width().checked_sub(offset)
    }

    /// Each way to start a line with single tokens and then an array.
    fn starts(&self, lines: &[Probe]) -> impl Iterator<Item = (Vec<Part>, Vec<Count>)> {
        let narrowest = lines.iter().map(Probe::width).min().unwrap_or(0);
        (self.leading_tokens..=narrowest.min(MAX_TOKENS_BEFORE_ARRAY)).map(|tokens| {
            let parts = vec![Part::Token; tokens];
            let counts = self.counts_after(&parts);
            (parts, counts)
        })
    }

    fn with_one_array(&self, lines: &[Probe]) -> Option<Vec<Part>> {
        let mut best: Option<Vec<Part>> = None;
        for (mut parts, counts) in self.starts(lines) {
            for count in counts {
                parts.push(Part::Array(count));
                let is_cheaper = |parts: &[Part]| {
                    best.as_ref().is_none_or(|best| bits_of(parts) < bits_of(best))
                };
                if is_cheaper(&parts)
                    && let Some(found) =
                        self.completed(&parts, lines).filter(|found| is_cheaper(found))
                {
                    best = Some(found);
                }
                parts.pop();
            }
        }
        best.map(|parts| self.with_first_token_joined(parts, lines))
    }

    /// `x a[n]` is `a[n+1]`, if `n` is on another line and `x` is a number as the others are.
    fn with_first_token_joined(&self, parts: Vec<Part>, lines: &[Probe]) -> Vec<Part> {
        match parts[..] {
            [Part::Token, Part::Array(Count::Linear { field, times, plus: 0 })]
                if field.step() != self.step
                    && times <= 2
                    && self.leading_tokens == 0
                    && has_only_numbers(lines) =>
            {
                vec![Part::Array(Count::Linear { field, times, plus: 1 })]
            }
            _ => parts,
        }
    }

    /// Only usual counts are tried, and the second must stand between the arrays.
    fn with_two_arrays(&self, lines: &[Probe]) -> Option<Vec<Part>> {
        let is_usual = |count: &Count| matches!(count, Count::Linear { plus: 0, times: 1 | 2, .. });
        for (start, counts) in self.starts(lines).take(4) {
            for first in counts.into_iter().filter(is_usual) {
                let field = Field::new(self.step, start.len() + 1);
                for times in [1, 2] {
                    let second = Part::Array(Count::Linear { field, times, plus: 0 });
                    let parts = [&start[..], &[Part::Array(first), Part::Token, second]].concat();
                    if let Some(found) = self.completed(&parts, lines) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    fn with_ending(&self, lines: &[Probe]) -> Option<Vec<Part>> {
        let ending = lines[0].tokens().next_back()?;
        ending_bits(&[ending]).filter(|&bits| bits <= USUAL_BITS)?;
        let ends_there = |line: &Probe| {
            let mut tokens = line.tokens().skip(self.leading_tokens);
            tokens.any(|token| token == ending) && tokens.next().is_none()
        };
        let until = Part::Until(String::from_utf8_lossy(ending).into());
        let parts = [vec![Part::Token; self.leading_tokens], vec![until]].concat();
        lines.iter().all(ends_there).then_some(parts)
    }

    fn choice(&self, lines: &[Probe]) -> Option<(Shape, f64)> {
        if self.leading_tokens > 0 {
            return None;
        }
        let mut by_tag: Vec<(&[u8], Vec<Probe>)> = Vec::new();
        for line in lines {
            let tag = line.tokens().next()?;
            if let Some((_, alike)) = by_tag.iter_mut().find(|(known, _)| *known == tag) {
                alike.push(*line);
            } else if by_tag.len() < MAX_BRANCHES && is_tag(tag) {
                by_tag.push((tag, vec![*line]));
            } else {
                return None;
            }
        }
        // With a branch for each line or two, any lines are a choice.
        if lines.len() < 2 * by_tag.len() {
            return None;
        }
        by_tag.sort_by_key(|(tag, _)| *tag);
        let in_branch = Self { leading_tokens: 1, is_one_line: false, is_branch: true, ..*self };
        let mut branches = Vec::new();
        let mut bits = 3.0;
        for (tag, lines) in by_tag {
            let parts = in_branch.parts(&lines)?;
            bits += bits_of(&parts) + if is_number(tag) { 3.0 } else { 1.0 };
            branches.push((String::from_utf8_lossy(tag).into(), parts));
        }
        Some((Shape::Choice(branches), bits))
    }

    fn text(&self, lines: &[Probe]) -> (Shape, f64) {
        let mut parts = vec![Part::Token; self.leading_tokens];
        parts.push(Part::Rest);
        (Shape::Parts(parts), text_bits(lines) + self.leading_tokens as f64)
    }
}

/// What it costs to leave these lines unexplained.
pub fn text_bits(lines: &[Probe]) -> f64 {
    let changes = lines.windows(2).filter(|pair| pair[0].width() != pair[1].width()).count();
    // A few odd lines among many of one width are most likely the headers of lists.
    let is_nearly_even = changes > 0 && 8 * changes < lines.len();
    if is_nearly_even || has_only_numbers(lines) { UNEXPLAINED_BITS } else { TEXT_BITS }
}

/// Whether the lines start with a few small numbers, and are less alike where those differ.
fn tags_tell_lines_apart(lines: &[Probe]) -> bool {
    // The sum of the distances and how many there are: under the same tag, and under different tags.
    let mut distances = [(0.0, 0.0); 2];
    for pair in lines.windows(2).take(COMPARED_LINES) {
        let tags = pair[0].count_at(0).zip(pair[1].count_at(0));
        let Some((first @ 0..=3, second @ 0..=3)) = tags else { return false };
        if std::ptr::eq(pair[0].span, pair[1].span) {
            let (sum, count) = &mut distances[usize::from(first != second)];
            *sum += pair[1].look().distance(pair[0].look())
                - pair[1].look().first_distance(pair[0].look());
            *count += 1.0;
        }
    }
    let [same, different] = distances;
    same.1 >= 8.0 && different.1 >= 8.0 && different.0 / different.1 > same.0 / same.1 + 1.2
}

pub fn has_only_numbers(lines: &[Probe]) -> bool {
    lines.iter().all(|line| line.look().has_only_numbers())
}

/// A word, or a single digit.
fn is_tag(token: &[u8]) -> bool {
    is_plain_word(token) && (!is_number(token) || token.len() == 1 && as_count(token).is_some())
}

fn bits_of(parts: &[Part]) -> f64 {
    let of_part = |part: &Part| match part {
        Part::Array(count) => 1.0 + count.bits(),
        Part::Until(_) => 4.0,
        Part::Token | Part::Rest => 1.0,
    };
    // Tokens after an array are rare, and would let `a[n] x` stand in for `a[n+1]`.
    let after_array = parts.iter().rev().position(|part| matches!(part, Part::Array(_)));
    let is_followed = after_array.is_some_and(|tokens| tokens > 0);
    parts.iter().map(of_part).sum::<f64>() + if is_followed { 4.0 } else { 0.0 }
}
