//! Numbers as a file or a format spells them.

/// The most places that a decimal may have, which leaves 20 digits before the point.
pub const MAX_PLACES: u32 = 18;

/// Why a token is not the number that it should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadNumber {
    NotANumber,
    TooManyPlaces,
    /// It does not fit in 128 bits.
    TooLarge,
}

/// A decimal taken apart. Any spelling is taken: `+007`, `.5` and `5.` too.
#[derive(Clone, Copy, Debug)]
pub struct Spelling<'a> {
    pub sign: Option<u8>,
    pub whole: &'a [u8],
    /// The digits after the point, if there is a point.
    pub fraction: Option<&'a [u8]>,
}

impl<'a> Spelling<'a> {
    pub fn of(token: &'a [u8]) -> Option<Self> {
        let sign = token.first().copied().filter(|byte| matches!(byte, b'+' | b'-'));
        let unsigned = &token[usize::from(sign.is_some())..];
        let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (whole, rest) = unsigned.split_at(digits);
        let fraction = match rest {
            [] => None,
            [b'.', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit) => Some(fraction),
            _ => return None,
        };
        let has_digits = !whole.is_empty() || fraction.is_some_and(|digits| !digits.is_empty());
        has_digits.then_some(Self { sign, whole, fraction })
    }

    /// The value times `10^places`. With no places, no point is allowed.
    pub fn scaled(&self, places: u32) -> Result<i128, BadNumber> {
        let fraction = self.fraction.unwrap_or_default();
        if self.fraction.is_some() && places == 0 || fraction.len() > places as usize {
            return Err(BadNumber::TooManyPlaces);
        }
        let mut value: i128 = 0;
        // Wide arithmetic is slow, so digits come as many at a time as fit in 64 bits.
        for digits in self.whole.chunks(18).chain(fraction.chunks(18)) {
            let more = digits.iter().fold(0, |more, digit| more * 10 + u64::from(digit - b'0'));
            let shifted = value.checked_mul(10u64.pow(digits.len() as u32).into());
            value = shifted
                .and_then(|shifted| shifted.checked_add(more.into()))
                .ok_or(BadNumber::TooLarge)?;
        }
        for _ in fraction.len()..places as usize {
            value = value.checked_mul(10).ok_or(BadNumber::TooLarge)?;
        }
        Ok(if self.sign == Some(b'-') { -value } else { value })
    }

    /// What a strict reader objects to, if anything.
    pub fn flaw(&self) -> Option<&'static str> {
        match (self.sign, self.whole, self.fraction) {
            (Some(b'+'), ..) => Some("a plus sign"),
            (_, [b'0', _, ..], _) => Some("a leading zero"),
            (_, [], _) | (_, _, Some([])) => Some("a point that lacks a digit beside it"),
            (Some(_), ..) if self.is_zero() => Some("a minus sign on zero"),
            _ => None,
        }
    }

    /// Appends the spelling that a strict reader takes. The places stay as they are.
    #[cfg(feature = "cli")]
    pub fn write_strictly(&self, text: &mut Vec<u8>) {
        let (is_negative, whole, _) = self.significant();
        if is_negative {
            text.push(b'-');
        }
        text.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
        if let Some(fraction) = self.fraction.filter(|digits| !digits.is_empty()) {
            text.push(b'.');
            text.extend_from_slice(fraction);
        }
    }

    /// Compares by value, at any length.
    pub fn compare(&self, other: &Spelling) -> std::cmp::Ordering {
        let (is_negative, whole, fraction) = self.significant();
        let (other_is_negative, other_whole, other_fraction) = other.significant();
        let sizes =
            (whole.len(), whole, fraction).cmp(&(other_whole.len(), other_whole, other_fraction));
        other_is_negative.cmp(&is_negative).then(if is_negative { sizes.reverse() } else { sizes })
    }

    fn is_zero(&self) -> bool {
        self.whole.iter().chain(self.fraction.unwrap_or_default()).all(|&digit| digit == b'0')
    }

    /// Whether it is below zero, and the digits on each side of the point less the idle zeros.
    fn significant(&self) -> (bool, &'a [u8], &'a [u8]) {
        let is_zero = |digit: &&u8| **digit == b'0';
        let fraction = self.fraction.unwrap_or_default();
        let leading = self.whole.iter().take_while(is_zero).count();
        let trailing = fraction.iter().rev().take_while(is_zero).count();
        let is_negative = self.sign == Some(b'-') && !self.is_zero();
        (is_negative, &self.whole[leading..], &fraction[..fraction.len() - trailing])
    }
}

/// An integer in any spelling.
#[inline]
pub fn integer(token: &[u8]) -> Result<i128, BadNumber> {
    // Counts take this path on the one thread that frames.
    if (1..=18).contains(&token.len()) && token.iter().all(u8::is_ascii_digit) {
        return Ok(token
            .iter()
            .fold(0, |value, digit| value * 10 + u64::from(digit - b'0'))
            .into());
    }
    Spelling::of(token).ok_or(BadNumber::NotANumber)?.scaled(0)
}

