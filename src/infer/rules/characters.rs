//! The characters of a name, as a statement would list them.

use std::ops::RangeInclusive;

use crate::infer::evidence::Values;

/// With more symbols than this, the text is most likely just any text.
const MAX_SYMBOLS: usize = 12;
/// Only a few letters or digits are a set of their own, and only if each has come this often.
const MAX_CHOSEN: usize = 8;
const SIGHTINGS: u8 = 4;
const CLASSES: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];

/// The set in quotes, as `chars` takes it. `None` if no short list says it. With `is_wide`, any letter
/// or digit stands for all of its kind.
pub fn character_set(values: &Values, is_wide: bool) -> Option<String> {
    let seen: Vec<u8> = (0..=u8::MAX).filter(|&byte| values.bytes[byte as usize] > 0).collect();
    let mut symbols: Vec<u8> =
        seen.iter().copied().filter(|byte| !byte.is_ascii_alphanumeric()).collect();
    if symbols.len() > MAX_SYMBOLS || !symbols.iter().all(u8::is_ascii_graphic) {
        return None;
    }
    let mut set = String::new();
    for class in CLASSES {
        let chosen: Vec<u8> = seen.iter().copied().filter(|byte| class.contains(byte)).collect();
        let are_all_seen =
            !is_wide && chosen.iter().all(|&byte| values.bytes[byte as usize] >= SIGHTINGS);
        match chosen[..] {
            [] => {}
            [first, .., last]
                if are_all_seen
                    && chosen.len() > 3
                    && usize::from(last - first) + 1 == chosen.len() =>
            {
                set.extend([first, b'-', last].map(char::from));
            }
            _ if are_all_seen && seen.len() <= MAX_CHOSEN => {
                set.extend(chosen.into_iter().map(char::from))
            }
            _ => set.extend([*class.start(), b'-', *class.end()].map(char::from)),
        }
    }
    // A set in brackets would be taken for a pattern, and a dash between two others for a range.
    symbols.sort_by_key(|&symbol| (symbol == b'-', symbol == b'['));
    set.extend(symbols.into_iter().map(char::from));
    let quote = ['"', '\''].into_iter().find(|&quote| !set.contains(quote))?;
    Some(format!("{quote}{set}{quote}"))
}
