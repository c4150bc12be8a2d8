//! An input as a program gets it, and smaller inputs made of some of its cases.

use std::io::{self, Write};
use std::sync::Arc;

use super::AnyProblem;
use super::split::built_in::Split;
use super::spool::Spool;
use super::stored::{Comparer, Stored, on_stored_text};
use crate::base::{Failure, TEMPORARY_FILE};
use crate::engine::{CaseList, Envelope, Part};
use crate::source::is_plain_text;
use crate::{Diagnostic, Error, Options};

/// A clean input: decoded, with LF line ends, and in its own layout.
#[derive(Clone)]
pub struct CaseFile {
    pub text: Stored,
    /// `None` if nothing is known of the input's form.
    pub cases: Option<u64>,
    pub envelope: Arc<Envelope>,
    pub warnings: Vec<Diagnostic>,
}

impl CaseFile {
    /// Reads `original` through, and makes a clean copy only if it is not clean already.
    pub fn read(
        problem: &AnyProblem,
        options: &Options,
        original: Stored,
        name: &str,
    ) -> Result<Self, Failure> {
        if matches!(problem, AnyProblem::Tokens) {
            let is_plain = is_plain_text(original.reader());
            let text = if is_plain { original } else { Stored::decoded(original.reader(), name)? };
            return Ok(Self { text, cases: None, envelope: Arc::default(), warnings: Vec::new() });
        }
        let mut comparer = Comparer::new(&original, 0);
        let split = write_clean(problem, options, &original, name, None, &mut comparer)?;
        let is_clean = comparer.matched_up_to(original.len());
        let cases = split.summary.cases;
        let mut text = original.clone();
        if !is_clean {
            let mut copy = Stored::writer();
            write_clean(problem, options, &original, name, Some(cases), &mut copy)?;
            text = Stored::of_written(copy)?;
        }
        let warnings = split.summary.warnings;
        Ok(Self { text, cases: Some(cases), envelope: split.envelope, warnings })
    }

    /// The number of cases, if they can be taken apart.
    pub fn separable_cases(&self) -> Option<u64> {
        self.cases.filter(|_| self.envelope.can_split)
    }

    /// Stores the cases, so that any of them can be written again.
    pub fn spool(&self, problem: &AnyProblem, options: &Options) -> Result<Spool, Failure> {
        let spool = Spool::keeping_all();
        let mut keep = |texts| spool.append(&texts).map_err(Error::Write);
        let split = problem.split(self.text.to_input()?, &self.text.suiting(options), &mut keep);
        split.map_err(on_stored_text)?;
        Ok(spool)
    }

    /// A whole input of the `chosen` cases, which `spool` holds.
    pub fn select(&self, spool: &Spool, chosen: &CaseList) -> Result<Stored, Failure> {
        if Some(chosen.len()) == self.cases {
            return Ok(self.text.clone());
        }
        let mut part = Stored::writer();
        self.write_part(spool, chosen, &mut part).map_err(Failure::of_temporary_file)?;
        Stored::of_written(part)
    }

    fn write_part(&self, spool: &Spool, chosen: &CaseList, part: &mut dyn Write) -> io::Result<()> {
        self.envelope.write_head(chosen.len(), part)?;
        for range in chosen.ranges() {
            let first_number = chosen.count_among(*range.start());
            spool.write_cases(*range.start()..range.end() + 1, first_number, part)?;
        }
        // Unlike a shard, a part is an input of its own, and keeps an optional ending.
        let is_last = Some(chosen.last()) == self.cases;
        if is_last {
            self.envelope.write_ending(Part::Last, part)
        } else {
            part.write_all(&self.envelope.ending)
        }
    }
}

/// With no `count`, the head is written as the framing gives it.
fn write_clean(
    problem: &AnyProblem,
    options: &Options,
    original: &Stored,
    name: &str,
    count: Option<u64>,
    output: &mut (dyn Write + Send),
) -> Result<Split, Failure> {
    let write_head = |envelope: &Envelope, output: &mut dyn Write| match count {
        Some(count) => envelope.write_head(count, output),
        None => output.write_all(&envelope.head),
    };
    let mut has_head = false;
    let options = original.suiting(options);
    let split = problem.split(original.to_input()?, &options, &mut |texts| {
        if !std::mem::replace(&mut has_head, true) {
            write_head(&texts.envelope, output).map_err(Error::Write)?;
        }
        output.write_all(texts.text_of(0..texts.len())).map_err(Error::Write)
    });
    let split = split.map_err(|error| Failure::of(error, name, TEMPORARY_FILE))?;
    if !has_head {
        write_head(&split.envelope, output).map_err(Failure::of_temporary_file)?;
    }
    split.envelope.write_ending(Part::Last, output).map_err(Failure::of_temporary_file)?;
    Ok(split)
}
