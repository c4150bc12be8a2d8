//! The search: the shortest run of first cases that fails, then its last case alone.

use std::time::Duration;

use super::answer_key::{AnswerKey, WrongCase};
use super::culprit::{Blame, Culprit, GiveUp};
use super::parts::Parts;
use crate::base::{Failure, first_true};
use crate::cases::{CaseFile, Stored};
use crate::engine::CaseList;
use crate::exec::Usage;
use crate::judge::repeats::Repeats;
use crate::judge::run_limits::{TrialLimits, TrialScope};
use crate::judge::shrink::{CaseDropper, Descent};
use crate::judge::trial::{Activity, Judge};
use crate::judge::verdict::{Test, Trial, TrialVerdict};

/// A hang is first sought under this part of the time limit, since each run that hangs costs it all.
const HURRIED_PART: u32 = 8;
const LEAST_HURRIED_LIMIT: Duration = Duration::from_millis(100);
/// A case is not blamed for passing a limit if those before it had used this share.
const LARGE_SHARE: f64 = 0.75;
/// Enough to pick a few earlier cases out of very many.
const RUNS_TO_DROP_EARLIER_CASES: usize = 120;

/// `whole` is the failed run on all of `file`.
pub fn find_culprit(judge: &Judge, file: &CaseFile, whole: &Trial) -> Result<Culprit, Failure> {
    judge.set_activity(Activity::FindingTheCase);
    let unknown = |reason: &str| Culprit::whole(Blame::Unknown(reason.into()), whole);
    if whole.is_silent {
        return Ok(unknown("the solution read none"));
    }
    let mut culprit = match (file.cases, file.envelope.can_split) {
        (None, _) => unknown("that needs a format, such as 't cases: n; a[n]'"),
        (Some(0), _) => Culprit::whole(Blame::NoOneCase("the input has none".into()), whole),
        (Some(1), _) => Culprit::whole(Blame::OnlyCase, whole),
        (Some(_), false) => unknown("an input of this format is valid only with all of its cases"),
        _ if whole.dialogue.is_some() && judge.jury.answer_file_behind(whole).is_some() => {
            unknown("the interactor's answer file cannot be cut; give --reference")
        }
        (Some(cases), true) => {
            let spool = file.spool(&judge.jury.problem, &judge.jury.options)?;
            match CaseSearch::run(Parts::new(judge, file, &spool, cases, whole)) {
                Ok(culprit) => culprit,
                Err(GiveUp::Because(reason)) => unknown(&reason),
                Err(GiveUp::Fatal(failure)) => return Err(failure),
            }
        }
    };
    // A part that timed out is a second time-out already, and a third would be costly.
    let has_timed_out_twice = culprit.cases.is_some() && whole.verdict == TrialVerdict::TimeLimit;
    if matches!(culprit.blame, Blame::AfterEarlier(_)) && !has_timed_out_twice {
        // A solution that fails by chance looks just like this.
        culprit.repeats = Repeats::of_many_runs(judge, &culprit.witness)?;
    } else if !has_timed_out_twice {
        culprit.repeats = Repeats::of_two_runs(judge, &culprit.witness)?;
    }
    if culprit.repeats.is_flaky() && !matches!(culprit.blame, Blame::NoOneCase(_)) {
        // The whole input gives the fault the most chances to show again.
        culprit = Culprit { repeats: culprit.repeats, ..Culprit::whole(Blame::Chance, whole) };
    }
    Ok(culprit)
}

/// The first cases that fail, when those before the last of them do not.
struct FailingStart {
    case: u64,
    /// The run on them, unless they are the whole file.
    failed: Option<Trial>,
    /// What the run without the last case used.
    before: Option<Usage>,
}

struct CaseSearch<'a> {
    parts: Parts<'a>,
    limits: TrialLimits,
    /// Needed only for a wrong answer that is judged by an answer file.
    key: Option<AnswerKey<'a>>,
}

impl<'a> CaseSearch<'a> {
    fn run(parts: Parts<'a>) -> Result<Culprit, GiveUp> {
        let Parts { judge, whole, .. } = parts;
        let mut search = Self { parts, limits: judge.limits_for(whole), key: None };
        if let Some(answer) = judge.jury.answer_file_behind(whole) {
            return search.by_answer_file(AnswerKey::new(parts, answer)?);
        }
        if whole.verdict == TrialVerdict::TimeLimit {
            return search.for_time_out();
        }
        if let Some(case) = whole.case
            && let Some(culprit) = search.try_suspect(case)?
        {
            return Ok(culprit);
        }
        search.by_halving()
    }

