//! Which kind each query is: the branch of a choice, or a small number or a word that leads a line.

use super::span::Span;
use super::values::Stretch;
use crate::base::Random;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum KindShape {
    #[default]
    Mixed,
    /// The variant decides which.
    OneKind,
    /// The kind with this number, from 0, counted round if there are fewer.
    Only(u32),
    MostlyOneKind,
    /// Without removals, say, a structure only grows. The variant decides which kind is left out.
    AllButOneKind,
    /// The same for the kind with this number.
    Without(u32),
    /// All of the first kind, then all of the second, and so on.
    Phases,
    PhasesBack,
}

impl KindShape {
    pub fn fill(self, kinds: &mut [i64], span: Span, at: &Stretch, random: &mut Random) {
        let favourite = span.at(at.variant);
        let numbered =
            |number: u32| span.low + (u64::from(number) % span.width().saturating_add(1)) as i64;
        let mut fill_without = |kinds: &mut [i64], missing: i64| {
            let others = span.part(span.low, span.high.saturating_sub(1));
            let skip = |kind: i64| span.nearest(kind.saturating_add((kind >= missing).into()));
            kinds.fill_with(|| skip(others.draw(random)));
        };
        match self {
            Self::AllButOneKind => fill_without(kinds, favourite),
            Self::Without(number) => fill_without(kinds, numbered(number)),
            // One query alone has no phases.
            Self::Phases | Self::PhasesBack if at.rows == 1 => kinds.fill(favourite),
            Self::Mixed => kinds.fill_with(|| span.draw(random)),
            Self::OneKind => kinds.fill(favourite),
            Self::Only(number) => kinds.fill(numbered(number)),
            Self::MostlyOneKind => {
                kinds.fill_with(|| if random.below(8) > 0 { favourite } else { span.draw(random) });
            }
            Self::Phases | Self::PhasesBack => {
                let step = u64::MAX / at.rows.max(1);
                for (kind, row) in kinds.iter_mut().zip(at.first..) {
                    let fraction = row * step + step / 2;
                    *kind = span.at(if self == Self::Phases { fraction } else { !fraction });
                }
            }
        }
    }
}
