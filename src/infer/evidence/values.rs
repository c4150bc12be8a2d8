//! What the tokens of one name have been.

use crate::base::{Extremes, char_count};
use crate::format::number::{MAX_PLACES, Spelling, integer};
use crate::infer::search::is_plain_word;

/// More different words than this are no list of options.
const MAX_OPTIONS: usize = 12;
/// Up to so many digits, a number is sure to fit in 64 bits.
const SHORT_DIGITS: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// With at most so many places.
    Decimal(u32),
    /// A whole number with no sign, too long for 64 bits.
    Digits,
    Word,
}

#[derive(Clone)]
pub struct Values {
    pub count: u64,
    /// Decimals are rounded outward.
    pub numbers: Extremes<i64>,
    /// In characters.
    pub lengths: Extremes<i64>,
    /// By byte: how often it has been seen, up to 255.
    pub bytes: [u8; 256],
    /// The different tokens, while they are few and plain.
    pub options: Option<Vec<Vec<u8>>>,
    /// How many tokens were no numbers at all.
    pub words: u64,
    /// The most places that a decimal has had.
    pub places: Option<u32>,
    has_long_numbers: bool,
    /// Such as `007` or `+7`, which a strict reader takes only as words.
    has_odd_integers: bool,
}

impl Default for Values {
    fn default() -> Self {
        Self {
            count: 0,
            numbers: Extremes::default(),
            lengths: Extremes::default(),
            bytes: [0; 256],
            options: Some(Vec::new()),
            words: 0,
            places: None,
            has_long_numbers: false,
            has_odd_integers: false,
        }
    }
}

impl Values {
    /// Gives the token's value, if it is an integer of 64 bits, and its length.
    pub fn add(&mut self, token: &[u8]) -> (Option<i64>, i64) {
        self.count += 1;
        for &byte in token {
            self.bytes[byte as usize] = self.bytes[byte as usize].saturating_add(1);
        }
        let length = if token.is_ascii() { token.len() } else { char_count(token) } as i64;
        self.lengths.add(length);
        self.add_option(token);
        (self.add_number(token), length)
    }

    fn add_option(&mut self, token: &[u8]) {
        let Some(options) =
            self.options.as_mut().filter(|known| known.iter().all(|word| word != token))
        else {
            return;
        };
        if options.len() < MAX_OPTIONS && is_plain_word(token) {
            options.push(token.into());
        } else {
            self.options = None;
        }
    }

    fn add_number(&mut self, token: &[u8]) -> Option<i64> {
        let Some(number) = Spelling::of(token) else {
            self.words += 1;
            return None;
        };
        let Some(fraction) = number.fraction else {
            self.has_odd_integers |= number.flaw().is_some();
            let value = integer(token).ok().and_then(|value| i64::try_from(value).ok());
            let value = value.filter(|&value| value != i64::MIN);
            self.has_long_numbers |= value.is_none();
            value.inspect(|&value| self.numbers.add(value));
            return value;
        };
        if number.whole.len() > SHORT_DIGITS || fraction.len() > MAX_PLACES as usize {
            self.words += 1;
            return None;
        }
        self.places = self.places.max(Some(fraction.len().max(1) as u32));
        let toward_zero = Spelling { fraction: None, ..number }.scaled(0).ok()? as i64;
        let away = i64::from(fraction.iter().any(|&digit| digit != b'0'));
        self.numbers.add(toward_zero);
        self.numbers.add(toward_zero + if number.sign == Some(b'-') { -away } else { away });
        None
    }

    /// Whether a few words among many numbers look like damage.
    pub fn has_stray_words(&self) -> bool {
        (1..=3).contains(&self.words) && self.count >= 20 * self.words
    }

    /// `None` if there was no token.
    pub fn kind(&self) -> Option<Kind> {
        let has_signs = self.bytes[b'-' as usize] > 0 || self.bytes[b'+' as usize] > 0;
        Some(match self.places {
            _ if self.count == 0 => return None,
            _ if self.words > 0 => Kind::Word,
            Some(_) if self.has_long_numbers => Kind::Word,
            Some(places) => Kind::Decimal(places),
            None if self.has_odd_integers || self.has_long_numbers && has_signs => Kind::Word,
            None if self.has_long_numbers => Kind::Digits,
            None => Kind::Integer,
        })
    }
}
