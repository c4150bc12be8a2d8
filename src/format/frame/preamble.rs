//! Reading the preamble, once, before any case.

use super::batch::SharedPreamble;
use super::held::Excerpt;
use super::plan::TextPlan;
use crate::base::Diagnostic;
use crate::format::check::{Checker, Unwatched};
use crate::format::line_reading::LineState;

/// `counts` are the values that the walker read in it.
pub fn read_preamble(
    plan: &TextPlan,
    mut excerpt: Excerpt,
    counts: &[i128],
) -> Result<SharedPreamble, Diagnostic> {
    excerpt.join_unpooled();
    let text = excerpt.text();
    let mut checker = Checker::new(plan.model, plan.mode, plan.kernel);
    let checked = checker.read(text, LineState::Start, &mut Unwatched).preamble();
    checked.map_err(|fault| excerpt.locate(*fault))?;

    Ok(SharedPreamble {
        #[cfg(feature = "cli")]
        envelope: super::texts::envelope_of(plan.model, text, &checker.state).into(),
        excerpt,
        state: checker.state,
        counts: counts.into(),
    })
}
