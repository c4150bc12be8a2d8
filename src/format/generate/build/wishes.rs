//! Filling each column in its shape, and so that the rules over a whole column hold.

use super::builder::{Builder, Run};
use super::plan::{Column, Direction, Plan};
use super::{Built, Flawed};
use crate::format::generate::pairing::{Edges, Pair};
use crate::format::generate::roles::{Parents, Role};
use crate::format::generate::shapes::{
    GraphForm, Skeleton, Span, ValueShape, arrange, spread_apart,
};
use crate::format::model::{Expr, SlotId};

impl Builder<'_> {
    pub(super) fn fill_with_wishes(&mut self, plan: &Plan, run: Run) -> Built {
        if run.rows > 0 {
            for column in &plan.columns {
                self.fill_column(plan, column, run)?;
            }
        }
        for pair in &plan.pairs {
            self.fill_pair(pair, plan, run)?;
        }
        for total in &plan.totals {
            if let Expr::Slot(slot) = total.amount
                && let Some(place) = plan.place_of(slot)
            {
                self.share_out(&plan.columns[place], total.slot);
            }
        }
        if !plan.set_members.is_empty() && run.rows > 0 {
            plan.columns.iter().try_for_each(|column| self.put_in_order(column))?;
        }
        Ok(())
    }

    #[inline]
    fn fill_column(&mut self, plan: &Plan, column: &Column, run: Run) -> Built {
        let whole_range = self.states[column.slot].range;
        let span =
            self.row(plan, &run, 0).narrow(whole_range, &column.run_limits, &run).ok_or(Flawed)?;
        let state = &mut self.states[column.slot];
        let shape = column.trend.or(state.picks.values).unwrap_or_default();
        state.span = span;
        state.is_redrawn = matches!(shape, ValueShape::Random | ValueShape::Sprinkled);
        let stretch = run.stretch(self.variant, self.other_name, column.is_second);
        let values = &mut self.columns[column.slot];
        match column.role {
            Role::Kind => {
                state.picks.kinds.unwrap_or_default().fill(values, span, &stretch, &mut self.random)
            }
            Role::Parent(parents) => return self.fill_parents(column, parents, run),
            // These get their values from a graph, or have no choice of them.
            _ if column.is_fixed && !column.is_distinct && column.direction.is_none() => {}
            _ if column.is_distinct && span.width() < run.passes => {}
            _ => shape.fill(values, span, &stretch, &mut self.random),
        }
        Ok(())
    }

    fn fill_parents(&mut self, column: &Column, parents: Parents, run: Run) -> Built {
        let state = self.states[column.slot];
        // Under a rule the first row is that of vertex 1, counted from 0. Otherwise its limits tell.
        let (root, first_child) = match (parents.offset_in_rule, parents.above_index) {
            (Some(offset), _) => (1i128.saturating_sub(offset), 1),
            (None, above) => {
                let root = i128::from(state.span.low);
                (root, above.unwrap_or(0).saturating_add(2 - root).clamp(1, 1 << 30))
            }
        };
        let root = i64::try_from(root).or(Err(Flawed))?;
        let vertices = u32::try_from(first_child + i128::from(run.passes)).or(Err(Flawed))?;
        let form = state.picks.graph.filter(|form| form.is_tree()).unwrap_or_default();
        let skeleton = Skeleton::new(form, vertices, self.variant);
        let values = &mut self.columns[column.slot];
        for (value, child) in values.iter_mut().zip(first_child as u32 + run.first as u32..) {
            *value = skeleton.parent(child, &mut self.random).into();
        }
        let is_shuffled = state.picks.labels.unwrap_or_default().renames();
        if parents.above_index.is_none() && is_shuffled && run.rows as u64 == run.passes {
            let mut names: Vec<i64> = (0..vertices.into()).collect();
            self.random.shuffle(&mut names[1..]);
            for (child, parent) in (1..).zip(values.clone()) {
                values[names[child] as usize - 1] = names[parent as usize];
            }
        }
        values.iter_mut().for_each(|value| *value = value.saturating_add(root));
        self.keep_within_span(column.slot, parents.offset_in_rule.is_some())
    }

    fn fill_pair(&mut self, pair: &Pair, plan: &Plan, run: Run) -> Built {
        let [first, second] = pair.slots.map(|slot| self.states[slot]);
        let picks = first.picks;
        let both =
            Span::new(first.span.low.min(second.span.low), first.span.high.max(second.span.high));
        let form = picks.graph.or(second.picks.graph).filter(|&form| form != GraphForm::Random);
        let mut is_shaped = true;
        if let Some(edges) = pair.edges.as_ref().filter(|_| pair.has_rule()) {
            let vertices = edges.vertices.evaluate(&self.row(plan, &run, 0)).or(Err(Flawed))?;
            let vertices =
                i64::try_from(vertices).ok().filter(|&count| count > 0).ok_or(Flawed)? as u64;
            return self.fill_edges(pair, edges, form.unwrap_or_default(), vertices, both);
        } else if run.rows == 0 {
            return Ok(());
        } else if let Some((edges, form)) = pair.edges.as_ref().zip(form) {
            self.fill_edges(pair, edges, form, both.width().min(i64::MAX as u64 - 1) + 1, both)?;
        } else if let Some(ranges) =
            picks.ranges.or(second.picks.ranges).filter(|_| pair.may_be_range)
        {
            ranges.fill(columns_of(&mut self.columns, pair), both, &mut self.random);
        } else if let Some(points) =
            picks.points.or(second.picks.points).filter(|_| pair.may_be_point)
        {
            points.fill(columns_of(&mut self.columns, pair), both, self.variant, &mut self.random);
        } else {
            is_shaped = false;
        }
        if pair.is_ordered {
            order_ends(columns_of(&mut self.columns, pair));
        }
        for slot in pair.slots.into_iter().filter(|_| is_shaped || pair.is_ordered) {
            self.states[slot].is_redrawn &= !is_shaped;
            self.keep_within_span(slot, false)?;
        }
        Ok(())
    }

    /// With no rule to say otherwise, the vertices are the members of `span`.
    fn fill_edges(
        &mut self,
        pair: &Pair,
        edges: &Edges,
        form: GraphForm,
        vertices: u64,
        span: Span,
    ) -> Built {
        let labels =
            pair.slots.iter().find_map(|&slot| self.states[slot].picks.labels).unwrap_or_default();
        let [froms, tos] = columns_of(&mut self.columns, pair);
        let is_possible = !edges.is_tree || froms.len() as u64 + 1 == vertices;
        if !is_possible
            || !form.fill(
                [froms, tos],
                vertices,
                (edges.needs, labels),
                self.variant,
                &mut self.random,
            )
        {
            return Err(Flawed);
        } else if pair.is_ordered {
            order_ends([froms, tos]);
        }
        let first_vertices = edges.offsets.map_or([span.low.into(); 2], |offsets| {
            offsets.map(|offset| 1i128.saturating_sub(offset))
        });
        for (slot, first_vertex) in pair.slots.into_iter().zip(first_vertices) {
            let first_vertex = i64::try_from(first_vertex).or(Err(Flawed))?;
            first_vertex.checked_add_unsigned(vertices - 1).ok_or(Flawed)?;
            self.columns[slot].iter_mut().for_each(|end| *end += first_vertex);
            if pair.has_rule() {
                self.keep_within_span(slot, true)?;
            }
        }
        Ok(())
    }

    /// Moves the values that lie outside the span into it, or finds a flaw if they may not be moved.
    fn keep_within_span(&mut self, slot: SlotId, is_fixed: bool) -> Built {
        let span = self.states[slot].span;
        let values = &mut self.columns[slot];
        if !is_fixed {
            values.iter_mut().for_each(|value| *value = span.nearest(*value));
        } else if !values.iter().fold(true, |all, &value| all & span.contains(value)) {
            return Err(Flawed);
        }
        Ok(())
    }

    /// Scales a column to fit the limits on its sum, which the first rows would otherwise use up.
    fn share_out(&mut self, column: &Column, total: SlotId) {
        if column.is_fixed && !column.is_distinct {
            return;
        }
        let span = self.states[column.slot].span;
        let values = &mut self.columns[column.slot];
        let rows = values.len() as i128;
        let allowed = self.states[total].range;
        // Making the values differ may add this much.
        let reserve = if column.is_distinct { rows * (rows - 1) / 2 } else { 0 };
        let sum: i128 = values.iter().map(|&value| i128::from(span.nearest(value))).sum();
        let (end, goal) = match sum {
            _ if sum > allowed.high - reserve => (span.low, allowed.high - reserve),
            _ if sum < allowed.low => (span.high, allowed.low),
            _ => return,
        };
        // Each value keeps this fraction of its distance from the end.
        let distance = sum.abs_diff(rows * i128::from(end)).max(1);
        let left = (goal - rows * i128::from(end)) * if end == span.low { 1 } else { -1 };
        let excess_bits = distance.ilog2().saturating_sub(62);
        let kept = (((left.max(0) as u128).min(distance) >> excess_bits) << 64)
            / (distance >> excess_bits);
        for value in values {
            let scaled = u128::from(span.nearest(*value).abs_diff(end)) * kept.min(u64::MAX.into());
            let offset = ((scaled + u128::from(self.random.word())) >> 64) as u64;
            *value = if end == span.low {
                end.wrapping_add_unsigned(offset)
            } else {
                end.wrapping_sub_unsigned(offset)
            };
        }
    }

    fn put_in_order(&mut self, column: &Column) -> Built {
        if !column.is_distinct && column.direction.is_none() {
            return Ok(());
        }
        let state = &self.states[column.slot];
        let values = &mut self.columns[column.slot];
        let last_row = values.len() as u64 - 1;
        if column.is_distinct && state.span.width() <= last_row {
            values
                .iter_mut()
                .zip(0..)
                .for_each(|(value, row)| *value = state.span.low.saturating_add(row));
        } else {
            values.sort_unstable();
            if column.is_distinct {
                spread_apart(values, state.span);
            }
        }
        let order = match column.direction {
            Some(Direction::Rising) => ValueShape::Rising,
            Some(Direction::Falling) => ValueShape::Falling,
            None => state.picks.values.unwrap_or_default(),
        };
        arrange(values, order, &mut self.random);
        if column.is_distinct && state.span.width() < last_row { Err(Flawed) } else { Ok(()) }
    }
}

fn columns_of<'c>(columns: &'c mut [Vec<i64>], pair: &Pair) -> [&'c mut [i64]; 2] {
    let both = columns.get_disjoint_mut(pair.slots.map(SlotId::index));
    both.expect("a pair has two names").map(Vec::as_mut_slice)
}

fn order_ends([firsts, seconds]: [&mut [i64]; 2]) {
    for (first, second) in firsts.iter_mut().zip(seconds) {
        (*first, *second) = ((*first).min(*second), (*first).max(*second));
    }
}
