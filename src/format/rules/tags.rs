//! `count("?")`: how many passes took one branch of a choice.

use super::scoping::RuleBuilder;
use crate::base::quote;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::{Choice, Comparison, Expr, Item, Kind, Origin, Slot, for_each_item_mut};

impl RuleBuilder<'_, '_> {
    /// The condition that a pass takes the branch that starts with `tag`.
    pub fn takes_branch(&mut self, tag: &str, span: &Span) -> Result<Expr, FormatFault> {
        let mut found = Vec::new();
        let mut known_tags = Vec::new();
        self.for_each_choice(&mut |choice| {
            let index = choice.branches.iter().position(|branch| branch.label.text() == tag);
            found.extend(index.map(|index| (choice.clone(), index)));
            known_tags
                .extend(choice.branches.iter().map(|branch| quote(branch.label.text().as_bytes())));
        });
        let tag = quote(tag.as_bytes());
        let (choice, index) = match found.pop() {
            Some(only) if found.is_empty() => only,
            Some(_) => {
                return Err(FormatFault::new(span, format!("two choices have a branch {tag}"))
                    .hint(
                        "count by a name that only the one branch reads, as in `count(x >= 0)`",
                    ));
            }
            None => {
                let hint = match known_tags.is_empty() {
                    true => "to count a text's characters, name it: `count(s, \"#\")`".into(),
                    false => format!("the branches are {}", known_tags.join(", ")),
                };
                return Err(
                    FormatFault::new(span, format!("no choice has a branch {tag}")).hint(hint)
                );
            }
        };
        let Choice { scope, site, taken, branches } = choice;
        let taken = taken.unwrap_or_else(|| {
            let origin = Origin::Branch { of: branches.len() };
            self.model.add_slot(Slot::new(
                "the branch",
                origin,
                Kind::Integer,
                scope,
                vec![site.clone()],
            ))
        });
        self.for_each_choice(&mut |choice| {
            if choice.site.position == site.position {
                choice.taken = Some(taken);
            }
        });
        Ok(Expr::compare(Comparison::Equal, Expr::Slot(taken), Expr::Constant(index as i128)))
    }

    fn for_each_choice(&mut self, visit: &mut dyn FnMut(&mut Choice)) {
        for items in [&mut self.model.preamble, &mut self.model.body] {
            for_each_item_mut(items, &mut |item| {
                if let Item::Choice(choice) = item {
                    visit(choice);
                }
            });
        }
    }
}
