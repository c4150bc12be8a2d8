//! Small helpers for the text of messages and of arguments.

#[cfg(feature = "cli")]
use std::ffi::OsStr;
use std::fmt::Write;

/// Bytes as text that is safe on a terminal: controls, invisible characters and broken UTF-8 escaped.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            // Behind a letter, the standard library escapes exactly the characters that do not print.
            let prints = format!("a{character}").escape_debug().count() == 2;
            let _ = match character {
                ' '..='~' => text.write_char(character),
                '\t' | '\n' | '\r' => write!(text, "{}", character.escape_debug()),
                '\0'..='\x7f' => write!(text, "\\x{:02x}", character as u8),
                _ if prints => text.write_char(character),
                _ => write!(text, "{}", character.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// A path as text that is safe to print.
#[cfg(feature = "cli")]
pub fn shown(path: impl AsRef<OsStr>) -> String {
    escape(path.as_ref().as_encoded_bytes())
}

/// How many characters there are, counting a byte of broken UTF-8 as one.
pub fn char_count(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes.utf8_chunks().map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum()
}

/// The first `chars` characters, counting a byte of broken UTF-8 as one.
pub fn first_chars(bytes: &[u8], chars: usize) -> &[u8] {
    let lengths = bytes[..bytes.len().min(chars * 4)].utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(char::len_utf8).chain(chunk.invalid().iter().map(|_| 1))
    });
    &bytes[..lengths.take(chars).sum()]
}

/// A word from a user's file, escaped, shortened and in backquotes.
pub fn quote(bytes: &[u8]) -> String {
    let shown = first_chars(bytes, 24);
    format!("`{}{}`", escape(shown), if shown.len() < bytes.len() { "..." } else { "" })
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The two ends of `K..L` as a user gives it, or `K` twice.
pub fn range_ends(text: &str) -> (&str, &str) {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    (first.trim(), last.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_printable_text_passes_unescaped() {
        assert_eq!(escape("a'\"\\ é語 इनपुट".as_bytes()), "a'\"\\ é語 इनपुट");
        assert_eq!(escape(b"\x1b[2J\0\r\xff"), "\\x1b[2J\\x00\\r\\xff");
        assert_eq!(escape("\u{202e}\u{9b}\u{feff}".as_bytes()), "\\u{202e}\\u{9b}\\u{feff}");
    }

    #[test]
    fn long_words_and_numbers_stay_readable() {
        assert_eq!(quote("é".repeat(30).as_bytes()), format!("`{}...`", "é".repeat(24)));
        assert_eq!(counted(1_002_003, "case"), "1,002,003 cases");
    }
}
