//! What a line looks like at a glance, and how unlike two lines are.

use crate::format::number::Spelling;

/// A glance takes in this many tokens.
const TOKENS: usize = 4;

#[derive(Clone, Copy)]
pub struct Look([Glimpse; TOKENS]);

#[derive(Clone, Copy, Default, PartialEq)]
struct Glimpse {
    kind: Kind,
    /// In bits for an integer. Otherwise the logarithm of the length.
    size: u8,
    hash: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Absent,
    Integer,
    Decimal,
    Lower,
    Upper,
    Symbols,
    Mixed,
}

impl Kind {
    fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal)
    }
}

impl Glimpse {
    fn of(token: &[u8]) -> Self {
        let hash = token.iter().fold(0u8, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte));
        let kind = match Spelling::of(token) {
            Some(number) if number.fraction.is_none() => {
                let bits = |value: i128| 128 - value.unsigned_abs().leading_zeros() as u8;
                return Self {
                    kind: Kind::Integer,
                    size: number.scaled(0).map_or(128, bits),
                    hash,
                };
            }
            Some(_) => Kind::Decimal,
            None if token.iter().all(u8::is_ascii_lowercase) => Kind::Lower,
            None if token.iter().all(u8::is_ascii_uppercase) => Kind::Upper,
            None if token.iter().all(u8::is_ascii_punctuation) => Kind::Symbols,
            None => Kind::Mixed,
        };
        Self { kind, size: token.len().ilog2() as u8, hash }
    }

    /// Roughly the bits that it takes to describe one, given the other.
    fn distance(self, other: Self) -> f64 {
        if self == other {
            0.0
        } else if self.kind.is_number() != other.kind.is_number() {
            6.0
        } else if self.kind != other.kind {
            3.0
        } else {
            1.0 + f64::from((self.size.abs_diff(other.size) as u32 + 1).ilog2()).min(3.0)
        }
    }
}

impl Look {
    pub fn of<'t>(tokens: impl Iterator<Item = &'t [u8]>) -> Self {
        let mut glimpses = [Glimpse::default(); TOKENS];
        for (glimpse, token) in glimpses.iter_mut().zip(tokens) {
            *glimpse = Glimpse::of(token);
        }
        Self(glimpses)
    }

    fn present(self) -> impl Iterator<Item = Glimpse> {
        self.0.into_iter().take_while(|glimpse| glimpse.kind != Kind::Absent)
    }

    pub fn has_only_numbers(self) -> bool {
        self.present().all(|glimpse| glimpse.kind.is_number())
    }

    /// Whether both have numbers in the same places, as far as both go.
    pub fn has_the_kinds_of(self, other: Self) -> bool {
        let mut pairs = self.present().zip(other.present());
        pairs.all(|(mine, theirs)| mine.kind.is_number() == theirs.kind.is_number())
    }

    /// The part of the distance that lies in the first token.
    pub fn first_distance(self, other: Self) -> f64 {
        self.0[0].distance(other.0[0])
    }

    /// Roughly the bits that it takes to describe this line's tokens, given the other's.
    pub fn distance(self, other: Self) -> f64 {
        let mut guide = other.0[0];
        let mut bits = 0.0;
        for (mine, theirs) in self.present().zip(other.0) {
            if theirs.kind != Kind::Absent {
                guide = theirs;
            }
            bits += mine.distance(guide);
        }
        bits
    }
}
