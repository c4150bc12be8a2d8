//! A fault or a warning, with its place and an excerpt.
//!
//! A line can be gigabytes long and is rarely in memory whole, so an excerpt is a window whose
//! column comes from elsewhere. That is why no snippet-rendering crate draws it.

use std::fmt::{self, Write};
use std::ops::Range;

use memchr::{memchr2, memrchr2};
use unicode_width::UnicodeWidthStr;

use super::cursor::{Cursor, is_continuation};
use super::text::{escape, first_chars, quote};

const CONTEXT_BYTES: usize = 32;
const MARKED_CHARS: usize = 24;

/// A remark on one place in an input.
///
/// It displays as `LINE:COLUMN: case K: MESSAGE`; [`render`](Self::render) gives the long form.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    place: Place,
    case: Option<u64>,
    message: String,
    is_warning: bool,
    /// The input is compressed, and no checksum vouches for the text before the fault.
    doubts_earlier_text: bool,
    first_seen: Option<Place>,
    hints: Vec<String>,
    /// The hints that hold only if the input is being read in the right layout.
    guesses: Vec<String>,
}

impl Diagnostic {
    /// The line, counted from 1, after any decompression.
    pub fn line(&self) -> u64 {
        self.0.place.cursor.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u64 {
        self.0.place.cursor.column
    }

    /// The case, counted from 1, if the place is in one.
    pub fn case(&self) -> Option<u64> {
        self.0.case
    }

    /// What was expected and what was found. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A few lines in a compiler's style, with an excerpt, a caret and any hints.
    pub fn render(&self, file_name: &str) -> String {
        let severity = if self.0.is_warning { "warning" } else { "error" };
        let file = escape(file_name.as_bytes());
        let mut text = format!("{file}:{}: {severity}: {}", self.0.place, self.headline());
        let gutter = self.line().to_string().len() + 1;
        self.0.place.draw(gutter, &mut text);
        if let Some(first) = &self.0.first_seen {
            let _ = write!(text, "\n{file}:{first}: note: it first appears here");
            first.draw(gutter, &mut text);
        }
        for hint in &self.0.hints {
            let _ = write!(text, "\nhint: {hint}");
        }
        text
    }

    pub(crate) fn error(place: Place, case: Option<u64>, message: String) -> Self {
        Self(Box::new(Details {
            place,
            case,
            message,
            is_warning: false,
            doubts_earlier_text: false,
            first_seen: None,
            hints: Vec::new(),
            guesses: Vec::new(),
        }))
    }

    pub(crate) fn warning(place: Place, message: String) -> Self {
        Self::error(place, None, message).into_warning()
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub(crate) fn doubt_earlier_text(&mut self) {
        self.0.doubts_earlier_text = true;
    }

    #[cfg(feature = "cli")]
    pub(crate) fn casts_doubt_on_earlier_text(&self) -> bool {
        self.0.doubts_earlier_text
    }

    pub(crate) fn set_first_seen(&mut self, place: Place) {
        self.0.first_seen = Some(place);
    }

    pub(crate) fn add_hint(&mut self, hint: Option<String>) {
        self.0.hints.extend(hint);
    }

    /// Adds a hint that holds only if the input is being read in the right layout.
    pub(crate) fn add_guess(&mut self, hint: Option<String>) {
        self.0.guesses.extend(hint.clone());
        self.add_hint(hint);
    }

    pub(crate) fn drop_guesses(&mut self) {
        let guesses = std::mem::take(&mut self.0.guesses);
        self.0.hints.retain(|hint| !guesses.contains(hint));
    }

    /// Likely causes and remedies, each a sentence. The wording may change between releases.
    pub fn hints(&self) -> &[String] {
        &self.0.hints
    }

    fn headline(&self) -> String {
        let case = self.0.case.map(|case| format!("case {case}: "));
        case.unwrap_or_default() + &self.0.message
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.0.place, self.headline())?;
        match &self.0.first_seen {
            Some(first) => write!(formatter, " (first at {first})"),
            None => Ok(()),
        }
    }
}

/// A position and the text around it on its line.
#[derive(Clone, Debug)]
pub struct Place {
    pub cursor: Cursor,
    before: Vec<u8>,
    marked: Vec<u8>,
    after: Vec<u8>,
}

impl Place {
    /// A position with nothing to show.
    pub fn bare(cursor: Cursor) -> Self {
        Self::new(cursor, b"", 0..0)
    }

    /// The place of `text[span]`, which starts at `cursor`.
    pub fn new(cursor: Cursor, text: &[u8], span: Range<usize>) -> Self {
        let before = &text[span.start.saturating_sub(CONTEXT_BYTES)..span.start];
        let before = &before[memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..];
        let split_character =
            before.iter().take(3).take_while(|&&byte| is_continuation(byte)).count();
        let marked = &text[span.clone()];
        let after = if marked == b"\n" || marked == b"\r" { &[] } else { &text[span.end..] };
        let after = first_chars(after, CONTEXT_BYTES + 1);
        let after = &after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let before = before[split_character..].to_vec();
        Self { cursor, before, marked: marked.to_vec(), after: after.to_vec() }
    }

    /// The position just past the marked text.
    pub fn end(mut self) -> Self {
        self.cursor = self.cursor.past(&self.marked);
        self.before.append(&mut self.marked);
        self
    }

    pub fn quoted(&self) -> String {
        quote(&self.marked)
    }

    pub fn marked(&self) -> &[u8] {
        &self.marked
    }

    pub fn follows_a_number(&self) -> bool {
        self.before.iter().any(u8::is_ascii_digit)
    }

    fn draw(&self, gutter: usize, text: &mut String) {
        if self.before.is_empty() && self.marked.is_empty() && self.after.is_empty() {
            return;
        }
        let context = |bytes: &[u8]| {
            let spaced: Vec<u8> =
                bytes.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
            escape(&spaced)
        };
        let cut_before = Cursor::default().past(&self.before).column < self.cursor.column;
        let before = format!("{}{}", if cut_before { "..." } else { "" }, context(&self.before));
        let marked = first_chars(&self.marked, MARKED_CHARS);
        let after = first_chars(&self.after, if marked == self.marked { CONTEXT_BYTES } else { 0 });
        let ellipsis = if marked == self.marked && after == self.after { "" } else { "..." };
        let line = self.cursor.line;
        let marked = escape(marked);
        let _ = write!(text, "\n{line:>gutter$} | {before}{marked}{}{ellipsis}", context(after));
        let indent = before.width();
        let carets = "^".repeat(marked.width().max(1));
        let _ = write!(text, "\n{:gutter$} | {:indent$}{carets}", "", "");
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.cursor.line, self.cursor.column)
    }
}
