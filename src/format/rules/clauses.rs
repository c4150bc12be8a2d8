//! Turning one whole rule into clauses.

use super::scoping::{Refusal, RuleBuilder};
use super::usage::misused;
use super::values::require_repeat;
use crate::format::fault::FormatFault;
use crate::format::model::{CASES, Demand, Expr, GraphShape, Head, Key, Property, ScopeId, SlotId};
use crate::format::syntax::{Form, Subscript, Term};

/// The most ways to choose slots for the names in one check.
const MAX_BINDINGS: usize = 256;

impl<'a> RuleBuilder<'_, 'a> {
    pub fn build(&mut self, rule: &Term<'a>) -> Result<(), FormatFault> {
        let is_checked = match &rule.form {
            Form::Chain(links, comparisons) => self.add_chain(rule, links, comparisons)?,
            Form::Call("real", arguments)
                if arguments.len() == 2 && is_whole_name(&arguments[0]) =>
            {
                true
            }
            Form::Call(
                function @ ("distinct" | "sorted" | "permutation" | "tree" | "connected" | "simple"
                | "dag"),
                arguments,
            ) => self.for_each_binding(&[rule], &mut |builder| {
                builder.add_set_rule(function, arguments, rule)
            })?,
            Form::Call("prefix", arguments) if arguments.len() == 1 => {
                self.for_each_binding(&[rule], &mut |builder| {
                    builder.bind_indexes_of_members(&[rule], rule)?;
                    let condition = builder.condition(&arguments[0])?;
                    builder.add_prefix_rule(condition, rule)
                })?
            }
            _ => self.for_each_binding(&[rule], &mut |builder| {
                let exemption = builder.bind_indexes(&[rule])?;
                let condition = builder.condition(rule)?;
                builder.require(unless(exemption, condition))
            })?,
        };
        if !is_checked {
            let message =
                "this rule's names are in different branches, so it could never be checked";
            return Err(FormatFault::new(&rule.span, message));
        }
        Ok(())
    }

    /// Calls `add` with each way to choose slots for the names in `terms`. False if none made a clause.
    pub fn for_each_binding(
        &mut self,
        terms: &[&Term<'a>],
        add: &mut dyn FnMut(&mut Self) -> Result<(), Refusal>,
    ) -> Result<bool, FormatFault> {
        let mut names: Vec<&str> =
            terms.iter().flat_map(|term| term.names()).map(|(name, _)| name).collect();
        names.retain(|name| self.model.reads(name));
        names.sort_unstable();
        names.dedup();
        let mut choices: Vec<Vec<(&str, SlotId)>> = vec![Vec::new()];
        for name in names {
            let mut longer = Vec::new();
            for slot in self.model.named(name) {
                longer.extend(choices.iter().map(|chosen| [&chosen[..], &[(name, slot)]].concat()));
            }
            if longer.len() > MAX_BINDINGS {
                return Err(FormatFault::new(
                    &self.span,
                    "this rule's names are read in too many places",
                ));
            }
            choices = longer;
        }
        let mut made_a_clause = false;
        for bindings in choices {
            self.bindings = bindings;
            self.places.clear();
            match add(self) {
                Ok(()) => made_a_clause = true,
                Err(Refusal::NeverTogether) => {}
                Err(Refusal::Fault(fault)) => return Err(fault),
            }
        }
        Ok(made_a_clause)
    }

    pub fn require(&mut self, condition: Expr) -> Result<(), Refusal> {
        if condition.slots().is_empty() {
            if condition.evaluate(&[][..]) == Ok(1) {
                return Ok(());
            }
            return Err(FormatFault::new(&self.span, "this rule can never hold").into());
        }
        let mut demand = Demand::Holds(condition);
        let scope = self.unite(&mut demand)?;
        self.add_clause(demand, scope)
    }

    fn add_set_rule(
        &mut self,
        function: &str,
        arguments: &[Term],
        call: &Term,
    ) -> Result<(), Refusal> {
        self.bind_indexes_of_members(&[call], call)?;
        let (property, member) = match (function, arguments) {
            ("distinct", _) => (Property::Distinct, self.keys(arguments)?),
            ("sorted", _) => (Property::Sorted, self.keys(arguments)?),
            ("permutation", [value, start @ ..]) if start.len() <= 1 => {
                let first = match start.first().map(|start| self.integer(start)).transpose()? {
                    None => 1,
                    Some(Expr::Constant(first)) => first,
                    Some(_) => return Err(misused(function, call).into()),
                };
                (Property::Permutation { first }, vec![Key::Number(self.integer(value)?)])
            }
            ("tree" | "connected" | "simple" | "dag", [vertices, from, to]) => {
                let shape = match function {
                    "tree" => GraphShape::Tree,
                    "connected" => GraphShape::Connected,
                    "dag" => GraphShape::Acyclic,
                    _ => GraphShape::Simple,
                };
                let edge = vec![Key::Number(self.integer(from)?), Key::Number(self.integer(to)?)];
                (Property::Graph { shape, vertices: self.integer(vertices)? }, edge)
            }
            _ => return Err(misused(function, call).into()),
        };
        let mut demand = Demand::Set { property, member };
        let scope = self.unite(&mut demand)?;
        require_repeat(scope, &call.span)?;
        if scope == CASES && matches!(self.model.head, Head::Single) {
            let fault = FormatFault::new(
                &call.span,
                "this goes over a repeat, but its names are read only once",
            );
            return Err(fault.hint("to compare two names, write `a != b` or `a <= b`").into());
        }
        if self.model.scopes[scope].revisit.is_some() {
            return Err(FormatFault::new(
                &call.span,
                "a name in this rule is read only after the repeat that it speaks of",
            )
            .into());
        }
        if let Demand::Set { property: Property::Graph { vertices, .. }, .. } = &demand {
            self.require_known_before(vertices, scope, &arguments[0])?;
        }
        self.add_clause(demand, scope)
    }

    fn require_known_before(
        &self,
        vertices: &Expr,
        scope: ScopeId,
        term: &Term,
    ) -> Result<(), Refusal> {
        for slot in vertices.slots() {
            let model = &*self.model;
            let start = &model.scopes[scope].start;
            if !model.slots[slot].sites.iter().any(|site| site.can_meet(start)) {
                return Err(Refusal::NeverTogether);
            }
            let is_outside = model.is_within(model.scopes[scope].parent, model.slots[slot].scope);
            if !is_outside || model.is_read_after(slot, scope) {
                let fault = FormatFault::new(
                    &term.span,
                    "the number of vertices must be read before the edges",
                );
                return Err(fault.hint("for example: `n; (u v)[n-1] where tree(n, u, v)`").into());
            }
        }
        Ok(())
    }

    fn keys(&mut self, terms: &[Term]) -> Result<Vec<Key>, Refusal> {
        let mut keys = Vec::new();
        for term in terms {
            let as_text = self
                .slot_named(term)
                .and_then(|slot| Some(Key::Text(slot, self.compare_as_text(slot)?)));
            keys.push(match as_text {
                Some(key) => key,
                None => Key::Number(self.number(term)?.expr),
            });
        }
        Ok(keys)
    }
}

pub fn unless(exemption: Option<Expr>, condition: Expr) -> Expr {
    match exemption {
        Some(exemption) => Expr::Any(vec![exemption, condition]),
        None => condition,
    }
}

/// True of `x` and `x[i]`, which stand for each value of the name.
pub fn is_whole_name(term: &Term) -> bool {
    let is_plain =
        |subscript: &Subscript| matches!(subscript, Subscript::Running { offset: 0, .. });
    term.name().is_some() && term.subscripts().iter().all(is_plain)
}
