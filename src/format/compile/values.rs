//! Turning terms into expressions, and making the slots for the functions in them.

use super::placing::{Placer, Refusal};
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    Action, CharSet, Comparison, Expr, FILE, Kind, Measure, Operator, Origin, ScopeId, Site, Slot,
    SlotId, TextOrder,
};
use crate::format::number::MAX_PLACES;
use crate::format::syntax::{Form, Term};

/// How each function is called, for when it is not.
const USAGES: [(&str, &str); 17] = [
    ("min", "min(n, m) <= 10"),
    ("max", "max(n, m) <= 10"),
    ("abs", "abs(x) <= 1e9"),
    ("sum", "sum(n) <= 2e5"),
    ("count", "count(n > 100) <= 5` or `count(s, \"#\") == k"),
    ("index", "p <= index(p)"),
    ("len", "len(s) == n"),
    ("digits", "digits(n) <= 1000"),
    ("chars", "chars(s, \"a-z\")"),
    ("in", "in(day, \"MON\", \"TUE\")"),
    ("real", "real(x, 3)"),
    ("permutation", "permutation(p)` or `permutation(p, 0)"),
    ("distinct", "distinct(a)` or `distinct(x, y)"),
    ("sorted", "sorted(a)"),
    ("tree", "tree(n, u, v)"),
    ("connected", "connected(n, u, v)"),
    ("simple", "simple(n, u, v)"),
];
/// From here on in [`USAGES`], a function is a whole rule.
const FIRST_WHOLE_RULE: usize = 10;

/// An expression whose value is `10^places` times the number that it stands for.
#[derive(Clone)]
pub struct Scaled {
    pub expr: Expr,
    pub places: u32,
}

impl Scaled {
    fn whole(expr: Expr) -> Self {
        Self { expr, places: 0 }
    }
}

pub struct Compiler<'m, 'a> {
    pub placer: Placer<'m>,
    pub source: &'a str,
    /// The slot that each name stands for just now.
    pub bindings: Vec<(&'a str, SlotId)>,
    /// Each total made so far, with what it adds up.
    pub totals: Vec<(Expr, SlotId)>,
}

impl<'a> Compiler<'_, 'a> {
    pub fn slot_named(&self, term: &Term) -> Option<SlotId> {
        let Form::Name(name) = term.form else { return None };
        self.bindings.iter().find(|(bound, _)| *bound == name).map(|(_, slot)| *slot)
    }

    pub fn kind_of(&self, term: &Term) -> Option<Kind> {
        self.slot_named(term).map(|slot| self.placer.model.slots[slot].kind)
    }

    pub fn integer(&mut self, term: &Term) -> Result<Expr, Refusal> {
        match self.number(term)? {
            Scaled { expr, places: 0 } => Ok(expr),
            _ => Err(FormatFault::new(&term.span, "expected a whole number here, not a decimal")
                .hint("decimals take `+`, `-`, `*`, `min`, `max`, `abs` and comparisons")
                .into()),
        }
    }

    pub fn number(&mut self, term: &Term) -> Result<Scaled, Refusal> {
        if let Some(slot) = self.slot_named(term) {
            return match self.placer.model.slots[slot].kind {
                Kind::Digits => Ok(Scaled::whole(Expr::UnlessHuge(slot))),
                Kind::Any | Kind::Text => Err(self.text_as_number(term).into()),
                kind => Ok(Scaled { expr: Expr::Slot(slot), places: kind.places() }),
            };
        }
        match &term.form {
            Form::Number { scaled, places } => {
                Ok(Scaled { expr: Expr::Constant(*scaled), places: *places })
            }
            Form::Negated(inner) => {
                let Scaled { expr, places } = self.number(inner)?;
                Ok(Scaled { expr: folded(Expr::Negated(Box::new(expr)), &term.span)?, places })
            }
            Form::Binary(operator, left, right) => {
                self.arithmetic(*operator, left, right, &term.span)
            }
            Form::Call(function, arguments) => self.function(function, arguments, term),
            Form::Name(_) | Form::Quoted(_) => Err(self.text_as_number(term).into()),
            Form::Chain(..) | Form::Or(_) => {
                Err(FormatFault::new(&term.span, "expected a number, found a condition")
                    .hint("`count(a > 0)` is the number of passes in which it holds")
                    .into())
            }
        }
    }

