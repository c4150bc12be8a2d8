//! Respelling what was pasted from a statement, so that the parser sees only plain text.
//!
//! Quotes, comments, endings and the names that the layout reads stay exactly as they are.

use super::pasted_symbols::{self, Command, DIGIT_SEPARATORS, lowered, plain_symbol, raised};
use super::reader::{Comments, Reader};
use crate::base::quote;
use crate::format::fault::{FormatFault, Span};

#[derive(Default)]
pub struct PlainText {
    pub text: String,
    /// For each byte of `text`, what it stands for in the user's own.
    origins: Vec<Span>,
}

impl PlainText {
    pub fn of(source: &str, comments: Comments) -> Result<Self, FormatFault> {
        let mut speller = Speller {
            reader: Reader::new(source, comments),
            plain: Self::default(),
            done: 0,
            is_in_rules: false,
            layout_words: Vec::new(),
            closers: Vec::new(),
            formula_start: None,
        };
        loop {
            speller.keep_up_to(speller.reader.offset());
            if speller.reader.rest().is_empty() {
                return Ok(speller.plain);
            }
            speller.symbol()?;
        }
    }

    /// The same fault, pointing into the user's own text, which has `source_len` bytes.
    pub fn trace_back(&self, fault: FormatFault, source_len: usize) -> FormatFault {
        fault.moved(|span| {
            let start = self.origins.get(span.start).map_or(source_len, |origin| origin.start);
            start..self.origins[span].last().map_or(start, |origin| origin.end)
        })
    }
}

struct Speller<'a> {
    reader: Reader<'a>,
    plain: PlainText,
    /// How much of the source has been dealt with.
    done: usize,
    is_in_rules: bool,
    layout_words: Vec<&'a str>,
    /// What the end of each open brace becomes.
    closers: Vec<&'static str>,
    /// Where the open `$` is in the plain text.
    formula_start: Option<usize>,
}

impl<'a> Speller<'a> {
    fn keep_up_to(&mut self, end: usize) {
        for character in self.reader.source()[self.done..end].chars() {
            self.push(character.encode_utf8(&mut [0; 4]), self.done + character.len_utf8());
        }
    }

    /// Puts `plain` for the source up to `end`.
    fn push(&mut self, plain: &str, end: usize) {
        self.plain.text += plain;
        self.plain.origins.resize(self.plain.text.len(), self.done..end);
        self.done = end;
    }

    /// Puts `plain` for the next `len` bytes.
    fn replace(&mut self, len: usize, plain: &str) {
        self.push(plain, self.done + len);
        self.reader.advance(len);
    }

    fn symbol(&mut self) -> Result<(), FormatFault> {
        let rest = self.reader.rest();
        let first = rest.chars().next().unwrap_or_default();
        let known_word = self
            .reader
            .peek_name()
            .filter(|word| !self.is_in_rules || self.layout_words.contains(word));
        match first {
            '"' | '\'' if self.reader.take_quoted().is_ok() => {}
            '0'..='9' => self.digits(),
            '$' => self.formula_mark(rest.len() - rest.trim_start_matches('$').len())?,
            '\\' => self.command()?,
            '{' => self.open_brace(),
            '}' => {
                let closer = self.closers.pop().unwrap_or("}");
                self.replace(1, closer);
            }
            _ if known_word.is_none() && (lowered(first).is_some() || raised(first).is_some()) => {
                self.script()
            }
            _ => match (self.reader.peek_name(), plain_symbol(first)) {
                (Some(word), _) => self.word(word, known_word.is_some()),
                (None, Some(plain)) => self.replace(first.len_utf8(), &plain),
                (None, None) => {
                    self.reader.advance(first.len_utf8());
                }
            },
        }
        Ok(())
    }

    fn word(&mut self, word: &'a str, is_known: bool) {
        // Some small letters, as in `aᵢ` and `2ⁿ`, count as letters of a name.
        let script = word.find(|letter| lowered(letter).is_some() || raised(letter).is_some());
        let word = &word[..script.filter(|_| !is_known).unwrap_or(word.len())];
        if let Some(name) = word.strip_suffix('_').filter(|name| !name.is_empty())
            && let Some(inside) = self.reader.rest()[word.len()..].strip_prefix('{')
        {
            return self.subscript_in_braces(name, inside);
        }
        self.reader.advance(word.len());
        match word {
            "until" if !self.is_in_rules => {
                while self.reader.take_ending_word(false).is_ok_and(|word| word.is_some()) {}
            }
            "where" => self.is_in_rules = true,
            "group" if self.is_in_rules && !self.reader.is_touching() => {
                self.reader.take_group_name();
            }
            _ if !self.is_in_rules => self.layout_words.push(word),
            _ => {}
        }
    }