/// Whether a token is the word that a format asks for. Numbers match by value, so `0` matches `0.00`.
#[inline]
pub fn matches_word(token: &[u8], word: &[u8]) -> bool {
    let by_value = || Some(Spelling::of(token)?.compare(&Spelling::of(word)?).is_eq());
    token == word || by_value() == Some(true)
}

/// `value / 10^places` as text, with no idle zeros.
pub fn show_scaled(value: i128, places: u32) -> String {
    let unit = 10u128.pow(places);
    let sign = if value < 0 { "-" } else { "" };
    let whole = value.unsigned_abs() / unit;
    let fraction = format!("{:0width$}", value.unsigned_abs() % unit, width = places as usize);
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    }
}

/// Appends `scaled / 10^places` with all of its places.
#[cfg(feature = "cli")]
pub fn push_scaled(scaled: i128, places: u32, text: &mut Vec<u8>) {
    if scaled < 0 {
        text.push(b'-');
    }
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(scaled.unsigned_abs()) {
        Ok(small) => buffer.format(small).as_bytes(),
        Err(_) => buffer.format(scaled.unsigned_abs()).as_bytes(),
    };
    if places == 0 {
        return text.extend_from_slice(digits);
    }
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places as usize));
    text.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
    text.push(b'.');
    text.resize(text.len() + places as usize - fraction.len(), b'0');
    text.extend_from_slice(fraction);
}

/// `digits / 10^places`, with as few places as will do, so that `2.5e3` is an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub digits: i128,
    pub places: u32,
}

impl Decimal {
    /// Takes `-12`, `0.5` and `2e5`. `None` also if it overflows, or has over `max_places` places.
    pub fn parse(text: &str, max_places: u32) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let spelling = Spelling::of(mantissa.as_bytes())?;
        let written_places = u32::try_from(spelling.fraction.map_or(0, <[u8]>::len)).ok()?;
        let mut digits = spelling.scaled(written_places).ok()?;
        let mut places = i64::from(written_places) - i64::from(exponent.parse::<i32>().ok()?);
        while places > 0 && digits != 0 && digits % 10 == 0 {
            digits /= 10;
            places -= 1;
        }
        if places < 0 {
            digits = digits.checked_mul(10i128.checked_pow(u32::try_from(-places).ok()?)?)?;
        }
        let places = if digits == 0 { 0 } else { u32::try_from(places.max(0)).ok()? };
        (places <= max_places).then_some(Self { digits, places })
    }

    /// Its value times `10^places`. `None` if it has more places, or that overflows.
    #[cfg(feature = "cli")]
    pub fn scaled(self, places: u32) -> Option<i128> {
        self.digits.checked_mul(10i128.checked_pow(places.checked_sub(self.places)?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::simd::Kernel;
    use crate::simd::text::{NO_INTEGER, read_decimals};

    #[test]
    fn numbers_match_by_value_and_words_by_bytes() {
        for (token, word) in
            [("0.00", "0"), ("-0", "+0"), ("007", "7."), ("-1.50", "-1.5"), ("#", "#")]
        {
            assert!(matches_word(token.as_bytes(), word.as_bytes()), "{token} {word}");
        }
        for (token, word) in [("10", "1"), ("-1", "1"), (".", "0"), ("0.01", "0.1"), ("end", "END")]
        {
            assert!(!matches_word(token.as_bytes(), word.as_bytes()), "{token} {word}");
        }
    }

    #[test]
    fn the_fast_reader_of_decimals_agrees_with_the_plain_one() {
        let parts =
            ["0", "1", "9", "47", "12345678", "-", ".", ".", "0", "5", "+", "x", "é", "/", ":"];
        for seed in 0..300 {
            let random = &mut Random::new(seed, 0);
            let parts = &parts[..random.pick(&[10, 15])];
            let places = random.below(19);
            let mut text = "-12.45678".repeat(4);
            let (mut spans, mut expected) = (Vec::new(), Vec::new());
            for _ in 0..random.below(400) {
                let token: String = (0..random.below(8)).map(|_| random.pick(parts)).collect();
                let usual = Spelling::of(token.as_bytes()).filter(|spelling| {
                    spelling.flaw().is_none() && spelling.whole.len() + places <= 18
                });
                let value = usual.and_then(|spelling| spelling.scaled(places as u32).ok());
                expected.push(value.map_or(NO_INTEGER, |value| value as i64));
                spans.push(text.len() as u32 + 1..(text.len() + 1 + token.len()) as u32);
                text += &format!(" {token}");
            }
            text += &format!("\n{}", "7".repeat(64));
            for kernel in Kernel::to_test() {
                let mut values = Vec::new();
                read_decimals(kernel, text.as_bytes(), &spans, places, &mut values);
                assert_eq!(values, expected, "seed {seed}, {kernel:?}");
            }
        }
    }

    #[test]
    fn decimals_are_exact() {
        let scaled = |token: &str, places| Spelling::of(token.as_bytes()).unwrap().scaled(places);
        assert_eq!(scaled("-1.25", 3), Ok(-1250));
        assert_eq!(scaled("1.250", 2), Err(BadNumber::TooManyPlaces));
        assert_eq!(scaled(&"9".repeat(39), 0), Err(BadNumber::TooLarge));
        assert_eq!(show_scaled(-50, 3), "-0.05");
    }
}
