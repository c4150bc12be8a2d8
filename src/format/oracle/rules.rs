//! What is known of the passes under way, and the rules. A rule is checked once in each pass, as soon
//! as all of its names have values. Where a method fails, it gives the offset to blame.

use super::sets::{Collection, KeyPart, compare_texts};
use crate::format::model::{
    Action, CASES, Expr, HUGE, Key, Measure, Model, Origin, Property, ScopeId, SlotId, StepId,
    TextOrder,
};

#[derive(Clone, Default)]
pub struct KnownValue {
    pub number: i128,
    pub text: Vec<u8>,
    pub offset: usize,
}

pub struct KnownFacts<'m> {
    model: &'m Model,
    pub checks_rules: bool,
    /// By slot.
    values: Vec<Option<KnownValue>>,
    sums: Vec<i128>,
    /// By step: whether it has run in the current pass of its scope.
    has_run: Vec<bool>,
    /// By scope.
    pass_numbers: Vec<i128>,
    /// By record: the values kept, and how many of them have been recalled.
    kept: Vec<Vec<Option<KnownValue>>>,
    recalled: Vec<usize>,
    /// By set.
    collections: Vec<Collection>,
}

impl<'m> KnownFacts<'m> {
    pub fn new(model: &'m Model, checks_rules: bool) -> Self {
        Self {
            model,
            checks_rules,
            values: vec![None; model.slots.len()],
            sums: vec![0; model.slots.len()],
            has_run: vec![false; model.steps.len()],
            pass_numbers: vec![0; model.scopes.len()],
            kept: vec![Vec::new(); model.records.len()],
            recalled: vec![0; model.records.len()],
            collections: model.sets.iter().map(|_| Collection::new(None)).collect(),
        }
    }

    pub fn offset_of(&self, slot: SlotId) -> Option<usize> {
        self.values[slot].as_ref().map(|value| value.offset)
    }

    pub fn learn(&mut self, slot: SlotId, value: KnownValue) -> Result<(), usize> {
        let offset = value.offset;
        for (id, measured) in self.model.slots.iter().enumerate() {
            if let Origin::Measured(text, measure) = &measured.origin
                && *text == slot
            {
                self.values[id] = Some(KnownValue {
                    number: measure_of(measure, &value.text),
                    offset,
                    text: Vec::new(),
                });
            }
        }
        self.values[slot] = Some(value);
        self.check(self.model.slots[slot].scope, offset)
    }

    pub fn begin_repeat(&mut self, scope: ScopeId, passes: Option<u64>) {
        let rules = &self.model.scopes[scope];
        self.pass_numbers[scope] = 0;
        rules.totals.iter().for_each(|&total| self.sums[total] = 0);
        rules.sets.iter().for_each(|&set| self.collections[set] = Collection::new(passes));
        rules.records.rewound.iter().for_each(|&record| self.recalled[record] = 0);
    }

    pub fn begin_pass(&mut self, scope: ScopeId, offset: usize) -> Result<(), usize> {
        let model = self.model;
        let rules = &model.scopes[scope];
        self.pass_numbers[scope] += 1;
        for (id, slot) in model.slots.iter().enumerate().filter(|(_, slot)| slot.scope == scope) {
            let index =
                KnownValue { number: self.pass_numbers[scope], offset: 0, text: Vec::new() };
            self.values[id] = (slot.origin == Origin::Index).then_some(index);
        }
        for (id, _) in model.steps.iter().enumerate().filter(|(_, step)| step.scope == scope) {
            self.has_run[id] = false;
        }
        rules.records.cleared.iter().for_each(|&record| self.kept[record].clear());
        let mut last_recalled = 0;
        for &record in &rules.records.read {
            let value = self.kept[record].get(self.recalled[record]).cloned().flatten();
            self.recalled[record] += 1;
            last_recalled = last_recalled.max(value.as_ref().map_or(0, |value| value.offset));
            self.values[model.records[record].copy] = value;
        }
        // A rule that had to wait for a later name blames the value that breaks it.
        self.check(scope, if rules.replays.is_some() { last_recalled } else { offset })
    }

    pub fn end_pass(&mut self, scope: ScopeId) {
        for &record in &self.model.scopes[scope].records.written {
            self.kept[record].push(self.values[self.model.records[record].source].clone());
        }
    }

    pub fn end_repeat(&mut self, scope: ScopeId, offset: usize) -> Result<(), usize> {
        let rules = &self.model.scopes[scope];
        for &set in rules.sets.iter().filter(|_| self.checks_rules) {
            let property = &self.model.sets[set].property;
            if let Err(place) =
                self.collections[set].finish(property, self.vertices(property, offset)?)
            {
                return Err(place.filter(|_| scope != CASES).unwrap_or(offset));
            }
        }
        for &total in &rules.totals {
            self.learn(total, KnownValue { number: self.sums[total], offset, text: Vec::new() })?;
        }
        Ok(())
    }

    /// `None` unless this is a graph whose size has been read.
    fn vertices(&self, property: &Property, offset: usize) -> Result<Option<i128>, usize> {
        match property {
            Property::Graph { vertices, .. } if self.knows(&vertices.slots()) => {
                self.evaluate(vertices).map(Some).ok_or(offset)
            }
            _ => Ok(None),
        }
    }

