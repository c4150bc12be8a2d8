//! `gen --suite`.

use std::path::Path;
use std::time::Duration;

use parking_lot::Mutex;

use super::Args;
use crate::base::{Failure, counted, shown};
use crate::cases::AnyProblem;
use crate::cli::args::Common;
use crate::cli::commands::answers::flags::answerer_of;
use crate::cli::exit::Exit;
use crate::cli::progress::with_status;
use crate::cli::report::say_warning;
use crate::dataset::suite::{self, Catch, DEFAULT_FILES, Hunt, Removed};
use crate::dataset::{SuiteMaker, SuiteWriter};
use crate::exec::{Program, build};
use crate::scoreboard::{find_solutions, model_among};

const HUNTING_TIME: Duration = Duration::from_secs(10);

pub fn write(
    args: &Args,
    problem: &AnyProblem,
    folder: &Path,
    common: &Common,
) -> Result<Exit, Failure> {
    let options = suite::answering_options(problem, &args.rule.options(problem, common)?);
    let solutions = find_solutions(&args.solutions)?;
    let answerer = match solutions.is_empty() {
        true => args.answering.answerer(problem, &options)?,
        false => {
            answerer_of(args.answering.jury(problem, &options, model_among(&solutions), None)?)
        }
    };
    if answerer.is_none() && !solutions.is_empty() {
        return Err(Failure::usage(
            "--solutions needs right answers: give --reference CMD, or a solution in a folder named `accepted`",
        ));
    }
    if answerer.is_none() && args.answer_ext.is_some() {
        return Err(Failure::usage(
            "--answer-ext needs --reference: without it no answers are written",
        ));
    }
    let generators: Vec<Program> = args
        .generator
        .iter()
        .map(|command| build::jurys_command(command))
        .collect::<Result<_, _>>()?;
    let validator = args.validating.resolve()?;
    let maker = SuiteMaker {
        narrowings: &args.set,
        seed: args.seed,
        files: args.files.map_or(DEFAULT_FILES, |files| files as usize),
        has_folders: args.group.name().is_empty(),
        generators: &generators,
        validator: validator.as_ref(),
        answerer: answerer.as_ref(),
        ..SuiteMaker::new(problem, &options, &say_warning)
    };
    let mut inputs = with_status(common, || "making the suite".to_owned(), || maker.make())?;
    if let Some(answerer) = answerer.as_ref().filter(|_| !solutions.is_empty()) {
        let status = Mutex::new(String::new());
        let hunt = Hunt {
            maker: &maker,
            answerer,
            solutions: &solutions,
            rules: args.answering.rules()?,
            time: args.seconds.unwrap_or(HUNTING_TIME),
            status: &|text| *status.lock() = text,
        };
        report_catches(
            &with_status(common, || status.lock().clone(), || hunt.run(&mut inputs))?,
            common,
        );
    }
    let writer = SuiteWriter {
        folder,
        ending: args.answer_ext.unwrap_or_default(),
        may_replace_any: args.force,
    };
    let removed = writer.write(&inputs, &options)?;
    report_removed(removed, answerer.is_some(), folder, common);
    let inputs = counted(inputs.len() as u64, "input");
    common.summarise(match answerer {
        Some(_) => format!("wrote {inputs} and their answers to {}", shown(folder)),
        None => format!("wrote {inputs} to {}; --reference CMD writes answers too", shown(folder)),
    });
    Ok(Exit::Done)
}

fn report_catches(catches: &[Catch], common: &Common) {
    for catch in catches {
        let name = shown(&catch.solution);
        match &catch.caught {
            None => say_warning(&format!("{name} survives: no input was found that it fails on")),
            Some((verdict, input)) if catch.needed_a_hunt => {
                common.summarise(format!("added {input}, which gives {name} a {}", verdict.name()));
            }
            Some(_) => {}
        }
    }
    let caught = catches.iter().filter(|catch| catch.caught.is_some()).count();
    common.summarise(format!(
        "the suite catches {caught} of {}",
        counted(catches.len() as u64, "flawed solution")
    ));
}

fn report_removed(removed: Removed, has_new_answers: bool, folder: &Path, common: &Common) {
    if !removed.inputs.is_empty() {
        common.summarise(format!(
            "removed {} of an earlier suite",
            counted(removed.inputs.len() as u64, "input")
        ));
    }
    let mut lost_answers = removed.other_answers;
    if !has_new_answers {
        lost_answers.extend(removed.their_answers);
    }
    if let Some(first) = lost_answers.first() {
        let answers = counted(lost_answers.len() as u64, "old answer");
        say_warning(&format!(
            "removed {answers} of the inputs that were replaced, from {} on",
            shown(folder.join(first))
        ));
    }
}
