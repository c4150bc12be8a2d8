//! Checking answers. The truth always comes from solving, so a jury's answer is itself only checked.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};

use super::run_grid::run;
use super::workers::{checking_worker, solving_worker};
use crate::engine::EachBatch;
use crate::framing::grid::{GridBatch, Trailing};
use crate::source::{Undecodable, decode, skip_utf8_bom};
use crate::text::{counted, quote};
use crate::words::{Author, Mismatch, Words, append_canonical, is_integer};
use crate::{Diagnostic, Error, Input, Options, Problem};

/// What a checker decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every answer is right.
    Accepted,
    /// An answer is wrong.
    WrongAnswer,
    /// The output ends early, goes on too long, or has something else where a number belongs.
    Malformed,
    /// The jury's answer is wrong, whatever the output says.
    JuryError,
}

/// A verdict and its grounds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The first wrong case, counted from 1, if the fault lies in one.
    pub case: Option<u64>,
    /// One line that is safe to print. The wording may change between releases.
    pub message: String,
    /// Remarks on the input.
    pub warnings: Vec<Diagnostic>,
}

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

/// One answer file under judgement.
struct Candidate<'a> {
    words: Words<'a>,
    first_mismatch: Option<(Option<u64>, Mismatch)>,
}

impl<'a> Candidate<'a> {
    fn open(reader: &'a mut (dyn Read + Send), author: Author, ignores_case: bool) -> Self {
        let text = match author {
            Author::Contestant => skip_utf8_bom(reader),
            Author::Jury => decode(reader).map(|decoded| decoded.text),
        };
        let words = match text {
            Ok(text) => Words::new(text, author, ignores_case),
            Err(failure) => Words::failed(failure),
        };
        Self { words, first_mismatch: None }
    }

    /// `expected` is the job's right output, a line a case, and `canonical` the same with spaces for line ends.
    fn compare(&mut self, job: &GridBatch, expected: &[u8], canonical: &[u8]) {
        let matched = self.words.take_prefix(canonical);
        if matched == canonical.len() {
            return;
        }
        let around = |text: &[u8], separator: u8| {
            let start = memrchr(separator, &text[..matched]).map_or(0, |at| at + 1);
            start..memchr(separator, &text[matched..]).map_or(text.len(), |at| matched + at)
        };
        let (line, word) = (around(expected, b'\n'), around(canonical, b' '));
        let found = self.words.word_starting(&canonical[word.start..matched]);
        let mut mismatch = Mismatch::instead_of(
            &format!("`{}`", expected[line.clone()].escape_ascii()),
            found.as_deref(),
        );
        if let Some(found) = found {
            mismatch.is_malformed = is_integer(&canonical[word.clone()]) && !is_integer(&found);
            if word != line {
                mismatch.message += &format!(" in place of {}", quote(&canonical[word]));
            }
        }
        let case = job.first_case + memchr_iter(b'\n', &expected[..matched]).count() as u64;
        self.first_mismatch = Some((Some(case), mismatch));
    }

    fn finish(mut self) -> io::Result<Option<(Option<u64>, Mismatch)>> {
        let extra = |mismatch: Mismatch| {
            (None, Mismatch::malformed(format!("after the last answer: {}", mismatch.message)))
        };
        let mismatch = self.first_mismatch.or_else(|| self.words.expect_end().err().map(extra));
        match self.words.failure {
            Some(failure) if Undecodable::caused(&failure) => {
                Ok(Some((None, Mismatch::malformed(failure.to_string()))))
            }
            Some(failure) => Err(failure),
            None => Ok(mismatch),
        }
    }
}

