//! A format's cases in their own text, for another program to read.

use std::sync::Arc;

use super::validate::plan;
use crate::engine::{EachBatch, Worker};
use crate::format::check::Mode;
use crate::framing::Envelope;
use crate::framing::text::{self, BatchFindings, CaseFinder, InputPart, TextBatch, append_lines};
use crate::jobs::split::{ReceiveCases, Split};
use crate::{Error, Format, Input, Options};

pub fn split(
    format: &Format,
    input: Input,
    options: &Options,
    receive: &mut ReceiveCases,
) -> Result<Split, Error> {
    let plan = &plan(format, Mode::Framing, options)?;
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
    let mut sink = EachBatch(|batch: &mut TextBatch, _: &[u8]| {
        if let BatchFindings::Texts(texts) = std::mem::take(&mut batch.findings) {
            return receive(texts);
        }
        if batch.part == InputPart::Ending {
            envelope = Envelope::clone(&batch.preamble.envelope);
            // A missing ending is made up for, unless the end of the file serves as well.
            if envelope.ending_is_optional || !batch.text().is_empty() {
                envelope.ending.clear();
                append_lines(batch.text(), &mut envelope.ending);
            }
        }
        Ok(())
    });
    let summary = text::run(&options.setup(), plan, input, &new_worker, &mut sink)?;
    Ok(Split { summary, envelope: Arc::new(envelope) })
}
