//! From the terms of the rules to the tree of typed, scoped clauses. No rule is dropped in silence:
//! what cannot be checked is a fault in the format.

mod clauses;
mod conditions;
mod kinds;
mod scaled;
mod scoping;
mod usage;
mod values;

use super::fault::FormatFault;
use super::model::{Model, Rule};
use super::syntax::Term;
use scoping::RuleBuilder;

/// Adds a set of rules to those that the model has. `source` is the text that they were parsed from.
pub fn add_rules(model: &mut Model, rules: &[Term], source: &str) -> Result<(), FormatFault> {
    kinds::settle_kinds(model, rules)?;
    for rule in rules {
        model.rules.push(Rule { text: source[rule.span.clone()].into(), clauses: Vec::new() });
        RuleBuilder { model, source, span: rule.span.clone(), bindings: Vec::new() }.build(rule)?;
    }
    model.gather_limits();
    Ok(())
}
