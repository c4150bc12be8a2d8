//! A slot holds one value at a time: a name's, or one that a rule works out.

use super::expr::Expr;
use super::ids::{ScopeId, SlotId};
use super::scope::Site;
use crate::base::char_count;
use crate::simd::text::AsciiSet;

/// The name that reads the rest of a line.
pub const LINE: &str = "line";

#[derive(Clone, Debug)]
pub struct Slot {
    /// As the format writes it: `n`, `len(s)`, `sum(n)`.
    pub name: String,
    pub origin: Origin,
    pub kind: Kind,
    /// It gets a new value in each pass of this.
    pub scope: ScopeId,
    /// Where it gets that value. A name that branches share has several.
    pub sites: Vec<Site>,
    /// The constant limits on it, scaled as its values are. `i128::MIN` and `MAX` stand for none.
    pub low: i128,
    pub high: i128,
    /// A count of passes depends on it, so even framing must read it.
    pub is_count: bool,
    /// A rule compares its text with another's.
    pub keeps_text: bool,
    /// The slots that are worked out from its text.
    pub measures: Vec<SlotId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Read,
    Measured(SlotId, Measure),
    /// The number of its scope's pass, from 1.
    Index,
    /// Which branch a choice took, from 0.
    Branch {
        of: usize,
    },
    /// A sum or count over this scope's passes.
    Total(ScopeId),
    /// This slot's value in the pass before. The first pass has none.
    Previous(SlotId),
    /// This slot's value in one pass of its repeat. It is known when that repeat ends, if at all.
    Element(SlotId, ElementPlace),
    /// This total up to the end of the current pass, or this measure up to the current character.
    SoFar(SlotId),
    /// This slot's value in the matching pass of an earlier repeat.
    Recalled(SlotId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElementPlace {
    /// The pass with this number, which is known before the repeat starts.
    Numbered(Expr),
    /// The last pass that reads the slot.
    Last,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// In characters.
    Length,
    CountOf(CharSet),
    /// 1 if it has no other characters, else 0.
    OnlyChars(CharSet),
    /// 1 if it is one of these words, else 0.
    OneOf(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// No rule says what it is.
    Any,
    Integer,
    /// With at most so many places. Its value is scaled by them.
    Decimal(u32),
    /// A whole number of any length. Its value is [`HUGE`](super::HUGE) if it does not fit.
    Digits,
    Text,
}

impl Origin {
    /// The slot whose value this is, in some pass or other.
    pub fn copied(&self) -> Option<SlotId> {
        match *self {
            Self::Recalled(source) | Self::Previous(source) | Self::Element(source, _) => {
                Some(source)
            }
            _ => None,
        }
    }
}

impl Kind {
    pub fn places(self) -> u32 {
        if let Self::Decimal(places) = self { places } else { 0 }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Any | Self::Text)
    }
}

impl Measure {
    pub fn of(&self, text: &[u8]) -> i128 {
        match self {
            Self::Length => char_count(text) as i128,
            Self::CountOf(set) => set.count_in(text) as i128,
            Self::OnlyChars(set) => set.first_outsider(text).is_none().into(),
            Self::OneOf(words) => words.iter().any(|word| word.as_bytes() == text).into(),
        }
    }

    /// For a length or a count: whether this character adds one.
    #[inline]
    pub fn counts(&self, character: char) -> bool {
        match self {
            Self::CountOf(set) => set.contains(character),
            _ => true,
        }
    }
}

impl Slot {
    pub fn new(name: &str, origin: Origin, kind: Kind, scope: ScopeId, sites: Vec<Site>) -> Self {
        Self {
            name: name.into(),
            origin,
            kind,
            scope,
            sites,
            low: i128::MIN,
            high: i128::MAX,
            is_count: false,
            keeps_text: false,
            measures: Vec::new(),
        }
    }

    /// Whether it is the rest of a line, which unlike a token may be empty or hold blanks.
    #[cfg(feature = "cli")]
    pub fn is_line(&self) -> bool {
        self.name == LINE
    }

    pub fn last_position(&self) -> usize {
        self.sites.iter().map(|site| site.position).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CharSet {
    /// In rising order, each once.
    pub chars: Vec<char>,
    /// Its ASCII members, less white space.
    pub token_bytes: AsciiSet,
    ascii: u128,
}

impl CharSet {
    /// Only `x-y` between two letters or two digits, is a range. `None` if one falls.
    pub fn parse(text: &str) -> Option<Self> {
        let is_range = |first: &char, last: &char| {
            first.is_alphabetic() && last.is_alphabetic()
                || first.is_ascii_digit() && last.is_ascii_digit()
        };
        let written: Vec<char> = text.chars().collect();
        let mut rest = &written[..];
        let mut chars = Vec::new();
        while let Some(&first) = rest.first() {
            if let [_, '-', last, ..] = *rest
                && is_range(&first, &last)
            {
                if last < first {
                    return None;
                }
                chars.extend((first..=last).filter(|member| member.is_alphanumeric()));
                rest = &rest[3..];
            } else {
                chars.push(first);
                rest = &rest[1..];
            }
        }
        chars.sort_unstable();
        chars.dedup();
        let bytes = || chars.iter().filter(|member| member.is_ascii()).map(|&member| member as u8);
        let ascii = bytes().fold(0, |bits, byte| bits | 1 << byte);
        let token_bytes = AsciiSet::of(bytes().filter(|&byte| !crate::simd::text::is_space(byte)));
        Some(Self { chars, token_bytes, ascii })
    }

    #[inline]
    pub fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            return self.ascii >> character as u32 & 1 == 1;
        }
        self.chars.binary_search(&character).is_ok()
    }

    /// The offset of the first character of `text` that is not in the set.
    pub fn first_outsider(&self, text: &[u8]) -> Option<usize> {
        let chunk = text.utf8_chunks().next()?;
        let outsider = chunk.valid().find(|character| !self.contains(character));
        outsider.or((!chunk.invalid().is_empty()).then_some(chunk.valid().len()))
    }

    pub fn count_in(&self, text: &[u8]) -> usize {
        let chars = text.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
        chars.filter(|&character| self.contains(character)).count()
    }
}
