//! A Polygon package's validators, checker, interactor and solutions.

use std::path::PathBuf;

use super::xml::{Element, Reason, inner_path};
use crate::base::{escape, quote, shown};
use crate::exec::build::BuildSettings;
use crate::package::read::model::{Package, PackageProgram, Submission};
use crate::scoreboard::{Expectation, Outcome, SolutionKind};

pub fn read(package: &mut Package, problem: Element) -> Result<(), Reason> {
    let resources = problem.all("files/resources/file");
    if resources.iter().any(|file| !file.all("assets").is_empty()) {
        package.obstacle =
            Some("graders that are built into each solution are not supported".into());
    }
    let companions = resources.iter().map(|file| inner_path(file.attribute("path")));
    let mut companions = companions.collect::<Result<Vec<PathBuf>, Reason>>()?;
    companions.retain(|path| package.root.join(path).is_file());
    let programs_at = |path: &str| -> Result<Vec<PackageProgram>, Reason> {
        problem.all(path).into_iter().map(|asset| program(asset, &companions)).collect()
    };

    package.checker = Some(programs_at("assets/checker")?.pop().ok_or("there is no <checker>")?);
    package.interactor = programs_at("assets/interactor")?.pop();
    package.input_validators = programs_at("assets/validators/validator")?;
    if package.input_validators.is_empty() {
        package.findings.unchecked.push("the inputs: the package has no validator".into());
    }
    let solutions = problem.all("assets/solutions/solution");
    for solution in &solutions {
        let mut program = program(*solution, &companions)?;
        program.settings.memory_limit = package.rules.memory_limit;
        match (solution.attribute("tag"), expectation(solution.attribute("tag"))) {
            ("do-not-run", _) => {}
            (_, Some(expectation)) => package.submissions.push(Submission { program, expectation }),
            (tag, None) => package.findings.unchecked.push(format!(
                "{}: the tag {} is not supported",
                shown(&program.path),
                quote(tag.as_bytes())
            )),
        }
    }
    if !solutions.iter().any(|solution| solution.attribute("tag") == "main") {
        package.findings.faults.push("there is no main solution".into());
    }
    Ok(())
}

fn program(asset: Element, companions: &[PathBuf]) -> Result<PackageProgram, Reason> {
    let source = asset.child("source")?;
    // Such as `cpp.g++17`, `cpp.gcc13-64-winlibs-g++20` or `python.pypy3`.
    let compiler = source.attribute("type");
    let year = compiler.rsplit_once("g++").and_then(|(_, year)| year.parse::<u8>().ok());
    let standard = year.map(|year| format!("-std=gnu++{year}"));
    let is_python_2 = matches!(compiler, "python.2" | "python.pypy2");
    Ok(PackageProgram {
        path: inner_path(source.attribute("path"))?,
        companions: companions.into(),
        include_folder: None,
        language: is_python_2.then(|| "python2".into()),
        settings: BuildSettings {
            cpp_flags: standard.into_iter().chain(["-DONLINE_JUDGE".into()]).collect(),
            is_as_on_a_judge: true,
            prefers_pypy: compiler.contains("pypy"),
            ..BuildSettings::default()
        },
    })
}

fn expectation(tag: &str) -> Option<Expectation> {
    let of_kind =
        |kind: SolutionKind| Expectation::of_tests(kind.name(), kind.failures(), kind.failures());
    let name = &escape(tag.replace('-', " ").replace(" exceeded", "").as_bytes());
    let limits = &[Outcome::TimeLimit, Outcome::MemoryLimit];
    Some(match tag {
        "main" | "accepted" => Expectation::accepted(),
        "wrong-answer" | "presentation-error" => of_kind(SolutionKind::WrongAnswer),
        "time-limit-exceeded" => of_kind(SolutionKind::TimeLimit).being_slow(),
        "memory-limit-exceeded" => of_kind(SolutionKind::MemoryLimit),
        "runtime-error" => of_kind(SolutionKind::RunTimeError),
        "rejected" => of_kind(SolutionKind::Rejected),
        "time-limit-exceeded-or-accepted" => {
            Expectation::of_tests(name, &[Outcome::TimeLimit], &[])
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Expectation::of_tests(name, limits, limits)
        }
        "failed" => Expectation::of_verdict(Outcome::JuryFailed.name(), &[Outcome::JuryFailed]),
        _ => return None,
    })
}
