//! Reading the preamble, once, before any case.

use std::sync::Arc;

use super::batch::{SharedPreamble, append_lines, append_lines_round};
use super::held::Excerpt;
use super::plan::TextPlan;
use crate::base::diagnostic::Diagnostic;
use crate::engine::Envelope;
use crate::format::check::{Checker, Unwatched};
use crate::format::line_reading::LineState;
use crate::format::model::{Ending, Head};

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

    let mut envelope = Envelope { can_split: plan.model.can_split(), ..Envelope::default() };
    let mut promised = None;
    if let Head::Counted(count) = plan.model.head {
        envelope.count =
            Some(append_lines_round(text, checker.state.span_of(count), &mut envelope.head));
        promised = Some(u64::try_from(counts[count]).unwrap_or(u64::MAX));
    } else {
        append_lines(text, &mut envelope.head);
    }
    if let Head::Until(ending) = &plan.model.head {
        envelope.ending = (ending.text() + "\n").into_bytes();
        envelope.ending_is_optional = *ending == Ending::Blank;
    }
    envelope.can_split &= !matches!(plan.model.head, Head::Single);
    Ok(SharedPreamble {
        excerpt,
        state: checker.state,
        counts: counts.into(),
        promised,
        envelope: Arc::new(envelope),
    })
}
