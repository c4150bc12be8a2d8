//! Numbers as strings of digits.

use std::cmp::Ordering;

use crate::format::model::{HUGE, Kind};

struct Numeral<'t> {
    sign: &'t str,
    whole: &'t str,
    fraction: Option<&'t str>,
}

impl<'t> Numeral<'t> {
    fn of(token: &'t [u8]) -> Option<Self> {
        let token = str::from_utf8(token).ok()?;
        let (sign, rest) = token.split_at(usize::from(token.starts_with(['+', '-'])));
        let whole = rest.split('.').next()?;
        let fraction = rest.split_once('.').map(|(_, fraction)| fraction);
        let digits = format!("{whole}{}", fraction.unwrap_or(""));
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(Self { sign, whole, fraction })
    }

    /// The digits on each side of the point, without idle zeros.
    fn trimmed(&self) -> (&'t str, &'t str) {
        (self.whole.trim_start_matches('0'), self.fraction.unwrap_or("").trim_end_matches('0'))
    }

    fn is_negative(&self) -> bool {
        self.sign == "-" && self.trimmed() != ("", "")
    }

    fn is_strictly_spelt(&self) -> bool {
        (self.sign.is_empty() || self.is_negative())
            && !self.whole.is_empty()
            && (self.whole == "0" || !self.whole.starts_with('0'))
            && self.fraction != Some("")
    }
}

/// The value of a token of this kind, scaled if it is a decimal. `None` if it is not one.
pub fn value(token: &[u8], kind: Kind, is_strict: bool) -> Option<i128> {
    let numeral = Numeral::of(token)?;
    let places = kind.places() as usize;
    let fraction = numeral.fraction.unwrap_or("");
    if fraction.len() > places || places == 0 && numeral.fraction.is_some() {
        return None;
    }
    let size = format!("0{}{fraction:0<places$}", numeral.whole).parse::<i128>().ok();
    if kind == Kind::Digits {
        return (numeral.sign.is_empty() && numeral.is_strictly_spelt())
            .then(|| size.unwrap_or(HUGE));
    } else if is_strict && !numeral.is_strictly_spelt() {
        return None;
    }
    size.map(|size| if numeral.is_negative() { -size } else { size })
}

pub fn is_strictly_spelt(token: &[u8]) -> bool {
    Numeral::of(token).is_some_and(|numeral| numeral.is_strictly_spelt())
}

/// `None` unless both are numbers.
pub fn compare(left: &[u8], right: &[u8]) -> Option<Ordering> {
    let left = Numeral::of(left)?;
    let right = Numeral::of(right)?;
    let size = |numeral: &Numeral| {
        let (whole, fraction) = numeral.trimmed();
        (whole.len(), whole.to_owned(), fraction.to_owned())
    };
    Some(match (left.is_negative(), right.is_negative()) {
        (false, false) => size(&left).cmp(&size(&right)),
        (true, true) => size(&right).cmp(&size(&left)),
        (true, false) => Ordering::Less,
        (false, true) => Ordering::Greater,
    })
}
