use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use crate::base::{Failure, counted, shown};
use crate::cli::args::{Common, parse_seconds};
use crate::cli::exit::Exit;
use crate::cli::progress::with_status;
use crate::cli::report::{print_json, print_styled, say_warning};
use crate::cli::standings::{Page, PageTarget, Section, StandingsJson, summary, text_lines};
use crate::package::verify::{Findings, Verification, Verifier};

const AFTER_HELP: &str = "\
The package's programs run as you, with NO SANDBOX: verify only packages that you trust.
Statements are not checked.

Exit codes: 0 all is right, 1 the package has a fault, 3 it has none, but some part could not be checked.

Examples:
  gridjudge verify path/to/package
  gridjudge verify package.zip --html report.html";

/// Check a Kattis or Polygon package: its inputs, its answers and every submission
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A folder or a zip file
    package: PathBuf,
    /// Judge by this limit in place of the package's
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write the report to FILE as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    package: String,
    kind: Option<&'a str>,
    passed: bool,
    faults: &'a [String],
    unchecked: &'a [String],
    warnings: &'a [String],
    compiled: u64,
    #[serde(flatten)]
    standings: StandingsJson<'a>,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let is_being_read = |path: &Path| is_part_of(&args.package, path);
    let page =
        args.html.as_deref().map(|path| PageTarget::open(path, &is_being_read)).transpose()?;
    let options = common.options();
    let verifier = Verifier::new(&options, args.time_limit);
    let verification =
        with_status(common, || verifier.status(), || verifier.verify(&args.package))?;

    let Findings { faults, unchecked, warnings } = &verification.findings;
    let standings = verification.standings.as_ref();
    let (exit, outcome) = match (verification.has_faults(), verification.is_complete()) {
        (true, _) => (Exit::WrongData, "failed"),
        (false, false) => (Exit::SystemFailed, "not fully checked"),
        (false, true) => (Exit::Done, "passed"),
    };
    if args.json {
        print_json(&VerifyJson {
            package: args.package.to_string_lossy().into(),
            kind: verification.kind.as_deref(),
            passed: exit == Exit::Done,
            faults,
            unchecked,
            warnings,
            compiled: verification.compiled,
            standings: standings.map(Into::into).unwrap_or_default(),
        })?;
    } else {
        print_styled(&paragraphs(&verification).join("\n\n"))?;
    }
    warnings.iter().for_each(|warning| say_warning(warning));
    let summary = format!("{outcome}: {}", figures(&verification).join("; "));
    if let Some(target) = page {
        let sections = [("Faults", faults), ("Not checked", unchecked), ("Warnings", warnings)];
        let sections = sections.map(|(heading, remarks)| Section { heading, remarks });
        target.write(&Page {
            title: &shown(&args.package),
            summary: &summary,
            sections: &sections,
            standings,
        })?;
    }
    common.summarise(summary);
    Ok(exit)
}

/// An earlier report may be replaced, even there.
fn is_part_of(package: &Path, file: &Path) -> bool {
    let real_paths = package.canonicalize().ok().zip(file.canonicalize().ok());
    real_paths.is_some_and(|(package, file)| {
        file.starts_with(package) && file.extension() != Some("html".as_ref())
    })
}

fn paragraphs(verification: &Verification) -> Vec<String> {
    let labelled = |label: &str, remarks: &[String]| {
        let lines =
            remarks.iter().map(|remark| format!("{label}: {}", remark.replace('\n', "\n  ")));
        lines.collect::<Vec<_>>().join("\n")
    };
    let mut paragraphs = Vec::new();
    paragraphs.extend(
        verification.kind.as_ref().map(|kind| format!("{kind}: {}", verification.parts.join(", "))),
    );
    paragraphs
        .extend(verification.standings.as_ref().map(|standings| text_lines(standings).join("\n")));
    paragraphs.push(labelled("fault", &verification.findings.faults));
    paragraphs.push(labelled("not checked", &verification.findings.unchecked));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

fn figures(verification: &Verification) -> Vec<String> {
    let Findings { faults, unchecked, .. } = &verification.findings;
    let mut figures = Vec::new();
    figures.extend((!faults.is_empty()).then(|| counted(faults.len() as u64, "fault")));
    figures.extend(verification.standings.as_ref().map(summary));
    figures.extend(
        (!unchecked.is_empty()).then(|| counted(unchecked.len() as u64, "part") + " not checked"),
    );
    if verification.kind.is_some() {
        figures.push(format!("compiled {}", counted(verification.compiled, "program")));
        figures.push("statements are not checked".into());
    }
    figures
}
