//! From the terms of the rules to the tree of typed, scoped clauses. No rule is dropped in silence:
//! what cannot be checked is a fault in the format.

mod chains;
mod clauses;
mod conditions;
mod elements;
mod empty_texts;
mod indexes;
mod kinds;
mod points;
mod prefixes;
mod scaled;
mod scoping;
mod tags;
mod usage;
mod values;

use super::fault::FormatFault;
use super::model::{Model, Rule};
use super::syntax::Term;
pub use empty_texts::allow_empty_texts;
use scoping::RuleBuilder;

/// Adds a set of rules to those that the model has. `source` is the text that they were parsed from.
pub fn add_rules(model: &mut Model, rules: &[Term], source: &str) -> Result<(), FormatFault> {
    let assumed_integers = &kinds::settle_kinds(model, rules)?;
    for rule in rules {
        model.rules.push(Rule { text: source[rule.span.clone()].into(), clauses: Vec::new() });
        let span = rule.span.clone();
        RuleBuilder {
            model,
            source,
            span,
            assumed_integers,
            bindings: Vec::new(),
            places: Vec::new(),
        }
        .build(rule)?;
    }
    model.gather_limits();
    Ok(())
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::Format;
    use crate::format::check::{Mode, first_fault};
    use crate::format::model::RuleId;
    use crate::format::syntax::{self, Comments};

    fn accepts(model: &Model, text: &str) -> bool {
        first_fault(model, text.as_bytes(), Mode::Loose).is_none()
    }

    #[test]
    fn rules_can_be_added_to_a_tree_and_switched_off_again() {
        let format = Format::parse("n; a[n] where 0 <= a <= 9; sum(a) >= 2").unwrap();
        let mut model = format.model().clone();
        let more = "n; a[n] where a <= 3; sum(a) <= 5";
        add_rules(&mut model, &syntax::parse(more, Comments::Refused).unwrap().rules, more)
            .unwrap();
        let verdicts =
            |model: &Model| ["1 1", "1 3", "1 4", "2 3 3"].map(|text| accepts(model, text));
        assert_eq!(verdicts(&model), [false, true, false, false]);
        // The last rule still reads the sum that the second one brought in.
        model.switch_off(|clause| [1, 2].map(RuleId::at).contains(&clause.rule));
        assert_eq!(verdicts(&model), [true, true, true, false]);
        assert_eq!(model.slots[model.named("a").next().unwrap()].high, 9);
    }

    #[test]
    fn a_recalled_number_can_be_compared_after_arithmetic() {
        let format = "n; a[n]; b[n] where digits(a) <= 9; digits(b) <= 9; a + b >= 0; a <= b";
        let format = Format::parse(format).unwrap();
        assert_eq!(["1 5 7", "1 7 5"].map(|text| accepts(format.model(), text)), [true, false]);
    }
}
