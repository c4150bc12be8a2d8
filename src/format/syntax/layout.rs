//! Parsing a layout: all of a format before `where`.

use super::groups::GROUP_HINT;
use super::names::Declarations;
use super::peek::{group_repeats, has_head, is_at_head};
use super::reader::Reader;
use super::term_parser::parse_count;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    Branch, CASES, Choice, Count, Ending, Expr, Head, Item, Kind, LINE, Label, Length, Model,
    Repeat, SlotId, starts_with_line,
};
use crate::format::number::integer;

const KEYWORDS: [&str; 4] = ["cases", "until", "where", "or"];

/// Gives a model with no rules yet, and leaves the reader at `where` or the end.
pub fn parse_layout(reader: &mut Reader) -> Result<Model, FormatFault> {
    let mut parser = LayoutParser { reader, names: Declarations::new() };
    let mut preamble = Vec::new();
    let mut head = Head::Single;
    if has_head(parser.reader) {
        preamble = parser.items()?;
        head = parser.head(&mut preamble)?;
        end_line(&mut preamble);
    }
    parser.names.open_cases();
    let mut body = parser.items()?;
    if body.is_empty() {
        return Err(parser
            .reader
            .unexpected("a name to read")
            .hint("for example: `t cases: n; a[n]`"));
    }
    if !parser.reader.rest().is_empty() && parser.reader.peek_name() != Some("where") {
        return Err(parser.misplaced_symbol());
    }
    end_line(&mut body);
    let Declarations { mut scopes, slots, here, .. } = parser.names;
    scopes[CASES].end = here.position + 1;
    match &mut head {
        Head::Counted(count) => scopes[CASES].counts.push(Expr::Slot(*count)),
        Head::Until(ending) => fit_ending(ending, &body),
        Head::Single | Head::ToTheEnd => {}
    }
    Ok(Model { preamble, head, body, scopes, slots, recalls: Vec::new(), rules: Vec::new() })
}

fn end_line(items: &mut Vec<Item>) {
    if !matches!(items.last(), None | Some(Item::EndLine)) {
        items.push(Item::EndLine);
    }
}

/// Where what repeats starts with `line`, the ending is a whole line.
fn fit_ending(ending: &mut Ending, body: &[Item]) {
    if let Ending::Tokens(words) = ending
        && starts_with_line(body)
    {
        *ending = Ending::WholeLine(std::mem::take(words));
    }
}

struct LayoutParser<'r, 'a> {
    reader: &'r mut Reader<'a>,
    names: Declarations,
}

impl LayoutParser<'_, '_> {
    fn head(&mut self, preamble: &mut Vec<Item>) -> Result<Head, FormatFault> {
        if !is_at_head(self.reader) {
            return Err(self.misplaced_symbol());
        }
        let mut head = Head::ToTheEnd;
        if self.reader.peek_name() != Some("cases") {
            let span = self.reader.next_span();
            let name = self.reader.advance(span.len());
            if [LINE, "caseno"].contains(&name) || KEYWORDS.contains(&name) {
                return Err(FormatFault::new(&span, format!("`{name}` cannot count the cases")));
            }
            let count = match self.names.readable_as(name) {
                Some(count) => count,
                None => {
                    let count = self.names.declare(name, &span)?;
                    preamble.push(Item::Token(count));
                    count
                }
            };
            self.names.use_as_count(count);
            head = Head::Counted(count);
        }
        self.reader.take_keyword("cases");
        if matches!(head, Head::ToTheEnd) && self.reader.take_keyword("until") {
            head = Head::Until(self.ending()?);
        }
        if !self.reader.take(":") {
            let heads = "a head is `t cases:`, `cases until 0 0:` or `cases:`";
            return Err(self.reader.unexpected("`:`").hint(heads));
        }
        Ok(head)
    }

    /// Reads up to the first symbol that is no item.
    fn items(&mut self) -> Result<Vec<Item>, FormatFault> {
        let mut items = Vec::new();
        self.add_items(&mut items)?;
        if matches!(items.first(), Some(Item::EndLine)) {
            items.remove(0);
        }
        Ok(items)
    }

