//! Full Polygon packages, which `problem.xml` describes.

mod line_ends;
mod programs;
mod testset;
mod xml;

use std::path::Path;
use std::time::Duration;

use super::POLYGON_FILE;
use super::model::Package;
use super::text::{broken, read_text};
use crate::base::Failure;
use crate::exec::NamedFiles;
use crate::scoreboard::{Rules, TimeRules};
use xml::{Element, Reason};

const MAIN_TESTSET: &str = "tests";

pub fn read(root: &Path, scratch: &Path) -> Result<Package, Failure> {
    let path = root.join(POLYGON_FILE);
    let text = read_text(root, &path)?;
    let document = roxmltree::Document::parse(&text).map_err(|error| broken(root, &path, error))?;
    let mut package = Package { root: root.into(), kind: "Polygon".into(), ..Package::default() };
    read_problem(&mut package, Element(document.root_element()))
        .map_err(|reason| broken(root, &path, reason))?;
    line_ends::use_own_line_ends(&mut package, scratch).map_err(Failure::of_temporary_file)?;
    Ok(package)
}

fn read_problem(package: &mut Package, problem: Element) -> Result<(), Reason> {
    let judging = problem.child("judging")?;
    let (main, others): (Vec<Element>, Vec<Element>) = judging
        .all("testset")
        .into_iter()
        .partition(|testset| testset.attribute("name") == MAIN_TESTSET);
    let testset = *main.first().ok_or("there is no testset called `tests`")?;
    for other in others.iter().filter(|other| !other.all("tests/test").is_empty()) {
        let name = crate::base::quote(other.attribute("name").as_bytes());
        package
            .findings
            .unchecked
            .push(format!("the testset {name}: only `{MAIN_TESTSET}` is run"));
    }
    if !matches!(judging.attribute("run-count"), "" | "1") {
        package.obstacle = Some("problems that run a solution twice are not supported".into());
    }
    let limit = Duration::from_millis(testset.child("time-limit")?.whole_number()?);
    package.rules = Rules {
        time: TimeRules { limit: Some(limit), counts_wall_time: false, ..TimeRules::default() },
        memory_limit: Some(testset.child("memory-limit")?.whole_number()?),
        named_files: NamedFiles {
            input: named_file(judging.attribute("input-file"), "stdin")?,
            output: named_file(judging.attribute("output-file"), "stdout")?,
        },
        goes_by_exit_code: true,
        ..Rules::default()
    };
    programs::read(package, problem)?;
    testset::read(package, testset)?;
    testset::read_probes(package, problem)
}

fn named_file(name: &str, stream: &str) -> Result<Option<std::ffi::OsString>, Reason> {
    match Path::new(name).file_name() {
        _ if name.is_empty() || name == stream => Ok(None),
        Some(bare) if bare == name => Ok(Some(bare.into())),
        _ => Err(format!("`{name}` is no name of a file that a solution could open")),
    }
}
