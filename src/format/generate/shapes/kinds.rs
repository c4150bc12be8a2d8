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
    /// All of the first kind, then all of the second, and so on.
    Phases,
    PhasesBack,
}

impl KindShape {
    pub fn fill(self, kinds: &mut [i64], span: Span, at: &Stretch, random: &mut Random) {
        let favourite = span.at(at.variant);
        match self {
            // One query alone has no phases.
            Self::Phases | Self::PhasesBack if at.rows == 1 => kinds.fill(favourite),
            Self::Mixed => kinds.fill_with(|| span.draw(random)),
            Self::OneKind => kinds.fill(favourite),
            Self::Only(number) => {
                kinds.fill(span.low + (u64::from(number) % (span.width() + 1)) as i64);
            }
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
