//! What the rules say about how an input's values hang together.

use super::tree::{Node, PassNodes};
use crate::format::model::{
    CASES, Comparison, Demand, Element, Expr, FILE, GraphShape, Item, Key, Kind, Measure, Model,
    Origin, Property, ScopeId, SlotId,
};

pub struct Guide {
    pub model: Model,
    /// By scope: what one pass holds.
    pub bodies: Vec<Vec<Item>>,
    pub pointers: Vec<Pointer>,
    /// By scope: the limits on its own names.
    pub limits: Vec<Vec<Limit>>,
    /// By scope: each total over its passes, and what a pass adds.
    pub totals: Vec<Vec<(SlotId, Expr)>>,
    /// By scope: the slots that a pass may leave without a value.
    pub optional: Vec<Vec<SlotId>>,
    /// By scope.
    pub carried: Vec<Carried>,
    pub permutations: Vec<Permutation>,
    pub graphs: Vec<Graph>,
    /// The names that must be prime.
    pub primes: Vec<SlotId>,
}

/// What the rules take from one pass of a repeat for use elsewhere.
pub struct Carried {
    pub previous_values: Vec<(SlotId, SlotId)>,
    pub elements: Vec<Element>,
}

/// A name whose values pick one of `size` things, such as a vertex or a place in an array.
#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    pub slot: SlotId,
    pub size: SlotId,
    /// The value that picks the first thing.
    pub first: i128,
}

/// `slot` is at most, less than or equal to `limit`. For a text it is the length that is.
pub struct Limit {
    pub slot: SlotId,
    pub comparison: Comparison,
    pub limit: Expr,
}

pub struct Permutation {
    pub slot: SlotId,
    pub first: i128,
}

pub struct Graph {
    pub scope: ScopeId,
    pub vertices: SlotId,
    pub ends: [SlotId; 2],
    pub shape: GraphShape,
}

impl Guide {
    pub fn new(model: &Model) -> Self {
        let scopes = model.scopes.len();
        let carried_in = |scope| Carried {
            previous_values: model.previous_values(scope),
            elements: model.elements_of(scope),
        };
        let mut guide = Self {
            model: model.clone(),
            bodies: vec![Vec::new(); scopes],
            pointers: Vec::new(),
            limits: (0..scopes).map(|_| Vec::new()).collect(),
            totals: vec![Vec::new(); scopes],
            optional: vec![Vec::new(); scopes],
            carried: model.scope_ids().map(carried_in).collect(),
            permutations: Vec::new(),
            graphs: Vec::new(),
            primes: Vec::new(),
        };
        guide.bodies[FILE] = model.preamble.clone();
        guide.bodies[CASES] = model.body.clone();
        model.for_each_repeat(|repeat| guide.bodies[repeat.scope] = repeat.body.clone());
        let is_recalled = |&slot: &SlotId| matches!(model.slots[slot].origin, Origin::Recalled(_));
        for clause in model.clauses() {
            match &clause.demand {
                demand if demand.inputs().iter().any(is_recalled) => {}
                Demand::Holds(Expr::Prime(number)) => {
                    if let Expr::Slot(slot) = **number {
                        guide.primes.push(slot);
                    }
                }
                Demand::Holds(condition) => guide.note_limits(condition, clause.scope),
                Demand::Sum { total, amount } => {
                    guide.totals[clause.scope].push((*total, amount.clone()))
                }
                Demand::Prefixes { .. } => {}
                Demand::Set { property, member } => guide.note_set(property, member, clause.scope),
            }
        }
        let is_previous = |slot: SlotId| matches!(model.slots[slot].origin, Origin::Previous(_));
        for slot in model.slot_ids().filter(|&slot| model.is_optional(slot) && !is_previous(slot)) {
            guide.optional[model.slots[slot].scope].push(slot);
        }
        while guide.note_pointers() {}
        guide
    }

    fn note_limits(&mut self, condition: &Expr, scope: ScopeId) {
        let mut inputs = condition.slots();
        // Of two names that must be equal, the later follows the earlier.
        inputs.sort_by_key(|&slot| std::cmp::Reverse(self.model.slots[slot].last_position()));
        for input in inputs {
            let Some((comparison, limit)) = condition.as_limit_on(input) else { continue };
            let slot = match self.model.slots[input].origin {
                Origin::Read => input,
                Origin::Measured(text, Measure::Length)
                    if self.model.slots[text].kind == Kind::Text =>
                {
                    text
                }
                _ => continue,
            };
            let is_ceiling =
                matches!(comparison, Comparison::Less | Comparison::AtMost | Comparison::Equal);
            if is_ceiling && self.model.slots[slot].scope == scope && !limit.slots().is_empty() {
                return self.limits[scope].push(Limit { slot, comparison, limit: limit.clone() });
            }
        }
    }

    fn note_set(&mut self, property: &Property, member: &[Key], scope: ScopeId) {
        let name_of = |key: &Key| match key {
            Key::Number(Expr::Slot(slot)) if self.model.slots[*slot].origin == Origin::Read => {
                Some(*slot)
            }
            _ => None,
        };
        let names: Vec<SlotId> = member.iter().filter_map(name_of).collect();
        match (property, &names[..]) {
            (&Property::Permutation { first }, &[slot]) => {
                self.permutations.push(Permutation { slot, first });
                if let [Expr::Slot(size)] = self.model.scopes[scope].counts[..] {
                    self.pointers.push(Pointer { slot, size, first });
                }
            }
            (&Property::Graph { shape, vertices: Expr::Slot(size) }, _) => {
                for &slot in &names {
                    self.add_pointer(Pointer { slot, size, first: 1 });
                }
                if let [from, to] = names[..] {
                    self.graphs.push(Graph { scope, vertices: size, ends: [from, to], shape });
                }
            }
            _ => {}
        }
    }

