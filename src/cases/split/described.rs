//! A format's cases in their own text, for another program to read.

use std::sync::Arc;

use super::built_in::{ReceiveCases, Split, changed_line_ends};
use crate::base::{Cursor, Diagnostic, Place};
use crate::engine::{EachBatch, Envelope, Worker};
use crate::format::check::Mode;
use crate::format::frame::{self, BatchFindings, CaseFinder, InputPart, TextBatch, append_lines};
use crate::format::read::plan;
use crate::source::answer::common_prefix_len;
use crate::{Error, Format, Input, Options};

/// It is held in memory.
const MAX_TRAILING_BYTES: usize = 16 << 20;

pub fn split(
    format: &Format,
    input: Input,
    options: &Options,
    receive: &mut ReceiveCases,
) -> Result<Split, Error> {
    let mut plan = plan(format, Mode::Framing, options)?;
    plan.wants_trailing_space = true;
    let plan = &plan;
    let new_worker = |_| -> Worker<TextBatch> {
        let mut finder = CaseFinder::new(plan);
        Box::new(move |batch, _| {
            if batch.part == InputPart::Cases {
                batch.findings = BatchFindings::Texts(finder.texts(batch));
            }
            Ok(())
        })
    };
    let mut envelope = Envelope::default();
    let mut first_change = None;
    let mut sink = EachBatch(|batch: &mut TextBatch, _: &[u8]| {
        if let BatchFindings::Texts(texts) = std::mem::take(&mut batch.findings) {
            first_change = first_change.or_else(|| change_in(batch, &texts.text));
            return receive(texts);
        }
        let mut lines = Vec::new();
        append_lines(batch.text(), &mut lines);
        first_change = first_change.or_else(|| change_in(batch, &lines));
        if batch.part == InputPart::Ending {
            envelope = Envelope::clone(&batch.preamble.envelope);
            // A missing ending is made up for, unless the end of the file serves as well.
            if envelope.ending_is_optional || !lines.is_empty() {
                envelope.ending = lines;
            }
        } else if batch.part == InputPart::TrailingSpace {
            envelope.trailing_space.extend(lines);
            if envelope.trailing_space.len() > MAX_TRAILING_BYTES {
                let place = Place::bare(batch.excerpt.start());
                let message = "the input ends in over 16 MiB of white space".into();
                return Err(Error::Input(Diagnostic::error(place, None, message)));
            }
        }
        Ok(())
    });
    let mut summary = frame::run(&options.setup(), plan, input, &new_worker, &mut sink)?;
    summary.warnings.extend(first_change.map(changed_line_ends));
    Ok(Split { summary, envelope: Arc::new(envelope) })
}

/// Where `copy` first differs from the batch's own text.
fn change_in(batch: &TextBatch, copy: &[u8]) -> Option<Cursor> {
    let text = batch.text();
    (text != copy)
        .then(|| batch.excerpt.start().past(&text[..common_prefix_len(text, copy, false)]))
}
