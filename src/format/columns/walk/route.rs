//! A layout as a flat program over fields.
//!
//! Names that always follow each other make one [`Segment`], which the walk passes over in one step.

use super::flat_pass::FlatPass;
use super::labels::Labels;
use crate::format::model::{Expr, ScopeId, SlotId};

/// An index into [`Route::ops`].
pub type Address = usize;
/// An index into [`Route::segments`].
pub type SegmentId = usize;

/// What a checker is given to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    WholeInput,
    /// The preamble, and then cases that something else has found and counted.
    SomeCases,
}

#[derive(Clone, Default)]
pub struct Segment {
    pub scope: ScopeId,
    pub width: usize,
    /// Each with its offset in the segment.
    pub names: Vec<(usize, SlotId)>,
    /// Those of the names that the walk itself needs.
    pub counts: Vec<(usize, SlotId)>,
    /// The offsets of the fields that end a line.
    pub line_ends: Vec<usize>,
    /// If it starts a branch that a rule asks about: the slot for that, and the branch's index.
    pub branch: Option<(SlotId, i64)>,
    /// Some passes of its scope do not come by it.
    pub is_optional: bool,
    pub role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Tokens,
    /// It is the whole of each pass of its scope, so a run's passes need not be listed.
    ArrayPass,
    /// One text, which goes on to the end of the line and may be empty.
    Line,
}

#[derive(Clone)]
#[repr(u8)]
pub enum Op {
    Take(SegmentId),
    EndLine,
    SizedText {
        segment: SegmentId,
        length: Expr,
        if_empty: IfEmpty,
    },
    Line {
        segment: SegmentId,
        follows_token: bool,
    },
    Array(Array),
    /// Starts a repeat whose passes differ, and goes to its [`Op::NextPass`].
    BeginLoop {
        scope: ScopeId,
        count: Option<Expr>,
        next_pass: Address,
    },
    /// Ends a pass, if one is under way, and goes back to `body` if another follows.
    NextPass {
        scope: ScopeId,
        passes: Passes,
        body: Address,
        flat: Option<Box<FlatPass>>,
    },
    Choose {
        labels: Labels,
        branches: Vec<Branch>,
    },
    Jump(Address),
    Done,
}

/// What an array or a text with nothing in it means for the strict layout.
#[derive(Clone, Copy, PartialEq)]
pub enum IfEmpty {
    Nothing,
    BlankLine,
    /// That depends on what else is empty.
    Doubt,
}

#[derive(Clone)]
pub enum Passes {
    Counted(Expr),
    Grid { rows: Vec<Expr>, columns: Expr },
    Until(Vec<EndingWord>),
    ToTheEnd,
}

#[derive(Clone)]
pub struct EndingWord {
    pub text: String,
    /// [`NO_INTEGER`](crate::simd::text::NO_INTEGER) unless it is an integer.
    pub value: i64,
}

/// A repeat whose pass is one segment.
#[derive(Clone)]
pub struct Array {
    pub scope: ScopeId,
    pub width: usize,
    pub passes: Passes,
    pub if_empty: IfEmpty,
    pub ends_line: bool,
}

#[derive(Clone)]
pub struct Branch {
    /// It starts with the label.
    pub segment: SegmentId,
    pub next: Address,
}

#[derive(Clone)]
pub struct Route {
    pub ops: Vec<Op>,
    pub segments: Vec<Segment>,
}
