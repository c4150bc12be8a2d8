//! Subtasks: further rules that only some of a problem's tests meet.

use super::Format;
use super::model::{Model, RuleId};
use super::number::Decimal;
use crate::Error;
use crate::base::quote;

pub struct Group {
    pub name: String,
    pub points: Option<Decimal>,
    /// The format with the group's rules added.
    pub format: Format,
    /// The same with only the group's rules, for an input that is known to meet the others.
    /// `None` if it has none, and so takes every test.
    pub own_rules: Option<Format>,
}

impl Group {
    /// `model` is that of `base`, with more rules.
    pub(super) fn new(name: &str, points: Option<Decimal>, base: &Format, model: Model) -> Self {
        let first_rule = RuleId::at(base.model().rules.len());
        let own_rules = (model.rules.len() > base.model().rules.len()).then(|| {
            let mut own = model.clone();
            own.switch_off(|clause| clause.rule < first_rule);
            base.with_model(own)
        });
        Self { name: name.into(), points, format: base.with_model(model), own_rules }
    }
}

impl Format {
    pub(crate) fn group(&self, name: &str) -> Result<&Group, Error> {
        self.groups().iter().find(|group| group.name == name).ok_or_else(|| {
            let names: Vec<String> =
                self.groups().iter().map(|group| quote(group.name.as_bytes())).collect();
            let known = if names.is_empty() {
                "it has none".into()
            } else {
                format!("its groups are {}", names.join(", "))
            };
            Error::Usage(format!("the format has no group {}: {known}", quote(name.as_bytes())))
        })
    }
}