    fn add_items(&mut self, items: &mut Vec<Item>) -> Result<(), FormatFault> {
        loop {
            if self.reader.take_semicolon() {
                if !matches!(items.last(), Some(Item::EndLine)) {
                    items.push(Item::EndLine);
                }
            } else if self.reader.rest().starts_with('(') {
                self.group(items)?;
            } else if self.reader.peek_name().is_some_and(|name| !KEYWORDS.contains(&name))
                && !is_at_head(self.reader)
            {
                self.named(items)?;
            } else {
                return Ok(());
            }
        }
    }

    fn named(&mut self, items: &mut Vec<Item>) -> Result<(), FormatFault> {
        let span = self.reader.next_span();
        let name = self.reader.advance(span.len());
        let repeats =
            self.reader.rest().starts_with('[') || self.reader.peek_name() == Some("until");
        let opened = repeats.then(|| self.names.open_scope());
        let is_directly_in_a_case = self.names.is_directly_in_a_case();
        let slot = self.names.declare(name, &span)?;
        let body = match name {
            LINE => vec![Item::Line(slot), Item::EndLine],
            "caseno" if is_directly_in_a_case => {
                self.names.slots[slot].kind = Kind::Integer;
                vec![Item::CaseNumber(slot)]
            }
            "caseno" => {
                let message = "`caseno` stands once in a case, outside any repeat or choice";
                return Err(FormatFault::new(&span, message));
            }
            _ => vec![Item::Token(slot)],
        };
        self.add_body(body, opened, items)
    }

    fn group(&mut self, items: &mut Vec<Item>) -> Result<(), FormatFault> {
        let opened = group_repeats(self.reader).then(|| self.names.open_scope());
        self.reader.enter()?;
        self.reader.expect("(")?;
        while self.reader.take_line_end() {}
        let mut body = Vec::new();
        if self
            .reader
            .rest()
            .starts_with(|first: char| first.is_ascii_digit() || "-\"'".contains(first))
        {
            body.push(Item::Choice(self.choice()?));
        } else {
            self.add_items(&mut body)?;
        }
        if body.iter().all(|item| matches!(item, Item::EndLine)) {
            return Err(self.reader.unexpected("a name to read"));
        }
        if !self.reader.take(")") {
            let is_unclosed =
                self.reader.rest().is_empty() || self.reader.peek_name() == Some("where");
            return Err(if is_unclosed {
                self.reader.unexpected("`)`")
            } else {
                self.misplaced_symbol()
            });
        }
        self.reader.leave();
        if opened.is_some() {
            end_line(&mut body);
        }
        self.add_body(body, opened, items)
    }

    /// Adds `body` as it is or, if a scope was opened for it, as a repeat of the length that follows.
    fn add_body(
        &mut self,
        body: Vec<Item>,
        opened: Option<usize>,
        items: &mut Vec<Item>,
    ) -> Result<(), FormatFault> {
        let Some(opened) = opened else {
            items.extend(body);
            return Ok(());
        };
        let scope = self.names.close_scope(opened);
        let length = self.length(&body)?;
        self.names.scopes[scope].counts =
            length.counts().iter().map(|count| count.value.clone()).collect();
        items.push(Item::Repeat(Repeat { scope, length, body }));
        Ok(())
    }

    fn length(&mut self, body: &[Item]) -> Result<Length, FormatFault> {
        if self.reader.take_keyword("until") {
            let mut ending = self.ending()?;
            fit_ending(&mut ending, body);
            return Ok(Length::Until(ending));
        }
        let mut rows = Vec::new();
        let mut last = self.count()?;
        while self.reader.rest().starts_with('[') {
            if !matches!(body, [Item::Token(_)]) {
                return Err(FormatFault::new(
                    &self.reader.next_span(),
                    "only a name takes two counts",
                )
                .hint("multiply them, or nest two groups: `((u v)[m])[n]`"));
            }
            rows.push(std::mem::replace(&mut last, self.count()?));
        }
        Ok(if rows.is_empty() { Length::Count(last) } else { Length::Grid { rows, columns: last } })
    }

    fn count(&mut self) -> Result<Count, FormatFault> {
        self.reader.expect("[")?;
        let term = parse_count(self.reader)?;
        self.reader.expect("]")?;
        term.refuse_grouping_points(self.reader.source(), None)?;
        let mut value = self.names.count(&term)?;
        if value.slots().is_empty() {
            value = match value.evaluate(&[][..]) {
                Ok(count @ 0..) => Expr::Constant(count),
                Ok(_) => return Err(FormatFault::new(&term.span, "this count is negative")),
                Err(undefined) => {
                    return Err(FormatFault::new(&term.span, format!("this count {undefined}")));
                }
            };
        }
        Ok(Count { value, text: self.reader.text_of(&term.span).into() })
    }

