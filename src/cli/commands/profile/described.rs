//! What some inputs hold, beside the limits of their format.

use std::path::PathBuf;

use indicatif::DecimalBytes;
use serde::Serialize;

use super::layout::{ReportForm, section};
use crate::base::{Failure, counted, escape, grouped, shown};
use crate::cases::no_test_in;
use crate::cli::args::Common;
use crate::cli::each_input::for_each_entry;
use crate::cli::exit::Exit;
use crate::cli::report::{say_warning, warn};
use crate::cli::table::aligned;
use crate::dataset::Workload;
use crate::files::{DataSet, Entry};
use crate::profile::answers::AnswerSpread;
use crate::profile::data_set::{DataSetSurvey, SurveyedTest, TestSurveyor};
use crate::profile::survey::{NameRange, WrittenNumber};
use crate::{Format, Options};

pub struct DataRequest<'a> {
    /// With the rules of `group`.
    pub format: &'a Format,
    /// Empty for none.
    pub group: &'a str,
    pub paths: &'a [PathBuf],
    pub style: ReportForm,
}

/// The field names are the `--json` interface.
#[derive(Serialize)]
struct DataReport {
    problem: String,
    input: String,
    files: u64,
    bytes: u64,
    cases: u64,
    names: Vec<NameRange>,
    /// Such as `n = 200000`.
    limits_never_reached: Vec<String>,
    groups: Vec<GroupReport>,
    alike: Vec<Vec<String>>,
    answers: Option<AnswerSpread>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct GroupReport {
    name: String,
    points: Option<WrittenNumber>,
    tests: u64,
    limits_never_reached: Vec<String>,
}

pub fn run(request: &DataRequest, options: &Options, common: &Common) -> Result<Exit, Failure> {
    let DataRequest { format, group, paths, style } = *request;
    let set = DataSet::find(paths)?;
    let is_one_file = set.is_one_named_file(paths);
    let surveyor = TestSurveyor { format, compares_inputs: set.entries.len() > 1 };
    let mut survey = DataSetSurvey::new(format);
    let mut exit = Exit::Done;
    let add = |entry: &Entry, result: Result<SurveyedTest, Failure>| match result {
        Ok(test) if is_one_file || group.is_empty() || test.belongs_to(group) => {
            warn(&test.warnings, &entry.input.name());
            survey.add(format, &entry.input, test);
        }
        Ok(_) => {}
        Err(failure) => exit = exit.max(failure.tell()),
    };
    for_each_entry(
        &set,
        Workload::Threads,
        common,
        options,
        |entry, options| surveyor.survey(entry, options),
        add,
    );
    if survey.files == 0 && exit != Exit::Done {
        return Ok(exit);
    }
    let mut report = report_of(request, &survey);
    if is_one_file {
        report.input = set.entries[0].input.name();
    } else {
        let empty_groups = report.groups.iter().filter(|group| group.tests == 0);
        report.warnings.extend(empty_groups.map(|group| no_test_in(&group.name)));
    }
    report.warnings.iter().for_each(|warning| say_warning(warning));
    report.warnings.splice(0..0, set.warnings);
    style.print(&report, table).map(|()| exit)
}

fn report_of(request: &DataRequest, survey: &DataSetSurvey) -> DataReport {
    let never_reached =
        |names: &[NameRange]| names.iter().flat_map(NameRange::limits_never_reached).collect();
    let mut groups = Vec::new();
    for (group, (tests, seen)) in request.format.groups().iter().zip(&survey.groups) {
        if request.group.is_empty() || request.group == group.name {
            groups.push(GroupReport {
                name: group.name.clone(),
                points: group.points.map(WrittenNumber::from),
                tests: *tests,
                limits_never_reached: never_reached(&seen.beside_limits(group.format.model())),
            });
        }
    }
    let names = survey.seen.beside_limits(request.format.model());
    DataReport {
        problem: request.format.text().into(),
        input: request.paths.iter().map(shown).collect::<Vec<_>>().join(", "),
        files: survey.files,
        bytes: survey.bytes,
        cases: survey.cases,
        limits_never_reached: never_reached(&names),
        names,
        groups,
        alike: survey.alike(),
        answers: survey.answers.spread(),
        warnings: survey.answers.warning().into_iter().collect(),
    }
}

fn table(report: &DataReport) -> String {
    let heading = ["name", "low limit", "least", "greatest", "high limit"].map(String::from);
    let rows = [heading.into()].into_iter().chain(report.names.iter().map(row));
    let files =
        if report.files == 1 { String::new() } else { counted(report.files, "file") + ", " };
    let cases = counted(report.cases, "case");
    let mut text = format!("{}: {files}{cases}, {}\n", report.input, DecimalBytes(report.bytes));
    text += &section("Values", aligned(rows, 1));
    if !report.limits_never_reached.is_empty() {
        text += &section("Limits never reached", report.limits_never_reached.clone());
    } else if report.names.iter().any(|name| name.low.is_some() || name.high.is_some()) {
        text += "\nEvery limit is reached.\n";
    }
    if !report.groups.is_empty() {
        text += &section("Groups", report.groups.iter().map(group_line));
    }
    if !report.alike.is_empty() {
        text += &section(
            "Inputs that are alike",
            report.alike.iter().map(|paths| shown(paths.join(", "))),
        );
    }
    text + &report.answers.as_ref().map_or(String::new(), answers_section)
}

fn group_line(group: &GroupReport) -> String {
    let limits = match group.limits_never_reached.join(", ") {
        _ if group.tests == 0 => String::new(),
        none if none.is_empty() => "; every limit is reached".into(),
        limits => format!("; never reached: {limits}"),
    };
    format!("{}: {}{limits}", shown(&group.name), counted(group.tests, "test"))
}

fn answers_section(spread: &AnswerSpread) -> String {
    let at_least = if spread.is_capped { "at least " } else { "" };
    let title = format!(
        "Answers: {} in {}, {at_least}{} different",
        grouped(spread.answers),
        counted(spread.files, "file"),
        grouped(spread.distinct)
    );
    let width = spread.most_common.first().map_or(0, |common| grouped(common.count).len());
    let rows = spread.most_common.iter().map(|common| {
        format!("{:>width$}  {}", grouped(common.count), escape(common.answer.as_bytes()))
    });
    section(&title, rows)
}

fn row(name: &NameRange) -> Vec<String> {
    let mut cells = vec![name.name.clone()];
    for figure in [&name.low, &name.least, &name.greatest, &name.high] {
        cells.push(figure.as_ref().map_or("-".into(), |WrittenNumber(text)| text.clone()));
    }
    cells.extend(name.beyond_limits.then(|| "beyond its limits".into()));
    cells
}
