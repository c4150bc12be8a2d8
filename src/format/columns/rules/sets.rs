//! The rules that need all the members of a run at once: `distinct`, `permutation` and the graphs.
//!
//! Each member is packed into one number. Texts and tuples are hashed: if the hashes differ, so do they.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::distinct::DistinctCheck;
use super::formula::Formula;
use super::trees::TreeCheck;
use crate::format::columns::table::{ABSENT, Columns};
use crate::format::columns::{Accepted, Doubt, require};
use crate::format::components::Components;
use crate::format::cycles::{Edge, has_cycle};
use crate::format::model::{GraphShape, ScopeId};
use crate::simd::text::vectorised;

/// A longer run is left to the token checker, which states its limit.
const MAX_MEMBERS: usize = 1 << 28;
/// So that a packed edge is never negative.
const MAX_VERTEX: i64 = 1 << 31;

#[derive(Clone)]
pub struct Key {
    pub value: Formula,
    pub is_text: bool,
}

#[derive(Clone)]
pub enum Goal {
    Distinct,
    Permutation {
        first: i64,
    },
    /// `vertices` reads the parent's columns.
    Graph {
        shape: GraphShape,
        vertices: Formula,
    },
}

#[derive(Clone)]
pub struct SetCheck {
    scope: ScopeId,
    keys: Vec<Key>,
    goal: Goal,
    hasher: DefaultHashBuilder,
    /// This block's members, or [`ABSENT`] for a pass that has none.
    packed: Vec<i64>,
    /// The members of a run that goes on beyond one block, or that has gaps.
    collected: Vec<i64>,
    scratch: Scratch,
}

#[derive(Clone, Default)]
struct Scratch {
    distinct: DistinctCheck,
    is_taken: Vec<u8>,
    trees: TreeCheck,
    components: Components,
    edges: Vec<Edge>,
}