    fn by_halving(&mut self) -> Result<Culprit, GiveUp> {
        let start = self.failing_start(self.limits, &|_, _| false)?;
        self.blame_last_of(start)
    }

    fn by_answer_file(&mut self, key: AnswerKey<'a>) -> Result<Culprit, GiveUp> {
        let Some(difference) = self.parts.whole.difference else {
            if !key.can_cut(None)? {
                let reason = "the answer file shows no cases for the checker; give --reference";
                return Err(GiveUp::Because(reason.into()));
            }
            self.key = Some(key);
            return self.by_halving();
        };
        let WrongCase { case, is_plain } = key.first_wrong_case(difference)?;
        let named_only = Culprit::whole(Blame::FirstWrong(case), self.parts.whole);
        let only = CaseList::only(case);
        if key.answer_to(&only).is_some() && key.can_cut(Some(case))? {
            self.key = Some(key);
            return Ok(self.try_suspect(case)?.unwrap_or(named_only));
        } else if !is_plain {
            return Ok(named_only);
        }
        // Its right answer is unknown, but what it printed in the file is known to be wrong.
        let limits = TrialLimits { scope: TrialScope::EndingAndOutput, ..self.limits };
        let alone = self.parts.run(&only, None, &limits)?;
        if alone.verdict.is_failure() || !key.is_as_in_the_file(case, &alone.output)? {
            return Ok(named_only);
        }
        Ok(Culprit::alone(case, Trial { verdict: TrialVerdict::WrongAnswer, ..alone }))
    }

    fn for_time_out(&mut self) -> Result<Culprit, GiveUp> {
        let limit = self.limits.time_limit;
        let cases = self.parts.cases;
        let hurried_limit = (limit / HURRIED_PART).max(LEAST_HURRIED_LIMIT).min(limit);
        let hurried = TrialLimits { time_limit: hurried_limit, ..self.limits };
        let suspect = self.failing_start(hurried, &|_, _| false)?.case;
        let alone = self.try_cases(&CaseList::only(suspect), self.limits)?;
        if self.fails(&alone) {
            return Ok(Culprit::alone(suspect, alone));
        }
        // The cases before the suspect were quick, so if these time out, it is what made them.
        if hurried_limit <= limit / 2
            && let Some(failed) = self.failing_through(suspect)?
        {
            return self.with_the_cases_it_needs(suspect, failed);
        }

        // If the pace of the first cases explains the time-out, there is no need to go on.
        let start_up = alone.usage.wall;
        let pace_explains_it = |last: u64, usage: &Usage| {
            let factor = (cases - last) as f64 / last as f64;
            let the_rest = usage.wall.saturating_sub(start_up).as_secs_f64() * factor;
            usage.wall > limit / 2 && the_rest > limit.saturating_sub(usage.wall).as_secs_f64()
        };
        let start = self.failing_start(self.limits, &pace_explains_it)?;
        match start.before {
            Some(usage) if pace_explains_it(start.case - 1, &usage) => {
                Ok(self.parts.no_one_case(start.case - 1, &usage))
            }
            _ => self.blame_last_of(start),
        }
    }

    /// Halves its way to the first cases that fail. It stops early at a passing run that `is_enough`.
    fn failing_start(
        &mut self,
        limits: TrialLimits,
        is_enough: &dyn Fn(u64, &Usage) -> bool,
    ) -> Result<FailingStart, GiveUp> {
        let mut failed = None;
        let mut before = None;
        let mut has_enough = false;
        let case = first_true::<GiveUp>(0, self.parts.cases, |last| {
            if has_enough {
                return Ok(true);
            }
            let trial = self.try_cases(&CaseList::through(last), limits)?;
            let fails = self.fails(&trial);
            if fails {
                failed = Some(trial);
            } else {
                before = Some(trial.usage);
                has_enough = is_enough(last, &trial.usage);
            }
            Ok(fails)
        })?;
        Ok(FailingStart { case, failed, before })
    }