pub fn check(
    problem: Problem,
    input: Input,
    output: Option<&mut (dyn Read + Send)>,
    answer: Option<&mut (dyn Read + Send)>,
    options: &Options,
) -> Result<Judgement, Error> {
    let plan = options.plan(problem, Trailing::Refuse)?;
    let mut jury = answer.map(|answer| Candidate::open(answer, Author::Jury, options.ignores_case));
    let mut contestant =
        output.map(|output| Candidate::open(output, Author::Contestant, options.ignores_case));
    let replays = plan.rules.answers_vary(plan.settings);
    let (mut judge, mut canonical) =
        (plan.rules.solver(plan.settings, plan.grid.kernel), Vec::new());
    let mut sink = EachBatch(|job: &mut GridBatch, expected: &[u8]| {
        canonical.clear();
        append_canonical(expected, &mut false, &mut canonical);
        for candidate in [&mut jury, &mut contestant]
            .into_iter()
            .flatten()
            .filter(|candidate| candidate.first_mismatch.is_none())
        {
            if !replays {
                candidate.compare(job, expected, &canonical);
                continue;
            }
            job.for_each(|case| {
                if candidate.first_mismatch.is_none() {
                    let mismatch = judge.judge(case, &mut candidate.words).err();
                    candidate.first_mismatch =
                        mismatch.map(|mismatch| (Some(case.number), mismatch));
                }
            });
        }
        Ok(())
    });
    let summary = run(
        &plan,
        input,
        &|_| if replays { checking_worker(&plan) } else { solving_worker(&plan) },
        &mut sink,
    )?;

    let finish = |candidate: Option<Candidate>, name: &str| {
        let named = |error: io::Error| {
            Error::System(io::Error::new(error.kind(), format!("cannot read {name}: {error}")))
        };
        candidate.map_or(Ok(None), Candidate::finish).map_err(named)
    };
    let (verdict, (case, mismatch)) =
        match (finish(jury, "the answer")?, finish(contestant, "the output")?) {
            (Some(fault), _) => (Verdict::JuryError, fault),
            (None, Some(fault)) => (
                if fault.1.is_malformed { Verdict::Malformed } else { Verdict::WrongAnswer },
                fault,
            ),
            (None, None) => {
                (Verdict::Accepted, (None, Mismatch::wrong(counted(summary.cases, "case"))))
            }
        };
    let message = case.map(|case| format!("case {case}: ")).unwrap_or_default() + &mismatch.message;
    Ok(Judgement { verdict, case, message, warnings: summary.warnings })
}

/// Compares two texts word by word, whatever problem they answer.
pub fn tokens(
    output: &mut (dyn Read + Send),
    answer: &mut (dyn Read + Send),
    ignores_case: bool,
) -> Result<Judgement, Error> {
    /// Enough of a word's start to quote it.
    const REMEMBERED: usize = 100;
    let mut jury = Candidate::open(answer, Author::Jury, ignores_case).words;
    let mut contestant = Candidate::open(output, Author::Contestant, ignores_case).words;
    let (mut equal_words, mut word_start) = (0, Vec::new());
    loop {
        let expected = jury.ahead(1);
        let matched = contestant.take_prefix(expected);
        let (same, is_over) =
            (&expected[..matched], expected.is_empty() || matched < expected.len());
        equal_words += memchr_iter(b' ', same).count() as u64;
        let last_word =
            memrchr(b' ', same).inspect(|_| word_start.clear()).map_or(0, |space| space + 1);
        word_start.extend(same[last_word..].iter().take(REMEMBERED - word_start.len()));
        jury.consume(matched);
        if is_over {
            break;
        }
    }
    let (expected, found) =
        (jury.word_starting(&word_start), contestant.word_starting(&word_start));
    let (verdict, message) = match (jury.failure, contestant.failure) {
        (Some(failure), _) => (Verdict::JuryError, failure.to_string()),
        (None, Some(failure)) => return Err(Error::Read(failure)),
        _ if expected.is_none() && found.is_none() => {
            (Verdict::Accepted, counted(equal_words, "token"))
        }
        _ => {
            let verdict = if expected.is_some() && found.is_some() {
                Verdict::WrongAnswer
            } else {
                Verdict::Malformed
            };
            let mismatch = Mismatch::instead_of(
                &expected.map_or("the end of the file".into(), |word| quote(&word)),
                found.as_deref(),
            );
            (verdict, format!("token {}: {}", equal_words + 1, mismatch.message))
        }
    };
    Ok(Judgement { verdict, case: None, message, warnings: Vec::new() })
}