    /// A name that is held under a size, an index or another pointer is one too. False if none is new.
    fn note_pointers(&mut self) -> bool {
        let mut found = Vec::new();
        for Limit { slot, comparison, limit } in self.limits.iter().flatten() {
            let [above] = limit.slots()[..] else { continue };
            let mine = &self.model.slots[*slot];
            let theirs = &self.model.slots[above];
            if mine.kind != Kind::Integer || mine.is_count || *comparison == Comparison::Equal {
                continue;
            }
            let sizes = match theirs.origin {
                Origin::Index => {
                    self.model.scopes[theirs.scope].counts.iter().flat_map(Expr::slots).collect()
                }
                _ if theirs.scope != mine.scope || theirs.is_count => vec![above],
                _ => self
                    .pointers
                    .iter()
                    .filter(|other| other.slot == above)
                    .map(|other| other.size)
                    .collect(),
            };
            let first = if mine.low == 0 { 0 } else { 1 };
            found.extend(sizes.into_iter().map(|size| Pointer { slot: *slot, size, first }));
        }
        let known = self.pointers.len();
        found.into_iter().for_each(|pointer| self.add_pointer(pointer));
        self.pointers.len() > known
    }

    fn add_pointer(&mut self, pointer: Pointer) {
        if self.pointer(pointer.slot, pointer.size).is_none() {
            self.pointers.push(pointer);
        }
    }

    pub fn pointer(&self, slot: SlotId, size: SlotId) -> Option<Pointer> {
        self.pointers.iter().copied().find(|pointer| pointer.slot == slot && pointer.size == size)
    }

    /// The name that a text's length must equal.
    pub fn size_of_text(&self, text: SlotId) -> Option<SlotId> {
        let limits = &self.limits[self.model.slots[text].scope];
        limits.iter().find_map(|limit| match (limit.comparison, &limit.limit.slots()[..]) {
            (Comparison::Equal, &[size]) if limit.slot == text => {
                (self.model.slots[size].origin == Origin::Read).then_some(size)
            }
            _ => None,
        })
    }

    /// Whether the name is the number of some things, of which some can be taken out.
    pub fn is_size(&self, slot: SlotId) -> bool {
        let sizes_a_text = |limit: &Limit| {
            self.model.slots[limit.slot].kind == Kind::Text
                && self.size_of_text(limit.slot) == Some(slot)
        };
        self.model.slots[slot].is_count
            || self.pointers.iter().any(|pointer| pointer.size == slot)
            || self.limits.iter().flatten().any(sizes_a_text)
    }

    /// The value nearest to zero that the constant limits allow.
    pub fn simplest_number(&self, slot: SlotId) -> i128 {
        let slot = &self.model.slots[slot];
        0.min(slot.high).max(slot.low)
    }

    /// Characters that a text may be made of, the simplest first.
    pub fn simple_characters(&self, text: SlotId) -> Vec<char> {
        let allowed = self.model.measures_of(text).find_map(|(_, measure)| match measure {
            Measure::OnlyChars(set) => Some(&set.chars),
            _ => None,
        });
        match allowed {
            Some(chars) => chars.iter().copied().filter(|c| !c.is_whitespace()).take(3).collect(),
            None if self.model.slots[text].kind == Kind::Digits => vec!['0', '1'],
            None => vec!['a', 'b', 'c'],
        }
    }

    /// The words that the rules name for a text.
    pub fn words(&self, text: SlotId) -> Vec<&String> {
        let listed = self.model.measures_of(text).filter_map(|(_, measure)| match measure {
            Measure::OneOf(words) => Some(words),
            _ => None,
        });
        listed.flatten().collect()
    }

    /// Simple nodes for `items`. Their repeats are empty, for mending to fill.
    pub fn simplest_nodes(&self, items: &[Item]) -> PassNodes {
        let mut nodes = PassNodes::new();
        for item in items {
            match *item {
                Item::SizedText { slot, .. } => nodes.push(Node::Text(slot, Vec::new())),
                Item::Token(slot) | Item::Line(slot)
                    if self.model.slots[slot].kind == Kind::Text =>
                {
                    let letter = self.simple_characters(slot).into_iter().take(1).collect();
                    let word: String =
                        self.words(slot).first().map_or(letter, |&word| word.clone());
                    nodes.push(Node::Text(slot, word.into_bytes()));
                }
                Item::Token(slot) | Item::Line(slot) | Item::CaseNumber(slot) => {
                    nodes.push(Node::Number(slot, self.simplest_number(slot)));
                }
                Item::Repeat(ref repeat) => nodes.push(Node::Repeat(repeat.scope, Vec::new())),
                Item::Choice(ref choice) => {
                    nodes.push(Node::Branch(0));
                    nodes.extend(self.simplest_nodes(&choice.branches[0].body));
                }
                Item::EndLine => {}
            }
        }
        nodes
    }
}
