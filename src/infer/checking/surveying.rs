//! Holding a whole file to proposed rules with the column checker, at the speed of `validate`.

use super::Fit;
use crate::files::DataFile;
use crate::format::check::Mode;
use crate::format::columns::Findings;
use crate::format::model::SlotId;
use crate::format::read::{plan, survey_as_a_stream};
use crate::{Format, Options};

pub enum Survey {
    Fits(Fit, Findings),
    /// It ended at this token, which is not the kind of number that the slot was to hold.
    OddToken(SlotId, Vec<u8>),
    /// The file may not fit, or may have something that columns cannot hold.
    InDoubt,
}

pub fn survey(format: &Format, file: &DataFile, options: &Options) -> Survey {
    for mode in [Mode::Strict, Mode::Loose] {
        let surveyed = file.read(|input| {
            Ok(survey_as_a_stream(&options.setup(), &plan(format, mode, options)?, input))
        });
        match surveyed.ok().flatten() {
            Some((Some(summary), findings)) => {
                return Survey::Fits(
                    Fit { cases: summary.cases, is_messy: mode == Mode::Loose },
                    findings,
                );
            }
            // Under strict reading, it may be only a sign of a messy layout.
            Some((None, Findings { odd_token: Some((slot, token)), .. }))
                if mode == Mode::Loose =>
            {
                return Survey::OddToken(slot, token);
            }
            _ => {}
        }
    }
    Survey::InDoubt
}
