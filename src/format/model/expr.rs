//! Arithmetic and conditions. Every value is an `i128`: a decimal is scaled, and a condition is 0 or 1.

use std::cmp::Ordering;

use super::ids::SlotId;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(i128),
    Slot(SlotId),
    /// A number of any length in arithmetic, where [`HUGE`] is an overflow.
    UnlessHuge(SlotId),
    Negated(Box<Expr>),
    Absolute(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    CompareTexts(Comparison, TextOrder, SlotId, SlotId),
    Prime(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

/// The value of a number that is too long for 128 bits.
pub const HUGE: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    NotEqual,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextOrder {
    Bytes,
    /// By value where both are numbers, and otherwise by bytes.
    Numbers,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Undefined {
    Overflow,
    DivisionByZero,
    NegativeExponent,
    TooLargeForPrime,
}

impl std::fmt::Display for Undefined {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Overflow => "overflows 128 bits",
            Self::DivisionByZero => "divides by zero",
            Self::NegativeExponent => "has a negative exponent",
            Self::TooLargeForPrime => "goes past the 64 bits that `prime` can test",
        })
    }
}

/// Where an expression finds the values of its names.
pub trait Values {
    fn number(&self, slot: SlotId) -> i128;

    /// Only for a slot that [keeps its text](super::Slot::keeps_text).
    fn text(&self, slot: SlotId) -> &[u8];
}

impl Values for [i128] {
    #[inline]
    fn number(&self, slot: SlotId) -> i128 {
        self[slot]
    }

    fn text(&self, _: SlotId) -> &[u8] {
        b""
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        Self::Compare(comparison, Box::new(left), Box::new(right))
    }

    #[inline]
    pub fn evaluate<V: Values + ?Sized>(&self, values: &V) -> Result<i128, Undefined> {
        match self {
            Self::Constant(value) => Ok(*value),
            Self::Slot(slot) => Ok(values.number(*slot)),
            _ => self.evaluate_compound(values),
        }
    }

    fn evaluate_compound<V: Values + ?Sized>(&self, values: &V) -> Result<i128, Undefined> {
        match self {
            Self::Constant(_) | Self::Slot(_) => self.evaluate(values),
            Self::UnlessHuge(slot) => {
                Some(values.number(*slot)).filter(|&value| value != HUGE).ok_or(Undefined::Overflow)
            }
            Self::Negated(inner) => {
                inner.evaluate(values)?.checked_neg().ok_or(Undefined::Overflow)
            }
            Self::Absolute(inner) => {
                inner.evaluate(values)?.checked_abs().ok_or(Undefined::Overflow)
            }
            Self::Binary(operator, left, right) => {
                operator.apply(left.evaluate(values)?, right.evaluate(values)?)
            }
            Self::Compare(comparison, left, right) => {
                let order = left.evaluate(values)?.cmp(&right.evaluate(values)?);
                Ok(comparison.allows(order).into())
            }
            Self::CompareTexts(comparison, order, left, right) => {
                Ok(comparison.allows(order.compare(values.text(*left), values.text(*right))).into())
            }
            Self::Prime(inner) => is_prime(inner.evaluate(values)?).map(i128::from),
            Self::All(parts) | Self::Any(parts) => {
                let decisive = i128::from(matches!(self, Self::Any(_)));
                for part in parts {
                    if part.evaluate(values)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(1 - decisive)
            }
        }
    }

    /// The slots that it reads, each once, in the order written.
    pub fn slots(&self) -> Vec<SlotId> {
        let mut slots = Vec::new();
        self.clone().for_each_slot(&mut |slot| {
            if !slots.contains(slot) {
                slots.push(*slot);
            }
        });
        slots
    }

    pub fn all_slots(&self, test: &dyn Fn(SlotId) -> bool) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Slot(slot) | Self::UnlessHuge(slot) => test(*slot),
            Self::Negated(inner) | Self::Absolute(inner) | Self::Prime(inner) => {
                inner.all_slots(test)
            }
            Self::Binary(_, left, right) | Self::Compare(_, left, right) => {
                left.all_slots(test) && right.all_slots(test)
            }
            Self::CompareTexts(_, _, left, right) => test(*left) && test(*right),
            Self::All(parts) | Self::Any(parts) => parts.iter().all(|part| part.all_slots(test)),
        }
    }

    pub fn for_each_slot(&mut self, visit: &mut dyn FnMut(&mut SlotId)) {
        match self {
            Self::Constant(_) => {}
            Self::Slot(slot) | Self::UnlessHuge(slot) => visit(slot),
            Self::Negated(inner) | Self::Absolute(inner) | Self::Prime(inner) => {
                inner.for_each_slot(visit)
            }
            Self::Binary(_, left, right) | Self::Compare(_, left, right) => {
                left.for_each_slot(visit);
                right.for_each_slot(visit);
            }
            Self::CompareTexts(_, _, left, right) => {
                visit(left);
                visit(right);
            }
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    part.for_each_slot(visit);
                }
            }
        }
    }

    pub fn replace(&mut self, old: SlotId, new: SlotId) {
        self.for_each_slot(&mut |slot| *slot = if *slot == old { new } else { *slot });
    }

    /// Puts `value` wherever the slot stands as a number.
    #[cfg(feature = "cli")]
    pub fn substitute(&mut self, slot: SlotId, value: &Expr) {
        match self {
            Self::Slot(own) if *own == slot => *self = value.clone(),
            Self::Constant(_) | Self::Slot(_) | Self::UnlessHuge(_) | Self::CompareTexts(..) => {}
            Self::Negated(inner) | Self::Absolute(inner) | Self::Prime(inner) => {
                inner.substitute(slot, value)
            }
            Self::Binary(_, left, right) | Self::Compare(_, left, right) => {
                left.substitute(slot, value);
                right.substitute(slot, value);
            }
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().for_each(|part| part.substitute(slot, value));
            }
        }
    }

    /// If this compares `slot` with something: how, seen from the slot, and with what.
    pub fn as_limit_on(&self, slot: SlotId) -> Option<(Comparison, &Expr)> {
        let Self::Compare(comparison, left, right) = self else { return None };
        if **left == Self::Slot(slot) {
            Some((*comparison, right))
        } else if **right == Self::Slot(slot) {
            Some((comparison.mirrored(), left))
        } else {
            None
        }
    }
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i128, right: i128) -> Result<i128, Undefined> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Err(Undefined::DivisionByZero),
            Self::Divide => floor_divide(left, right).map(|(quotient, _)| quotient),
            Self::Remainder => floor_divide(left, right).map(|(_, remainder)| remainder),
            Self::Power if right < 0 => return Err(Undefined::NegativeExponent),
            // Past 128, only 0, 1 and -1 have a power, and only the exponent's parity matters.
            Self::Power => left.checked_pow(right.min(128 + right % 2) as u32),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        result.ok_or(Undefined::Overflow)
    }
}