    fn knows(&self, slots: &[SlotId]) -> bool {
        slots.iter().all(|&slot| self.values[slot].is_some())
    }

    fn check(&mut self, scope: ScopeId, offset: usize) -> Result<(), usize> {
        for (id, step) in self.model.steps.iter().enumerate() {
            if self.checks_rules
                && step.scope == scope
                && !self.has_run[id]
                && self.knows(&step.inputs)
            {
                self.has_run[id] = true;
                self.run(id, offset)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, id: StepId, offset: usize) -> Result<(), usize> {
        let model = self.model;
        match &model.steps[id].action {
            Action::Require(condition) => match self.evaluate(condition) {
                Some(0) => Err(offset + self.first_stranger(condition)),
                Some(_) => Ok(()),
                None => Err(offset),
            },
            Action::Add { total, amount, ceilings } => {
                let amount = self.evaluate(amount).ok_or(offset)?;
                self.sums[*total] = self.sums[*total].checked_add(amount).ok_or(offset)?;
                // A sum that can only grow is at fault as soon as it is too large.
                self.values[*total] =
                    Some(KnownValue { number: self.sums[*total], ..KnownValue::default() });
                let holds = |&ceiling: &StepId| matches!(&model.steps[ceiling].action, Action::Require(limit) if self.evaluate(limit) == Some(1));
                let is_under = ceilings.iter().all(holds);
                self.values[*total] = None;
                if is_under { Ok(()) } else { Err(offset) }
            }
            Action::Insert { set, member } => {
                let property = &model.sets[*set].property;
                let parts =
                    member.iter().map(|key| self.part(key)).collect::<Option<_>>().ok_or(offset)?;
                let vertices = self.vertices(property, offset)?;
                if self.collections[*set].insert(property, parts, vertices, offset) {
                    Ok(())
                } else {
                    Err(offset)
                }
            }
            Action::Replay(scope) => {
                self.begin_repeat(*scope, None);
                let passes = model.scopes[*scope]
                    .records
                    .read
                    .first()
                    .map_or(0, |&record| self.kept[record].len());
                (0..passes).try_for_each(|_| self.begin_pass(*scope, offset))?;
                self.end_repeat(*scope, offset)
            }
        }
    }

    /// For a `chars` rule, where in its text the first character that breaks it is.
    fn first_stranger(&self, condition: &Expr) -> usize {
        let Expr::Slot(slot) = condition else { return 0 };
        let Origin::Measured(text, Measure::OnlyChars(set)) = &self.model.slots[*slot].origin
        else {
            return 0;
        };
        let text =
            String::from_utf8_lossy(self.values[*text].as_ref().map_or(&[], |value| &value.text));
        text.find(|character| !set.chars.contains(&character)).unwrap_or(0)
    }

    fn part(&self, key: &Key) -> Option<KeyPart> {
        Some(match key {
            Key::Number(expr) => KeyPart::Number(self.evaluate(expr)?),
            Key::Text(slot, order) => KeyPart::Text(
                self.values[*slot].as_ref()?.text.clone(),
                *order == TextOrder::Numbers,
            ),
        })
    }

    /// `None` if it has no value, as after an overflow.
    pub fn evaluate(&self, expr: &Expr) -> Option<i128> {
        let text_of = |slot: &SlotId| self.values[*slot].as_ref().map(|value| &value.text);
        match expr {
            Expr::Constant(number) => Some(*number),
            Expr::Slot(slot) => self.values[*slot].as_ref().map(|value| value.number),
            Expr::UnlessHuge(slot) => {
                self.evaluate(&Expr::Slot(*slot)).filter(|&number| number != HUGE)
            }
            Expr::Negated(inner) => self.evaluate(inner)?.checked_neg(),
            Expr::Absolute(inner) => self.evaluate(inner)?.checked_abs(),
            Expr::Binary(operator, left, right) => {
                operator.apply(self.evaluate(left)?, self.evaluate(right)?).ok()
            }
            Expr::Compare(comparison, left, right) => {
                Some(comparison.allows(self.evaluate(left)?.cmp(&self.evaluate(right)?)).into())
            }
            Expr::CompareTexts(comparison, order, left, right) => {
                let order =
                    compare_texts(text_of(left)?, text_of(right)?, *order == TextOrder::Numbers);
                Some(comparison.allows(order).into())
            }
            Expr::All(parts) => parts
                .iter()
                .map(|part| self.evaluate(part))
                .find(|&truth| truth != Some(1))
                .unwrap_or(Some(1)),
            Expr::Any(parts) => parts
                .iter()
                .map(|part| self.evaluate(part))
                .find(|&truth| truth != Some(0))
                .unwrap_or(Some(0)),
        }
    }
}

fn measure_of(measure: &Measure, bytes: &[u8]) -> i128 {
    let text = String::from_utf8_lossy(bytes);
    match measure {
        Measure::Length => {
            let lengths = bytes
                .utf8_chunks()
                .map(|chunk| chunk.valid().chars().count() + chunk.invalid().len());
            lengths.sum::<usize>() as i128
        }
        Measure::CountOf(set) => text.chars().filter(|c| set.chars.contains(c)).count() as i128,
        Measure::OnlyChars(set) => text.chars().all(|c| set.chars.contains(&c)).into(),
        Measure::OneOf(words) => words.iter().any(|word| word.as_bytes() == bytes).into(),
    }
}
