//! Comparing an output with an answer, whatever problem they belong to.
//!
//! Equal stretches are passed over as plain bytes. Only a token that differs is looked at alone.

use std::io::{self, Cursor, Read};

use memchr::memchr_iter;

use super::comparison::TokenComparison;
use crate::Error;
use crate::base::{Judgement, Verdict, counted, quote};
use crate::simd::text::is_space;
use crate::source::answer::common_prefix_len;
use crate::source::token_text::{Spacing, TextPosition, TokenText, wide_space_len};
use crate::source::{before_ctrl_z, decode, skip_utf8_bom};

/// Enough of a file's start to tell one encoding or compression from another.
const SIGNATURE_BYTES: u64 = 3;
/// More of a token than a message quotes.
const QUOTED_BYTES: usize = 100;

/// Where the first tokens that differ start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub in_answer: TextPosition,
    pub in_output: TextPosition,
    pub equal_tokens: u64,
    /// The output has no token there.
    pub output_has_ended: bool,
}

/// The answer may be compressed or UTF-16. An output with the answer's very bytes is always accepted.
pub fn compare_tokens(
    output: &mut (dyn Read + Send),
    answer: &mut (dyn Read + Send),
    comparison: &TokenComparison,
) -> Result<(Judgement, Option<Difference>), Error> {
    let output_start = read_signature(output).map_err(Error::Read)?;
    let answer = read_signature(answer).and_then(|start| {
        // An output is never decoded, so neither is an answer that starts in the same way.
        let is_like_output = start == output_start;
        let whole = Cursor::new(start).chain(answer);
        if is_like_output { skip_utf8_bom(whole) } else { Ok(decode(whole)?.text) }
    });
    let output = skip_utf8_bom(Cursor::new(output_start).chain(output));
    let mut texts = TextPair {
        answer: TokenText::new(answer, comparison.spacing),
        output: TokenText::new(output, comparison.spacing),
        comparison: *comparison,
        equal_tokens: 0,
    };
    let unequal = texts.first_unequal_tokens();

    let judgement = |verdict, message| Judgement { verdict, case: None, message, warnings: vec![] };
    if let Some(failure) = texts.answer.failure {
        return Ok((judgement(Verdict::JuryError, failure.to_string()), None));
    }
    if let Some(failure) = texts.output.failure {
        return Err(Error::Read(failure));
    }
    let Some(unequal) = unequal else {
        return Ok((judgement(Verdict::Accepted, counted(texts.equal_tokens, "token")), None));
    };
    let message = unequal.message();
    Ok((judgement(Verdict::WrongAnswer, message), Some(unequal.difference)))
}

fn read_signature(text: &mut (dyn Read + Send)) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    text.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

/// The starts of two tokens that differ. One that is empty stands for the end of its file.
struct UnequalTokens {
    expected: Vec<u8>,
    found: Vec<u8>,
    difference: Difference,
}

impl UnequalTokens {
    fn message(&self) -> String {
        let token_number = self.difference.equal_tokens + 1;
        let describe = |token: &[u8]| match token {
            [] => "the end of the file".to_string(),
            [byte] if is_space(*byte) => format!("the white space {}", quote(token)),
            _ => quote(token),
        };
        let line = self.difference.in_output.line;
        let mut message = format!(
            "line {line}, token {token_number}: expected {}, found {}",
            describe(&self.expected),
            describe(&self.found)
        );
        if self.difference.in_answer.line != line {
            message += &format!(" (line {} of the answer)", self.difference.in_answer.line);
        }
        message
    }
}

struct TextPair<'a> {
    answer: TokenText<'a>,
    output: TokenText<'a>,
    comparison: TokenComparison,
    equal_tokens: u64,
}

