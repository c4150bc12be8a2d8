//! Parsing expressions and rules. What their names mean is settled later.

use super::pasted_symbols::hint_on_symbol;
use super::reader::Reader;
use super::subscripts::{split_at_underscore, subscript_of};
use super::term::{Form, Subscript, Term};
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Model, Operator};
use crate::format::number::{Decimal, MAX_PLACES};

/// The most operators, names and numbers in one rule or count. It bounds the depth of recursion.
const MAX_PARTS: usize = 200;

const COMPARISONS: [(&str, Comparison); 12] = [
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("⩽", Comparison::AtMost),
    ("<", Comparison::Less),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("⩾", Comparison::AtLeast),
    (">", Comparison::Greater),
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("≠", Comparison::NotEqual),
];
const SUMS: [(&str, Operator); 4] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
    ("–", Operator::Subtract),
];
const PRODUCTS: [(&str, Operator); 6] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("·", Operator::Multiply),
    ("⋅", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// What a comma means here.
#[derive(Clone, Copy, PartialEq)]
enum Comma {
    JoinsTerms,
    EndsArgument,
}

/// `layout` tells an index from a name that is read.
pub fn parse_rule<'a>(reader: &mut Reader<'a>, layout: &Model) -> Result<Term<'a>, FormatFault> {
    TermParser { reader, layout: Some(layout), parts: 0 }.alternatives(Comma::JoinsTerms)
}

pub fn parse_count<'a>(reader: &mut Reader<'a>) -> Result<Term<'a>, FormatFault> {
    TermParser { reader, layout: None, parts: 0 }.sum()
}

struct TermParser<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// `None` in a count, which has no elements.
    layout: Option<&'r Model>,
    parts: usize,
}

