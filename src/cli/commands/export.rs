use std::path::{Path, PathBuf};

use super::answers::flags::{AnsweringArgs, RuleArg, answerer_of};
use crate::base::{Failure, counted, shown};
use crate::cli::args::Common;
use crate::cli::checking::InteractorArg;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::with_status;
use crate::cli::report::say_warning;
use crate::cli::validating::ValidatorArgs;
use crate::exec::Program;
use crate::exec::build::Language;
use crate::judge::Jury;
use crate::judge::checker::{Checker, Protocol};
use crate::judge::validator::Validator;
use crate::package::export::{Export, ExportTarget, OwnParts, OwnProgram, PackageFormat};
use crate::scoreboard::{FoundSolution, SolutionKind, find_solutions, model_among};

const AFTER_HELP: &str = "\
A package's validators run a copy of this binary, so the judge needs this operating system and
CPU architecture, and a C library at least as new as the one that it was built against.
--time-limit and --memory-limit are the package's limits too.

Examples:
  gridjudge export orbs orbs --to kattis
  gridjudge export sum.format sum --to icpc --statement sum.tex --solutions submissions/
  gridjudge export sum.format data.zip --to pairs --data tests --reference ./solution";

/// Write a problem package for Kattis, DOMjudge or BAPCtools, or numbered files for other judges
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// A new or empty folder; for pairs, also a new file whose name ends in .zip
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// What to write
    #[arg(long)]
    to: TargetArg,
    /// Use the inputs in this folder or archive in place of the generated suite
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    /// The statement: a .tex file, or a folder with problem.en.tex; for icpc also .md or .pdf
    #[arg(long, value_name = "PATH")]
    statement: Option<PathBuf>,
    /// The problem's name, unless the statement has one [default: that of OUT]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Who wrote the problem, and owns the rights
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// The solutions in these files and folders. A folder's name gives the expected verdict
    #[arg(long, value_name = "PATH", num_args = 1..)]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    answering: AnsweringArgs,
    #[command(flatten)]
    interaction: InteractorArg,
    #[command(flatten)]
    validating: ValidatorArgs,
    #[command(flatten)]
    rule: RuleArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TargetArg {
    /// A package in the legacy format, for problemtools and DOMjudge
    Kattis,
    /// A package in format 2025-09, for BAPCtools
    Icpc,
    /// 1.in, 1.out and so on, for Hydro, Luogu, HUSTOJ and DMOJ
    Pairs,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.resolve()?;
    let target = match args.to {
        TargetArg::Kattis => ExportTarget::Package(PackageFormat::Kattis),
        TargetArg::Icpc => ExportTarget::Package(PackageFormat::Icpc),
        TargetArg::Pairs => ExportTarget::Pairs,
    };
    let options = args.rule.options(&problem, common)?;
    args.refuse_statement_for_pairs(target)?;
    let mut solutions = find_solutions(&args.solutions)?;
    // Here, one in no verdict's folder is known to be meant as accepted.
    solutions.iter_mut().for_each(|solution| solution.label = Some(solution.kind()));
    let interactor = args.interaction.interactor.as_deref();
    // An interactive solution cannot answer an input on its own.
    let model = model_among(&solutions).filter(|_| interactor.is_none());
    let mut jury = args.answering.jury(&problem, &options, model, interactor)?;
    if target != ExportTarget::Pairs {
        solutions.extend(reference_as_accepted(&jury, &solutions));
    }
    let validator = args.validating.resolve()?;
    let title = args.title.clone().unwrap_or_else(|| name_of(&args.output));
    let parts = args.own_parts(target, &title, solutions, &jury, validator.as_ref())?;
    let has_settings =
        parts.checker.is_some() || interactor.is_some() || !problem.groups().is_empty();
    if target == ExportTarget::Pairs && !has_settings && jury.reference.is_none() {
        args.answering.refuse_idle_flags(&problem)?;
    }
    // With an interactor, the checker reads what that wrote, and no answer.
    jury.checker.take_if(|_| interactor.is_some());
    let answerer = answerer_of(jury);
    let export = Export {
        problem: &problem,
        target,
        output: &args.output,
        data: args.data.as_deref(),
        answerer: answerer.as_ref(),
        validator: validator.as_ref(),
        parts: &parts,
        options: &options,
        warn: &say_warning,
    };
    let inputs = with_status(common, || "exporting".into(), || export.run())? as u64;
    let output = shown(&args.output);
    common.summarise(match target {
        ExportTarget::Pairs => format!("exported {} to {output}", counted(inputs, "pair")),
        ExportTarget::Package(_) => format!(
            "exported {} with {} to {output}; its validators run on {} {} only",
            problem.built_in().map_or("a package", |problem| problem.name()),
            counted(inputs, "input"),
            std::env::consts::OS,
            std::env::consts::ARCH
        ),
    });
    Ok(Exit::Done)
}