impl TextPair<'_> {
    fn first_unequal_tokens(&mut self) -> Option<UnequalTokens> {
        loop {
            self.answer.fill();
            self.output.fill();
            if self.answer.rest().is_empty() && self.output.rest().is_empty() {
                return None;
            }
            if self.pass_equal_bytes() || self.pass_like_tokens() || self.pass_jury_space() {
                continue;
            }
            let unequal = self.describe_current_tokens();
            if !self.pass_long_tokens() {
                return Some(unequal);
            }
        }
    }

    /// Each of the `pass` methods says whether it got any further.
    fn pass_equal_bytes(&mut self) -> bool {
        let expected = self.answer.rest();
        let same = common_prefix_len(expected, self.output.rest(), self.comparison.ignores_case);
        let Some(last_space) = expected[..same].iter().rposition(|&byte| is_space(byte)) else {
            return false;
        };
        let passed = &expected[..=last_space];
        let tokens = match self.comparison.spacing {
            Spacing::Any | Spacing::Lenient => memchr_iter(b' ', passed).count(),
            Spacing::Exact => {
                passed.windows(2).filter(|pair| !is_space(pair[0]) && is_space(pair[1])).count()
            }
        };
        self.equal_tokens += tokens as u64;
        self.answer.consume(last_space + 1);
        self.output.consume(last_space + 1);
        true
    }

    fn pass_like_tokens(&mut self) -> bool {
        let len = self.answer.token().len();
        !self.answer.may_go_on(len) && self.pass_token_of(len)
    }

    /// Passes the output's token, if it will do for the next `len` bytes of the answer.
    fn pass_token_of(&mut self, len: usize) -> bool {
        let found = self.output.token();
        let found_len = found.len();
        let will_do = len > 0
            && !self.output.may_go_on(found_len)
            && self.comparison.accepts(&self.answer.rest()[..len], found);
        if will_do {
            self.equal_tokens += 1;
            self.answer.consume_with_space(len);
            self.output.consume_with_space(found_len);
        }
        will_do
    }

    /// A jury's wide spaces and final Ctrl-Z count as white space, unless the output has them too.
    fn pass_jury_space(&mut self) -> bool {
        if self.comparison.spacing == Spacing::Exact {
            return false;
        }
        let token = self.answer.token();
        let mut text_len = token.len();
        if self.answer.ends_with_this_token() {
            text_len = before_ctrl_z(token).len();
        }
        let space = (0..text_len).find(|&at| wide_space_len(&token[at..]).is_some());
        match space.unwrap_or(text_len) {
            at if at == token.len() => false,
            0 => {
                let len = wide_space_len(token).unwrap_or(1);
                self.answer.consume_with_space(len);
                true
            }
            at => self.pass_token_of(at),
        }
    }

    /// Compares tokens that are longer than a block, piece by piece.
    fn pass_long_tokens(&mut self) -> bool {
        if !self.answer.may_go_on(self.answer.token().len()) {
            return false;
        }
        loop {
            self.answer.fill();
            self.output.fill();
            let expected = self.answer.token();
            let found = self.output.token();
            if expected.is_empty() && found.is_empty() {
                self.equal_tokens += 1;
                self.answer.consume_with_space(0);
                self.output.consume_with_space(0);
                return true;
            }
            let same = common_prefix_len(expected, found, self.comparison.ignores_case);
            if same == 0 {
                return false;
            }
            self.answer.consume(same);
            self.output.consume(same);
        }
    }

    fn describe_current_tokens(&self) -> UnequalTokens {
        let start_of = |text: &TokenText| {
            // Where spacing matters, what differs may be a byte of white space.
            let len = text.token().len().clamp(1, QUOTED_BYTES);
            text.rest().iter().copied().take(len).collect()
        };
        UnequalTokens {
            expected: start_of(&self.answer),
            found: start_of(&self.output),
            difference: Difference {
                in_answer: self.answer.position(),
                in_output: self.output.position(),
                equal_tokens: self.equal_tokens,
                output_has_ended: self.output.rest().is_empty(),
            },
        }
    }
}
