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
    /// The offset of the first hidden character that no rule on the slot names, or of broken UTF-8.
    pub fn first_stray_character(&self, slot: SlotId, text: &[u8]) -> Option<usize> {
        // With no early exit, this loop is vectorised.
        if text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte)) {
            return None;
        }
        let chunk = text.utf8_chunks().next()?;
        let is_stray = |character| is_hidden(character) && !self.names_character(slot, character);
        let broken_byte = (!chunk.invalid().is_empty()).then_some(chunk.valid().len());
        chunk.valid().find(is_stray).or(broken_byte)
    }

    /// Whether some rule on the text has this character in its quotes.
    pub fn names_character(&self, text: SlotId, character: char) -> bool {
        self.measures_of(text).any(|(_, measure)| match measure {
            Measure::CountOf(set) | Measure::OnlyChars(set) => set.contains(character),
            Measure::OneOf(words) => words.iter().any(|word| word.contains(character)),
            Measure::Length => false,
        })
    }
}
