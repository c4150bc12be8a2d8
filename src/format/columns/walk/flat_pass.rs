//! Passes whose length can be told from a few fields at fixed places: a label, and some counts.
//!
//! `(1 i x | 2 l r)[q]`, `(k x[k])[n]` and most cases are like that. Many such passes can be walked
//! together, a step at a time.

use super::labels::{Labels, Pattern};
use super::route::{Address, IfEmpty, Op, Passes, Route, SegmentId};
use crate::format::model::{Expr, Model, Operator, ScopeId, SlotId};

/// Every shape is tried on every field, so with more branches the plain walk is faster.
pub const MAX_SHAPES: usize = 16;

#[derive(Clone)]
pub struct FlatPass {
    pub scope: ScopeId,
    /// If the pass is a choice.
    pub labels: Option<Labels>,
    /// One for each branch.
    pub shapes: Vec<Shape>,
}

#[derive(Clone)]
pub struct Shape {
    pub pattern: Pattern,
    /// The fields that it has whatever its counts are.
    pub fixed_width: usize,
    pub steps: Vec<FlatStep>,
}

#[derive(Clone)]
pub enum FlatStep {
    /// A label of which the pattern has seen only the end.
    LongLabel(String),
    Take(SegmentId),
    EndLine,
    Array {
        scope: ScopeId,
        size: Size,
    },
    SizedText {
        segment: SegmentId,
        size: Size,
    },
}

/// The count of an array or the length of a text: a field of the pass, plus a number.
#[derive(Clone)]
pub struct Size {
    /// From the start of the pass. `None` if the size is the same in every pass.
    pub offset: Option<usize>,
    /// It reads only names outside the repeat.
    pub addend: Expr,
    /// The fields for each one of the count, up to `most_fields`.
    pub width: usize,
    pub most_fields: u32,
    pub if_empty: IfEmpty,
}

impl FlatStep {
    pub fn size(&self) -> Option<&Size> {
        match self {
            Self::Array { size, .. } | Self::SizedText { size, .. } => Some(size),
            Self::LongLabel(_) | Self::Take(_) | Self::EndLine => None,
        }
    }
}

impl FlatPass {
    /// For the pass that starts at `body`, and ends where the route so far does.
    pub fn of(route: &Route, model: &Model, scope: ScopeId, body: Address) -> Option<Self> {
        let new_builder = |pattern| ShapeBuilder {
            route,
            model,
            scope,
            shape: Shape { pattern, fixed_width: 0, steps: Vec::new() },
            counts: Vec::new(),
        };
        let Op::Choose { labels, branches } = route.ops.get(body)? else {
            return Some(Self {
                scope,
                labels: None,
                shapes: vec![new_builder(Pattern::ANY).finish(body)?],
            });
        };
        // What follows the choice belongs to every shape, and its fields would be listed out of order.
        if !matches!(route.ops.last(), Some(Op::Jump(_))) {
            return None;
        }
        let mut shapes: Vec<Shape> = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let pattern = labels.pattern(index);
            if index == MAX_SHAPES || shapes.iter().any(|shape| shape.pattern == pattern) {
                return None;
            }
            let mut builder = new_builder(pattern);
            builder
                .shape
                .steps
                .extend(labels.long_word(index).map(|word| FlatStep::LongLabel(word.into())));
            builder.take(branch.segment);
            shapes.push(builder.finish(branch.next)?);
        }
        Some(Self { scope, labels: Some(labels.clone()), shapes })
    }
}

struct ShapeBuilder<'r> {
    route: &'r Route,
    model: &'r Model,
    scope: ScopeId,
    shape: Shape,
    /// The counts that stand at a fixed offset.
    counts: Vec<(usize, SlotId)>,
}

impl ShapeBuilder<'_> {
    fn take(&mut self, id: SegmentId) {
        let segment = &self.route.segments[id];
        if self.shape.steps.iter().all(|step| step.size().is_none()) {
            let before = self.shape.fixed_width;
            self.counts
                .extend(segment.counts.iter().map(|&(offset, slot)| (before + offset, slot)));
        }
        self.shape.fixed_width += segment.width;
        self.shape.steps.push(FlatStep::Take(id));
    }

    fn finish(mut self, mut address: Address) -> Option<Shape> {
        while let Some(op) = self.route.ops.get(address) {
            address += 1;
            match op {
                Op::Take(segment) => self.take(*segment),
                Op::EndLine => self.shape.steps.push(FlatStep::EndLine),
                Op::Jump(target) => address = *target,
                Op::SizedText { segment, length, if_empty } => {
                    let size = Size { most_fields: 1, ..self.size(length, 1, *if_empty)? };
                    self.shape.steps.push(FlatStep::SizedText { segment: *segment, size });
                }
                Op::Array(array) => {
                    let Passes::Counted(count) = &array.passes else { return None };
                    let size = self.size(count, array.width, array.if_empty)?;
                    self.shape.steps.push(FlatStep::Array { scope: array.scope, size });
                    self.shape.steps.extend(array.ends_line.then_some(FlatStep::EndLine));
                }
                _ => return None,
            }
        }
        Some(self.shape)
    }

    fn size(&self, count: &Expr, width: usize, if_empty: IfEmpty) -> Option<Size> {
        let is_outer =
            |expr: &Expr| expr.all_slots(&|slot| self.model.slots[slot].scope != self.scope);
        let (own, addend) = match count {
            _ if is_outer(count) => (None, count.clone()),
            Expr::Binary(Operator::Add, own, more) if is_outer(more) => {
                (Some(&**own), (**more).clone())
            }
            Expr::Binary(Operator::Subtract, own, less) if is_outer(less) => {
                (Some(&**own), Expr::Negated(less.clone()))
            }
            _ => (Some(count), Expr::Constant(0)),
        };
        let offset = match own {
            Some(own) => Some(self.counts.iter().find(|(_, slot)| *own == Expr::Slot(*slot))?.0),
            None => None,
        };
        Some(Size { offset, addend, width, most_fields: u32::MAX, if_empty })
    }
}
