//! Telling which branch of a choice a field picks.

use crate::format::columns::fields::Fields;
use crate::format::model::Label;
use crate::format::number::integer;
use crate::simd::text::NO_INTEGER;

const KEY_BYTES: usize = size_of::<i64>();

#[derive(Clone)]
pub struct Labels {
    texts: Vec<String>,
    /// If all the labels are numbers.
    values: Option<Vec<i64>>,
}

/// Picks out the keys of the fields that may hold one label.
#[derive(Clone, Copy, PartialEq)]
pub struct Pattern {
    mask: i64,
    /// A word may follow a space or an LF.
    keys: [i64; 2],
}

impl Pattern {
    pub const ANY: Self = Self { mask: 0, keys: [0; 2] };

    #[inline(always)]
    pub fn matches(self, key: i64) -> bool {
        (key & self.mask == self.keys[0]) | (key & self.mask == self.keys[1])
    }

    fn of_word(word: &str) -> Self {
        let key_after = |separator: u8| {
            let bytes = [&[0; KEY_BYTES][..], &[separator], word.as_bytes()].concat();
            key_at_the_end(&bytes)
        };
        let unused_bytes = KEY_BYTES.saturating_sub(word.len() + 1);
        Self { mask: -1 << (8 * unused_bytes), keys: [b' ', b'\n'].map(key_after) }
    }
}

#[inline(always)]
fn key_at_the_end(text: &[u8]) -> i64 {
    i64::from_le_bytes(*text.last_chunk().expect("a field has text before it"))
}

impl Labels {
    /// `None` if a token could match two of them, or a number is too large for a tape.
    pub fn new(labels: &[&Label]) -> Option<Self> {
        let numbers = labels.iter().filter(|label| matches!(label, Label::Number(_))).count();
        let texts: Vec<String> = labels.iter().map(|label| label.text()).collect();
        let like_numbers = texts.iter().filter(|text| integer(text.as_bytes()).is_ok()).count();
        if numbers < labels.len() {
            return (numbers == 0 || numbers == like_numbers)
                .then_some(Self { texts, values: None });
        }
        let values =
            texts.iter().map(|text| text.parse().ok().filter(|&value| value != NO_INTEGER));
        Some(Self { values: Some(values.collect::<Option<_>>()?), texts })
    }

    /// The index of the label that the field holds.
    #[inline(always)]
    pub fn find(&self, fields: &Fields, field: usize) -> Option<usize> {
        match &self.values {
            Some(values) => values.iter().position(|&value| value == fields.values[field]),
            None => {
                let token = fields.token(field);
                self.texts.iter().position(|text| text.bytes().eq(token.iter().copied()))
            }
        }
    }

    pub fn pattern(&self, index: usize) -> Pattern {
        match &self.values {
            Some(values) => Pattern { mask: -1, keys: [values[index]; 2] },
            None => Pattern::of_word(&self.texts[index]),
        }
    }

    /// The label, if it is so long that its pattern sees only its end.
    pub fn long_word(&self, index: usize) -> Option<&str> {
        Some(&self.texts[index][..]).filter(|text| self.values.is_none() && text.len() >= KEY_BYTES)
    }

    /// What patterns are held against: each field's value, or else the last bytes up to its end.
    #[inline(always)]
    pub fn keys<'k>(
        &self,
        fields: &Fields<'k>,
        some: std::ops::Range<usize>,
        room: &'k mut Vec<i64>,
    ) -> &'k [i64] {
        if self.values.is_some() {
            return &fields.values[some];
        }
        let text = fields.text;
        room.clear();
        room.extend(
            fields.ends[some].iter().map(move |&end| key_at_the_end(&text[..end as usize])),
        );
        room
    }
}
