//! Turning terms into expressions, and making the slots for the functions in them.

use super::scaled::{Scaled, aligned, folded};
use super::scoping::{Refusal, RuleBuilder};
use super::usage::misused;
use crate::base::escape;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    CharSet, Clause, Demand, Expr, FILE, Kind, Measure, Operator, Origin, ScopeId, Site, Slot,
    SlotId,
};
use crate::format::number::MAX_PLACES;
use crate::format::syntax::{Form, Term};

impl RuleBuilder<'_, '_> {
    /// The slot of the name that the term is, or is an element of.
    pub fn slot_behind(&self, term: &Term) -> Option<SlotId> {
        let name = term.name()?;
        self.bindings.iter().find(|(bound, _)| *bound == name).map(|(_, slot)| *slot)
    }

    /// The slot that holds the term's value, if it is a name or an element.
    pub fn slot_named(&self, term: &Term) -> Option<SlotId> {
        match (&term.form, self.value_in_place_of(term)) {
            (Form::Element(..), Some(Expr::Slot(slot))) => Some(*slot),
            (Form::Name(_), _) => self.slot_behind(term),
            _ => None,
        }
    }

    fn value_in_place_of(&self, term: &Term) -> Option<&Expr> {
        self.places.iter().rfind(|(span, _)| *span == term.span).map(|(_, value)| value)
    }

