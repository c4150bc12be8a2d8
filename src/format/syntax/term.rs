//! Expressions and rules as they are written.

use crate::base::escape;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{Comparison, Operator};
use crate::format::number::show_scaled;

#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub span: Span,
    pub form: Form<'a>,
}

#[derive(Clone, Debug)]
pub enum Form<'a> {
    /// `scaled / 10^places`.
    Number {
        scaled: i128,
        places: u32,
    },
    Name(&'a str),
    /// `a[1]`, `a[i+1]`, `g[i][j]` or `last(a)`. The last subscript is for the innermost repeat.
    Element(&'a str, Vec<Subscript<'a>>),
    Quoted(&'a str),
    Negated(Box<Term<'a>>),
    Binary(Operator, Box<Term<'a>>, Box<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    /// Links, with a comparison between each two. A link is one term, or terms joined by commas.
    Chain(Vec<Vec<Term<'a>>>, Vec<Comparison>),
    Or(Vec<Term<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subscript<'a> {
    /// Counted from 1.
    Numbered(i128),
    Last,
    /// `index` runs over the whole repeat.
    Running {
        index: &'a str,
        offset: i128,
    },
}

impl<'a> Term<'a> {
    /// The name that it is, or is an element of.
    pub fn name(&self) -> Option<&'a str> {
        match self.form {
            Form::Name(name) | Form::Element(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn subscripts(&self) -> &[Subscript<'a>] {
        if let Form::Element(_, subscripts) = &self.form { subscripts } else { &[] }
    }

    /// Whether it is a `sum` or a `count` of passes.
    pub fn is_total(&self) -> bool {
        matches!(&self.form, Form::Call("sum" | "count", arguments) if arguments.len() == 1)
    }

    /// The names, elements and totals in it, without those within the totals.
    pub fn operands(&self) -> Vec<&Term<'a>> {
        if self.name().is_some() || self.is_total() {
            return vec![self];
        }
        self.children().into_iter().flat_map(Term::operands).collect()
    }

    /// The first element in it that has this running index.
    pub fn element_with(&self, wanted: &str) -> Option<&Term<'a>> {
        let is_it = |subscript: &Subscript| matches!(subscript, Subscript::Running { index, .. } if *index == wanted);
        if self.subscripts().iter().any(is_it) {
            return Some(self);
        }
        self.children().into_iter().find_map(|child| child.element_with(wanted))
    }

    pub fn children(&self) -> Vec<&Term<'a>> {
        match &self.form {
            Form::Number { .. } | Form::Name(_) | Form::Element(..) | Form::Quoted(_) => Vec::new(),
            Form::Negated(inner) => vec![inner],
            Form::Binary(_, left, right) => vec![left, right],
            Form::Call(_, terms) | Form::Or(terms) => terms.iter().collect(),
            Form::Chain(links, _) => links.iter().flatten().collect(),
        }
    }

    /// Every name in it, with its place.
    pub fn names(&self) -> Vec<(&'a str, Span)> {
        match self.name() {
            Some(name) => vec![(name, self.span.clone())],
            None => self.children().into_iter().flat_map(Term::names).collect(),
        }
    }

    /// Whether it is the same in every input.
    pub fn is_constant(&self) -> bool {
        self.operands().is_empty()
    }

    /// For a term among integers, where `200.000` and `1.500` may well be thousands. `name` is one
    /// that could be a decimal instead.
    pub fn refuse_grouping_points(
        &self,
        source: &str,
        name: Option<&str>,
    ) -> Result<(), FormatFault> {
        let Form::Number { scaled, places } = self.form else {
            // The parts of a condition are looked at with their own comparison.
            let mut children = self
                .children()
                .into_iter()
                .filter(|_| !matches!(self.form, Form::Call("count", _)));
            return children.try_for_each(|child| child.refuse_grouping_points(source, name));
        };
        let written = source[self.span.clone()].trim_matches(['(', ')', ' ']);
        let Some((whole, fraction)) = written.split_once('.') else { return Ok(()) };
        let is_grouped = whole.len() <= 3 && !whole.starts_with('0') && fraction.len() == 3;
        if !is_grouped || !fraction.ends_with('0') || fraction.contains(['e', 'E']) {
            return Ok(());
        }
        let small = show_scaled(scaled, places);
        let message = format!("`{written}` may mean {whole}{fraction} or {small}");
        let decimal =
            name.map(|name| format!("; for a decimal, add `real({}, 3)`", escape(name.as_bytes())));
        Err(FormatFault::new(&self.span, message)
            .hint(format!("write `{whole}{fraction}` or `{small}`{}", decimal.unwrap_or_default())))
    }
}