    fn text_as_number(&self, term: &Term) -> FormatFault {
        let text = crate::text::quote(self.source[term.span.clone()].as_bytes());
        FormatFault::new(&term.span, format!("{text} is text, so it cannot be used as a number"))
            .hint("`len(s)` is a text's length, and `digits(n)` that of a number")
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Term,
        right: &Term,
        span: &Span,
    ) -> Result<Scaled, Refusal> {
        let (left, right, places) = match operator {
            Operator::Add | Operator::Subtract | Operator::Min | Operator::Max => {
                aligned(self.number(left)?, self.number(right)?, span)?
            }
            Operator::Multiply => {
                let left = self.number(left)?;
                let right = self.number(right)?;
                if left.places + right.places > 2 * MAX_PLACES {
                    return Err(
                        FormatFault::new(span, "this product has too many decimal places").into()
                    );
                }
                (left.expr, right.expr, left.places + right.places)
            }
            Operator::Divide | Operator::Remainder | Operator::Power => {
                (self.integer(left)?, self.integer(right)?, 0)
            }
        };
        if let (Operator::Power, Expr::Constant(10), Expr::Constant(exponent @ -18..0)) =
            (operator, &left, &right)
        {
            return Ok(Scaled { expr: Expr::Constant(1), places: -exponent as u32 });
        }
        Ok(Scaled { expr: folded(Expr::binary(operator, left, right), span)?, places })
    }

