//! What the brackets of `a[...]` and the end of `a_i` may hold.

use super::term::{Form, Subscript, Term};
use crate::base::escape;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{Model, Operator};

/// How far an element may be from the one at its running index.
const MAX_OFFSET: i128 = 16;

/// Takes `a_i`, `a_1` and `g_ij` apart, unless the layout reads the whole. Any other name is left as it is.
pub fn split_at_underscore<'a>(
    whole: &'a str,
    span: &Span,
    layout: &Model,
) -> Result<(&'a str, Vec<Subscript<'a>>), FormatFault> {
    let parts =
        whole.rsplit_once('_').filter(|(name, _)| !layout.reads(whole) && layout.reads(name));
    let Some((name, end)) = parts else { return Ok((whole, Vec::new())) };
    let forms = match end.parse::<i128>() {
        Ok(number) => vec![Form::Number { scaled: number, places: 0 }],
        // In `a_max` the end is a word, and to take it for an index would make `a <= a_max` say nothing.
        Err(_) if end.len() == 1 || ["ij", "ji"].contains(&end) => {
            (0..end.len()).map(|letter| Form::Name(&end[letter..=letter])).collect()
        }
        Err(_) => return Ok((whole, Vec::new())),
    };
    let subscripts = forms
        .into_iter()
        .map(|form| subscript_of(name, &Term { span: span.clone(), form }, layout));
    Ok((name, subscripts.collect::<Result<_, _>>()?))
}

/// `term` stands in the brackets after `array`.
pub fn subscript_of<'a>(
    array: &str,
    term: &Term<'a>,
    layout: &Model,
) -> Result<Subscript<'a>, FormatFault> {
    let array = escape(array.as_bytes());
    let fault =
        |message: String, hint: String| Err(FormatFault::new(&term.span, message).hint(hint));
    // `a[N]` beside an `n` is more likely a slip than a new index.
    let is_read = |name: &str| layout.slots.iter().any(|slot| slot.name.eq_ignore_ascii_case(name));
    if term.operands().iter().any(|operand| !operand.subscripts().is_empty()) {
        let hint = "an index is a number, or a letter that the layout does not read; for a rule like this, use `--validator`";
        return fault("an element cannot be an index".into(), hint.into());
    } else if let Some((name, _)) = term.names().into_iter().find(|(name, _)| is_read(name)) {
        return fault(
            format!(
                "the layout reads `{}`, so this may mean one element of `{array}`, or each",
                escape(name.as_bytes())
            ),
            format!("write `{array}` alone for each of them, or `last({array})` for the last"),
        );
    }
    match (constant_in(term), running_index_in(term)) {
        (Some(number @ 1..), _) => Ok(Subscript::Numbered(number)),
        (Some(_), _) => fault(
            "elements are counted from 1".into(),
            format!("the first is `{array}[1]`, and the last is `last({array})`"),
        ),
        (_, Some((index, offset))) if offset.abs() <= MAX_OFFSET => {
            Ok(Subscript::Running { index, offset })
        }
        _ => fault(
            "this cannot be an index".into(),
            format!(
                "write `{array}[1]`, `last({array})`, `{array}[i]`, or a neighbour from `{array}[i-{MAX_OFFSET}]` to `{array}[i+{MAX_OFFSET}]`"
            ),
        ),
    }
}

fn constant_in(term: &Term) -> Option<i128> {
    match &term.form {
        Form::Number { scaled, places: 0 } => Some(*scaled),
        Form::Negated(inner) => constant_in(inner).map(|number| -number),
        _ => None,
    }
}

/// The name and the number in `i`, `i+1`, `1+i` or `i-1`.
fn running_index_in<'a>(term: &Term<'a>) -> Option<(&'a str, i128)> {
    match &term.form {
        Form::Name(index) => Some((index, 0)),
        Form::Binary(Operator::Add, left, right) => {
            left.name().zip(constant_in(right)).or(right.name().zip(constant_in(left)))
        }
        Form::Binary(Operator::Subtract, left, right) => Some((left.name()?, -constant_in(right)?)),
        _ => None,
    }
}