pub fn is_prime(number: i128) -> Result<bool, Undefined> {
    u64::try_from(number.max(0))
        .map(primal_check::miller_rabin)
        .or(Err(Undefined::TooLargeForPrime))
}

/// The quotient rounded down, and the remainder that goes with it.
fn floor_divide(left: i128, right: i128) -> Option<(i128, i128)> {
    let quotient = left.checked_div(right)?;
    let remainder = left - quotient * right;
    if remainder != 0 && (remainder < 0) != (right < 0) {
        return Some((quotient - 1, remainder + right));
    }
    Some((quotient, remainder))
}

impl Comparison {
    #[inline]
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
        }
    }

    /// The same with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }

    /// What `a self b` and `b next c` say of `a` and `c`, if anything.
    pub fn then(self, next: Self) -> Option<Self> {
        match (self, next) {
            (Self::Equal, other) | (other, Self::Equal) => Some(other),
            (Self::AtMost, Self::AtMost) | (Self::AtLeast, Self::AtLeast) => Some(self),
            (Self::Less | Self::AtMost, Self::Less | Self::AtMost) => Some(Self::Less),
            (Self::Greater | Self::AtLeast, Self::Greater | Self::AtLeast) => Some(Self::Greater),
            _ => None,
        }
    }

    /// The least and greatest `x` for which `x self limit` holds. `None` for `!=`.
    pub fn range(self, limit: i128) -> Option<(i128, i128)> {
        match self {
            Self::Less => Some((i128::MIN, limit.checked_sub(1)?)),
            Self::AtMost => Some((i128::MIN, limit)),
            Self::Greater => Some((limit.checked_add(1)?, i128::MAX)),
            Self::AtLeast => Some((limit, i128::MAX)),
            Self::Equal => Some((limit, limit)),
            Self::NotEqual => None,
        }
    }
}

impl TextOrder {
    pub fn compare(self, left: &[u8], right: &[u8]) -> Ordering {
        use crate::format::number::Spelling;
        let by_value = || Some(Spelling::of(left)?.compare(&Spelling::of(right)?));
        match self {
            Self::Bytes => left.cmp(right),
            Self::Numbers => by_value().unwrap_or_else(|| left.cmp(right)),
        }
    }
}
