//! The threads that run one file in shards, from the learning to the last join.

use std::sync::atomic::Ordering;

use super::inspect::Inspector;
use super::join::Joiner;
use super::learn::{Lesson, learn};
use super::pace::Pace;
use super::padding::{Padding, first_unknown_place};
use super::queue::{Queue, ShardOutput, ShardResult};
use super::worker::Workers;
use crate::base::Failure;
use crate::shard::context::{Context, ShardingError};
use crate::shard::input::ReaderState;
use crate::shard::output::{Labelling, Outlet, Rule};

pub struct Joined {
    pub shards: u64,
    /// About how long one run on the whole file would take.
    pub whole_seconds: f64,
}

pub fn run_in_shards(context: &Context, outlet: &mut Outlet) -> Result<Joined, ShardingError> {
    let settings = context.settings;
    let mut pace = Pace::new(settings.processes, context.pool.crowding(), settings.limits.time);
    let mut lesson = None;
    let rule = match &settings.labelling {
        Labelling::Learned => lesson.insert(learn(context, &mut pace)?).rule.clone(),
        Labelling::Unlabelled => Rule::default(),
        Labelling::Given(label) => Rule { label: Some(label.clone()), ..Rule::default() },
    };
    let queue = Queue::new(context.intake, pace);
    let mut padding = Padding::Nowhere;
    let mut smallest = None;
    if let Some(lesson) = lesson {
        padding = Padding::of(&rule, &lesson.smallest).map_err(Failure::of_temporary_file)?;
        let opening_cases = open_queue(context, &queue, &lesson, padding);
        smallest = Some(lesson.smallest);
        for (case, run) in lesson.singles {
            if is_worth_reusing(context, &queue, case) && case > opening_cases {
                run.pass_errors_on();
                context.progress.solved.fetch_add(1, Ordering::Relaxed);
                queue.hand_in(case..case + 1, ShardResult::Printed(ShardOutput::new(run.output)));
            }
        }
    }

    let workers = Workers::new(context, &queue);
    let shards = std::thread::scope(|scope| {
        for started in 0..settings.processes {
            match std::thread::Builder::new().spawn_scoped(scope, || workers.work()) {
                Ok(_) => {}
                Err(error) if started == 0 => return Err(Failure::no_thread(error).into()),
                Err(_) => break,
            }
        }
        let _closing = CloseOnDrop(&queue);
        let inspector = Inspector::new(context, &queue, rule, smallest, padding);
        Joiner::new(context, &queue, outlet, inspector).join_all()
    })?;
    let whole_seconds = queue.with_pace(|pace| pace.start() + pace.work_done());
    Ok(Joined { shards, whole_seconds })
}

/// Where a first shard of ten cases would save a trial of as many, asks for it. Gives its size.
fn open_queue(context: &Context, queue: &Queue, lesson: &Lesson, padding: Padding) -> u64 {
    let Some(label) = lesson.rule.label.as_ref().filter(|_| padding == Padding::AfterWord) else {
        return 0;
    };
    let cases = first_unknown_place(label);
    let total = context.intake.so_far().cases;
    if total <= cases || queue.with_pace(|pace| pace.shard_cases(total)) > cases {
        return 0;
    }
    queue.open_with(cases);
    cases
}

/// A case that is done splits the shard round it in two, which for a quick case costs more than it saves.
fn is_worth_reusing(context: &Context, queue: &Queue, case: u64) -> bool {
    let so_far = context.intake.so_far();
    let lacks_no_ending =
        !context.intake.envelope().marks_the_last_part() && so_far.reader == ReaderState::Done;
    let is_heavy = queue.with_pace(|pace| pace.per_case() > pace.start());
    is_heavy && (case < so_far.cases || lacks_no_ending)
}

/// Lets the workers go, also if the joiner panics.
struct CloseOnDrop<'a>(&'a Queue<'a>);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}
