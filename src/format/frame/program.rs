//! A layout as a flat program that finds where cases end, and does as little else as it can.
//!
//! Only counts, choices, endings and `caseno` are read. All other tokens are skipped, many at once.

use crate::format::model::{
    Comparison, Ending, Expr, Head, Item, Label, Length, Model, Repeat, SlotId,
};

/// An index into [`FramingProgram::ops`].
pub type Address = usize;

#[derive(Debug)]
pub enum Op {
    Skip(u64),
    /// Skips the product of `factors` tokens, or jumps if that is none.
    SkipProduct {
        factors: Vec<Expr>,
        if_none: Address,
    },
    Count(SlotId),
    CaseNumber,
    Line,
    ClaimLine,
    EndLine,
    /// Starts a loop of as many passes as the product of `factors`, or jumps if that is none.
    Loop {
        factors: Vec<Expr>,
        if_none: Address,
    },
    /// Jumps back while the loop has passes left.
    Again(Address),
    /// Takes the ending and jumps, or else starts a pass.
    Until {
        ending: Ending,
        after: Address,
    },
    /// Ends a pass of an `Until`.
    BackTo(Address),
    Choose(Vec<(Label, Address)>),
    Jump(Address),
    EndPreamble,
    /// Starts a case, or jumps if the cases are over.
    NextCase {
        after: Address,
    },
    EndCase,
    EndCases,
    /// Only white space may follow.
    Trailing,
}

pub struct FramingProgram {
    pub ops: Vec<Op>,
    /// Where the [`Op::NextCase`] is.
    pub next_case: Address,
    /// Where the [`Op::EndCase`] is.
    pub end_case: Address,
    /// The tokens in every case, if that never varies and all can be skipped.
    pub case_width: Option<u64>,
    /// Blank lines before a case mean nothing.
    pub starts_with_token: bool,
}

impl FramingProgram {
    pub fn new(model: &Model) -> Self {
        let mut builder = ProgramBuilder { model, ops: Vec::new() };
        builder.items(&model.preamble);
        builder.ops.push(Op::EndPreamble);
        let next_case = builder.reserve();
        builder.items(&model.body);
        let end_case = builder.ops.len();
        builder.ops.push(Op::EndCase);
        builder.ops[next_case] = Op::NextCase { after: builder.ops.len() };
        builder.ops.extend([Op::EndLine, Op::EndCases, Op::Trailing]);
        let looks_for_an_ending = matches!(model.head, Head::Until(_));
        Self {
            case_width: builder.fixed_width(&model.body).filter(|_| !looks_for_an_ending),
            starts_with_token: model.body[0].reads_a_token()
                && !matches!(model.head, Head::Until(Ending::Blank)),
            ops: builder.ops,
            next_case,
            end_case,
        }
    }
}

struct ProgramBuilder<'m> {
    model: &'m Model,
    ops: Vec<Op>,
}

impl ProgramBuilder<'_> {
    /// Makes room for an op whose jump is not known yet.
    fn reserve(&mut self) -> Address {
        self.ops.push(Op::Jump(0));
        self.ops.len() - 1
    }

    /// The number of tokens that `items` read, if it is constant and positive, and none is a count.
    fn fixed_width(&self, items: &[Item]) -> Option<u64> {
        let mut width: u64 = 0;
        for item in items {
            let more = match item {
                Item::Token(slot) if !self.model.slots[*slot].is_count => 1,
                Item::EndLine => 0,
                Item::Repeat(repeat) if !matches!(repeat.length, Length::Until(_)) => {
                    let mut tokens = self.fixed_width(&repeat.body)?;
                    for count in repeat.length.counts() {
                        let Expr::Constant(passes @ 1..) = count.value else { return None };
                        tokens = tokens.checked_mul(passes.try_into().ok()?)?;
                    }
                    tokens
                }
                _ => return None,
            };
            width = width.checked_add(more)?;
        }
        (width > 0).then_some(width)
    }

    fn items(&mut self, items: &[Item]) {
        let mut unskipped = 0;
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Token(slot) if !self.model.slots[*slot].is_count => unskipped += 1,
                // A token passes over any white space, so a line end before it decides nothing.
                Item::EndLine if items.get(index + 1).is_some_and(Item::reads_a_token) => {}
                _ => {
                    self.skip(std::mem::take(&mut unskipped));
                    self.item(item);
                }
            }
        }
        self.skip(unskipped);
    }

    fn skip(&mut self, tokens: u64) {
        if tokens > 0 {
            self.ops.push(Op::Skip(tokens));
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Token(slot) => self.ops.push(Op::Count(*slot)),
            Item::SizedText { length, .. } => {
                let factors =
                    vec![Expr::compare(Comparison::NotEqual, length.clone(), Expr::Constant(0))];
                let if_none = self.ops.len() + 2;
                self.ops.extend([Op::ClaimLine, Op::SkipProduct { factors, if_none }]);
            }
            Item::CaseNumber(_) => self.ops.push(Op::CaseNumber),
            Item::Line(_) => self.ops.push(Op::Line),
            Item::EndLine => self.ops.push(Op::EndLine),
            Item::Repeat(repeat) => self.repeat(repeat),
            Item::Choice(choice) => {
                let choose = self.reserve();
                let mut targets = Vec::new();
                let mut exits = Vec::new();
                for branch in &choice.branches {
                    targets.push((branch.label.clone(), self.ops.len()));
                    self.items(&branch.body);
                    exits.push(self.reserve());
                }
                self.ops[choose] = Op::Choose(targets);
                for exit in exits {
                    self.ops[exit] = Op::Jump(self.ops.len());
                }
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let mut factors: Vec<Expr> =
            repeat.length.counts().iter().map(|count| count.value.clone()).collect();
        match (&repeat.length, self.fixed_width(&repeat.body)) {
            (Length::Until(ending), _) => {
                let start = self.reserve();
                self.items(&repeat.body);
                self.ops.push(Op::BackTo(start));
                self.ops[start] = Op::Until { ending: ending.clone(), after: self.ops.len() };
                if !repeat.is_inline() {
                    self.ops.push(Op::EndLine);
                }
            }
            (Length::Grid { rows, .. }, _) => {
                let skip = self.reserve();
                self.ops.push(Op::EndLine);
                let exit = self.reserve();
                // With no columns, each row is an empty line.
                let row_factors = factors[..rows.len()].to_vec();
                self.ops[skip] = Op::SkipProduct { factors, if_none: self.ops.len() };
                self.counted_loop(row_factors, |builder| {
                    builder.ops.extend([Op::ClaimLine, Op::EndLine])
                });
                self.ops[exit] = Op::Jump(self.ops.len());
            }
            (Length::Count(_), Some(width)) => {
                if repeat.is_inline() {
                    self.ops.push(Op::ClaimLine);
                }
                if width > 1 {
                    factors.push(Expr::Constant(width.into()));
                }
                let skip = self.reserve();
                if !repeat.is_inline() {
                    self.ops.push(Op::EndLine);
                }
                self.ops[skip] = Op::SkipProduct { factors, if_none: self.ops.len() };
            }
            (Length::Count(_), None) => {
                self.counted_loop(factors, |builder| builder.items(&repeat.body))
            }
        }
    }

    fn counted_loop(&mut self, factors: Vec<Expr>, add_body: impl FnOnce(&mut Self)) {
        let start = self.reserve();
        add_body(self);
        self.ops.push(Op::Again(start + 1));
        self.ops[start] = Op::Loop { factors, if_none: self.ops.len() };
    }
}