impl Args {
    pub fn runs_programs(&self) -> bool {
        self.answering.runs_programs()
            || self.validating.is_given()
            || self.interaction.interactor.is_some()
            || !self.solutions.is_empty()
    }

    fn refuse_statement_for_pairs(&self, target: ExportTarget) -> Result<(), Failure> {
        let about_the_statement = [
            self.statement.as_ref().map(|_| "--statement"),
            self.title.as_ref().map(|_| "--title"),
            self.author.as_ref().map(|_| "--author"),
        ];
        if target == ExportTarget::Pairs
            && let Some(flag) = about_the_statement.into_iter().flatten().next()
        {
            return Err(Failure::usage(format!(
                "{flag} is for a package: pairs have no statement"
            )));
        }
        Ok(())
    }

    fn own_parts<'a>(
        &'a self,
        target: ExportTarget,
        title: &'a str,
        solutions: Vec<FoundSolution>,
        jury: &Jury,
        validator: Option<&Validator>,
    ) -> Result<OwnParts<'a>, Failure> {
        let is_package = target != ExportTarget::Pairs;
        let packed = |checker: &Checker| OwnProgram::of(&checker.program);
        let checker = if is_package || jury.interactor.is_some() {
            jury.checker.as_ref().map(packed).transpose()?
        } else {
            jury.checker.as_ref().and_then(checker_for_hydro)
        };
        let packed_validator =
            |own: &Validator| Ok::<_, Failure>((OwnProgram::of(&own.program)?, own.protocol));
        Ok(OwnParts {
            title,
            author: self.author.as_deref(),
            statement: self.statement.as_deref(),
            solutions,
            checker,
            interactor: jury.interactor.as_ref().map(packed).transpose()?,
            protocol: self.answering.protocol(),
            validator: validator.filter(|_| is_package).map(packed_validator).transpose()?,
            comparison: jury.comparison,
            rules: self.answering.rules()?,
        })
    }
}

/// For pairs, any command may check the answers, but Hydro can use only a source.
fn checker_for_hydro(checker: &Checker) -> Option<OwnProgram> {
    let own = OwnProgram::of(&checker.program).ok()?;
    let is_source = own.bundle.language.is_some() && own.is_plain_source();
    (is_source && checker.protocol != Protocol::Cms).then_some(own)
}

/// A package needs an accepted solution. If it has no other, the reference's source may serve.
fn reference_as_accepted(jury: &Jury, solutions: &[FoundSolution]) -> Option<FoundSolution> {
    let has_accepted = solutions.iter().any(|solution| solution.kind() == SolutionKind::Accepted);
    if has_accepted || jury.interactor.is_some() || jury.problem.built_in().is_some() {
        return None;
    }
    let path = source_of(jury.reference_program()?)?;
    Some(FoundSolution { path, label: Some(SolutionKind::Accepted) })
}

/// The source behind `sol.cpp` or `python3 sol.py`.
fn source_of(program: &Program) -> Option<PathBuf> {
    match &program.as_typed()[..] {
        [source] if program.is_built() => Some(source.into()),
        [_, source] if !program.is_built() && Language::of(Path::new(source)).is_some() => {
            Some(source.into())
        }
        _ => None,
    }
}

fn name_of(output: &Path) -> String {
    let whole = std::path::absolute(output).unwrap_or_else(|_| output.into());
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}