    fn function(
        &mut self,
        function: &str,
        arguments: &[Term],
        call: &Term,
    ) -> Result<Scaled, Refusal> {
        let first_slot = self.slot_named(&arguments[0]);
        let slot = match (function, first_slot, arguments) {
            ("abs", _, [inner]) => {
                let Scaled { expr, places } = self.number(inner)?;
                return Ok(Scaled {
                    expr: folded(Expr::Absolute(Box::new(expr)), &call.span)?,
                    places,
                });
            }
            ("min" | "max", _, [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                let mut extreme = self.number(first)?;
                for next in rest {
                    let (left, right, places) = aligned(extreme, self.number(next)?, &call.span)?;
                    extreme = Scaled {
                        expr: folded(Expr::binary(operator, left, right), &call.span)?,
                        places,
                    };
                }
                return Ok(extreme);
            }
            ("len" | "digits", Some(text), [_]) => self.measure(text, Measure::Length, call),
            ("count", Some(text), [_, set]) => {
                self.measure(text, Measure::CountOf(char_set(set, call)?), call)
            }
            ("index", Some(repeated), [_]) => {
                self.index(self.placer.model.slots[repeated].scope, call)?
            }
            ("sum", _, [amount]) => {
                let amount = self.number(amount)?;
                self.total(amount, call)?
            }
            ("count", _, [condition]) => {
                let amount = Scaled::whole(self.condition(condition)?);
                self.total(amount, call)?
            }
            _ => return Err(misused(function, call).into()),
        };
        Ok(Scaled { expr: Expr::Slot(slot), places: self.placer.model.slots[slot].kind.places() })
    }

    pub fn condition(&mut self, term: &Term) -> Result<Expr, Refusal> {
        let mut parts = Vec::new();
        match &term.form {
            Form::Or(alternatives) => {
                let alternatives =
                    alternatives.iter().map(|alternative| self.condition(alternative));
                return Ok(Expr::Any(alternatives.collect::<Result<_, _>>()?));
            }
            Form::Chain(links, comparisons) => {
                for (pair, comparison) in links.windows(2).zip(comparisons) {
                    for left in &pair[0] {
                        for right in &pair[1] {
                            parts.push(self.comparison(left, *comparison, right)?);
                        }
                    }
                }
            }
            Form::Call(function @ ("chars" | "in"), arguments) => {
                parts.push(self.membership(function, arguments, term)?)
            }
            Form::Call(function, _) => return Err(misused(function, term).into()),
            _ => {
                let fault =
                    FormatFault::new(&term.span, "expected a condition, found only a value");
                return Err(fault.hint("compare it with something, as in `1 <= n <= 100`").into());
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::All(parts) })
    }

    fn membership(
        &mut self,
        function: &str,
        arguments: &[Term],
        call: &Term,
    ) -> Result<Expr, Refusal> {
        let [subject, members @ ..] = arguments else { return Err(misused(function, call).into()) };
        let quoted = |member: &Term| {
            if let Form::Quoted(word) = member.form { Some(word.to_owned()) } else { None }
        };
        let words: Option<Vec<String>> = members.iter().map(quoted).collect();
        match (function, self.slot_named(subject), members, words) {
            (_, _, [], _) => Err(misused(function, call).into()),
            ("chars", Some(text), [set], _) => {
                Ok(Expr::Slot(self.measure(text, Measure::OnlyChars(char_set(set, call)?), call)))
            }
            ("in", Some(text), _, Some(words)) => {
                Ok(Expr::Slot(self.measure(text, Measure::OneOf(words), call)))
            }
            ("in", ..) => {
                let equalities = members
                    .iter()
                    .map(|member| self.comparison(subject, Comparison::Equal, member));
                Ok(Expr::Any(equalities.collect::<Result<_, _>>()?))
            }
            _ => Err(misused(function, call).into()),
        }
    }

    pub fn comparison(
        &mut self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
    ) -> Result<Expr, Refusal> {
        let span = left.span.start..right.span.end;
        if let Some((left_slot, right_slot)) = self.slot_named(left).zip(self.slot_named(right))
            && self.kind_of(left) == self.kind_of(right)
            && let Some(order) = self.compare_as_text(left_slot)
        {
            self.compare_as_text(right_slot);
            return Ok(Expr::CompareTexts(comparison, order, left_slot, right_slot));
        }
        for (name, word) in [(left, right), (right, left)] {
            if let (Some(Kind::Text), Some(text), Form::Quoted(word)) =
                (self.kind_of(name), self.slot_named(name), &word.form)
                && matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            {
                let is_word =
                    Expr::Slot(self.measure(text, Measure::OneOf(vec![(*word).into()]), name));
                return Ok(Expr::Compare(
                    comparison,
                    Box::new(is_word),
                    Box::new(Expr::Constant(1)),
                ));
            }
        }
        let (left, right, _) = aligned(self.number(left)?, self.number(right)?, &span)?;
        // Even a number that is too long to hold is known to be the greater.
        let side = |expr| {
            Box::new(if let Expr::UnlessHuge(slot) = expr { Expr::Slot(slot) } else { expr })
        };
        Ok(Expr::Compare(comparison, side(left), side(right)))
    }

    /// If the slot has no numeric value to compare, makes it keep its text and says how to order that.
    pub fn compare_as_text(&mut self, slot: SlotId) -> Option<TextOrder> {
        let slot = &mut self.placer.model.slots[slot];
        let order = match slot.kind {
            Kind::Text => TextOrder::Bytes,
            Kind::Any | Kind::Digits => TextOrder::Numbers,
            Kind::Integer | Kind::Decimal(_) => return None,
        };
        slot.keeps_text = true;
        Some(order)
    }

    fn add_slot(
        &mut self,
        call: &Term,
        origin: Origin,
        kind: Kind,
        scope: ScopeId,
        sites: Vec<Site>,
    ) -> SlotId {
        let slots = &mut self.placer.model.slots;
        slots.push(Slot::new(&self.source[call.span.clone()], origin, kind, scope, sites));
        slots.len() - 1
    }

    fn measure(&mut self, text: SlotId, measure: Measure, call: &Term) -> SlotId {
        let origin = Origin::Measured(text, measure);
        let slots = &self.placer.model.slots;
        if let Some(&known) =
            slots[text].measures.iter().find(|&&known| slots[known].origin == origin)
        {
            return known;
        }
        let slot = self.add_slot(
            call,
            origin,
            Kind::Integer,
            slots[text].scope,
            slots[text].sites.clone(),
        );
        self.placer.model.slots[text].measures.push(slot);
        slot
    }

    fn index(&mut self, scope: ScopeId, call: &Term) -> Result<SlotId, FormatFault> {
        require_repeat(scope, &call.span)?;
        if let Some(index) = self.placer.model.scopes[scope].index {
            return Ok(index);
        }
        let start = self.placer.model.scopes[scope].start.clone();
        let index = self.add_slot(call, Origin::Index, Kind::Integer, scope, vec![start]);
        self.placer.model.scopes[scope].index = Some(index);
        Ok(index)
    }

    fn total(&mut self, amount: Scaled, call: &Term) -> Result<SlotId, Refusal> {
        if let Some((_, total)) = self.totals.iter().find(|(known, _)| *known == amount.expr) {
            return Ok(*total);
        }
        let mut action =
            Action::Add { total: 0, amount: amount.expr.clone(), ceilings: Vec::new() };
        let scope = self.placer.unite(&mut action)?;
        require_repeat(scope, &call.span)?;
        let scopes = &self.placer.model.scopes;
        let summed = &scopes[scope];
        if summed.replays.is_some_and(|replayed| scopes[replayed].parent != summed.parent) {
            return Err(FormatFault::new(
                &call.span,
                "a name in this is read too late for it to be added up",
            )
            .into());
        }
        let site = Site { position: summed.end, branches: summed.start.branches.clone() };
        let kind = if amount.places == 0 { Kind::Integer } else { Kind::Decimal(amount.places) };
        let slot = self.add_slot(call, Origin::Total(scope), kind, summed.parent, vec![site]);
        self.placer.model.scopes[scope].totals.push(slot);
        if let Action::Add { total, .. } = &mut action {
            *total = slot;
        }
        self.placer.attach(action, scope)?;
        self.totals.push((amount.expr, slot));
        Ok(slot)
    }
}

pub fn require_repeat(scope: ScopeId, span: &Span) -> Result<(), FormatFault> {
    if scope == FILE {
        return Err(FormatFault::new(
            span,
            "this goes over a repeat, but nothing in it is repeated",
        ));
    }
    Ok(())
}

/// The two with the same number of places, and that number.
fn aligned(left: Scaled, right: Scaled, span: &Span) -> Result<(Expr, Expr, u32), FormatFault> {
    let places = left.places.max(right.places);
    let rescaled = |side: Scaled| match places - side.places {
        0 => Ok(side.expr),
        more => folded(
            Expr::binary(Operator::Multiply, side.expr, Expr::Constant(10i128.pow(more))),
            span,
        ),
    };
    Ok((rescaled(left)?, rescaled(right)?, places))
}

fn folded(expr: Expr, span: &Span) -> Result<Expr, FormatFault> {
    if !expr.slots().is_empty() {
        return Ok(expr);
    }
    expr.evaluate(&[][..]).map(Expr::Constant).map_err(|undefined| {
        let fault = FormatFault::new(span, format!("this {undefined}"));
        if undefined == crate::format::model::Undefined::Overflow {
            return fault.hint("for a number of any length, write `digits(n) <= 1000`");
        }
        fault
    })
}

fn char_set(set: &Term, call: &Term) -> Result<CharSet, FormatFault> {
    match (&set.form, &call.form) {
        (Form::Quoted(""), _) => {
            Err(FormatFault::new(&set.span, "expected at least one character"))
        }
        (Form::Quoted(text), _) => CharSet::parse(text).ok_or_else(|| {
            FormatFault::new(&set.span, "a range here runs from high to low")
                .hint("put a literal `-` first or last")
        }),
        _ => Err(FormatFault::new(&set.span, "expected characters in quotes, such as \"a-z\"")),
    }
}

pub fn misused(function: &str, call: &Term) -> FormatFault {
    let Some(index) = USAGES.iter().position(|(name, _)| *name == function) else {
        let names = USAGES.map(|(name, _)| name).join(", ");
        return FormatFault::new(&call.span, format!("there is no function `{function}`"))
            .hint(format!("the functions are {names}; a product is written `n*(n-1)`"));
    };
    let alone = if index >= FIRST_WHOLE_RULE { ", as a rule of its own" } else { "" };
    FormatFault::new(&call.span, format!("`{function}` cannot be used like this"))
        .hint(format!("write it as in `{}`{alone}", USAGES[index].1))
}
