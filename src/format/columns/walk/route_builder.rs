//! Making a layout into a [`Route`], and working out which of its line ends are sure.

use super::flat_pass::FlatPass;
use super::labels::Labels;
use super::route::{
    Address, Array, Branch, Coverage, EndingWord, IfEmpty, Op, Passes, Role, Route, Segment,
    SegmentId,
};
use crate::format::model::{
    CASES, Choice, Ending, Expr, FILE, Head, Item, Kind, Length, Model, Repeat, ScopeId, SlotId,
};
use crate::simd::text::NO_INTEGER;

impl Route {
    /// `None` if the layout has something that only the token checker reads.
    pub fn new(model: &Model, is_strict: bool, coverage: Coverage) -> Option<Self> {
        let passes = match &model.head {
            _ if coverage == Coverage::SomeCases => Passes::ToTheEnd,
            Head::Single => Passes::Counted(Expr::Constant(1)),
            Head::Counted(count) => Passes::Counted(Expr::Slot(*count)),
            Head::Until(ending) => Passes::Until(words_of(ending)?),
            // Blank lines at the end of the file must not be taken for cases.
            Head::ToTheEnd => {
                model.body.first().is_some_and(Item::reads_a_token).then_some(Passes::ToTheEnd)?
            }
        };
        let mut builder = RouteBuilder {
            model,
            is_strict,
            route: Self { ops: Vec::new(), segments: Vec::new() },
            open_segment: None,
            line: Line::Fresh,
        };
        builder.items(&model.preamble.iter().collect::<Vec<_>>(), FILE)?;
        builder.repeat(CASES, &model.body, passes, None)?;
        builder.push(Op::Done);
        Some(builder.route)
    }
}

fn words_of(ending: &Ending) -> Option<Vec<EndingWord>> {
    let Ending::Tokens(words) = ending else { return None };
    let value_of = |word: &str| word.parse::<i64>().ok().filter(|value| value.to_string() == word);
    let with_value = |word: &String| EndingWord {
        text: word.clone(),
        value: value_of(word).unwrap_or(NO_INTEGER),
    };
    Some(words.iter().map(with_value).collect())
}

/// What is known of the current line of the strict layout, whatever the input.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Fresh,
    HasToken,
    Either,
}

impl Line {
    fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Either }
    }
}

struct RouteBuilder<'m> {
    model: &'m Model,
    is_strict: bool,
    route: Route,
    /// The segment that the next name would join.
    open_segment: Option<SegmentId>,
    line: Line,
}

