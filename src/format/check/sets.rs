//! The rules over a whole repeat: `distinct`, `sorted`, `permutation` and the graphs.

use std::cmp::Ordering;

use super::checker::TextCheck;
use super::data_fault::{Checked, DataFault};
use super::members::Insertion;
use super::observer::Observer;
use crate::base::{counted, push_number, push_text, take_number, take_text};
use crate::format::components::Components;
use crate::format::cycles::{Edge, first_closing_edge};
use crate::format::model::{CASES, Expr, GraphShape, Key, Property, StepId};
use crate::simd::text::token_length;

impl<O: Observer> TextCheck<'_, O> {
    #[inline(never)]
    pub(super) fn insert(&mut self, set: usize, member: &[Key], step: StepId) -> Checked {
        self.state.sets[set].count += 1;
        match (&self.schedule.sets[set].property, member) {
            (Property::Permutation { first }, [Key::Number(value)]) => {
                self.insert_in_permutation(set, self.evaluate(value, step)?, *first, step)
            }
            (Property::Graph { shape, vertices }, [Key::Number(from), Key::Number(to)]) => {
                let ends = [self.evaluate(from, step)?, self.evaluate(to, step)?];
                self.insert_edge(set, ends, *shape, vertices, step)
            }
            (Property::Sorted, _) => {
                self.pack(member, step)?;
                let members = &mut self.state.sets[set];
                std::mem::swap(&mut members.previous, self.key);
                if members.count > 1 && compare_packed(member, self.key, &members.previous).is_gt()
                {
                    return Err(
                        self.broken_rule_because(step, ", which is less than the one before")
                    );
                }
                Ok(())
            }
            _ => {
                self.pack(member, step)?;
                self.insert_packed(set, step)
            }
        }
    }

    fn pack(&mut self, member: &[Key], step: StepId) -> Checked {
        self.key.clear();
        for key in member {
            match key {
                Key::Number(expr) => {
                    let number = self.evaluate(expr, step)?;
                    push_number(self.key, number);
                }
                Key::Text(slot, _) => push_text(self.key, &self.state.texts[*slot]),
            }
        }
        Ok(())
    }

    /// Where the current member is: its offset or, since the cases are not in one text, its case.
    fn mark(&self, set: usize) -> u64 {
        if self.schedule.sets[set].scope == CASES {
            self.state.passes[CASES].number
        } else {
            self.last_token.start as u64
        }
    }

    fn token_at(&self, offset: u64) -> std::ops::Range<usize> {
        let start = offset as usize;
        start..start + token_length(self.kernel, &self.text[start..])
    }

    fn insert_packed(&mut self, set: usize, step: StepId) -> Checked {
        let mark = self.mark(set);
        match self.state.sets[set].seen.insert(self.key, mark) {
            Insertion::New => Ok(()),
            Insertion::Repeated(first) => Err(self.repeated(set, first, step)),
            Insertion::Full => {
                Err(self
                    .broken_rule_because(step, ", after more than this rule can remember (4 GiB)"))
            }
        }
    }

    fn repeated(&self, set: usize, first_mark: u64, step: StepId) -> Box<DataFault> {
        if self.schedule.sets[set].scope == CASES {
            return self.broken_rule_because(step, &format!(" again, as in case {first_mark}"));
        }
        let mut fault = self.broken_rule_because(step, " again");
        fault.first_seen = Some(self.token_at(first_mark));
        fault
    }

    fn insert_in_permutation(
        &mut self,
        set: usize,
        value: i128,
        first: i128,
        step: StepId,
    ) -> Checked {
        let passes = self.state.passes[self.schedule.sets[set].scope].of;
        let rank = value.checked_sub(first).and_then(|rank| u64::try_from(rank).ok());
        let Some(rank) = rank.filter(|&rank| passes.is_none_or(|passes| rank < passes)) else {
            let range = match passes {
                Some(passes) => {
                    format!("from {first} to {}", first.saturating_add(i128::from(passes) - 1))
                }
                None => format!("from {first} up"),
            };
            let hint =
                (value == 0 && first == 1).then(|| "`permutation(p, 0)` counts from 0".to_owned());
            return Err(self
                .broken_rule_because(step, &format!(", which is not {range}"))
                .with_hint(hint));
        };
        let mark = self.mark(set);
        let members = &mut self.state.sets[set];
        members.greatest = members.greatest.max(rank.into());
        if rank >= members.ranks_limit as u64 {
            self.key.clear();
            push_number(self.key, value);
            return self.insert_packed(set, step);
        }
        match members.ranks.insert(rank as u32, mark as u32) {
            None => Ok(()),
            Some(first) => Err(self.repeated(set, first.into(), step)),
        }
    }

    fn insert_edge(
        &mut self,
        set: usize,
        ends: [i128; 2],
        shape: GraphShape,
        vertices: &Expr,
        step: StepId,
    ) -> Checked {
        let Some(vertices) = self.vertex_count(set, vertices)? else { return Ok(()) };
        let [from, to] = ends;
        if !ends.iter().all(|end| (1..=vertices).contains(end)) {
            return Err(
                self.broken_rule_because(step, &format!(", but the vertices are 1 to {vertices}"))
            );
        } else if shape == GraphShape::Acyclic && from.max(to) > u32::MAX.into() {
            return Err(self.broken_rule_because(step, ", but this rule takes vertices below 2^32"));
        } else if shape != GraphShape::Simple {
            // With more vertices than a `u32` holds there are too few edges to connect them, and these are never looked at.
            let edge =
                Edge { from: (from - 1) as u32, to: (to - 1) as u32, mark: self.mark(set) as u32 };
            self.state.sets[set].edges.push(edge);
            return Ok(());
        } else if from == to {
            return Err(self.broken_rule_because(step, ", a loop"));
        }
        self.key.clear();
        push_number(self.key, from.min(to));
        push_number(self.key, from.max(to));
        self.insert_packed(set, step)
    }

    /// `None` if it depends on a branch that was not taken.
    #[inline]
    fn vertex_count(&self, set: usize, vertices: &Expr) -> Checked<Option<i128>> {
        if !vertices.all_slots(&|slot| self.state.held[slot].is_read) {
            return Ok(None);
        }
        let count = vertices.evaluate(&*self.state);
        count.map(Some).map_err(|undefined| {
            self.broken_set(set, &format!("that its number of vertices {undefined}"))
        })
    }

    #[inline(never)]
    pub(super) fn finish_set(&mut self, set: usize) -> Checked {
        let members = &self.state.sets[set];
        match &self.schedule.sets[set].property {
            Property::Permutation { first } if members.greatest >= members.count.into() => {
                let found = format!(
                    "{} among {}",
                    first + members.greatest,
                    counted(members.count, "value")
                );
                Err(self.broken_set(set, &found))
            }
            Property::Graph {
                shape: shape @ (GraphShape::Tree | GraphShape::Connected),
                vertices,
            } => match self.vertex_count(set, vertices)? {
                Some(vertices) => self.require_connected(set, *shape, vertices),
                None => Ok(()),
            },
            Property::Graph { shape: GraphShape::Acyclic, .. } => {
                let ends = members.edges.iter().map(|edge| edge.from.max(edge.to) as usize + 1);
                match first_closing_edge(&members.edges, ends.max().unwrap_or(0)) {
                    Some(index) => Err(self.closed_cycle(set, index)),
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn closed_cycle(&self, set: usize, index: usize) -> Box<DataFault> {
        let Edge { from, to, mark } = self.state.sets[set].edges[index];
        let found =
            format!("that edge {}, from {} to {}, closes a cycle", index + 1, from + 1, to + 1);
        let mut fault = self.broken_set(set, &found);
        if self.schedule.sets[set].scope != CASES {
            fault.span = self.token_at(mark.into());
        }
        fault
    }

    fn require_connected(&self, set: usize, shape: GraphShape, vertices: i128) -> Checked {
        let edges = &self.state.sets[set].edges;
        let spanned = edges.len() as i128 + 1;
        let is_tree = shape == GraphShape::Tree;
        if vertices < 0 || vertices > spanned.min(u32::MAX.into()) || is_tree && vertices != spanned
        {
            let found = format!("{} on {vertices} vertices", counted(edges.len() as u64, "edge"));
            return Err(self.broken_set(set, &found));
        }
        let mut components = Components::new(vertices as u32);
        for (index, &edge) in edges.iter().enumerate() {
            if !components.join(edge.from, edge.to) && is_tree {
                return Err(self.closed_cycle(set, index));
            }
        }
        match (1..vertices as u32).find(|&vertex| components.root(vertex) != 0) {
            Some(apart) => {
                Err(self.broken_set(set, &format!("no path from vertex 1 to vertex {}", apart + 1)))
            }
            None => Ok(()),
        }
    }
}

fn compare_packed(member: &[Key], mut left: &[u8], mut right: &[u8]) -> Ordering {
    let mut orders = member.iter().map(|key| match key {
        Key::Number(_) => take_number(&mut left).cmp(&take_number(&mut right)),
        Key::Text(_, order) => order.compare(take_text(&mut left), take_text(&mut right)),
    });
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