    /// `None` if neither the case alone nor the cases up to it fail.
    fn try_suspect(&mut self, case: u64) -> Result<Option<Culprit>, GiveUp> {
        let alone = self.try_cases(&CaseList::only(case), self.limits)?;
        let seems_to_fail_alone = self.fails(&alone);
        if seems_to_fail_alone && self.is_fairly_judged(case, &alone)? {
            return Ok(Some(Culprit::alone(case, alone)));
        }
        let Some(failed) = self.failing_through(case)? else { return Ok(None) };
        if seems_to_fail_alone {
            return Ok(Some(Culprit::part(
                Blame::FirstWrong(case),
                failed,
                CaseList::through(case),
            )));
        }
        self.with_the_cases_it_needs(case, failed).map(Some)
    }

    /// Whether the answer that `case` was held to alone is sure to be the right one.
    fn is_fairly_judged(&self, case: u64, alone: &Trial) -> Result<bool, GiveUp> {
        match &self.key {
            Some(key) if case > 1 => key.is_as_in_the_file(case, &alone.output),
            _ => Ok(true),
        }
    }

    fn blame_last_of(&mut self, start: FailingStart) -> Result<Culprit, GiveUp> {
        let case = start.case;
        let alone = match &start.failed {
            Some(failed) if case == 1 => failed.clone(),
            _ => self.try_cases(&CaseList::only(case), self.limits)?,
        };
        if self.fails(&alone) && self.is_fairly_judged(case, &alone)? {
            return Ok(Culprit::alone(case, alone));
        } else if self.fails(&alone) || self.key.is_some() && alone.test.answer.is_none() {
            return Ok(Culprit::whole(Blame::FirstWrong(case), self.parts.whole));
        }
        if let Some(usage) = start.before
            && self.parts.share_of_limit(&usage) > LARGE_SHARE
        {
            return Ok(self.parts.no_one_case(case - 1, &usage));
        }
        let failed = start.failed.unwrap_or_else(|| self.parts.whole.clone());
        self.with_the_cases_it_needs(case, failed)
    }

    /// Drops the earlier cases that `case` fails without. `failed` is the run with all of them.
    fn with_the_cases_it_needs(&mut self, case: u64, failed: Trial) -> Result<Culprit, GiveUp> {
        let Parts { judge, file, spool, cases, deadline, .. } = self.parts;
        let blame = Blame::AfterEarlier(case);
        if failed.verdict == TrialVerdict::TimeLimit {
            let cases = (case < cases).then(|| CaseList::through(case));
            return Ok(Culprit { cases, ..Culprit::whole(blame, &failed) });
        }
        let mut descent = Descent::new(judge, failed, self.limits, deadline)
            .with_max_runs(RUNS_TO_DROP_EARLIER_CASES);
        let mut make_test = |cases: &CaseList| {
            let answer = self.answer_to(cases);
            if self.key.is_some() && answer.is_none() {
                return Ok(None);
            }
            Ok(Some(Test { input: file.select(spool, cases)?, answer }))
        };
        let mut dropper =
            CaseDropper::new(CaseList::through(case), &mut make_test).keeping_the_last();
        descent.follow(&mut dropper)?;
        Ok(Culprit::part(blame, descent.best, dropper.into_kept()))
    }

    fn failing_through(&mut self, case: u64) -> Result<Option<Trial>, GiveUp> {
        if case == self.parts.cases {
            return Ok(Some(self.parts.whole.clone()));
        }
        let trial = self.try_cases(&CaseList::through(case), self.limits)?;
        Ok(self.fails(&trial).then_some(trial))
    }

    fn try_cases(&self, cases: &CaseList, limits: TrialLimits) -> Result<Trial, GiveUp> {
        let answer = self.answer_to(cases);
        // A checker must not judge by an answer that is missing.
        let is_unjudged = self.key.is_some() && answer.is_none();
        let scope = if is_unjudged { TrialScope::Ending } else { limits.scope };
        self.parts.run(cases, answer, &TrialLimits { scope, ..limits })
    }

    fn answer_to(&self, cases: &CaseList) -> Option<Stored> {
        self.key.as_ref()?.answer_to(cases)
    }

    fn fails(&self, trial: &Trial) -> bool {
        trial.verdict == self.parts.whole.verdict
    }
}
