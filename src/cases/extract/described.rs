//! Writing chosen cases in their own text, or a whole input in strict layout.

use std::io::Write;

use crate::engine::{CaseList, Output, Worker, WriteTo, no_such_case, write_now};
use crate::format::check::{Mode, Observer, Role};
use crate::format::frame::{self, BatchChecker, CaseFinder, InputPart, TextBatch};
use crate::format::model::{Ending, Head, Kind, Model};
use crate::format::number::Spelling;
use crate::format::read::plan;
use crate::{Error, Format, Input, Options, Summary};

pub fn extract(
    format: &Format,
    input: Input,
    chosen: Option<&CaseList>,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    match chosen {
        Some(chosen) => extract_cases(format, input, chosen, output, options),
        None => lay_out_strictly(format, input, output, options),
    }
}

fn extract_cases(
    format: &Format,
    input: Input,
    chosen: &CaseList,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    let model = format.model();
    if !model.can_split() {
        let reason = "the count of cases also sizes something else in this format, so no case can be taken out";
        return Err(Error::Usage(reason.into()));
    }
    let mut plan = plan(format, Mode::Framing, options)?;
    // The only case is the whole file, so what follows it is no other case, and must be looked at.
    plan.chosen =
        Some(chosen).filter(|chosen| !(matches!(model.head, Head::Single) && chosen.contains(1)));
    let plan = &plan;
    let new_worker = |_| -> Worker<TextBatch> {
        let mut finder = CaseFinder::new(plan);
        Box::new(move |batch, output| match batch.part {
            InputPart::Preamble => write_head(model, batch, chosen, output),
            InputPart::Cases => {
                let texts = finder.texts(batch);
                let first_number = chosen.count_among(batch.first_case);
                texts.write_cases(0..texts.len(), first_number, output).map_err(Error::Write)
            }
            _ => Ok(()),
        })
    };
    let mut summary = frame::run(&options.setup(), plan, input, &new_worker, &mut WriteTo(output))?;
    if summary.cases < chosen.greatest_named() {
        return Err(no_such_case(chosen.greatest_named(), &summary));
    }
    if let Head::Until(ending) = &model.head {
        write_now(output, (ending.text() + "\n").as_bytes())?;
    }
    summary.cases = chosen.count_among(summary.cases);
    Ok(summary)
}

fn write_head(
    model: &Model,
    batch: &TextBatch,
    chosen: &CaseList,
    output: &mut Output,
) -> Result<(), Error> {
    let promised = match model.head {
        Head::Counted(count) => u64::try_from(batch.preamble.counts[count]).unwrap_or(u64::MAX),
        _ => u64::MAX,
    };
    if promised < chosen.greatest_named() {
        return Err(no_such_case(
            chosen.greatest_named(),
            &Summary { cases: promised, ..Summary::default() },
        ));
    }
    batch.preamble.envelope.write_head(chosen.count_among(promised), output).map_err(Error::Write)
}

fn lay_out_strictly(
    format: &Format,
    input: Input,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    let plan = &plan(format, Mode::Framing, options)?;
    let model = plan.model;
    let new_worker = |_| -> Worker<TextBatch> {
        let mut checker = BatchChecker::new(plan);
        Box::new(move |batch, output| {
            if let (InputPart::Ending, Head::Until(ending), []) =
                (batch.part, &model.head, batch.text())
                && *ending != Ending::Blank
            {
                return writeln!(output, "{}", ending.text()).map_err(Error::Write);
            }
            checker.check(
                batch,
                &mut StrictWriter { model, text: &mut output.bytes, is_line_open: false },
            )
        })
    };
    frame::run(&options.setup(), plan, input, &new_worker, &mut WriteTo(output))
}

struct StrictWriter<'a> {
    model: &'a Model,
    text: &'a mut Vec<u8>,
    is_line_open: bool,
}

impl Observer for StrictWriter<'_> {
    fn token(&mut self, role: Role, token: &[u8]) {
        if self.is_line_open && !token.is_empty() {
            self.text.push(b' ');
        }
        self.is_line_open = true;
        let is_number = matches!(role, Role::Named(slot) if matches!(self.model.slots[slot].kind, Kind::Integer | Kind::Decimal(_)));
        match Spelling::of(token).filter(|_| is_number) {
            Some(number) => number.write_strictly(self.text),
            None => self.text.extend_from_slice(token),
        }
    }

    fn end_line(&mut self) {
        self.text.push(b'\n');
        self.is_line_open = false;
    }
}
