//! What the ranges of its names say of an expression, and what a wanted result says of its names.

use super::interval::{INFINITY, Interval, last_where, power};
use crate::format::model::{Comparison, Expr, Operator, SlotId, is_prime};

/// No values in the current ranges meet the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict;

pub type OrConflict<T = ()> = Result<T, Conflict>;

/// A range that holds every value that `expr` can take.
pub fn range_of(expr: &Expr, ranges: &[Interval]) -> Interval {
    match expr {
        Expr::Constant(value) => Interval::only(*value),
        Expr::Slot(slot) | Expr::UnlessHuge(slot) => ranges[*slot],
        Expr::Negated(inner) => range_of(inner, ranges).negated(),
        Expr::Absolute(inner) => match range_of(inner, ranges) {
            range if range.is_empty() => range,
            range => range.absolute(),
        },
        Expr::Binary(operator, left, right) => {
            range_of(left, ranges).apply(*operator, range_of(right, ranges))
        }
        Expr::Compare(comparison, left, right) => {
            truth(*comparison, range_of(left, ranges), range_of(right, ranges))
        }
        Expr::CompareTexts(..) => Interval::FALSE_OR_TRUE,
        Expr::Prime(inner) => match range_of(inner, ranges).single() {
            Some(number) => Interval::only((is_prime(number) == Ok(true)).into()),
            None => Interval::FALSE_OR_TRUE,
        },
        Expr::All(parts) => combined(parts, ranges, Operator::Min),
        Expr::Any(parts) => combined(parts, ranges, Operator::Max),
    }
}

fn combined(parts: &[Expr], ranges: &[Interval], operator: Operator) -> Interval {
    // A part with no value may not be reached.
    let truths = parts.iter().map(|part| match range_of(part, ranges) {
        range if range.is_empty() => Interval::FALSE,
        range => range,
    });
    truths.reduce(|all, next| all.apply(operator, next)).unwrap_or(Interval::FALSE_OR_TRUE)
}

fn truth(comparison: Comparison, left: Interval, right: Interval) -> Interval {
    if left.is_empty() || right.is_empty() {
        return Interval::EMPTY;
    }
    let can_hold = !allowed(comparison, left, right).is_empty();
    let can_fail = !allowed(opposite(comparison), left, right).is_empty();
    Interval::new((!can_fail).into(), can_hold.into())
}

/// The members of `left` that compare so with some member of `right`.
fn allowed(comparison: Comparison, left: Interval, right: Interval) -> Interval {
    left.intersect(match comparison {
        Comparison::Less => Interval::at_most(right.plus(Interval::only(-1)).high),
        Comparison::AtMost => Interval::at_most(right.high),
        Comparison::Greater => Interval::at_least(right.plus(Interval::only(1)).low),
        Comparison::AtLeast => Interval::at_least(right.low),
        Comparison::Equal => right,
        Comparison::NotEqual => match right.single() {
            Some(value) if value == left.low => Interval::at_least(value.saturating_add(1)),
            Some(value) if value == left.high => Interval::at_most(value - 1),
            _ => Interval::ALL,
        },
    })
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
    }
}

/// Works out narrower ranges for names, and lists them without applying them.
pub struct Deduction<'a> {
    pub ranges: &'a [Interval],
    pub found: &'a mut Vec<(SlotId, Interval)>,
}