    /// `a_{i}` may be a name that the layout reads, so it becomes `a_i`; `a_{i+1}` becomes `a[i+1]`.
    fn subscript_in_braces(&mut self, name: &str, inside: &str) {
        let word = inside.split_once('}').map(|(word, _)| word).filter(|word| is_one_word(word));
        if let Some(word) = word {
            return self.replace(name.len() + word.len() + "_{}".len(), &format!("{name}_{word}"));
        }
        self.replace(name.len() + "_{".len(), &format!("{name}["));
        self.closers.push("]");
    }

    /// A run of superscripts, or of subscripts.
    fn script(&mut self) {
        let rest = self.reader.rest();
        let is_exponent = rest.starts_with(|first| lowered(first).is_some());
        let counterpart = if is_exponent { lowered } else { raised };
        let plain: String = rest.chars().map_while(counterpart).collect();
        let len = rest.chars().take(plain.len()).map(char::len_utf8).sum();
        let goes_on =
            rest[len..].starts_with(|next: char| next.is_alphanumeric() && lowered(next).is_none());
        let plain = match (is_exponent, is_one_word(&plain) && !goes_on) {
            (true, true) if plain.bytes().all(|byte| byte.is_ascii_digit()) => format!("^{plain}"),
            (true, _) => format!("^({plain})"),
            (false, true) => format!("_{plain}"),
            (false, false) => format!("[{plain}]"),
        };
        self.replace(len, &plain);
    }

    fn digits(&mut self) {
        let rest = self.reader.rest();
        let digits_from =
            |start: usize| rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        let mut len = digits_from(0);
        let mut digits = rest[..len].to_owned();
        loop {
            let is_a_name = self.layout_words.iter().any(|word| rest[len..].starts_with(word));
            let separator = DIGIT_SEPARATORS
                .into_iter()
                .chain(["_"])
                .find(|mark| rest[len..].starts_with(mark));
            let Some(separator) = separator.filter(|_| !is_a_name) else { break };
            let start = len + separator.len();
            let group = digits_from(start);
            if group != 3 && (separator != "_" || group == 0) {
                break;
            }
            len = start + group;
            digits += &rest[start..len];
        }
        self.replace(len, &digits);
    }

    fn open_brace(&mut self) {
        let rest = self.reader.rest();
        let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        let after = rest[1 + digits..].strip_prefix('}');
        let is_exponent = digits > 0 && self.plain.text.ends_with('^');
        // Without its braces, `10^{5}` reads better in a message.
        if is_exponent && after.is_some_and(|after| !after.starts_with(char::is_alphanumeric)) {
            return self.replace(digits + 2, &rest[1..=digits]);
        }
        self.replace(1, "(");
        self.closers.push(")");
    }

    fn command(&mut self) -> Result<(), FormatFault> {
        let after = &self.reader.rest()[1..];
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name = &after[..letters.max(after.chars().next().map_or(0, char::len_utf8))];
        let len = 1 + name.len();
        if ["(", ")"].contains(&name) {
            return self.formula_mark(len);
        }
        match pasted_symbols::command(name) {
            Command::Means(plain) => self.replace(len, plain),
            Command::Typeface if after[name.len()..].starts_with('{') => {
                self.replace(len + 1, "");
                self.closers.push("");
            }
            Command::Typeface => self.replace(len, " "),
            Command::Refused(hint) => {
                let span = self.done..self.done + len;
                let message =
                    format!("a format has no {}", quote(self.reader.text_of(&span).as_bytes()));
                return Err(FormatFault::new(&span, message).hint(hint));
            }
        }
        Ok(())
    }

    /// The mark at either end of a formula. A comma after a whole chain ends its rule.
    fn formula_mark(&mut self, len: usize) -> Result<(), FormatFault> {
        self.replace(len, " ");
        let Some(start) = self.formula_start.take() else {
            self.formula_start = Some(self.plain.text.len());
            return Ok(());
        };
        let Some(comma) = self.reader.rest().chars().next().filter(|next| ",，、".contains(*next))
        else {
            return Ok(());
        };
        let links = self.plain.text[start..].split(|next| "<>=!≤≥≠⩽⩾".contains(next));
        let links = links.filter(|link| !link.is_empty()).count();
        self.keep_up_to(self.reader.offset());
        if links == 2 {
            return Err(FormatFault::new(
                &self.reader.next_span(),
                "this comma may end a rule, or join two names",
            )
            .hint("write `;` between rules, and `1 <= n, m <= 9` as one formula"));
        } else if links > 2 {
            self.replace(comma.len_utf8(), ";");
        }
        Ok(())
    }
}

fn is_one_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
