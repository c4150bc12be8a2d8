//! The characters that a text may have, and filling a text with them.

use crate::base::Random;
use crate::format::model::{CharSet, Clause, Demand, Expr, Measure, Model, SlotId};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The measures of a text that count characters.
pub fn counted_sets(model: &Model, text: SlotId) -> impl Iterator<Item = (SlotId, &CharSet)> {
    model.measures_of(text).filter_map(|(slot, measure)| match measure {
        Measure::CountOf(set) => Some((slot, set)),
        _ => None,
    })
}

/// The measures of a text that come from `chars`.
pub fn allowed_sets(model: &Model, text: SlotId) -> impl Iterator<Item = (SlotId, &CharSet)> {
    model.measures_of(text).filter_map(|(slot, measure)| match measure {
        Measure::OnlyChars(set) => Some((slot, set)),
        _ => None,
    })
}

/// Whether the measure is a whole rule, and not one side of an `or`.
pub fn is_a_rule(model: &Model, measure: SlotId) -> bool {
    let is_it = |clause: &Clause| matches!(clause.demand, Demand::Holds(Expr::Slot(slot)) if slot == measure);
    model.clauses().any(is_it)
}

/// What the `chars` rules that always hold allow. `None` if there is no such rule.
pub fn fixed_alphabet(model: &Model, text: SlotId) -> Option<Vec<char>> {
    let sets = allowed_sets(model, text).filter(|&(measure, _)| is_a_rule(model, measure));
    let sets: Vec<&CharSet> = sets.map(|(_, set)| set).collect();
    (!sets.is_empty()).then(|| common_chars(model, text, &sets))
}

/// The characters in all of `sets` that can stand in the text. With no set: `a-z`, and those counted.
pub fn common_chars(model: &Model, text: SlotId, sets: &[&CharSet]) -> Vec<char> {
    let mut chars: Vec<char> = match sets.first() {
        Some(first) => first.chars.clone(),
        None => {
            let counted = counted_sets(model, text).flat_map(|(_, set)| set.chars.iter().copied());
            ('a'..='z').chain(counted).collect()
        }
    };
    let is_line = model.slots[text].is_line();
    let can_stand = |character: char| match character {
        ' ' | '\t' => is_line,
        '\n' | '\r' | '\x0b' | '\x0c' => false,
        _ => true,
    };
    chars.retain(|&c| can_stand(c) && sets.iter().all(|set| set.contains(c)));
    chars.sort_unstable();
    chars.dedup();
    chars
}

/// Which of an alphabet's characters a text is mostly made of.
#[derive(Clone, Copy)]
pub enum Lettering {
    Uniform,
    First,
    Last,
    /// Two characters, which the seed decides. They may be the same.
    Pair(u32),
    /// The same, with one of them rare.
    Skewed(u32),
}

impl Lettering {
    pub fn any(random: &mut Random) -> Self {
        match random.below(16) {
            0 => Self::First,
            1 => Self::Last,
            2..=4 => Self::Pair(random.word() as u32),
            5 | 6 => Self::Skewed(random.word() as u32),
            _ => Self::Uniform,
        }
    }

    /// Appends `length` characters. `alphabet` is not empty.
    pub fn fill(self, alphabet: &[char], length: usize, random: &mut Random, text: &mut Vec<u8>) {
        let last = alphabet.len() - 1;
        let pair_of = |seed: u32| {
            let seed = seed as usize;
            [alphabet[seed % alphabet.len()], alphabet[(seed >> 16) % alphabet.len()]]
        };
        let chosen: &[char] = match self {
            Self::Uniform => alphabet,
            Self::First => &alphabet[..1],
            Self::Last => &alphabet[last..],
            Self::Pair(seed) | Self::Skewed(seed) => &pair_of(seed),
        };
        let is_ascii = alphabet[last].is_ascii();
        match *chosen {
            [only] if is_ascii => text.resize(text.len() + length, only as u8),
            [common, rare] if is_ascii => {
                let is_skewed = matches!(self, Self::Skewed(_));
                fill_from_two([common as u8, rare as u8], is_skewed, length, random, text);
            }
            _ if is_ascii => fill_from_ascii(chosen, length, random, text),
            _ => {
                for _ in 0..length {
                    push_char(chosen[random.below(chosen.len())], text);
                }
            }
        }
    }
}

pub fn push_char(character: char, text: &mut Vec<u8>) {
    text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
}

/// Each bit of a random word picks one character.
fn fill_from_two(
    [common, rare]: [u8; 2],
    is_skewed: bool,
    length: usize,
    random: &mut Random,
    text: &mut Vec<u8>,
) {
    let end = text.len() + length;
    let all_common = EACH_BYTE * u64::from(common);
    while text.len() < end {
        let mut bits = random.word();
        if is_skewed {
            bits &= random.word() & random.word();
        }
        let mut block = [[0; 8]; 8];
        for (shift, eight) in block.iter_mut().enumerate() {
            let flips = (bits >> shift & EACH_BYTE) * u64::from(common ^ rare);
            *eight = (all_common ^ flips).to_le_bytes();
        }
        text.extend_from_slice(block.as_flattened());
    }
    text.truncate(end);
}

/// Each byte of a random word picks one character.
fn fill_from_ascii(alphabet: &[char], length: usize, random: &mut Random, text: &mut Vec<u8>) {
    let end = text.len() + length;
    while text.len() < end {
        let bytes = random.word().to_le_bytes();
        text.extend(bytes.map(|byte| alphabet[(usize::from(byte) * alphabet.len()) >> 8] as u8));
    }
    text.truncate(end);
}
