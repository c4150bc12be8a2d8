//! Making the slots for one element, such as `a[1]`, and for a neighbour, such as `a[i-1]`.

use super::scoping::RuleBuilder;
use crate::format::fault::FormatFault;
use crate::format::model::{
    CASES, Comparison, ElementPlace, Expr, FILE, Head, Operator, Origin, ScopeId, Site, Slot,
    SlotId,
};
use crate::format::syntax::{Subscript, Term};

/// A repeat with the subscripts that are for it: one or, for a grid, one for each of its counts.
pub type Subscripted<'t, 'a> = (ScopeId, &'t [Subscript<'a>]);

impl RuleBuilder<'_, '_> {
    /// The repeats round `slot` that the term's subscripts are for, the innermost first.
    pub fn subscripted_repeats<'t, 'a>(
        &self,
        slot: SlotId,
        term: &'t Term<'a>,
    ) -> Result<Vec<Subscripted<'t, 'a>>, FormatFault> {
        let model = &*self.model;
        let is_a_repeat = |&scope: &ScopeId| {
            scope != FILE && !(scope == CASES && matches!(model.head, Head::Single))
        };
        let mut scopes = model.outward_from(model.slots[slot].scope).filter(is_a_repeat);
        let mut repeats = Vec::new();
        let mut left = term.subscripts();
        while !left.is_empty() {
            let Some(scope) = scopes.next() else {
                return Err(too_many_subscripts(&model.slots[slot], term, repeats.len()));
            };
            let sides = model.scopes[scope].counts.len();
            let (outer, own) = left
                .split_at(left.len() - if (2..=left.len()).contains(&sides) { sides } else { 1 });
            repeats.push((scope, own));
            left = outer;
        }
        Ok(repeats)
    }

    /// Where one pass of the repeat is, if its subscripts name one.
    pub fn place_of(&self, (scope, subscripts): Subscripted) -> Option<ElementPlace> {
        let (first, later) = match subscripts {
            [Subscript::Last] => return Some(ElementPlace::Last),
            [Subscript::Numbered(first), later @ ..] => (first, later),
            _ => return None,
        };
        let mut number = Expr::Constant(*first);
        for (subscript, count) in later.iter().zip(self.model.scopes[scope].counts.iter().skip(1)) {
            let &Subscript::Numbered(along) = subscript else { return None };
            let rows_before = Expr::binary(Operator::Subtract, number, Expr::Constant(1));
            let cells_before = Expr::binary(Operator::Multiply, rows_before, count.clone());
            let cell = Expr::binary(Operator::Add, cells_before, Expr::Constant(along));
            // Past the end of its row, the number is one that no pass has.
            let exists = Expr::compare(Comparison::AtMost, Expr::Constant(along), count.clone());
            number = Expr::binary(Operator::Multiply, cell, exists);
        }
        Some(ElementPlace::Numbered(number))
    }

    pub fn element(&mut self, source: SlotId, place: ElementPlace, name: &str) -> SlotId {
        let Slot { kind, scope, .. } = self.model.slots[source];
        let repeat = &self.model.scopes[scope];
        let sites = vec![Site { position: repeat.end, branches: repeat.start.branches.clone() }];
        self.slot_like(Slot::new(name, Origin::Element(source, place), kind, repeat.parent, sites))
    }

    pub fn previous(&mut self, source: SlotId) -> SlotId {
        let Slot { name, kind, scope, .. } = &self.model.slots[source];
        let sites = vec![self.model.scopes[*scope].start.clone()];
        self.slot_like(Slot::new(name, Origin::Previous(source), *kind, *scope, sites))
    }
}

fn too_many_subscripts(slot: &Slot, term: &Term, repeats: usize) -> FormatFault {
    let name = crate::base::escape(slot.name.as_bytes());
    let message = match repeats {
        0 => format!("`{name}` is read only once, so it has no elements"),
        _ => format!("this has more indexes than there are repeats round `{name}`"),
    };
    FormatFault::new(&term.span, message).hint(
        "a text's characters take no index: use `chars(s, \"a-z\")`, `count(s, \"#\")` or `prefix`",
    )
}