impl Deduction<'_> {
    /// Notes what must be so for `expr` to lie in `wanted`.
    pub fn require(&mut self, expr: &Expr, wanted: Interval) -> OrConflict {
        let possible = range_of(expr, self.ranges);
        let wanted = wanted.intersect(possible);
        if wanted.is_empty() {
            return Err(Conflict);
        } else if wanted == possible {
            return Ok(());
        }
        match expr {
            Expr::Constant(_) | Expr::CompareTexts(..) => Ok(()),
            Expr::Slot(slot) | Expr::UnlessHuge(slot) => {
                self.found.push((*slot, wanted));
                Ok(())
            }
            Expr::Negated(inner) => self.require(inner, wanted.negated()),
            Expr::Absolute(inner) => self.require_size(inner, wanted),
            Expr::Binary(operator, left, right) => self.operands(*operator, left, right, wanted),
            Expr::Compare(comparison, left, right) => {
                let holding =
                    if wanted == Interval::TRUE { *comparison } else { opposite(*comparison) };
                let lefts = range_of(left, self.ranges);
                let rights = range_of(right, self.ranges);
                self.require(left, allowed(holding, lefts, rights))?;
                self.require(right, allowed(holding.mirrored(), rights, lefts))
            }
            Expr::Prime(inner) if wanted == Interval::TRUE => {
                self.require(inner, between_primes(range_of(inner, self.ranges)))
            }
            Expr::Prime(_) => Ok(()),
            Expr::All(parts) if wanted == Interval::TRUE => self.require_each(parts, wanted),
            Expr::Any(parts) if wanted == Interval::FALSE => self.require_each(parts, wanted),
            Expr::All(parts) | Expr::Any(parts) => self.require_some(parts, wanted),
        }
    }

    fn require_size(&mut self, expr: &Expr, sizes: Interval) -> OrConflict {
        let range = range_of(expr, self.ranges);
        self.require(expr, range.intersect(sizes).hull(range.intersect(sizes.negated())))
    }

    fn require_each(&mut self, parts: &[Expr], wanted: Interval) -> OrConflict {
        parts.iter().try_for_each(|part| self.require(part, wanted))
    }

    /// A name is narrowed only if every part that can hold narrows it.
    fn require_some(&mut self, parts: &[Expr], wanted: Interval) -> OrConflict {
        let mut common: Option<Vec<(SlotId, Interval)>> = None;
        for part in parts {
            let mut found = Vec::new();
            let mut deduction = Deduction { ranges: self.ranges, found: &mut found };
            if deduction.require(part, wanted).is_err() {
                continue;
            }
            let mut widened = common.unwrap_or_else(|| {
                found.iter().map(|&(slot, _)| (slot, Interval::EMPTY)).collect()
            });
            for (slot, range) in &mut widened {
                let limits = found.iter().filter(|(other, _)| other == slot);
                *range = range.hull(limits.fold(Interval::ALL, |all, next| all.intersect(next.1)));
            }
            common = Some(widened);
        }
        self.found.extend(common.ok_or(Conflict)?);
        Ok(())
    }

    fn operands(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        wanted: Interval,
    ) -> OrConflict {
        let lefts = range_of(left, self.ranges);
        let rights = range_of(right, self.ranges);
        let (for_left, for_right) = match operator {
            Operator::Multiply if left == right => {
                return self.require_size(left, roots(wanted, Interval::only(2)));
            }
            Operator::Power if lefts.low < 0 => {
                let is_even = rights.single().is_some_and(|exponent| exponent % 2 == 0);
                return if is_even {
                    self.require_size(left, roots(wanted, rights))
                } else {
                    Ok(())
                };
            }
            Operator::Add => (wanted.minus(rights), wanted.minus(lefts)),
            Operator::Subtract => (wanted.plus(rights), lefts.minus(wanted)),
            Operator::Multiply => (wanted.cofactors(rights), wanted.cofactors(lefts)),
            Operator::Divide if rights.low > 0 => {
                let remainders = Interval::new(0, rights.plus(Interval::only(-1)).high);
                (wanted.times(rights).plus(remainders), Interval::ALL)
            }
            Operator::Remainder => (congruent(lefts, rights, wanted), Interval::ALL),
            Operator::Divide => return Ok(()),
            Operator::Power => (roots(wanted, rights), logarithms(wanted, lefts)),
            Operator::Min => (for_minimum(wanted, rights), for_minimum(wanted, lefts)),
            Operator::Max => (
                for_minimum(wanted.negated(), rights.negated()).negated(),
                for_minimum(wanted.negated(), lefts.negated()).negated(),
            ),
        };
        self.require(left, for_left)?;
        self.require(right, for_right)
    }
}

/// What one operand must be, for its minimum with `other` to be `wanted`.
fn for_minimum(wanted: Interval, other: Interval) -> Interval {
    if other.low > wanted.high { wanted } else { Interval::at_least(wanted.low) }
}

/// Moves the ends of `values` inward to the nearest with the wanted remainder.
fn congruent(values: Interval, divisors: Interval, remainders: Interval) -> Interval {
    let (Some(divisor @ 1..), Some(remainder)) = (divisors.single(), remainders.single()) else {
        return values;
    };
    if !values.is_bounded() {
        return values;
    }
    let up = (remainder - values.low.rem_euclid(divisor)).rem_euclid(divisor);
    let down = (values.high.rem_euclid(divisor) - remainder).rem_euclid(divisor);
    Interval::new(values.low.saturating_add(up), values.high.saturating_sub(down))
}

/// Moves the ends of `values` inward to the nearest primes.
fn between_primes(values: Interval) -> Interval {
    let testable = values.intersect(Interval::new(2, u64::MAX.into()));
    let mut primes = (testable.low..=testable.high).filter(|&value| is_prime(value) == Ok(true));
    let Some(least) = primes.next() else { return Interval::EMPTY };
    // An open range stays open, so that the name is still asked for a limit.
    let greatest = if values.high == INFINITY { Some(INFINITY) } else { primes.next_back() };
    Interval::new(least, greatest.unwrap_or(least))
}

/// The bases, from zero up, that can give one of `powers`.
fn roots(powers: Interval, exponents: Interval) -> Interval {
    if exponents.low < 1 || powers.high == INFINITY {
        return Interval::at_least(0);
    } else if exponents == Interval::only(2) && powers.high >= 0 {
        let least = if powers.low > 0 { (powers.low - 1).isqrt() + 1 } else { 0 };
        return Interval::new(least, powers.high.isqrt());
    }
    let bases = Interval::new(0, powers.high);
    let too_small = last_where(bases, |base| power(base, exponents.high) < powers.low);
    let greatest = last_where(bases, |base| power(base, exponents.low) <= powers.high);
    Interval::new(too_small.map_or(0, |base| base + 1), greatest.unwrap_or(-1))
}

/// The exponents that can give one of `powers`.
fn logarithms(powers: Interval, bases: Interval) -> Interval {
    if bases.low < 2 || powers.high == INFINITY {
        return Interval::at_least(0);
    }
    let exponents = Interval::new(0, 127);
    let too_small = last_where(exponents, |exponent| power(bases.high, exponent) < powers.low);
    let greatest = last_where(exponents, |exponent| power(bases.low, exponent) <= powers.high);
    Interval::new(too_small.map_or(0, |exponent| exponent + 1), greatest.unwrap_or(-1))
}
