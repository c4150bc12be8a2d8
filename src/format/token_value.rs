//! The number that a token stands for, by the kind of its name.

use super::model::{HUGE, Kind};
use super::number::{BadNumber, Spelling};

pub enum NumberFlaw {
    Bad(BadNumber),
    Spelling(&'static str),
}

/// A text has the value 0.
pub fn value_of(kind: Kind, token: &[u8], is_strict: bool) -> Result<i128, NumberFlaw> {
    if !kind.is_number() {
        return Ok(0);
    }
    let spelling = Spelling::of(token).ok_or(NumberFlaw::Bad(BadNumber::NotANumber))?;
    let is_digits = kind == Kind::Digits;
    let value = match spelling.scaled(kind.places()) {
        _ if is_digits && spelling.sign.is_some() => return Err(NumberFlaw::Spelling("a sign")),
        Err(BadNumber::TooLarge) if is_digits => HUGE,
        other => other.map_err(NumberFlaw::Bad)?,
    };
    match spelling.flaw() {
        Some(flaw) if is_strict || is_digits => Err(NumberFlaw::Spelling(flaw)),
        _ => Ok(value),
    }
}
