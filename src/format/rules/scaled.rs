//! Exact decimals, as integers with a known number of places.

use crate::format::fault::{FormatFault, Span};
use crate::format::model::{Expr, Operator, Undefined};

/// An expression whose value is `10^places` times the number that it stands for.
#[derive(Clone)]
pub struct Scaled {
    pub expr: Expr,
    pub places: u32,
}

impl Scaled {
    pub fn whole(expr: Expr) -> Self {
        Self { expr, places: 0 }
    }
}

/// The two with the same number of places, and that number.
pub fn aligned(left: Scaled, right: Scaled, span: &Span) -> Result<(Expr, Expr, u32), FormatFault> {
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

/// Works out an expression that has no names.
pub fn folded(expr: Expr, span: &Span) -> Result<Expr, FormatFault> {
    if !expr.slots().is_empty() {
        return Ok(expr);
    }
    expr.evaluate(&[][..]).map(Expr::Constant).map_err(|undefined| {
        let fault = FormatFault::new(span, format!("this {undefined}"));
        if undefined == Undefined::Overflow {
            return fault.hint("for a number of any length, write `digits(n) <= 1000`");
        }
        fault
    })
}
