//! Which shapes each name gets: those that were asked for, or else a random few for each case.

use super::request::ShapeChoice;
use super::roles::{Role, Roles};
use super::shapes::{CountShape, Family, Picks, Reuse, ValueShape};
use crate::base::Random;
use crate::format::model::SlotId;

/// The circumstances in which shapes are picked.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// A random word that holds for a whole case.
    pub variant: u64,
    pub reuse: Reuse,
    /// The shapes that were asked for have led nowhere, so any will do.
    pub is_desperate: bool,
}

pub struct Palette {
    pub roles: Roles,
    /// By variable: what was asked for.
    wanted: Vec<Picks>,
    /// The same for the slots that the builder adds.
    general: Picks,
    /// Nothing but counts was asked for, so each case gets a random few of the shapes.
    is_mixed: bool,
}

impl Palette {
    pub fn new(roles: Roles, choices: &[ShapeChoice]) -> Self {
        let mut general = Picks::default();
        choices
            .iter()
            .filter(|choice| choice.slot.is_none())
            .for_each(|choice| general.set(choice.shape));
        let mut wanted: Vec<Picks> = roles.all().map(|_| general).collect();
        // Rising or equal positions would only ask about a few of the values, and so hide their shape.
        for (slot, role) in roles.all() {
            if role == Role::Position && roles.has_contents() {
                wanted[slot].values = None;
            }
        }
        for choice in choices {
            choice.slot.inspect(|&slot| wanted[slot].set(choice.shape));
        }
        let is_mixed = choices.iter().all(|choice| choice.shape.family() == Family::Counts);
        Self { roles, wanted, general, is_mixed }
    }

    /// A size gets its shape as one of values, within the range that its own shape has left it.
    pub fn picks(&self, slot: SlotId, occasion: Occasion) -> Picks {
        let mut picks = self.wanted.get(slot.index()).copied().unwrap_or(self.general);
        let role = self.roles.of(slot);
        // In half of the cases all values have one shape, so that columns can agree.
        let is_shared = role == Role::Value && occasion.variant >> 24 & 1 == 0;
        let random =
            &mut Random::new(occasion.variant, if is_shared { 0 } else { 1 + slot.index() as u64 });
        if role == Role::Size {
            picks.values = Some(self.for_size(picks.counts, occasion.reuse, random));
            return picks;
        } else if !self.is_mixed && !occasion.is_desperate {
            return picks;
        }
        let families: &[Family] = match role {
            _ if self.roles.pairs.iter().any(|pair| pair.slots.contains(&slot)) => {
                &[Family::Values, Family::Graph, Family::Labels, Family::Points, Family::Ranges]
            }
            Role::Parent(_) => &[Family::Graph, Family::Labels],
            Role::Kind => &[Family::Kinds],
            Role::Text => &[Family::Text, Family::Values],
            _ => &[Family::Values],
        };
        picks = Picks::default();
        families.iter().for_each(|&family| picks.draw(family, occasion.reuse, random));
        picks
    }

    fn for_size(
        &self,
        wanted: Option<CountShape>,
        reuse: Reuse,
        random: &mut Random,
    ) -> ValueShape {
        match wanted {
            Some(CountShape::Largest | CountShape::Middle | CountShape::Equal) => {
                ValueShape::Highest
            }
            Some(CountShape::Smallest) => ValueShape::Lowest,
            Some(CountShape::AnyScale) => ValueShape::AnyMagnitude,
            Some(CountShape::Small) => ValueShape::Random,
            None if !self.is_mixed || reuse != Reuse::Little && random.coin() => ValueShape::Random,
            None => match random.below(10) {
                0 => ValueShape::Lowest,
                1 | 2 => ValueShape::Highest,
                3 => ValueShape::LowBand,
                4..=6 => ValueShape::AnyMagnitude,
                _ => ValueShape::Random,
            },
        }
    }
}
