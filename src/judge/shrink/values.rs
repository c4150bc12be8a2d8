//! Shrinking inside the cases, by what is known of the problem.

use super::descent::{Descent, Proposer, ShrinkEnd};
use crate::base::Failure;
use crate::builtin::shrink::{BoardShrinker, BoardStep};
use crate::cases::Stored;
use crate::cases::split::built_in::split;
use crate::format::shrink::{Candidate, Shrinker};
use crate::judge::trial::Judge;
use crate::judge::verdict::Test;
use crate::{Error, Options, Problem};

/// Cases are taken apart in memory, which needs several times their size.
const MAX_INPUT_BYTES: u64 = 64 << 20;

pub fn shrink_values(judge: &Judge, descent: &mut Descent) -> Result<ShrinkEnd, Failure> {
    let input = descent.best.test.input.clone();
    if input.len() > MAX_INPUT_BYTES {
        return Ok(ShrinkEnd::Impossible("they are too large to take apart".into()));
    }
    if let Some(problem) = judge.jury.problem.built_in() {
        return descent.follow(&mut board_shrinker(
            problem,
            &judge.jury.options,
            &input.to_vec()?,
        )?);
    }
    let Some(format) = judge.jury.problem.format() else {
        return Ok(ShrinkEnd::Impossible("that needs a format, such as 't cases: n; a[n]'".into()));
    };
    match Shrinker::new(format, &input.to_vec()?) {
        Ok(mut shrinker) => descent.follow(&mut shrinker),
        Err(Error::Input(fault)) => {
            Ok(ShrinkEnd::Impossible(format!("the input breaks a rule: {}", fault.message())))
        }
        Err(error) => Err(error.into()),
    }
}

pub(super) fn board_shrinker(
    problem: Problem,
    options: &Options,
    input: &[u8],
) -> Result<BoardShrinker, Error> {
    let mut texts = Vec::new();
    let split = split(problem, input.into(), options, &mut |more| {
        texts.push(more);
        Ok(())
    })?;
    BoardShrinker::new(problem, options, &texts, &split.envelope)
}

impl Proposer for Shrinker {
    type Step = Candidate;

    fn propose(&mut self) -> Result<Option<(Candidate, Test)>, Failure> {
        let Some(candidate) = self.next_candidate() else { return Ok(None) };
        let input = Stored::from(candidate.text().to_vec());
        Ok(Some((candidate, input.into())))
    }

    fn accept(&mut self, candidate: Candidate) {
        Shrinker::accept(self, candidate);
    }
}

impl Proposer for BoardShrinker {
    type Step = BoardStep;

    fn propose(&mut self) -> Result<Option<(BoardStep, Test)>, Failure> {
        Ok(self.next_step().map(|(step, text)| (step, Stored::from(text).into())))
    }

    fn accept(&mut self, step: BoardStep) {
        self.take_step(step);
    }
}
