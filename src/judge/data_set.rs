//! Testing a solution on each input of a data set, and looking into its failures.

use super::blame::{Culprit, find_culprit};
use super::excerpts::Evidence;
use super::prepared::{PreparedTest, Untested};
use super::shrink::{ShrinkEnd, Shrunk, shrink};
use super::trial::{Activity, Judge};
use super::validator::Origin;
use super::verdict::{Trial, TrialVerdict};
use crate::Diagnostic;
use crate::base::Failure;
use crate::files::Entry;
use crate::os::interrupt::was_interrupted;

pub struct TestPlan {
    /// Stop at the first input that does not pass.
    pub fails_fast: bool,
    pub shrinks_first_failure: bool,
}

/// What there is to report of one input, as soon as it is known.
pub enum Finding<'a> {
    Started,
    BadInput(&'a Failure),
    JuryFailed(&'a Failure),
    /// With the remarks on the input.
    Ran(&'a Trial, &'a [Diagnostic]),
    /// What went wrong in that run, and in which case.
    Diagnosed(&'a Trial, &'a Evidence, &'a Culprit),
    Shrunk(&'a Shrunk),
}

/// Inputs run one at a time, so that their times are comparable.
pub fn test_each(
    judge: &Judge,
    entries: &[Entry],
    plan: &TestPlan,
    report: &mut dyn FnMut(&Entry, Finding) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut is_to_shrink = plan.shrinks_first_failure;
    for entry in entries {
        report(entry, Finding::Started)?;
        judge.set_activity(Activity::Running);
        let tried = PreparedTest::new(judge.jury, entry).and_then(|prepared| {
            let trial = judge.try_on(prepared.test.clone(), &judge.limits());
            Ok((trial.map_err(|error| prepared.blame(error))?, prepared))
        });
        let has_passed =
            matches!(&tried, Ok((trial, _)) if trial.verdict == TrialVerdict::Accepted);
        match tried {
            Err(Untested::Fatal(failure)) => return Err(failure),
            Err(Untested::BadInput(failure)) => report(entry, Finding::BadInput(&failure))?,
            Err(Untested::JuryFailed(failure)) => report(entry, Finding::JuryFailed(&failure))?,
            Ok((trial, prepared)) => {
                report(entry, Finding::Ran(&trial, &prepared.file.warnings))?;
                if trial.verdict.is_failure() {
                    let evidence = Evidence::of(judge, &trial)?;
                    let mut culprit = find_culprit(judge, &prepared.file, &trial)?;
                    // The witness may be saved, and some cases alone may break a rule that spans them all.
                    if culprit.cases.is_some()
                        && judge
                            .jury
                            .objection_to(&culprit.witness.test.input, Origin::MadeUp)?
                            .is_some()
                    {
                        culprit = Culprit { cases: None, witness: trial.clone(), ..culprit };
                    }
                    report(entry, Finding::Diagnosed(&trial, &evidence, &culprit))?;
                    if std::mem::take(&mut is_to_shrink) {
                        report(entry, Finding::Shrunk(&shrink_from(judge, &trial, &culprit)?))?;
                    }
                }
            }
        }
        if plan.fails_fast && !has_passed || was_interrupted() {
            break;
        }
    }
    Ok(())
}

/// Goes on from the culprit of the failed run on a `whole` input. On Ctrl-C, it gives the best so far.
fn shrink_from(judge: &Judge, whole: &Trial, culprit: &Culprit) -> Result<Shrunk, Failure> {
    let jury = judge.jury;
    let mut witness = &culprit.witness;
    // A case alone may break a rule that spans the cases.
    if !jury.obeys_rules(&witness.test.input)? && jury.obeys_rules(&whole.test.input)? {
        witness = whole;
    }
    jury.running.deferring_ctrl_c(|| {
        let (best, end) =
            if jury.answer_file_behind(witness).is_some() || jury.is_unprovable(witness) {
                let reason = "their answers would change, so that needs --reference";
                (witness.clone(), ShrinkEnd::Impossible(reason.into()))
            } else {
                shrink(judge, witness)?
            };
        Shrunk::new(judge, whole, best, end)
    })
}