impl SetCheck {
    pub fn new(scope: ScopeId, keys: Vec<Key>, goal: Goal) -> Self {
        Self {
            scope,
            keys,
            goal,
            hasher: DefaultHashBuilder::default(),
            packed: Vec::new(),
            collected: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    pub fn run(&mut self, columns: &Columns) -> Accepted {
        let table = &columns.tables[self.scope];
        let has_gaps = self.keys.iter().any(|key| !key.value.optional_inputs.is_empty());
        let rows = table.finished_rows;
        let packed = match (&self.goal, &mut self.keys[..]) {
            (Goal::Graph { shape, .. }, [from, to]) => {
                let (from, to) =
                    (from.value.column(columns, rows)?, to.value.column(columns, rows)?);
                let packed = &mut self.packed;
                vectorised(
                    columns.kernel,
                    #[inline(always)]
                    || pack_edges(*shape, from, to, packed),
                )?;
                &self.packed[..]
            }
            (_, [Key { value, is_text: false }]) => value.column(columns, rows)?,
            (_, keys) => {
                hash_members(keys, columns, rows, &self.hasher, &mut self.packed)?;
                &self.packed[..]
            }
        };
        let Self { goal, collected, scratch, .. } = self;
        vectorised(
            columns.kernel,
            #[inline(always)]
            || {
                for run in table.runs() {
                    let mut members = &packed[run.rows];
                    if has_gaps {
                        collected.extend(members.iter().filter(|&&member| member != ABSENT));
                        members = collected;
                    } else if !run.is_over || !collected.is_empty() {
                        collected.extend_from_slice(members);
                        members = collected;
                    }
                    require(members.len() <= MAX_MEMBERS)?;
                    if run.is_over {
                        scratch.require(goal, members, columns, run.parent_row)?;
                        collected.clear();
                    }
                }
                Ok(())
            },
        )
    }
}

/// Vertices then count from 0. The ends of a simple graph's edge are put in order.
#[inline(always)]
fn pack_edges(shape: GraphShape, from: &[i64], to: &[i64], packed: &mut Vec<i64>) -> Accepted {
    let is_simple = shape == GraphShape::Simple;
    let mut faults = 0;
    packed.resize(from.len(), 0);
    for ((edge, &from), &to) in packed.iter_mut().zip(from).zip(to) {
        let (low, high) = (from.min(to), from.max(to));
        let (first, second) = if is_simple { (low, high) } else { (from, to) };
        let is_bad = (low < 1) | (high > MAX_VERTEX) | is_simple & (low == high);
        faults |= i64::from(is_bad & (low != ABSENT));
        *edge = if low == ABSENT {
            ABSENT
        } else {
            first.wrapping_sub(1) << 32 | second.wrapping_sub(1)
        };
    }
    require(faults == 0)
}

#[inline(always)]
fn ends_of(edge: i64) -> (u32, u32) {
    ((edge >> 32) as u32, edge as u32)
}

fn hash_members(
    keys: &mut [Key],
    columns: &Columns,
    rows: usize,
    hasher: &DefaultHashBuilder,
    hashes: &mut Vec<i64>,
) -> Accepted {
    hashes.clear();
    hashes.resize(rows, 0);
    for Key { value, is_text } in keys {
        for (hash, &value) in hashes.iter_mut().zip(value.column(columns, rows)?) {
            *hash = if *hash == ABSENT || value == ABSENT {
                ABSENT
            } else if *is_text {
                hasher.hash_one((*hash, columns.texts.get(value))) as i64 & i64::MAX
            } else {
                hasher.hash_one((*hash, value)) as i64 & i64::MAX
            };
        }
    }
    Ok(())
}

impl Scratch {
    #[inline(always)]
    fn require(
        &mut self,
        goal: &Goal,
        members: &[i64],
        columns: &Columns,
        parent_row: usize,
    ) -> Accepted {
        let (shape, vertices) = match goal {
            Goal::Distinct => return require(self.distinct.all_differ(members)),
            Goal::Permutation { first } => return self.require_permutation(members, *first),
            Goal::Graph { shape, vertices } => (*shape, vertices.at(columns, parent_row)?),
        };
        if vertices == ABSENT {
            return Ok(());
        }
        let greatest = members
            .iter()
            .map(|&edge| ends_of(edge))
            .fold(0, |most, (from, to)| most.max(from).max(to));
        require(members.is_empty() || i64::from(greatest) < vertices)?;
        match shape {
            GraphShape::Simple => require(self.distinct.all_differ(members)),
            GraphShape::Tree if vertices != members.len() as i64 + 1 => Err(Doubt),
            GraphShape::Tree => {
                require(self.trees.is_a_tree(members.iter().map(|&edge| ends_of(edge))))
            }
            GraphShape::Connected => self.require_connected(members, vertices),
            GraphShape::Acyclic => {
                self.edges.clear();
                self.edges.extend(
                    members.iter().map(|&edge| ends_of(edge)).map(|(from, to)| Edge {
                        from,
                        to,
                        mark: 0,
                    }),
                );
                require(!has_cycle(&self.edges, greatest as usize + 1))
            }
        }
    }

    #[inline(always)]
    fn require_permutation(&mut self, members: &[i64], first: i64) -> Accepted {
        if members.len() < 64 {
            let bit_of = |member: i64| 1u64 << (member.saturating_sub(first) as u64).min(63);
            let taken = members.iter().fold(0, |taken, &member| taken | bit_of(member));
            return require(taken == (1 << members.len()) - 1);
        }
        self.is_taken.clear();
        self.is_taken.resize(members.len(), 0);
        let is_taken = &mut self.is_taken[..];
        for &member in members {
            let rank = usize::try_from(member.checked_sub(first).ok_or(Doubt)?).or(Err(Doubt))?;
            *is_taken.get_mut(rank).ok_or(Doubt)? = 1;
        }
        require(is_taken.iter().fold(1, |all, taken| all & taken) == 1)
    }

    #[inline(always)]
    fn require_connected(&mut self, edges: &[i64], vertices: i64) -> Accepted {
        require((0..=edges.len() as i64 + 1).contains(&vertices))?;
        self.components.restart(vertices as u32);
        let mut parts = vertices;
        for &edge in edges {
            if parts <= 1 {
                break;
            }
            let (from, to) = ends_of(edge);
            parts -= i64::from(self.components.join(from, to));
        }
        require(parts <= 1)
    }
}
