//! The characters or the words that a text may have.

use hashbrown::HashSet;

use super::ranges::interval::Interval;
use crate::format::model::{CharSet, Clause, Demand, Expr, Kind, Measure, Model, SlotId};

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

/// The letters of a text that is ASCII with no blanks, and has no rules but on those and its length.
pub fn plain_letters(model: &Model, text: SlotId) -> Option<Vec<u8>> {
    let slot = &model.slots[text];
    let is_plain = |(id, measure): (SlotId, &Measure)| match measure {
        Measure::Length => true,
        Measure::OnlyChars(_) => is_a_rule(model, id),
        _ => false,
    };
    let has_prefix_rule = |clause: &Clause| matches!(clause.demand, Demand::Prefixes { text: other, .. } if model.source_of(other) == text);
    if slot.kind != Kind::Text
        || !model.measures_of(text).all(is_plain)
        || model.clauses().any(has_prefix_rule)
    {
        return None;
    }
    let alphabet = fixed_alphabet(model, text).unwrap_or_else(|| common_chars(model, text, &[]));
    let as_byte = |letter: char| u8::try_from(letter).ok().filter(u8::is_ascii_graphic);
    alphabet
        .into_iter()
        .map(as_byte)
        .collect::<Option<Vec<u8>>>()
        .filter(|letters| !letters.is_empty())
}

/// The words that the text must be one of, each once, if a rule lists them.
pub fn listed_words(model: &Model, text: SlotId) -> Option<Vec<String>> {
    let listed = model.measures_of(text).find_map(|(id, measure)| match measure {
        Measure::OneOf(words) if is_a_rule(model, id) => Some(words),
        _ => None,
    })?;
    let mut seen = HashSet::new();
    let words =
        listed.iter().filter(|word| can_be_written(model, text, word) && seen.insert(*word));
    Some(words.cloned().collect())
}

/// Only the rest of a line can be empty, or hold blanks.
pub fn can_be_written(model: &Model, text: SlotId, word: &str) -> bool {
    model.slots[text].is_line() || !word.is_empty() && !word.contains(char::is_whitespace)
}

/// Whether each of the word's measures lies in its range.
pub fn is_word_allowed(model: &Model, ranges: &[Interval], text: SlotId, word: &str) -> bool {
    model.measures_of(text).all(|(id, measure)| ranges[id].contains(measure.of(word.as_bytes())))
}