impl RouteBuilder<'_> {
    fn push(&mut self, op: Op) -> Address {
        self.open_segment = None;
        self.route.ops.push(op);
        self.route.ops.len() - 1
    }

    fn add_segment(&mut self, scope: ScopeId, role: Role) -> SegmentId {
        self.route.segments.push(Segment { scope, role, ..Segment::default() });
        self.route.segments.len() - 1
    }

    fn items(&mut self, items: &[&Item], scope: ScopeId) -> Option<()> {
        for (index, item) in items.iter().enumerate() {
            let next = items.get(index + 1).copied();
            match item {
                Item::Token(slot) | Item::CaseNumber(slot) => self.token(*slot, scope)?,
                Item::EndLine => self.end_line(),
                Item::SizedText { slot, length } => {
                    let if_empty = self.if_empty(next);
                    let segment = self.text_segment(*slot, Role::Tokens)?;
                    self.push(Op::SizedText { segment, length: length.clone(), if_empty });
                }
                Item::Line(_) if !self.is_strict || self.line == Line::Either => return None,
                Item::Line(slot) => {
                    let follows_token = self.line == Line::HasToken;
                    let segment = self.text_segment(*slot, Role::Line)?;
                    self.push(Op::Line { segment, follows_token });
                }
                Item::Repeat(Repeat { scope, length, body }) => {
                    let passes = match length {
                        Length::Count(count) => Passes::Counted(count.value.clone()),
                        Length::Grid { rows, columns } => Passes::Grid {
                            rows: rows.iter().map(|count| count.value.clone()).collect(),
                            columns: columns.value.clone(),
                        },
                        Length::Until(ending) => Passes::Until(words_of(ending)?),
                    };
                    self.repeat(*scope, body, passes, next)?;
                }
                Item::Choice(choice) => self.choice(choice, next)?,
            }
        }
        Some(())
    }

    fn token(&mut self, slot: SlotId, scope: ScopeId) -> Option<()> {
        let id = self.open_segment.unwrap_or_else(|| {
            let id = self.add_segment(scope, Role::Tokens);
            self.push(Op::Take(id));
            id
        });
        self.open_segment = Some(id);
        self.add_name(id, slot)
    }

    fn text_segment(&mut self, slot: SlotId, role: Role) -> Option<SegmentId> {
        let text = &self.model.slots[slot];
        if text.kind.is_number() {
            return None;
        }
        let id = self.add_segment(text.scope, role);
        self.add_name(id, slot).map(|()| id)
    }

    fn add_name(&mut self, id: SegmentId, slot: SlotId) -> Option<()> {
        let segment = &mut self.route.segments[id];
        segment.names.push((segment.width, slot));
        if self.model.slots[slot].is_count {
            (self.model.slots[slot].kind == Kind::Integer).then_some(())?;
            segment.counts.push((segment.width, slot));
        }
        segment.width += 1;
        segment.is_optional |= self.model.is_optional(slot);
        self.line = Line::HasToken;
        Some(())
    }

    fn end_line(&mut self) {
        if self.is_strict && self.line != Line::Fresh {
            match self.open_segment.map(|id| &mut self.route.segments[id]) {
                Some(segment) => segment.line_ends.push(segment.width - 1),
                None => _ = self.push(Op::EndLine),
            }
        }
        self.line = Line::Fresh;
    }

    /// For an array or a text that stands here, before `next`.
    fn if_empty(&self, next: Option<&Item>) -> IfEmpty {
        if !self.is_strict || self.line == Line::HasToken || next.is_some_and(Item::reads_a_token) {
            IfEmpty::Nothing
        } else if self.line == Line::Fresh && matches!(next, Some(Item::EndLine)) {
            IfEmpty::BlankLine
        } else {
            IfEmpty::Doubt
        }
    }

    fn repeat(
        &mut self,
        scope: ScopeId,
        body: &[Item],
        passes: Passes,
        next: Option<&Item>,
    ) -> Option<()> {
        let is_inline = !matches!(body.last(), Some(Item::EndLine));
        let claims_line = is_inline && matches!(passes, Passes::Counted(_));
        let if_empty = if claims_line { self.if_empty(next) } else { IfEmpty::Nothing };
        // A pass starts after what came before the repeat, or after another pass.
        let between_passes = self.line.or(Line::Fresh);

        let begin = self.push(Op::Done);
        self.line = between_passes;
        self.items(&body.iter().collect::<Vec<_>>(), scope)?;
        self.line = if claims_line { Line::HasToken } else { between_passes };

        let has_ending = matches!(passes, Passes::Until(_));
        if let [_, Op::Take(id)] = self.route.ops[begin..] {
            let segment = &mut self.route.segments[id];
            segment.role = Role::ArrayPass;
            let width = segment.width;
            let ends_line = self.is_strict && claims_line && matches!(next, Some(Item::EndLine));
            if ends_line {
                self.line = Line::Fresh;
            }
            self.route.ops.truncate(begin);
            self.push(Op::Array(Array { scope, width, passes, if_empty, ends_line }));
        } else if is_inline {
            return None;
        } else {
            self.end_loop(scope, begin, passes);
        }
        if has_ending {
            self.line = Line::HasToken;
            if !is_inline {
                self.end_line();
            }
        }
        Some(())
    }

    fn end_loop(&mut self, scope: ScopeId, begin: Address, passes: Passes) {
        let count = if let Passes::Counted(count) = &passes { Some(count.clone()) } else { None };
        // An ending such as `0.0` matches an integer that does not equal its value on the tape.
        let has_odd_ending = matches!(&passes, Passes::Until(words) if words.iter().any(|word| word.value == NO_INTEGER));
        let flat = FlatPass::of(&self.route, self.model, scope, begin + 1)
            .filter(|_| !has_odd_ending)
            .map(Box::new);
        let next_pass = self.push(Op::NextPass { scope, passes, body: begin + 1, flat });
        self.route.ops[begin] = Op::BeginLoop { scope, count, next_pass };
    }

    fn choice(&mut self, choice: &Choice, next: Option<&Item>) -> Option<()> {
        let labels =
            Labels::new(&choice.branches.iter().map(|branch| &branch.label).collect::<Vec<_>>())?;
        // A line end that follows goes into each branch, where it costs no step of its own.
        let line_end = next.filter(|next| matches!(next, Item::EndLine));
        let choose = self.push(Op::Done);
        let mut branches = Vec::new();
        let mut exits = Vec::new();
        let mut line_after = None;
        for (index, branch) in (0..).zip(&choice.branches) {
            let id = self.add_segment(choice.scope, Role::Tokens);
            let segment = &mut self.route.segments[id];
            segment.width = 1;
            segment.branch = choice.taken.map(|taken| (taken, index));
            segment.is_optional = choice.taken.is_some();
            branches.push(Branch { segment: id, next: self.route.ops.len() });

            self.open_segment = Some(id);
            self.line = Line::HasToken;
            self.items(&branch.body.iter().chain(line_end).collect::<Vec<_>>(), choice.scope)?;
            line_after = Some(self.line.or(line_after.unwrap_or(self.line)));
            exits.push(self.push(Op::Done));
        }
        let after = self.route.ops.len();
        for (branch, exit) in branches.iter_mut().zip(exits) {
            self.route.ops[exit] = Op::Jump(after);
            if branch.next == exit {
                branch.next = after;
            }
        }
        self.route.ops[choose] = Op::Choose { labels, branches };
        self.line = line_after?;
        Some(())
    }
}
