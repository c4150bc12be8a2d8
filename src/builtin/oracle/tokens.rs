//! The syntax, written out again in the plainest way.

const SPACES: [&str; 14] = [
    " ", "\t", "\n", "\x0b", "\x0c", "\r", ",", ";", "\u{a0}", "\u{3000}", "\u{202f}", "\u{2007}",
    "\u{2009}", "\u{2003}",
];
pub const PLUS: i64 = -1;
pub const MINUS: i64 = -2;
const SIGNS: [(&str, i64); 4] =
    [("+", PLUS), ("-", MINUS), ("\u{2212}", MINUS), ("\u{2013}", MINUS)];

pub struct PlacedToken {
    pub value: i64,
    pub start: usize,
    pub end: usize,
}

/// The tokens, and the offset of the junk that stops them.
pub fn tokenize(text: &[u8], has_signs: bool, strict: bool) -> (Vec<PlacedToken>, Option<usize>) {
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut titles = 0;
    while at < text.len() {
        let rest = &text[at..];
        if !strict {
            let is_title = tokens.is_empty()
                && titles < 10
                && starts_with_letter(rest)
                && line_len(rest) <= 200;
            let skipped =
                if is_title || rest[0] == b'#' { Some(line_len(rest)) } else { space_len(rest) };
            if let Some(len) = skipped {
                at += len;
                titles += usize::from(is_title);
                continue;
            }
        }
        let Some((value, len)) = sign(rest, has_signs).or(number(rest, has_signs)) else {
            return (tokens, Some(at));
        };
        if strict && len > 1 && !matches!(rest[0], b'1'..=b'9') {
            return (tokens, Some(at));
        }
        tokens.push(PlacedToken { value, start: at, end: at + len });
        at += len;
        if strict && !matches!(text.get(at), Some(b' ' | b'\n')) {
            return (tokens, Some(at));
        }
        at += usize::from(strict);
    }
    (tokens, None)
}

/// The value and the length of the sign that `text` starts with.
fn sign(text: &[u8], has_signs: bool) -> Option<(i64, usize)> {
    let (sign, value) =
        SIGNS.iter().find(|(sign, _)| has_signs && text.starts_with(sign.as_bytes()))?;
    Some((*value, sign.len()))
}

/// The value and the length of the number that `text` starts with.
fn number(text: &[u8], has_signs: bool) -> Option<(i64, usize)> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let after = &text[digits..];
    let is_whole = matches!(after.first(), None | Some(b'#'))
        || space_len(after).is_some()
        || sign(after, has_signs).is_some();
    let value: i64 = String::from_utf8_lossy(&text[..digits]).parse().ok()?;
    (is_whole && digits <= 64 && value <= 4_000_000_000).then_some((value, digits))
}

fn starts_with_letter(text: &[u8]) -> bool {
    String::from_utf8_lossy(&text[..text.len().min(4)]).starts_with(char::is_alphabetic)
}

fn space_len(text: &[u8]) -> Option<usize> {
    SPACES.iter().find(|space| text.starts_with(space.as_bytes())).map(|space| space.len())
}

fn line_len(text: &[u8]) -> usize {
    text.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(text.len())
}
