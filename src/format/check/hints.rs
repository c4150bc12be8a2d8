//! Likely causes, read off the text near a fault.

const COMMENT_HINT: &str =
    "comments are not special in a described input: remove them, or read each as a `line`";
const COMMA_HINT: &str =
    "commas and semicolons do not separate tokens here: replace them with spaces";
/// How much of a case is searched for a cause.
const SEARCHED_BYTES: usize = 4 << 10;

/// Why a token that should be a number is none.
pub fn hint_from_token(token: &[u8], is_first_token: bool) -> Option<&'static str> {
    let text = String::from_utf8_lossy(&token[..token.len().min(SEARCHED_BYTES)]);
    Some(if text.contains('\0') {
        "a NUL byte suggests a damaged file, or UTF-16 without a byte order mark"
    } else if text.starts_with('\u{feff}') {
        "a byte order mark after the start suggests two files joined"
    } else if text.contains('#') || text.starts_with("//") {
        COMMENT_HINT
    } else if text.contains([',', ';']) {
        COMMA_HINT
    } else if text.contains(char::is_whitespace) {
        "only ASCII white space separates tokens, not a no-break or wide space"
    } else if text.starts_with(['−', '–']) {
        "a pasted dash is not the ASCII minus sign"
    } else if text.contains('"') {
        "numbers take no quotes; export the sheet without them"
    } else if is_first_token && text.starts_with(char::is_alphabetic) {
        "a title is not special in a described input: remove it, or start the format with `line;`"
    } else {
        return None;
    })
}

/// What a character that does not show is called, and what to do about it.
pub fn name_of_hidden(character: &[u8]) -> (&'static str, &'static str) {
    let remove = "remove it or, if it belongs there, list it in a `chars` rule";
    match str::from_utf8(character) {
        Err(_) => (
            "a byte that is not UTF-8",
            "the file may be damaged, or in another encoding: save it as UTF-8",
        ),
        Ok("\0") => ("a NUL", "that suggests a damaged file, or UTF-16 without a byte order mark"),
        Ok("\x7f") => ("a DEL", remove),
        Ok("\u{200b}") => ("a zero-width space", remove),
        Ok("\u{feff}") => ("a byte order mark", "save the file as UTF-8 without one"),
        Ok(other) if other.starts_with(char::is_control) => ("a control character", remove),
        Ok(_) => ("an invisible character", remove),
    }
}

/// Why the tokens of a case, with a fault at `offset`, may be out of step with the format.
pub fn hint_from_surroundings(case: &[u8], offset: usize) -> Option<&'static str> {
    let line_end = memchr::memchr(b'\n', &case[offset..]).map_or(case.len(), |at| offset + at);
    let searched = &case[..line_end.min(SEARCHED_BYTES)];
    let has_comma =
        searched.windows(2).any(|pair| pair[0].is_ascii_digit() && b",;".contains(&pair[1]));
    let is_comment_mark = |token: &[u8]| token == b"#" || token == b"//";
    if has_comma {
        Some(COMMA_HINT)
    } else {
        searched.split(u8::is_ascii_whitespace).any(is_comment_mark).then_some(COMMENT_HINT)
    }
}