    fn choice(&mut self) -> Result<Choice, FormatFault> {
        let site = self.names.next_site();
        let readable_before = self.names.readable.clone();
        let mut read_in_all: Option<Vec<SlotId>> = None;
        let mut branches: Vec<Branch> = Vec::new();
        loop {
            let (label, span) = self.label()?;
            if branches.iter().any(|other| {
                other.label.matches(label.text().as_bytes())
                    || label.matches(other.label.text().as_bytes())
            }) {
                return Err(FormatFault::new(
                    &span,
                    "an earlier branch starts with the same token",
                ));
            }
            self.names.here.branches.push((site.position, branches.len()));
            let mut body = Vec::new();
            self.add_items(&mut body)?;
            self.names.here.branches.pop();
            branches.push(Branch { label, body });
            let read_here = std::mem::replace(&mut self.names.readable, readable_before.clone());
            read_in_all.get_or_insert(read_here.clone()).retain(|slot| read_here.contains(slot));
            if !self.reader.take("|") {
                self.names.readable = read_in_all.unwrap_or_default();
                return Ok(Choice { scope: self.names.scope, site, taken: None, branches });
            }
            while self.reader.take_line_end() {}
        }
    }

    fn label(&mut self) -> Result<(Label, Span), FormatFault> {
        let start = self.reader.offset();
        if let Some(word) = self.reader.take_quoted()? {
            let span = self.reader.span_from(start);
            if word.is_empty() || word.bytes().any(crate::simd::text::is_space) {
                return Err(FormatFault::new(
                    &span,
                    "a branch is chosen by one token, with no space in it",
                ));
            }
            return Ok((Label::Word(word.into()), span));
        }
        let rest = self.reader.rest();
        let len =
            rest.find(|next: char| !next.is_alphanumeric() && next != '-').unwrap_or(rest.len());
        let Ok(number) = integer(&rest.as_bytes()[..len]) else {
            return Err(self
                .reader
                .unexpected("a whole number or a quoted word")
                .hint(CHOICE_HINT));
        };
        self.reader.advance(len);
        Ok((Label::Number(number), self.reader.span_from(start)))
    }

    fn ending(&mut self) -> Result<Ending, FormatFault> {
        let start = self.reader.offset();
        let mut words: Vec<String> = Vec::new();
        while let Some(text) = self.reader.take_ending_word(!self.names.here.branches.is_empty())? {
            let parts = text.split(|next: char| next.is_ascii() && next.is_whitespace());
            words.extend(parts.filter(|word| !word.is_empty()).map(String::from));
        }
        match self.reader.text_of(&self.reader.span_from(start)) {
            _ if words.is_empty() => Err(self.reader.unexpected("an ending").hint(
                "write `until 0 0`, `until END` or `until blank`, and quote an ending that holds `;`, `:` or `)`",
            )),
            "blank" => Ok(Ending::Blank),
            _ => Ok(Ending::Tokens(words)),
        }
    }

    fn misplaced_symbol(&self) -> FormatFault {
        let fault = self.reader.unexpected("a name, `(`, `;` or `where`");
        match self.reader.rest().chars().next() {
            _ if is_at_head(self.reader) => fault.hint("a format has one head, outside any brackets"),
            _ if self.names.slots.iter().any(|slot| slot.name == "group") => fault.hint(GROUP_HINT),
            Some(',') => fault.hint("a space separates the names on a line, and `;` ends the line"),
            Some(':') => fault.hint("a head is `t cases:`, `cases until 0 0:` or `cases:`"),
            Some('<' | '>' | '=' | '≤' | '≥' | '!') => fault.hint("rules come after `where`"),
            Some('|') => fault.hint(CHOICE_HINT),
            Some('0'..='9' | '"' | '\'') => fault.hint(
                "each token needs a name, and rules come after `where`; a fixed word is a choice of one: `(\"END\")`",
            ),
            _ => fault,
        }
    }
}

const CHOICE_HINT: &str =
    "each branch of a choice starts with a number or a quoted word: `(1 i x | \"POP\")[q]`";