    pub fn kind_of(&self, term: &Term) -> Option<Kind> {
        self.slot_named(term).map(|slot| self.model.slots[slot].kind)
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
            return match self.model.slots[slot].kind {
                Kind::Digits => Ok(Scaled::whole(Expr::UnlessHuge(slot))),
                Kind::Any | Kind::Text => Err(self.text_as_number(term).into()),
                kind => Ok(Scaled { expr: Expr::Slot(slot), places: kind.places() }),
            };
        }
        if let Some(index) = self.value_in_place_of(term) {
            return Ok(Scaled::whole(index.clone()));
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
            Form::Name(_) | Form::Element(..) | Form::Quoted(_) => {
                Err(self.text_as_number(term).into())
            }
            Form::Chain(..) | Form::Or(_) => {
                Err(FormatFault::new(&term.span, "expected a number, found a condition")
                    .hint("`count(a > 0)` is the number of passes in which it holds")
                    .into())
            }
        }
    }

    fn text_as_number(&self, term: &Term) -> FormatFault {
        let text = crate::base::quote(self.source[term.span.clone()].as_bytes());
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
                self.measure(text, Measure::CountOf(char_set(set)?), call)
            }
            ("index", Some(repeated), [Term { form: Form::Name(_), .. }]) => {
                let scope = self.model.slots[repeated].scope;
                require_repeat(scope, &call.span)?;
                self.index(scope, &self.source[call.span.clone()])
            }
            ("sum", _, [amount]) => {
                self.bind_indexes_of_members(&[amount], call)?;
                let amount = self.number(amount)?;
                self.total(amount, call)?
            }
            ("count", _, [Term { form: Form::Quoted(tag), span }]) => {
                let amount = Scaled::whole(self.takes_branch(tag, span)?);
                self.total(amount, call)?
            }
            ("count", _, [tag]) if tag.is_constant() => return Err(misused(function, call).into()),
            ("count", _, [condition]) => {
                self.bind_indexes_of_members(&[condition], call)?;
                let amount = Scaled::whole(self.condition(condition)?);
                self.total(amount, call)?
            }
            _ => return Err(misused(function, call).into()),
        };
        Ok(Scaled { expr: Expr::Slot(slot), places: self.model.slots[slot].kind.places() })
    }

    /// `call` is what asks for it.
    pub fn measure(&mut self, text: SlotId, measure: Measure, call: &Term) -> SlotId {
        let Slot { name, origin, scope, sites, .. } = self.model.slots[text].clone();
        // Asked for `len(s[1])`, this makes `len(s)` first.
        let mut own_name = self.source[call.span.clone()].to_owned();
        if let Some(element) = call.operands().first().filter(|term| !term.subscripts().is_empty())
        {
            own_name = own_name.replacen(&self.source[element.span.clone()], &name, 1);
        }
        match origin {
            Origin::Previous(source) => {
                let measured = self.measure(source, measure, call);
                self.previous(measured)
            }
            Origin::Element(source, place) => {
                let measured = self.measure(source, measure, call);
                self.element(measured, place, &own_name)
            }
            _ => {
                let origin = Origin::Measured(text, measure);
                let slot =
                    self.slot_like(Slot::new(&own_name, origin, Kind::Integer, scope, sites));
                if !self.model.slots[text].measures.contains(&slot) {
                    self.model.slots[text].measures.push(slot);
                }
                slot
            }
        }
    }

    /// The slot that holds the number of the scope's pass.
    pub fn index(&mut self, scope: ScopeId, name: &str) -> SlotId {
        if let Some(index) = self.model.scopes[scope].index {
            return index;
        }
        let start = self.model.scopes[scope].start.clone();
        let index =
            self.model.add_slot(Slot::new(name, Origin::Index, Kind::Integer, scope, vec![start]));
        self.model.scopes[scope].index = Some(index);
        index
    }

    fn total(&mut self, amount: Scaled, call: &Term) -> Result<SlotId, Refusal> {
        let adds_the_same = |clause: &Clause| match self.model.on_sources(&clause.demand) {
            Demand::Sum { total, amount: known } if known == amount.expr => Some(total),
            _ => None,
        };
        if let Some(total) = self.model.clauses().find_map(adds_the_same) {
            return Ok(total);
        }
        // The total's own slot can be made only once its scope is known.
        let mut demand = Demand::Sum { total: SlotId::default(), amount: amount.expr };
        let scope = self.unite(&mut demand)?;
        require_repeat(scope, &call.span)?;
        let scopes = &self.model.scopes;
        let summed = &scopes[scope];
        if summed.revisit.as_ref().is_some_and(|revisit| scopes[revisit.of].parent != summed.parent)
        {
            return Err(FormatFault::new(
                &call.span,
                "a name in this is read too late for it to be added up",
            )
            .into());
        }
        let site = Site { position: summed.end, branches: summed.start.branches.clone() };
        let kind = if amount.places == 0 { Kind::Integer } else { Kind::Decimal(amount.places) };
        let name = &self.source[call.span.clone()];
        let slot = self.model.add_slot(Slot::new(
            name,
            Origin::Total(scope),
            kind,
            summed.parent,
            vec![site],
        ));
        if let Demand::Sum { total, .. } = &mut demand {
            *total = slot;
        }
        self.add_clause(demand, scope)?;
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

pub fn char_set(set: &Term) -> Result<CharSet, FormatFault> {
    match set.form {
        Form::Quoted("") => Err(FormatFault::new(&set.span, "expected at least one character")),
        Form::Quoted(text) if is_written_as_pattern(text) => {
            let inside = escape(text.split(['[', ']']).nth(1).unwrap_or_default().as_bytes());
            Err(FormatFault::new(
                &set.span,
                "these brackets may belong to the set, or only enclose it",
            )
            .hint(format!("write \"{inside}\"; or, if brackets are in the set, \"[]{inside}\"")))
        }
        Form::Quoted(text) => CharSet::parse(text).ok_or_else(|| {
            FormatFault::new(&set.span, "a range here runs from high to low")
                .hint("put a literal `-` first or last")
        }),
        _ => Err(FormatFault::new(&set.span, "expected characters in quotes, such as \"a-z\"")),
    }
}

/// True of `[01]` and `[a-z]{1,9}`, as regular expressions have them, but not of `[()]` or `[]()?`.
fn is_written_as_pattern(set: &str) -> bool {
    let class =
        set.trim_start_matches('^').strip_prefix('[').and_then(|rest| rest.rsplit_once(']'));
    class.is_some_and(|(inside, after)| {
        let is_a_repetition =
            after.chars().all(|mark| mark.is_ascii_digit() || "+*?{}, $".contains(mark));
        is_a_repetition
            && !inside.starts_with(']')
            && inside.contains(|member| !"()[]{}<>".contains(member))
    })
}
