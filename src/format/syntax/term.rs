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
    Quoted(&'a str),
    Negated(Box<Term<'a>>),
    Binary(Operator, Box<Term<'a>>, Box<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    /// Links, with a comparison between each two. A link is one term, or terms joined by commas.
    Chain(Vec<Vec<Term<'a>>>, Vec<Comparison>),
    Or(Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    pub fn children(&self) -> Vec<&Term<'a>> {
        match &self.form {
            Form::Number { .. } | Form::Name(_) | Form::Quoted(_) => Vec::new(),
            Form::Negated(inner) => vec![inner],
            Form::Binary(_, left, right) => vec![left, right],
            Form::Call(_, terms) | Form::Or(terms) => terms.iter().collect(),
            Form::Chain(links, _) => links.iter().flatten().collect(),
        }
    }

    /// Every name in it, with its place.
    pub fn names(&self) -> Vec<(&'a str, Span)> {
        match self.form {
            Form::Name(name) => vec![(name, self.span.clone())],
            _ => self.children().into_iter().flat_map(Term::names).collect(),
        }
    }

    /// Whether it is the same in every input.
    pub fn is_constant(&self) -> bool {
        match self.form {
            Form::Name(_) | Form::Call("count", _) => false,
            _ => self.children().into_iter().all(Term::is_constant),
        }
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
