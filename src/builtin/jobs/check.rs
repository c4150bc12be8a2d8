//! Checking a built-in problem. The truth comes from solving, so a jury's answer is only checked too.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

use super::run_grid::run;
use super::workers::{checking_worker, solving_worker};
use crate::base::{Judgement, Verdict, counted, quote};
use crate::builtin::Solver;
use crate::builtin::grid::{GridBatch, Trailing};
use crate::engine::EachBatch;
use crate::source::answer::{Author, Mismatch, Words, is_integer};
use crate::source::token_text::append_canonical;
use crate::source::{Undecodable, decode, skip_utf8_bom};
use crate::{Error, Input, Options, Problem};

impl Problem {
    /// Judges a contestant's `output` for `input`, and the jury's `answer` too if there is one.
    ///
    /// # Errors
    ///
    /// A wrong output is a [`Judgement`], not an error. A bad input is [`Error::Input`].
    ///
    /// ```
    /// use gridjudge::{Options, Problem, Verdict};
    ///
    /// let input = "1 2\n7 8\n8 7\n";
    /// let judge = |path: &str| Problem::ORBS.check(input.as_bytes(), path.as_bytes(), None, &Options::new());
    /// assert_eq!(judge("1\n1 2\n1 1\n")?.verdict, Verdict::Accepted);
    /// assert_eq!(judge("-1\n")?.verdict, Verdict::WrongAnswer);
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn check<'a>(
        self,
        input: impl Into<Input<'a>>,
        mut output: impl Read + Send,
        answer: Option<&mut (dyn Read + Send)>,
        options: &Options,
    ) -> Result<Judgement, Error> {
        check(self, input.into(), Some(&mut output), answer, options)
    }
}

/// A mismatch, and the case that it lies in, if any.
struct Finding {
    case: Option<u64>,
    mismatch: Mismatch,
}

/// One file of answers under judgement.
struct Submission<'a> {
    /// What to call the file in an error.
    name: &'static str,
    words: Words<'a>,
    first_finding: Option<Finding>,
}

impl<'a> Submission<'a> {
    fn open(reader: &'a mut (dyn Read + Send), author: Author, ignores_case: bool) -> Self {
        let (name, text) = match author {
            Author::Contestant => ("the output", skip_utf8_bom(reader)),
            Author::Jury => ("the answer", decode(reader).map(|decoded| decoded.text)),
        };
        Self { name, words: Words::new(text, author, ignores_case), first_finding: None }
    }

    /// `expected` is the batch's right output, a line a case. `canonical` is the same with spaces
    /// for line ends.
    fn compare(&mut self, batch: &GridBatch, expected: &[u8], canonical: &[u8]) {
        let matched = self.words.take_prefix(canonical);
        if matched == canonical.len() {
            return;
        }
        let line = span_around(expected, matched, b'\n');
        let word = span_around(canonical, matched, b' ');
        let found = self.words.word_starting(&canonical[word.start..matched]);
        let expected_line = format!("`{}`", expected[line.clone()].escape_ascii());
        let mut mismatch = Mismatch::instead_of(&expected_line, found.as_deref());
        if let Some(found) = found {
            mismatch.is_malformed = is_integer(&canonical[word.clone()]) && !is_integer(&found);
            if word != line {
                mismatch.message += &format!(" in place of {}", quote(&canonical[word]));
            }
        }
        let case = batch.first_case + memchr_iter(b'\n', &expected[..matched]).count() as u64;
        self.first_finding = Some(Finding { case: Some(case), mismatch });
    }

    fn replay(&mut self, batch: &GridBatch, solver: &mut dyn Solver) {
        batch.for_each(|case| {
            if self.first_finding.is_none()
                && let Err(mismatch) = solver.judge(case, &mut self.words)
            {
                self.first_finding = Some(Finding { case: Some(case.number), mismatch });
            }
        });
    }

    fn finish(mut self) -> Result<Option<Finding>, Error> {
        let malformed = |message| Finding { case: None, mismatch: Mismatch::malformed(message) };
        if self.first_finding.is_none()
            && let Err(extra) = self.words.expect_end()
        {
            let message = format!("after the last answer: {}", extra.message);
            self.first_finding = Some(malformed(message));
        }
        match self.words.text.failure {
            None => Ok(self.first_finding),
            Some(error) if Undecodable::caused(&error) => Ok(Some(malformed(error.to_string()))),
            Some(error) => {
                let message = format!("cannot read {}: {error}", self.name);
                Err(Error::System(io::Error::new(error.kind(), message)))
            }
        }
    }
}

/// The stretch of `text` between two separators that holds `position`.
fn span_around(text: &[u8], position: usize, separator: u8) -> Range<usize> {
    let start = memrchr(separator, &text[..position]).map_or(0, |at| at + 1);
    let end = memchr(separator, &text[position..]).map_or(text.len(), |at| position + at);
    start..end
}

/// Judges a contestant's `output`, the jury's `answer`, or both.
pub fn check(
    problem: Problem,
    input: Input,
    output: Option<&mut (dyn Read + Send)>,
    answer: Option<&mut (dyn Read + Send)>,
    options: &Options,
) -> Result<Judgement, Error> {
    let plan = options.plan(problem, Trailing::Refuse)?;
    let ignores_case = options.ignores_case;
    let mut jury = answer.map(|text| Submission::open(text, Author::Jury, ignores_case));
    let mut contestant =
        output.map(|text| Submission::open(text, Author::Contestant, ignores_case));
    let replays = plan.rules.answers_vary(plan.settings);
    let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
    let mut canonical = Vec::new();
    let mut sink = EachBatch(|batch: &mut GridBatch, expected: &[u8]| {
        canonical.clear();
        append_canonical(expected, &mut false, &mut canonical);
        let submissions = jury.iter_mut().chain(&mut contestant);
        for submission in submissions.filter(|submission| submission.first_finding.is_none()) {
            if replays {
                submission.replay(batch, solver.as_mut());
            } else {
                submission.compare(batch, expected, &canonical);
            }
        }
        Ok(())
    });
    let new_worker = |_| if replays { checking_worker(&plan) } else { solving_worker(&plan) };
    let summary = run(&plan, input, &new_worker, &mut sink)?;

    let in_answer = jury.map_or(Ok(None), Submission::finish)?;
    let in_output = contestant.map_or(Ok(None), Submission::finish)?;
    let warnings = summary.warnings;
    let (verdict, Finding { case, mismatch }) = match (in_answer, in_output) {
        (Some(finding), _) => (Verdict::JuryError, finding),
        (None, Some(finding)) if finding.mismatch.is_malformed => (Verdict::Malformed, finding),
        (None, Some(finding)) => (Verdict::WrongAnswer, finding),
        (None, None) => {
            let message = counted(summary.cases, "case");
            return Ok(Judgement { verdict: Verdict::Accepted, case: None, message, warnings });
        }
    };
    let message = match case {
        Some(case) => format!("case {case}: {}", mismatch.message),
        None => mismatch.message,
    };
    Ok(Judgement { verdict, case, message, warnings })
}
