//! The profile of the user's own solvers.

mod report;
mod table;

use std::path::Path;

use parking_lot::Mutex;

use super::layout::ReportForm;
use crate::Options;
use crate::base::{Failure, escape, grouped};
use crate::cases::AnyProblem;
use crate::cli::args::{Common, refuse_to_replace_program};
use crate::cli::draw::plot::{Curve, Plot, Series};
use crate::cli::progress::with_status;
use crate::cli::report::{say_warning, warn};
use crate::exec::{Executable, NamedFiles, Program, build};
use crate::files::{Destination, Opened};
use crate::format::generate::Narrowing;
use crate::profile::solvers::{GrowingInput, SolverFigures, profile_growth, profile_on_input};
use crate::shard::RunJob;
use report::SolversReport;

pub struct SolverRequest<'a> {
    pub problem: &'a AnyProblem,
    pub options: &'a Options,
    pub commands: &'a [String],
    pub named_files: NamedFiles,
    pub svg: Option<&'a Path>,
    pub style: ReportForm,
}

impl SolverRequest<'_> {
    pub fn on_input(&self, opened: Opened, common: &Common) -> Result<(), Failure> {
        let programs = self.programs()?;
        let picture = self.open_picture(Some(&opened))?;
        let Opened { name, file: input } = opened;
        let job = RunJob {
            problem: self.problem,
            options: self.options,
            input_name: &name,
            output_name: "",
            warn: &say_warning,
            could_split: &|_| {},
        };
        let status = Mutex::new(format!("reading {name}"));
        let starting = |program: &Program| *status.lock() = format!("timing {program}");
        let work = || profile_on_input(&job, input, &programs, &starting);
        let profile = with_status(common, || status.lock().clone(), work)?;
        warn(&profile.warnings, &name);
        let title = format!("Time for each case of {name}");
        let plot = plot_of(title, "bytes in the case".into(), &profile.solvers);
        let mut report = SolversReport::new(self.problem, &profile.solvers);
        report.input = Some(name);
        report.cases = profile.cases;
        self.finish(&report, &plot, picture)
    }

    pub fn on_growing(
        &self,
        name: &str,
        narrowings: &[Narrowing],
        common: &Common,
    ) -> Result<(), Failure> {
        let programs = self.programs()?;
        let input = GrowingInput::new(self.problem, name, narrowings, self.options)?;
        let picture = self.open_picture(None)?;
        let name = escape(name.as_bytes());
        let status = Mutex::new(String::new());
        let mut solvers = Vec::new();
        for program in &programs {
            let starting =
                |size| *status.lock() = format!("timing {program} at {name} = {}", grouped(size));
            let work = || profile_growth(&input, program, &starting);
            solvers.push(with_status(common, || status.lock().clone(), work)?);
        }
        let mut plot =
            plot_of(format!("Time for one case as {name} grows"), name.clone(), &solvers);
        plot.limit = input.limit().map(|limit| limit as f64);
        let mut report = SolversReport::new(self.problem, &solvers);
        report.grow = Some(name);
        report.limit = input.limit();
        self.finish(&report, &plot, picture)
    }

    pub fn programs(&self) -> Result<Vec<Executable>, Failure> {
        let mut programs = Vec::new();
        for command in self.commands {
            let program = build::ready(Program::parse(command)?, None)?;
            refuse_to_replace_program(&program, self.svg)?;
            programs.push(Executable::new(program, self.named_files.clone()));
        }
        Ok(programs)
    }

    fn open_picture(&self, input: Option<&Opened>) -> Result<Option<Destination>, Failure> {
        self.svg.map(|path| Destination::open(Some(path), input)).transpose()
    }

    fn finish(
        &self,
        report: &SolversReport,
        plot: &Plot,
        picture: Option<Destination>,
    ) -> Result<(), Failure> {
        if let Some(picture) = picture {
            picture.finish_with(plot.draw().as_bytes())?;
        }
        if self.svg == Some(Path::new("-")) {
            return Ok(());
        }
        self.style.print(report, table::draw)
    }
}

fn plot_of(title: String, size_name: String, solvers: &[SolverFigures]) -> Plot {
    let series = solvers.iter().map(|solver| series_of(solver, &size_name)).collect();
    Plot { title, size_name, limit: None, series }
}

fn series_of(solver: &SolverFigures, size_name: &str) -> Series {
    let clear_cases = solver.cases.iter().filter(|case| solver.stands_out(case));
    let points: Vec<_> = clear_cases.map(|case| (case.size as f64, case.seconds)).collect();
    let mut series = Series { name: solver.program.to_string(), points, curve: None };
    if let Some(growth) = &solver.growth
        && let Some(law) = growth.law
    {
        let last = growth.limit.map_or(law.last_size, |limit| limit as f64);
        let [from, to] = [law.first_size, last].map(|size| (size, law.seconds_at(size)));
        series.curve = Some(Curve { from, to });
        series.name += &format!(": {size_name}^{:.2}", law.exponent);
    }
    series
}
