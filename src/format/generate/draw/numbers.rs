//! Drawing one number.

use super::drawer::Drawer;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::request::{Sizes, Spread};
use crate::format::generate::style::ValueStyle;
use crate::format::model::{ScopeId, SlotId};

const TRIES: usize = 24;
/// A repeat with this many passes counts as long.
const MANY_PASSES: u64 = 100;

impl Drawer<'_> {
    /// Picks the styles for one run of a repeat, or for one case.
    pub fn choose_styles(&mut self, scope: ScopeId, passes: u64) {
        let blueprint = self.blueprint;
        self.repeat_seeds[scope] = self.random.word();
        for &slot in &blueprint.scopes[scope].variables {
            self.styles[slot] = match self.solver.ranges[slot].single() {
                Some(_) => ValueStyle::Uniform,
                None if blueprint.is_size[slot] => self.style_for_size(),
                None => self.style_for_value(passes),
            };
        }
    }

    fn style_for_size(&mut self) -> ValueStyle {
        match (self.failed_tries, self.blueprint.emphasis.sizes) {
            (0..4, Sizes::Mixed) => ValueStyle::for_size(&mut self.random),
            (0..4, _) => ValueStyle::Highest,
            (4..8, _) => ValueStyle::AnyMagnitude,
            (tries, _) if tries % 4 == 0 => ValueStyle::for_size(&mut self.random),
            _ => ValueStyle::NearLowest(self.random.below(8) as u8),
        }
    }

    fn style_for_value(&mut self, passes: u64) -> ValueStyle {
        match self.blueprint.emphasis.values {
            _ if self.failed_tries >= 2 => ValueStyle::any(&mut self.random),
            Spread::Mixed if passes >= MANY_PASSES => ValueStyle::for_many(&mut self.random),
            Spread::Mixed => ValueStyle::any(&mut self.random),
            Spread::Low => ValueStyle::Lowest,
            Spread::High => ValueStyle::Highest,
            Spread::Uniform => ValueStyle::Uniform,
        }
    }

    /// Gives the variable one value that the rules allow.
    pub fn draw_number(&mut self, slot: SlotId) -> OrConflict<i128> {
        let mut range = self.solver.ranges[slot];
        if let Some(value) = range.single() {
            return Ok(value);
        }
        for tries in 0..TRIES {
            if range.is_empty() || !range.is_bounded() {
                break;
            }
            let style = match tries {
                0 if !self.is_retrying => self.styles[slot],
                _ if self.random.coin() => ValueStyle::Uniform,
                _ => ValueStyle::any(&mut self.random),
            };
            let value = style.pick(range, &mut self.random);
            if self.fix(slot, value).is_ok() {
                return Ok(value);
            } else if let Some(neighbour) = self.neighbour(slot, value)
                && self.fix(slot, neighbour).is_ok()
            {
                return Ok(neighbour);
            }
            self.note_waste(1)?;
            range.low += i128::from(value == range.low);
            range.high -= i128::from(value == range.high);
        }
        Err(Conflict)
    }

    pub fn fix(&mut self, slot: SlotId, value: i128) -> OrConflict {
        self.solver.try_narrow(slot, Interval::only(value))
    }

    /// The next value above or below that may do. This crosses the gaps that `or` and `%` leave.
    fn neighbour(&mut self, slot: SlotId, refused: i128) -> Option<i128> {
        let mut sides = [Interval::at_least(refused + 1), Interval::at_most(refused - 1)];
        self.random.shuffle(&mut sides);
        let side =
            sides.into_iter().find(|&side| !side.intersect(self.solver.ranges[slot]).is_empty());
        let mark = self.solver.mark();
        self.solver.try_narrow(slot, side?).ok()?;
        let neighbour = self.solver.ranges[slot].nearest(refused);
        self.solver.undo(mark);
        Some(neighbour)
    }
}
