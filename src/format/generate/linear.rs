//! Rules as sums of terms, in which form they can be solved for one name.

use crate::format::model::{Comparison, Expr, Operator, SlotId, Values};

/// A constant, and some terms with a factor each. A term is a name, or any part that is not linear.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    pub constant: i128,
    pub terms: Vec<(Expr, i128)>,
}

impl Linear {
    pub fn constant(constant: i128) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub fn of(expr: &Expr) -> Self {
        let nothing = Self::default;
        let taken_apart = match expr {
            Expr::Constant(value) => Some(Self::constant(*value)),
            Expr::Negated(inner) => nothing().plus(&Self::of(inner), -1),
            Expr::Binary(Operator::Add, left, right) => Self::of(left).plus(&Self::of(right), 1),
            Expr::Binary(Operator::Subtract, left, right) => Self::difference(left, right),
            Expr::Binary(Operator::Multiply, left, right) => match (&**left, &**right) {
                (Expr::Constant(factor), other) | (other, Expr::Constant(factor)) => {
                    nothing().plus(&Self::of(other), *factor)
                }
                _ => None,
            },
            _ => None,
        };
        taken_apart.unwrap_or_else(|| Self { constant: 0, terms: vec![(expr.clone(), 1)] })
    }

    pub fn difference(left: &Expr, right: &Expr) -> Option<Self> {
        Self::of(left).plus(&Self::of(right), -1)
    }

    /// `self + factor * other`. `None` on an overflow.
    pub fn plus(mut self, other: &Self, factor: i128) -> Option<Self> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(factor)?)?;
        for (term, own_factor) in &other.terms {
            let added = own_factor.checked_mul(factor)?;
            match self.terms.iter_mut().find(|(known, _)| known == term) {
                Some((_, sum)) => *sum = sum.checked_add(added)?,
                None => self.terms.push((term.clone(), added)),
            }
        }
        self.terms.retain(|&(_, factor)| factor != 0);
        Some(self)
    }

    /// Sums that are all at least zero exactly if the condition holds.
    pub fn never_negative(condition: &Expr) -> Option<Vec<Self>> {
        let Expr::Compare(comparison, left, right) = condition else { return None };
        let gap = |small: &Expr, large: &Expr, least: i128| {
            let sides = match small {
                Expr::Absolute(inner) => vec![(**inner).clone(), Expr::Negated(inner.clone())],
                _ => vec![small.clone()],
            };
            let gap_to = |side| Self::difference(large, side)?.plus(&Self::constant(least), -1);
            sides.iter().map(gap_to).collect::<Option<Vec<Self>>>()
        };
        match comparison {
            Comparison::Less => gap(left, right, 1),
            Comparison::AtMost => gap(left, right, 0),
            Comparison::Greater => gap(right, left, 1),
            Comparison::AtLeast => gap(right, left, 0),
            Comparison::Equal => Some([gap(left, right, 0)?, gap(right, left, 0)?].concat()),
            Comparison::NotEqual => None,
        }
    }

    /// The slot's factor and all the rest, if the slot is a term and is in no other.
    pub fn split_off(&self, slot: SlotId) -> Option<(i128, Self)> {
        let mut rest = self.clone();
        let place = rest.terms.iter().position(|(term, _)| *term == Expr::Slot(slot))?;
        let (_, factor) = rest.terms.remove(place);
        let is_apart = rest.terms.iter().all(|(term, _)| term.all_slots(&|other| other != slot));
        is_apart.then_some((factor, rest))
    }

    /// The slot and its factor, if that is the only term.
    pub fn only_slot(&self) -> Option<(SlotId, i128)> {
        match self.terms[..] {
            [(Expr::Slot(slot), factor)] => Some((slot, factor)),
            _ => None,
        }
    }

    pub fn to_expr(&self) -> Expr {
        self.terms.iter().fold(Expr::Constant(self.constant), |sum, (term, factor)| {
            let product = Expr::binary(Operator::Multiply, Expr::Constant(*factor), term.clone());
            Expr::binary(Operator::Add, sum, product)
        })
    }

    /// `None` if a term has no value, or on an overflow.
    #[inline]
    pub fn evaluate(&self, values: &impl Values) -> Option<i128> {
        let mut sum = self.constant;
        for (term, factor) in &self.terms {
            let value = term.evaluate(values).ok()?;
            sum = match factor {
                1 => sum.checked_add(value)?,
                -1 => sum.checked_sub(value)?,
                _ => sum.checked_add(value.checked_mul(*factor)?)?,
            };
        }
        Some(sum)
    }
}
