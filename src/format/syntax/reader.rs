//! A format's text, read a symbol at a time.

use crate::base::quote;
use crate::format::fault::{FormatFault, Span};

/// How deep brackets of any kind may nest.
pub const MAX_NESTING: usize = 32;

/// Whether `//` starts a comment, as it does in a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    Allowed,
    Refused,
}

#[derive(Clone)]
pub struct Reader<'a> {
    text: &'a str,
    offset: usize,
    /// Where the last symbol taken ends.
    taken_end: usize,
    comments: Comments,
    nesting: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, comments: Comments) -> Self {
        let mut reader = Self { text, offset: 0, taken_end: 0, comments, nesting: 0 };
        reader.advance(0);
        reader
    }

    /// The text from the next symbol on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn source(&self) -> &'a str {
        self.text
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// From `start` to the end of the last symbol taken.
    pub fn span_from(&self, start: usize) -> Span {
        start..self.taken_end.max(start)
    }

    pub fn text_of(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    /// Whether the next symbol touches the last, as in `2n`.
    pub fn is_touching(&self) -> bool {
        self.offset == self.taken_end
    }

    pub fn follows_digit(&self) -> bool {
        self.text[..self.taken_end].ends_with(|last: char| last.is_ascii_digit())
    }

    /// Takes `len` bytes, and passes over the blanks and any comment after them.
    pub fn advance(&mut self, len: usize) -> &'a str {
        let taken = &self.rest()[..len];
        self.offset += len;
        self.taken_end = self.offset;
        let is_blank = |next: char| next.is_whitespace() && !matches!(next, '\n' | '\r');
        self.offset = self.text.len() - self.rest().trim_start_matches(is_blank).len();
        if self.is_at_comment() {
            self.offset += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
        }
        taken
    }

    /// `n//k` and `n // 2` are no comments: taking them for one would drop half a rule in silence.
    fn is_at_comment(&self) -> bool {
        let Some(comment) = self.rest().strip_prefix("//") else { return false };
        let before = &self.text[..self.offset];
        let ends_operand =
            |text: &str| text.ends_with(|last: char| last.is_alphanumeric() || last == ')');
        let first_word =
            comment.split(|next: char| !next.is_alphanumeric()).next().unwrap_or_default();
        let starts_operand = comment
            .starts_with(|first: char| first.is_ascii_digit() || first == '(')
            || (1..=2).contains(&first_word.len());
        let divisor = comment.split(['\n', '\r', ';', ']']).next().unwrap_or_default().trim();
        let is_number = divisor.parse::<u64>().is_ok();
        let is_division = ends_operand(before) && starts_operand
            || ends_operand(before.trim_end_matches([' ', '\t'])) && is_number;
        self.comments == Comments::Allowed && !is_division
    }

    pub fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        if is_next {
            self.advance(symbol.len());
        }
        is_next
    }

    /// A line end counts as `;`.
    pub fn take_semicolon(&mut self) -> bool {
        self.take(";") || self.take_line_end()
    }

    pub fn take_line_end(&mut self) -> bool {
        self.take("\n") || self.take("\r")
    }

    pub fn peek_name(&self) -> Option<&'a str> {
        let rest = self.rest();
        let is_in_name = |next: char| next.is_alphabetic() || next.is_ascii_digit() || next == '_';
        let len = rest.find(|next| !is_in_name(next)).unwrap_or(rest.len());
        rest.starts_with(|first: char| first.is_alphabetic() || first == '_').then(|| &rest[..len])
    }

    pub fn take_name(&mut self) -> Option<&'a str> {
        self.peek_name().map(|name| self.advance(name.len()))
    }

    pub fn take_group_name(&mut self) -> &'a str {
        let is_in_name = |next: char| next.is_alphanumeric() || "_-.".contains(next);
        self.advance(self.rest().len() - self.rest().trim_start_matches(is_in_name).len())
    }

    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        self.peek_name() == Some(keyword) && self.take(keyword)
    }

    /// All in quotes is literal, so `'"'` is the way to write a double quote.
    pub fn take_quoted(&mut self) -> Result<Option<&'a str>, FormatFault> {
        let rest = self.rest();
        let Some(mark) = rest.chars().next().filter(|first| matches!(first, '"' | '\'')) else {
            return Ok(None);
        };
        match rest[1..].find([mark, '\n', '\r']) {
            Some(len) if rest[1 + len..].starts_with(mark) => {
                Ok(Some(&self.advance(len + 2)[1..=len]))
            }
            _ => Err(FormatFault::new(&self.next_span(), "this quote is never closed")),
        }
    }

    /// The next part of an ending: a word, or all that a quote holds. In a choice, `|` ends it too.
    pub fn take_ending_word(&mut self, in_choice: bool) -> Result<Option<&'a str>, FormatFault> {
        if let Some(quoted) = self.take_quoted()? {
            return Ok(Some(quoted));
        }
        let rest = self.rest();
        let len = rest.find(|next: char| next.is_whitespace() || ";:)".contains(next));
        let word = &rest[..len.unwrap_or(rest.len())];
        let is_over = word.is_empty() || word == "where" || in_choice && word.starts_with('|');
        Ok((!is_over).then(|| self.advance(word.len())))
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), FormatFault> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    /// Call [`leave`](Self::leave) at the closing bracket.
    pub fn enter(&mut self) -> Result<(), FormatFault> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let message = format!("this nests more than {MAX_NESTING} deep");
            return Err(FormatFault::new(&self.next_span(), message));
        }
        Ok(())
    }

    pub fn leave(&mut self) {
        self.nesting -= 1;
    }

    pub fn next_span(&self) -> Span {
        let first = self.rest().chars().next().map_or(0, char::len_utf8);
        self.offset..self.offset + self.peek_name().map_or(first, str::len)
    }

    pub fn unexpected(&self, expected: &str) -> FormatFault {
        let span = self.next_span();
        let found = match self.text_of(&span) {
            "" => "the end of the format".into(),
            "\n" | "\r" => "the end of the line".into(),
            symbol => quote(symbol.as_bytes()),
        };
        let fault = FormatFault::new(&span, format!("expected {expected}, found {found}"));
        if self.rest().starts_with("//") {
            return fault
                .hint("`/` already rounds down; in a file, `//` and then words start a comment");
        }
        fault
    }
}
