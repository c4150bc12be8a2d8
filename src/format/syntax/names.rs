//! The names and repeats that a layout declares, as its parser meets them.

use super::term::{Form, Term};
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    CASES, Expr, FILE, Kind, LINE, Operator, Origin, Scope, ScopeId, Site, Slot, SlotId,
};

pub struct Declarations {
    pub scopes: Vec<Scope>,
    pub slots: Vec<Slot>,
    /// The innermost repeat that is open.
    pub scope: ScopeId,
    /// Where the parser is.
    pub here: Site,
    /// The names that are sure to have a value here.
    pub readable: Vec<SlotId>,
}

impl Declarations {
    pub fn new() -> Self {
        Self {
            scopes: vec![Scope::default(); 2],
            slots: Vec::new(),
            scope: FILE,
            here: Site::default(),
            readable: Vec::new(),
        }
    }

    pub fn next_site(&mut self) -> Site {
        self.here.position += 1;
        self.here.clone()
    }

    /// Only `line`, and names in different branches of a choice, may come twice.
    pub fn declare(&mut self, name: &str, span: &Span) -> Result<SlotId, FormatFault> {
        let site = self.next_site();
        let mut shared = None;
        for (id, slot) in SlotId::numbered(&self.slots).filter(|(_, slot)| slot.name == name) {
            let clashes = slot.sites.iter().any(|other| other.can_meet(&site));
            if clashes && name != LINE {
                return Err(FormatFault::new(span, format!("`{name}` is already read earlier"))
                    .hint(format!(
                        "give each its own name, or write `{name}[2]` for two in a row"
                    )));
            }
            if !clashes && slot.scope == self.scope {
                shared = Some(id);
            }
        }
        let id = shared.unwrap_or(SlotId::at(self.slots.len()));
        if shared.is_none() {
            self.slots.push(Slot::new(name, Origin::Read, Kind::Any, self.scope, Vec::new()));
        }
        self.slots[id].sites.push(site);
        self.readable.push(id);
        Ok(id)
    }

    /// Opens a repeat's scope. Pass the result to [`close_scope`](Self::close_scope).
    pub fn open_scope(&mut self) -> usize {
        let start = self.next_site();
        self.scopes.push(Scope { parent: self.scope, start, ..Scope::default() });
        self.scope = ScopeId::at(self.scopes.len() - 1);
        self.readable.len()
    }

    pub fn close_scope(&mut self, readable_before: usize) -> ScopeId {
        let closed = self.scope;
        self.scopes[closed].end = self.next_site().position;
        self.scope = self.scopes[closed].parent;
        self.readable.truncate(readable_before);
        closed
    }

    pub fn open_cases(&mut self) {
        self.scopes[CASES].start = self.next_site();
        self.scope = CASES;
    }

    pub fn is_directly_in_a_case(&self) -> bool {
        self.scope == CASES && self.here.branches.is_empty()
    }

    pub fn readable_as(&self, name: &str) -> Option<SlotId> {
        self.readable.iter().copied().rfind(|&id| self.slots[id].name == name)
    }

    pub fn use_as_count(&mut self, slot: SlotId) {
        self.slots[slot].is_count = true;
        self.slots[slot].kind = Kind::Integer;
    }

    /// A count of passes: whole-number arithmetic on names that have been read.
    pub fn count(&mut self, term: &Term) -> Result<Expr, FormatFault> {
        match &term.form {
            Form::Number { scaled, places: 0 } => Ok(Expr::Constant(*scaled)),
            Form::Name(name) => self.name_in_count(name, &term.span).map(Expr::Slot),
            Form::Negated(inner) => Ok(Expr::Negated(Box::new(self.count(inner)?))),
            Form::Binary(operator, left, right) => {
                Ok(Expr::binary(*operator, self.count(left)?, self.count(right)?))
            }
            Form::Call("abs", arguments) if arguments.len() == 1 => {
                Ok(Expr::Absolute(Box::new(self.count(&arguments[0])?)))
            }
            Form::Call(function @ ("min" | "max"), arguments) if arguments.len() > 1 => {
                let operator = if *function == "min" { Operator::Min } else { Operator::Max };
                let mut extreme = self.count(&arguments[0])?;
                for argument in &arguments[1..] {
                    extreme = Expr::binary(operator, extreme, self.count(argument)?);
                }
                Ok(extreme)
            }
            _ => Err(FormatFault::new(&term.span, "this cannot be part of a count")
                .hint("a count has whole numbers, names read earlier, `+ - * / % ^`, `min`, `max` and `abs`")),
        }
    }

    fn name_in_count(&mut self, name: &str, span: &Span) -> Result<SlotId, FormatFault> {
        if let Some(slot) = self.readable_as(name).filter(|_| name != LINE && name != "caseno") {
            self.use_as_count(slot);
            return Ok(slot);
        }
        if self.slots.iter().any(|slot| slot.name == name) {
            return Err(FormatFault::new(span, format!("`{name}` cannot be a count here"))
                .hint("a count is a number read earlier in the same repeat and branch, or in one round it, as in `(k x[k])[n]`"));
        }
        Err(FormatFault::new(span, format!("`{name}` has not been read yet"))
            .hint(format!("read a count before it is used, as in `{name}; a[{name}]`")))
    }
}
