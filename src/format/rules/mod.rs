//! From the terms of the rules to the steps that check them. No rule is dropped in silence: what
//! cannot be checked is a fault in the format.

mod clauses;
mod conditions;
mod kinds;
mod limits;
mod scaled;
mod scoping;
mod usage;
mod values;

use super::fault::FormatFault;
use super::model::Model;
use super::syntax::Term;
use scoping::Placer;
use values::Compiler;

pub fn add_rules(model: &mut Model, rules: &[Term], source: &str) -> Result<(), FormatFault> {
    kinds::settle_kinds(model, rules)?;
    model.rules = rules.iter().map(|rule| source[rule.span.clone()].into()).collect();
    let placer = Placer { model, rule: 0, span: 0..0 };
    let mut compiler = Compiler { placer, source, bindings: Vec::new(), totals: Vec::new() };
    for (index, rule) in rules.iter().enumerate() {
        compiler.placer.rule = index;
        compiler.placer.span = rule.span.clone();
        compiler.add_rule(rule)?;
    }
    limits::gather_limits(compiler.placer.model);
    limits::find_ceilings(&mut compiler.placer);
    Ok(())
}
