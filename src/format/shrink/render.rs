//! Writing a tree in strict layout.

use std::slice::Iter;

use super::tree::{Node, PassNodes};
use crate::format::check::MAX_EMPTY_PASSES;
use crate::format::line_reading::LineState;
use crate::format::model::{Choice, Count, Ending, Head, Item, Length, Model, Repeat};
use crate::format::number::show_scaled;
use crate::format::page::{Page, looks_like};

/// `None` if part of it would be taken for an ending.
pub fn render(model: &Model, root: &PassNodes) -> Option<Vec<u8>> {
    let mut renderer =
        Renderer { model, page: Page::default(), values: vec![0; model.slots.len()] };
    let mut nodes = root.iter();
    renderer.items(&model.preamble, &mut nodes)?;
    let Node::Repeat(_, cases) = nodes.next()? else { return None };
    let ending = if let Head::Until(ending) = &model.head { Some(ending) } else { None };
    renderer.passes(&model.body, cases, ending)?;
    renderer.page.end_line();
    Some(renderer.page.text)
}

struct Renderer<'m> {
    model: &'m Model,
    page: Page,
    /// By slot, for the shapes of grids.
    values: Vec<i128>,
}

impl Renderer<'_> {
    fn items(&mut self, items: &[Item], nodes: &mut Iter<Node>) -> Option<()> {
        for item in items {
            if let Item::EndLine = item {
                self.page.end_line();
                continue;
            }
            match (item, nodes.next()?) {
                (_, &Node::Number(slot, value)) => {
                    self.values[slot] = value;
                    match self.model.slots[slot].kind.places() {
                        0 => self.page.number(value, 0),
                        places => self.page.token(show_scaled(value, places).as_bytes()),
                    }
                }
                (Item::Token(_), Node::Text(_, text)) if text.is_empty() => return None,
                (_, Node::Text(_, text)) => self.page.token(text),
                (Item::Choice(Choice { branches, .. }), &Node::Branch(index)) => {
                    self.page.token(branches[index].label.text().as_bytes());
                    self.items(&branches[index].body, nodes)?;
                }
                (Item::Repeat(repeat), Node::Repeat(_, passes)) => self.repeat(repeat, passes)?,
                _ => return None,
            }
        }
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, passes: &[PassNodes]) -> Option<()> {
        match &repeat.length {
            Length::Count(_) => {
                if repeat.is_inline() {
                    self.page.line.claim();
                }
                self.passes(&repeat.body, passes, None)?;
            }
            Length::Grid { rows, columns } => {
                let value_of = |count: &Count| {
                    usize::try_from(count.value.evaluate(&self.values[..]).ok()?).ok()
                };
                let lines = rows
                    .iter()
                    .try_fold(1, |lines: usize, count| lines.checked_mul(value_of(count)?))?;
                let columns = value_of(columns)?;
                if lines > passes.len().max(MAX_EMPTY_PASSES as usize) {
                    return None;
                }
                for line in 0..lines {
                    self.passes(
                        &repeat.body,
                        passes.get(line * columns..(line + 1) * columns)?,
                        None,
                    )?;
                    self.page.line = LineState::Claimed;
                    self.page.end_line();
                }
            }
            Length::Until(ending) => {
                self.passes(&repeat.body, passes, Some(ending))?;
                if !repeat.is_inline() {
                    self.page.end_line();
                }
            }
        }
        Some(())
    }

    fn passes(
        &mut self,
        body: &[Item],
        passes: &[PassNodes],
        ending: Option<&Ending>,
    ) -> Option<()> {
        for pass in passes {
            let start = self.page.bookmark();
            self.items(body, &mut pass.iter())?;
            if ending.is_some_and(|ending| looks_like(self.page.since(start), ending)) {
                return None;
            }
        }
        ending.inspect(|ending| self.page.ending(ending));
        Some(())
    }
}
