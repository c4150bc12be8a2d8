//! Working out expressions from what was read.

use super::history::History;
use super::sets::{KeyPart, compare_texts};
use crate::format::model::{Expr, HUGE, Key, Measure, TextOrder, is_prime};

impl History {
    /// `None` if it has no value in this pass, as after an overflow.
    pub fn evaluate(&self, expr: &Expr, pass: usize) -> Option<i128> {
        let value_of = |part: &Expr| self.evaluate(part, pass);
        match expr {
            Expr::Constant(number) => Some(*number),
            Expr::Slot(slot) => Some(self.value(*slot, pass)?.number),
            Expr::UnlessHuge(slot) => value_of(&Expr::Slot(*slot)).filter(|&number| number != HUGE),
            Expr::Negated(inner) => value_of(inner)?.checked_neg(),
            Expr::Absolute(inner) => value_of(inner)?.checked_abs(),
            Expr::Binary(operator, left, right) => {
                operator.apply(value_of(left)?, value_of(right)?).ok()
            }
            Expr::Compare(comparison, left, right) => {
                Some(comparison.allows(value_of(left)?.cmp(&value_of(right)?)).into())
            }
            Expr::CompareTexts(comparison, order, left, right) => {
                let left = &self.value(*left, pass)?.text;
                let right = &self.value(*right, pass)?.text;
                Some(
                    comparison
                        .allows(compare_texts(left, right, *order == TextOrder::Numbers))
                        .into(),
                )
            }
            Expr::Prime(inner) => match value_of(inner)? {
                // Beyond this, trying every divisor takes too long.
                large @ 0x1_0000_0000.. => is_prime(large).ok().map(i128::from),
                small => {
                    let mut divisors = (2..).take_while(|divisor| divisor * divisor <= small);
                    Some((small >= 2 && divisors.all(|divisor| small % divisor != 0)).into())
                }
            },
            Expr::All(parts) => {
                parts.iter().map(value_of).find(|&truth| truth != Some(1)).unwrap_or(Some(1))
            }
            Expr::Any(parts) => {
                parts.iter().map(value_of).find(|&truth| truth != Some(0)).unwrap_or(Some(0))
            }
        }
    }

    pub fn key_part(&self, key: &Key, pass: usize) -> Option<KeyPart> {
        Some(match key {
            Key::Number(expr) => KeyPart::Number(self.evaluate(expr, pass)?),
            Key::Text(slot, order) => {
                KeyPart::Text(self.value(*slot, pass)?.text.clone(), *order == TextOrder::Numbers)
            }
        })
    }
}

pub fn measure_of(measure: &Measure, bytes: &[u8]) -> i128 {
    let text = String::from_utf8_lossy(bytes);
    match measure {
        Measure::Length => {
            let lengths = bytes
                .utf8_chunks()
                .map(|chunk| chunk.valid().chars().count() + chunk.invalid().len());
            lengths.sum::<usize>() as i128
        }
        Measure::CountOf(set) => text.chars().filter(|c| set.chars.contains(c)).count() as i128,
        Measure::OnlyChars(set) => text.chars().all(|c| set.chars.contains(&c)).into(),
        Measure::OneOf(words) => words.iter().any(|word| word.as_bytes() == bytes).into(),
    }
}
