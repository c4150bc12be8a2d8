//! Refusing a number whose point has two readings.

use super::scaled::Scaled;
use super::scoping::RuleBuilder;
use crate::base::escape;
use crate::format::fault::FormatFault;
use crate::format::model::Expr;
use crate::format::syntax::{Form, Term};

impl RuleBuilder<'_, '_> {
    /// `limit` is compared with `subject`. Unless that holds a decimal, the point in `200.000` may
    /// group thousands, and that in `1.0` may mean that a `real` was forgotten.
    pub fn require_clear_limit(
        &self,
        (subject, subject_value): (&Term, &Scaled),
        (limit, limit_value): (&Term, &Scaled),
    ) -> Result<(), FormatFault> {
        let slots = [subject_value.expr.slots(), limit_value.expr.slots()].concat();
        if slots.iter().any(|&slot| self.model.slots[slot].kind.places() > 0) {
            return Ok(());
        }
        let assumed = assumed_whole(subject, self.assumed_integers);
        limit.refuse_grouping_points(self.source, assumed)?;
        let (Some(name), Expr::Constant(scaled)) = (assumed, &limit_value.expr) else {
            return Ok(());
        };
        let has_fraction = scaled % 10i128.pow(limit_value.places) != 0;
        if !has_fraction && !is_written_as_decimal(limit, self.source) {
            return Ok(());
        }
        let name = escape(name.as_bytes());
        let message =
            format!("this limit is a decimal, so `{name}` may be a decimal or an integer");
        Err(FormatFault::new(&limit.span, message).hint(format!(
            "for a decimal, add a rule such as `real({name}, 6)`; for an integer, write a whole limit with no point"
        )))
    }
}

/// A name whose value is part of the term's, and which no rule says to be an integer.
fn assumed_whole<'a>(term: &Term<'a>, assumed_integers: &[String]) -> Option<&'a str> {
    match term.form {
        Form::Name(name) | Form::Element(name, _) => {
            assumed_integers.iter().any(|known| known == name).then_some(name)
        }
        Form::Call("count" | "index", _) => None,
        _ => term.children().into_iter().find_map(|child| assumed_whole(child, assumed_integers)),
    }
}

/// True of `1.0` and `-1.0`, but not of `2.5e5`.
fn is_written_as_decimal(term: &Term, source: &str) -> bool {
    let text = &source[term.span.clone()];
    match &term.form {
        Form::Number { .. } => text.contains('.') && !text.contains(['e', 'E']),
        Form::Negated(inner) => is_written_as_decimal(inner, source),
        _ => false,
    }
}
