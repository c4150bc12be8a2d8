//! Characters that an editor does not show. No problem means to allow one unless its rules name it.

use super::Model;
use super::ids::SlotId;
use super::slot::Measure;

/// A control other than a tab, or a character of no width.
pub fn is_hidden(character: char) -> bool {
    let has_no_width = matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    has_no_width || character.is_control() && character != '\t'
}

impl Model {
    /// Whether some rule on the text has this character in its quotes.
    pub fn names_character(&self, text: SlotId, character: char) -> bool {
        self.measures_of(text).any(|(_, measure)| match measure {
            Measure::CountOf(set) | Measure::OnlyChars(set) => set.contains(character),
            Measure::OneOf(words) => words.iter().any(|word| word.contains(character)),
            Measure::Length => false,
        })
    }
}
