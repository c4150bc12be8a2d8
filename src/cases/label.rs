//! The text that opens a case's output and holds its number, such as `Case #7:`.

use std::str::FromStr;

const NUMBER_MARK: &str = "{}";
const WORD_BYTES: usize = size_of::<u128>();
/// A label is at most this long before its number, and after it.
pub const MAX_LABEL_BYTES: usize = 1 << 10;

/// Where the rule for joining outputs comes from.
#[derive(Clone, Debug)]
pub enum Labelling {
    Learned,
    /// The user says that outputs simply follow each other.
    Unlabelled,
    /// The user says that they follow each other, and open with this.
    Given(CaseLabel),
}

impl FromStr for Labelling {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "none" {
            return Ok(Self::Unlabelled);
        }
        match text.split_once(NUMBER_MARK) {
            _ if text.len() > MAX_LABEL_BYTES => Err("the label is too long"),
            Some((before, after)) if !after.contains(NUMBER_MARK) => {
                let spelling = LabelSpelling { before: before.into(), after: after.into() };
                Ok(Self::Given(CaseLabel::new(1, spelling)))
            }
            _ => Err("expected `none`, or a label with one {} for the number, such as 'Case #{}:'"),
        }
    }
}

/// What stands round a number.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelSpelling {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseLabel {
    /// The number of the first case: 1, or now and then 0.
    pub first_number: u64,
    /// For numbers of one digit, of two, and so on, since padding shrinks. The last serves for the rest.
    pub spellings: Vec<LabelSpelling>,
}

impl CaseLabel {
    pub fn new(first_number: u64, spelling: LabelSpelling) -> Self {
        Self { first_number, spellings: vec![spelling] }
    }

    /// The number that the case at this place, counted from 1, is given.
    pub fn number_of(&self, place: u64) -> u64 {
        place - 1 + self.first_number
    }

    pub fn spelling(&self, digits: usize) -> &LabelSpelling {
        &self.spellings[digits.min(self.spellings.len()) - 1]
    }

    pub fn text(&self, place: u64) -> Vec<u8> {
        LabelCounter::new(self, place).text
    }

    /// Whether it has more than a number and white space, so that an answer is unlikely to look like it.
    pub fn is_worded(&self) -> bool {
        let LabelSpelling { before, after } = self.spelling(1);
        before.iter().chain(after).any(u8::is_ascii_alphabetic)
    }

    /// As `--label` would give it.
    pub fn pattern(&self) -> Vec<u8> {
        let LabelSpelling { before, after } = self.spelling(1);
        [before, NUMBER_MARK.as_bytes(), after].concat()
    }
}

pub fn digit_count(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |power| power as usize + 1)
}

/// The labels of one case after another. Nine steps in ten change only one byte.
pub struct LabelCounter<'a> {
    label: &'a CaseLabel,
    number: u64,
    text: Vec<u8>,
    last_digit: usize,
    /// A short label again, as one word, and which of the word's bytes it takes.
    word: Option<(u128, u128)>,
}

impl<'a> LabelCounter<'a> {
    pub fn new(label: &'a CaseLabel, place: u64) -> Self {
        let number = label.number_of(place);
        let mut counter = Self { label, number, text: Vec::new(), last_digit: 0, word: None };
        counter.spell();
        counter
    }

    fn spell(&mut self) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(self.number).as_bytes();
        let spelling = self.label.spelling(digits.len());
        self.text.clear();
        self.text.extend_from_slice(&spelling.before);
        self.text.extend_from_slice(digits);
        self.last_digit = self.text.len() - 1;
        self.text.extend_from_slice(&spelling.after);
        self.word = (self.text.len() <= WORD_BYTES).then(|| {
            let mut bytes = [0; WORD_BYTES];
            bytes[..self.text.len()].copy_from_slice(&self.text);
            (u128::from_le_bytes(bytes), u128::MAX >> (8 * (WORD_BYTES - self.text.len())))
        });
    }

    #[inline]
    pub fn advance(&mut self) {
        self.number += 1;
        match &mut self.text[self.last_digit] {
            b'9' => self.spell(),
            digit => {
                *digit += 1;
                if let Some((word, _)) = &mut self.word {
                    *word += 1 << (8 * self.last_digit);
                }
            }
        }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Whether `line` opens with this label, and not with a longer number.
    #[inline]
    pub fn opens(&self, line: &[u8]) -> bool {
        let starts_with_it = match (self.word, line.first_chunk()) {
            (Some((word, mask)), Some(start)) => u128::from_le_bytes(*start) & mask == word,
            _ => line.starts_with(&self.text),
        };
        starts_with_it && !line.get(self.last_digit + 1).is_some_and(u8::is_ascii_digit)
    }
}
