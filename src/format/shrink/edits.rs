//! The edits that are tried, by phase. Each works on a chunk of one target, in one of a few variants.

use std::ops::Range;

use super::guide::Guide;
use super::removal::{MANNERS, remove};
use super::tree::{
    Node, NodeAddress, PassNodes, characters, find_choices, for_each_number, number_in, visit,
};
use crate::format::model::{CASES, FILE, Head, Kind, Origin, ScopeId, SlotId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditPhase {
    /// Takes out things, passes and characters, in a few large chunks.
    RemoveMuch,
    /// Gives many values at once the simplest value.
    Flatten,
    RemoveLittle,
    Branches,
    /// Moves each number toward zero.
    Numbers,
    Letters,
}

pub const PHASES: [EditPhase; 6] = [
    EditPhase::RemoveMuch,
    EditPhase::Flatten,
    EditPhase::RemoveLittle,
    EditPhase::Branches,
    EditPhase::Numbers,
    EditPhase::Letters,
];

/// How a number moves toward zero.
#[derive(Clone, Copy)]
enum NumberMove {
    Alone,
    /// With the numbers of its case that equal it.
    WithEquals,
    /// With the other values of its name, keeping their differences.
    WithItsName,
    /// With the other numbers of its pass, keeping their differences.
    WithItsPass,
    /// To the positive side.
    Mirrored,
}

const MOVES: [NumberMove; 5] = [
    NumberMove::Alone,
    NumberMove::WithEquals,
    NumberMove::WithItsName,
    NumberMove::WithItsPass,
    NumberMove::Mirrored,
];

pub struct EditTarget {
    address: NodeAddress,
    /// How many things it has or, for a number, how far it can move.
    pub extent: u128,
    pub variants: usize,
}

pub fn targets(guide: &Guide, root: &PassNodes, phase: EditPhase) -> Vec<EditTarget> {
    let mut targets = Vec::new();
    visit(root, &mut |node, address| {
        if let Some((extent @ 1.., variants)) = extent_and_variants(guide, node, phase) {
            targets.push(EditTarget { address: address.clone(), extent, variants });
        }
    });
    // What is outermost takes the most with it.
    targets.sort_by_key(|target| target.address.passes.len());
    targets
}

fn extent_and_variants(guide: &Guide, node: &Node, phase: EditPhase) -> Option<(u128, usize)> {
    let model = &guide.model;
    let removes = matches!(phase, EditPhase::RemoveMuch | EditPhase::RemoveLittle);
    let length_of = |text: &[u8]| characters(text).count() as u128;
    match (node, phase) {
        (&Node::Number(slot, value), _) if removes && guide.is_size(slot) => {
            Some((u64::try_from(value).ok()?.into(), MANNERS.len()))
        }
        (Node::Repeat(CASES, _), _) if removes && matches!(model.head, Head::Single) => None,
        (Node::Repeat(scope, passes), _) if removes && model.scopes[*scope].counts.is_empty() => {
            Some((passes.len() as u128, 1))
        }
        (Node::Text(slot, text), _) if removes && guide.size_of_text(*slot).is_none() => {
            Some((length_of(text), 1))
        }
        (Node::Repeat(scope, passes), EditPhase::Flatten) => {
            Some((passes.len() as u128, free_numbers(guide, *scope).len()))
        }
        (&Node::Branch(_), EditPhase::Branches) => Some((1, MAX_BRANCHES_TRIED)),
        (&Node::Number(slot, value), EditPhase::Numbers) => {
            Some((value.abs_diff(guide.simplest_number(slot)), MOVES.len()))
        }
        (Node::Text(slot, text), EditPhase::Letters) => {
            Some((length_of(text), guide.simple_characters(*slot).len() + guide.words(*slot).len()))
        }
        _ => None,
    }
}

const MAX_BRANCHES_TRIED: usize = 16;

/// The names within a repeat that count nothing.
fn free_numbers(guide: &Guide, scope: ScopeId) -> Vec<SlotId> {
    let model = &guide.model;
    let is_free = |&id: &SlotId| {
        let slot = &model.slots[id];
        slot.origin == Origin::Read
            && slot.kind != Kind::Text
            && model.is_within(slot.scope, scope)
            && !guide.is_size(id)
    };
    model.slot_ids().filter(is_free).collect()
}

/// The input after one edit, not yet mended. `None` if the edit does not apply.
pub fn apply(
    guide: &Guide,
    root: &PassNodes,
    phase: EditPhase,
    target: &EditTarget,
    chunk: Range<u128>,
    variant: usize,
) -> Option<PassNodes> {
    let address = &target.address;
    let pass = address.pass(root);
    let things = chunk.start as usize..chunk.end as usize;
    let node = match (&pass[address.node], phase) {
        (&Node::Number(slot, value), EditPhase::Numbers) => {
            return moved(guide, root, address, (slot, value), chunk.end, MOVES[variant]);
        }
        (&Node::Number(size, _), _) => {
            let smaller =
                remove(guide, pass, size, chunk.start as u64..chunk.end as u64, MANNERS[variant])?;
            return Some(with_pass(root, &address.passes, smaller));
        }
        (Node::Branch(_), _) => {
            let other = with_branch(guide, pass, scope_at(root, address), address.node, variant)?;
            return Some(with_pass(root, &address.passes, other));
        }
        (Node::Repeat(scope, passes), EditPhase::Flatten) => {
            let flattened = free_numbers(guide, *scope)[variant];
            let mut passes = passes.clone();
            for inner in &mut passes[things] {
                for_each_number(inner, &mut |slot, value| {
                    if slot == flattened {
                        *value = guide.simplest_number(slot);
                    }
                });
            }
            Node::Repeat(*scope, passes)
        }
        (Node::Repeat(scope, passes), _) => {
            Node::Repeat(*scope, [&passes[..things.start], &passes[things.end..]].concat())
        }
        (Node::Text(slot, text), EditPhase::Letters) => {
            let letters = guide.simple_characters(*slot);
            Node::Text(
                *slot,
                match letters.get(variant) {
                    Some(letter) => spliced(text, things, letter.to_string().as_bytes()),
                    None => guide.words(*slot)[variant - letters.len()].clone().into_bytes(),
                },
            )
        }
        (Node::Text(slot, text), _) => Node::Text(*slot, spliced(text, things, b"")),
    };
    let mut edited = root.clone();
    address.pass_mut(&mut edited)[address.node] = node;
    Some(edited)
}

/// A copy in which one pass is replaced. The old one, which may be large, is not copied.
fn with_pass(old: &PassNodes, path: &[(usize, usize)], new: PassNodes) -> PassNodes {
    let Some((&(position, index), deeper)) = path.split_first() else { return new };
    let Node::Repeat(scope, passes) = &old[position] else { return new };
    let replaced = [with_pass(&passes[index], deeper, new)];
    let passes =
        passes[..index].iter().cloned().chain(replaced).chain(passes[index + 1..].iter().cloned());
    let repeat = [Node::Repeat(*scope, passes.collect())];
    old[..position]
        .iter()
        .cloned()
        .chain(repeat)
        .chain(old[position + 1..].iter().cloned())
        .collect()
}

/// Puts `replacement` for each of the characters in `chunk`.
fn spliced(text: &[u8], chunk: Range<usize>, replacement: &[u8]) -> Vec<u8> {
    let mut new = Vec::new();
    for (index, character) in characters(text).enumerate() {
        new.extend_from_slice(if chunk.contains(&index) { replacement } else { character });
    }
    new
}

fn moved(
    guide: &Guide,
    root: &PassNodes,
    address: &NodeAddress,
    (slot, old): (SlotId, i128),
    distance: u128,
    how: NumberMove,
) -> Option<PassNodes> {
    let new = match how {
        NumberMove::Mirrored => old.checked_neg().filter(|&mirrored| mirrored > 0)?,
        _ if old > guide.simplest_number(slot) => old.checked_sub_unsigned(distance)?,
        _ => old.checked_add_unsigned(distance)?,
    };
    let change = new.checked_sub(old)?;
    let mut edited = root.clone();
    let depth = match how {
        NumberMove::WithEquals => address.passes.len().min(1),
        NumberMove::WithItsName => address.passes.len().saturating_sub(1),
        NumberMove::Alone | NumberMove::WithItsPass | NumberMove::Mirrored => address.passes.len(),
    };
    let region = NodeAddress { passes: address.passes[..depth].to_vec(), node: 0 };
    for_each_number(region.pass_mut(&mut edited), &mut |other, value| {
        let comes_along = match how {
            NumberMove::WithEquals => *value == old,
            NumberMove::WithItsName => other == slot,
            NumberMove::WithItsPass => true,
            NumberMove::Alone | NumberMove::Mirrored => false,
        };
        if comes_along && !guide.model.slots[other].is_count {
            *value = value.saturating_add(change);
        }
    });
    address.pass_mut(&mut edited)[address.node] = Node::Number(slot, new);
    Some(edited)
}

fn scope_at(root: &PassNodes, address: &NodeAddress) -> ScopeId {
    let Some((&(position, _), outer)) = address.passes.split_last() else { return FILE };
    let parent = NodeAddress { passes: outer.to_vec(), node: position };
    if let Node::Repeat(scope, _) = parent.pass(root)[position] { scope } else { FILE }
}

/// The pass with another branch for the choice at `position`. Names that both have keep their values.
fn with_branch(
    guide: &Guide,
    pass: &PassNodes,
    scope: ScopeId,
    position: usize,
    index: usize,
) -> Option<PassNodes> {
    let mut choices = Vec::new();
    find_choices(&guide.bodies[scope], pass, 0, &mut choices);
    let (nodes, choice) = choices.into_iter().find(|(nodes, _)| nodes.start == position)?;
    let mut fresh = guide.simplest_nodes(&choice.branches.get(index)?.body);
    for_each_number(&mut fresh, &mut |slot, value| {
        *value = number_in(pass, slot).unwrap_or(*value)
    });
    Some([&pass[..nodes.start], &[Node::Branch(index)], &fresh, &pass[nodes.end..]].concat())
}
