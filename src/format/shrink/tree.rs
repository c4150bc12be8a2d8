//! An input as a tree of its values, without its white space or endings.

use std::ops::Range;

use crate::base::Diagnostic;
use crate::format::check::{Mode, Observer, Role, observe};
use crate::format::model::{CASES, Choice, Item, Kind, Model, ScopeId, SlotId};
use crate::format::number::{Spelling, show_scaled};

/// What one pass of a repeat holds. The whole input is one too: the preamble, then the cases.
pub type PassNodes = Vec<Node>;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// Scaled, if it is a decimal.
    Number(SlotId, i128),
    Text(SlotId, Vec<u8>),
    /// The branch that a choice took. Its nodes follow.
    Branch(usize),
    Repeat(ScopeId, Vec<PassNodes>),
}

/// Where a node is: the repeat and the pass at each level, and then its index in the last pass.
#[derive(Clone, Debug, Default)]
pub struct NodeAddress {
    pub passes: Vec<(usize, usize)>,
    pub node: usize,
}

impl NodeAddress {
    pub fn pass<'t>(&self, root: &'t PassNodes) -> &'t PassNodes {
        self.passes.iter().fold(root, |pass, &(node, index)| match &pass[node] {
            Node::Repeat(_, passes) => &passes[index],
            _ => pass,
        })
    }

    pub fn pass_mut<'t>(&self, root: &'t mut PassNodes) -> &'t mut PassNodes {
        self.passes.iter().fold(root, |pass, &(node, index)| match &mut pass[node] {
            Node::Repeat(_, passes) => &mut passes[index],
            _ => unreachable!("an address is used only on the tree that it was found in"),
        })
    }
}

/// Visits every node, each before those within it.
pub fn visit(pass: &PassNodes, visitor: &mut dyn FnMut(&Node, &NodeAddress)) {
    visit_from(pass, &mut NodeAddress::default(), visitor);
}

fn visit_from(
    pass: &PassNodes,
    address: &mut NodeAddress,
    visitor: &mut dyn FnMut(&Node, &NodeAddress),
) {
    for (position, node) in pass.iter().enumerate() {
        address.node = position;
        visitor(node, address);
        let Node::Repeat(_, passes) = node else { continue };
        for (index, inner) in passes.iter().enumerate() {
            address.passes.push((position, index));
            visit_from(inner, address, visitor);
            address.passes.pop();
        }
    }
}

pub fn for_each_number(pass: &mut [Node], visitor: &mut dyn FnMut(SlotId, &mut i128)) {
    for node in pass {
        match node {
            Node::Number(slot, value) => visitor(*slot, value),
            Node::Repeat(_, passes) => {
                passes.iter_mut().for_each(|inner| for_each_number(inner, visitor));
            }
            Node::Text(..) | Node::Branch(_) => {}
        }
    }
}

/// The slot's value in this very pass.
pub fn number_in(pass: &PassNodes, wanted: SlotId) -> Option<i128> {
    pass.iter().find_map(|node| match *node {
        Node::Number(slot, value) if slot == wanted => Some(value),
        _ => None,
    })
}

pub fn set_number(pass: &mut PassNodes, wanted: SlotId, new: i128) {
    for node in pass {
        match node {
            Node::Number(slot, value) if *slot == wanted => *value = new,
            _ => {}
        }
    }
}

/// Lists each choice with its nodes, and gives the position after those of `items`.
pub fn find_choices<'i>(
    items: &'i [Item],
    pass: &PassNodes,
    mut position: usize,
    choices: &mut Vec<(Range<usize>, &'i Choice)>,
) -> usize {
    for item in items.iter().filter(|item| !matches!(item, Item::EndLine)) {
        let start = position;
        position += 1;
        if let (Item::Choice(choice), Some(&Node::Branch(taken))) = (item, pass.get(start)) {
            position = find_choices(&choice.branches[taken].body, pass, position, choices);
            choices.push((start..position, choice));
        }
    }
    position
}

/// The characters of a text. A byte that is not UTF-8 stays with the one before it.
pub fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|_, &next| crate::base::is_continuation(next))
}

pub fn parse(model: &Model, text: &[u8]) -> Result<PassNodes, Diagnostic> {
    let mut builder = Builder { model, open: vec![PassNodes::new()] };
    observe(model, text, Mode::Loose, &mut builder)?;
    builder.open_cases();
    Ok(builder.open.swap_remove(0))
}

struct Builder<'m> {
    model: &'m Model,
    /// The passes under way, the whole input first.
    open: Vec<PassNodes>,
}

impl Builder<'_> {
    fn push(&mut self, node: Node) {
        if let Some(pass) = self.open.last_mut() {
            pass.push(node);
        }
    }

    fn open_cases(&mut self) {
        if !matches!(self.open[0].last(), Some(Node::Repeat(CASES, _))) {
            self.open[0].push(Node::Repeat(CASES, Vec::new()));
        }
    }

    fn number(&self, slot: SlotId, text: &[u8]) -> Option<i128> {
        let kind = self.model.slots[slot].kind;
        let value = Spelling::of(text)?.scaled(kind.places()).ok()?;
        match kind {
            Kind::Text => None,
            // With no rule on it, `007` may be a word.
            Kind::Any => (show_scaled(value, 0).as_bytes() == text).then_some(value),
            _ => Some(value),
        }
    }
}

impl Observer for Builder<'_> {
    fn token(&mut self, role: Role, text: &[u8]) {
        match role {
            Role::Named(slot) => self.push(match self.number(slot, text) {
                Some(value) => Node::Number(slot, value),
                None => Node::Text(slot, text.to_vec()),
            }),
            Role::Label(index) => self.push(Node::Branch(index)),
            Role::Ending => {}
        }
    }

    fn begin_repeat(&mut self, scope: ScopeId) {
        self.push(Node::Repeat(scope, Vec::new()));
    }

    fn begin_pass(&mut self, scope: ScopeId) {
        if scope == CASES {
            self.open_cases();
        }
        self.open.push(PassNodes::new());
    }

    fn end_pass(&mut self, _: ScopeId) {
        let finished = self.open.pop().unwrap_or_default();
        if let Some(Node::Repeat(_, passes)) = self.open.last_mut().and_then(|pass| pass.last_mut())
        {
            passes.push(finished);
        }
    }
}

/// Smaller is simpler. Every step of shrinking lowers it, so shrinking ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    tokens: u64,
    passes: u64,
    text_bytes: u64,
    branches: u64,
    magnitudes: u128,
    letters: u64,
}

impl Complexity {
    pub fn of(root: &PassNodes) -> Self {
        let mut total = Self::default();
        visit(root, &mut |node, _| {
            total.tokens += u64::from(!matches!(node, Node::Repeat(..)));
            match node {
                Node::Number(_, value) => {
                    let size =
                        value.unsigned_abs().saturating_mul(2).saturating_add((*value < 0).into());
                    total.magnitudes = total.magnitudes.saturating_add(size);
                }
                Node::Text(_, text) => {
                    total.text_bytes += text.len() as u64;
                    total.letters += text.iter().map(|&byte| u64::from(byte)).sum::<u64>();
                }
                Node::Branch(index) => total.branches += *index as u64,
                Node::Repeat(_, passes) => total.passes += passes.len() as u64,
            }
        });
        total
    }
}