impl<'a> TermParser<'_, 'a> {
    fn finish(&mut self, start: usize, form: Form<'a>) -> Result<Term<'a>, FormatFault> {
        let span = self.reader.span_from(start);
        self.parts += usize::from(!matches!(form, Form::Quoted(_)));
        if self.parts > MAX_PARTS {
            let message = format!("this has more than {MAX_PARTS} names, numbers and operators");
            return Err(FormatFault::new(&span, message));
        }
        Ok(Term { span, form })
    }

    fn take_one_of<T: Copy>(&mut self, symbols: &[(&str, T)]) -> Option<T> {
        if self.reader.rest().starts_with("//") {
            return None;
        }
        symbols.iter().find(|(symbol, _)| self.reader.take(symbol)).map(|(_, meaning)| *meaning)
    }

    fn alternatives(&mut self, comma: Comma) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let mut alternatives = vec![self.chain(comma)?];
        while self.reader.take_keyword("or") {
            alternatives.push(self.chain(comma)?);
        }
        match alternatives.len() {
            1 => Ok(alternatives.remove(0)),
            _ => self.finish(start, Form::Or(alternatives)),
        }
    }

    fn chain(&mut self, comma: Comma) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let mut links = vec![self.link(comma)?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.take_one_of(&COMPARISONS) {
            comparisons.push(comparison);
            links.push(self.link(comma)?);
        }
        match &mut links[..] {
            [only] if only.len() == 1 => Ok(only.remove(0)),
            [_] => Err(self.reader.unexpected("a comparison such as `<=`")),
            _ => self.finish(start, Form::Chain(links, comparisons)),
        }
    }

    fn link(&mut self, comma: Comma) -> Result<Vec<Term<'a>>, FormatFault> {
        let mut terms = vec![self.sum()?];
        while comma == Comma::JoinsTerms && self.reader.rest().starts_with(',') {
            let misplaced = self.misplaced_comma();
            if self.digits_grouped_by_comma().is_some() {
                return Err(misplaced);
            }
            self.reader.take(",");
            let next = self.sum()?;
            if terms[0].is_constant() || next.is_constant() {
                return Err(misplaced);
            }
            terms.push(next);
        }
        Ok(terms)
    }

    fn misplaced_comma(&self) -> FormatFault {
        FormatFault::new(&self.reader.next_span(), "a comma joins only terms that each hold a name")
            .hint("use `;` between rules, and write numbers without commas, as in `1 <= n, m <= 2e5; k <= 9`")
    }

    /// The digits after the comma that comes next, if it stands as in `100,000`.
    fn digits_grouped_by_comma(&self) -> Option<&'a str> {
        let after = self.reader.rest().strip_prefix(',')?;
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        (digits == 3 && self.reader.follows_digit() && self.reader.is_touching())
            .then(|| &after[..3])
    }

    fn sum(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let mut sum = self.product()?;
        while let Some(operator) = self.take_one_of(&SUMS) {
            let right = self.product()?;
            sum = self.finish(start, Form::Binary(operator, Box::new(sum), Box::new(right)))?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let mut product = self.signed()?;
        while let Some(operator) = self.take_one_of(&PRODUCTS).or_else(|| self.implied_product()) {
            let right = self.signed()?;
            product =
                self.finish(start, Form::Binary(operator, Box::new(product), Box::new(right)))?;
        }
        Ok(product)
    }

    /// `2n` and `2(n+1)`. A name would have swallowed the letter, so a digit here ends a number.
    fn implied_product(&self) -> Option<Operator> {
        let reader = &self.reader;
        let starts_factor = reader.peek_name().is_some() || reader.rest().starts_with('(');
        (reader.follows_digit() && starts_factor && reader.is_touching())
            .then_some(Operator::Multiply)
    }

    fn signed(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        self.reader.enter()?;
        let term = match self.take_one_of(&SUMS) {
            Some(Operator::Add) => self.signed()?,
            Some(_) => {
                let inner = self.signed()?;
                self.finish(start, Form::Negated(Box::new(inner)))?
            }
            None => self.power()?,
        };
        self.reader.leave();
        Ok(term)
    }

    fn power(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let base = self.atom()?;
        if self.reader.rest().starts_with("**") {
            return Err(self.reader.unexpected("an operator").hint("write a power as `10^5`"));
        }
        if !self.reader.take("^") {
            return Ok(base);
        }
        let exponent = self.signed()?;
        self.finish(start, Form::Binary(Operator::Power, Box::new(base), Box::new(exponent)))
    }

    fn atom(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        if let Some(text) = self.reader.take_quoted()? {
            return self.finish(start, Form::Quoted(text));
        }
        if self.reader.take("(") {
            let inner = self.bracketed(Comma::JoinsTerms)?;
            self.reader.expect(")")?;
            return Ok(Term { span: self.reader.span_from(start), ..inner });
        }
        if self.reader.rest().starts_with(|first: char| first.is_ascii_digit()) {
            return self.number();
        }
        let Some(name) = self.reader.take_name() else {
            let fault = self.reader.unexpected("a number or a name");
            let is_grouping = self.reader.rest().starts_with(",)");
            return Err(match hint_on_symbol(self.reader.rest()) {
                Some(hint) => fault.hint(hint),
                None if is_grouping => fault.hint("write numbers without commas"),
                None => fault,
            });
        };
        if self.reader.take("(") {
            return self.call(start, name);
        }
        let Some(layout) = self.layout else { return self.finish(start, Form::Name(name)) };
        let (name, mut subscripts) =
            split_at_underscore(name, &self.reader.span_from(start), layout)?;
        while self.reader.take("[") {
            loop {
                subscripts.push(subscript_of(name, &self.sum()?, layout)?);
                if !self.reader.take(",") {
                    break;
                }
            }
            self.reader.expect("]")?;
        }
        let form =
            if subscripts.is_empty() { Form::Name(name) } else { Form::Element(name, subscripts) };
        self.finish(start, form)
    }

    /// From after its opening bracket.
    fn call(&mut self, start: usize, function: &'a str) -> Result<Term<'a>, FormatFault> {
        let mut arguments = vec![self.bracketed(Comma::EndsArgument)?];
        while self.reader.rest().starts_with(',') {
            if self.digits_grouped_by_comma().is_some_and(|digits| digits.starts_with('0')) {
                return Err(self.misplaced_comma());
            }
            self.reader.take(",");
            arguments.push(self.bracketed(Comma::EndsArgument)?);
        }
        self.reader.expect(")")?;
        match (function, &arguments[..]) {
            ("last", &[Term { form: Form::Name(name), .. }]) => {
                self.finish(start, Form::Element(name, vec![Subscript::Last]))
            }
            _ => self.finish(start, Form::Call(function, arguments)),
        }
    }

    /// Inside brackets, a rule may go on over several lines.
    fn bracketed(&mut self, comma: Comma) -> Result<Term<'a>, FormatFault> {
        while self.reader.take_line_end() {}
        let term = self.alternatives(comma)?;
        while self.reader.take_line_end() {}
        Ok(term)
    }

    fn number(&mut self) -> Result<Term<'a>, FormatFault> {
        let start = self.reader.offset();
        let rest = self.reader.rest();
        let digits_from =
            |from: usize| from + rest[from..].bytes().take_while(u8::is_ascii_digit).count();
        let part_after = |from: usize, marks: &[&str]| {
            let mark = marks.iter().find(|mark| rest[from..].starts_with(**mark));
            let digits_start = mark.map(|mark| from + mark.len());
            digits_start.filter(|&at| digits_from(at) > at).map_or(from, digits_from)
        };
        let mantissa_end = part_after(digits_from(0), &["."]);
        let end = part_after(mantissa_end, &["e-", "e+", "e", "E-", "E+", "E"]);
        self.reader.advance(end);
        match Decimal::parse(&rest[..end], MAX_PLACES) {
            Some(Decimal { digits, places }) => {
                self.finish(start, Form::Number { scaled: digits, places })
            }
            None => Err(FormatFault::new(
                &self.reader.span_from(start),
                format!("a number must fit in 128 bits, with at most {MAX_PLACES} places"),
            )
            .hint("for a number of any length, write `digits(n) <= 1000`")),
        }
    }
}
