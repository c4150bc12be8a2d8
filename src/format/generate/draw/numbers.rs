//! Drawing one number.

use super::drawer::Drawer;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::ValueShape;
use crate::format::model::{Comparison, Expr, SlotId};

const TRIES: usize = 24;
/// After so many refused values, the ends of the range are searched for.
const TRIES_BEFORE_SEARCH: usize = 3;
const WASTE_PER_SEARCH: u64 = 250;
/// The shapes for a value whose own has been refused.
const OTHER_SHAPES: [ValueShape; 8] = {
    use ValueShape::*;
    [Random, Random, Random, Random, Extremes, NearZero, AnyMagnitude, HighBand]
};

impl Drawer<'_> {
    /// Gives the variable one value that the rules allow.
    pub fn draw_number(&mut self, slot: SlotId) -> OrConflict<i128> {
        let mut range = self.solver.ranges[slot];
        if let Some(value) = range.single() {
            return Ok(value);
        }
        for tries in 0..TRIES {
            if tries == TRIES_BEFORE_SEARCH && self.has_a_dead_end(slot, range) {
                range = range
                    .intersect(Interval::new(self.solver.least(slot), self.solver.greatest(slot)));
                self.note_waste(WASTE_PER_SEARCH)?;
            }
            if range.is_empty() || !range.is_bounded() {
                break;
            }
            let value = self.propose_number(slot, range, tries == 0 && !self.is_retrying);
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

    /// Whether the lowest or the highest quarter of the range is no use. Under `a == b; a + b == n`,
    /// ranges do not show that until `a` is narrowed.
    fn has_a_dead_end(&mut self, slot: SlotId, range: Interval) -> bool {
        let conditions = || self.blueprint.network.conditions_on(slot);
        let has_an_equation =
            conditions().any(|condition| matches!(condition, Expr::Compare(Comparison::Equal, ..)));
        // Each step of the search would look for primes, which is slow.
        if !has_an_equation || conditions().any(|condition| matches!(condition, Expr::Prime(_))) {
            return false;
        }
        let quarter = range.members() / 4;
        let ends = [
            Interval::at_most(range.low.saturating_add(quarter)),
            Interval::at_least(range.high.saturating_sub(quarter)),
        ];
        quarter >= TRIES as i128 / 4 && ends.into_iter().any(|end| !self.solver.allows(slot, end))
    }

    fn propose_number(&mut self, slot: SlotId, range: Interval, is_first_try: bool) -> i128 {
        if let Some(wish) = self.wish_for(slot).filter(|&wish| is_first_try && range.contains(wish))
        {
            return wish;
        }
        let (picks, stretch) = self.shapes_of(slot, self.blueprint.network.variables[slot].scope);
        let is_size = self.blueprint.palette.roles.of(slot) == Role::Size;
        let shape = match self.failed_tries {
            _ if !is_first_try => self.random.pick(&OTHER_SHAPES),
            // A smaller case is more likely to come out well, and costs less if it does not.
            4..8 if is_size => ValueShape::AnyMagnitude,
            tries @ 8.. if is_size && tries % 4 != 0 => ValueShape::LowBand,
            _ => picks.values.unwrap_or_default(),
        };
        shape.pick(range, &stretch, &mut self.random)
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
