//! Turning a source into a program. It is built once, and kept in a cache.

mod cache;
mod includes;
mod java;
mod language;
mod recipe;
mod source;
mod tool;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::order::{ReadingCheck, RunOrder};
use super::process::{Limits, Program, ProgramEnd};
use super::{Executable, printable};
use crate::base::{Cause, Failure, counted, first_chars, shown};
use crate::cases::Stored;
use crate::files::runs_as_it_is;
use cache::CacheEntry;
pub use java::proper_java_name;
pub use language::Language;
use recipe::Recipe;
pub use source::Source;
pub use tool::Tool;

const COMPILER_LIMITS: Limits =
    Limits { time: Some(Duration::from_secs(300)), memory_bytes: Some(8 << 30) };
const MAX_LISTING_BYTES: u64 = 16 << 20;
const SHOWN_LINES: usize = 20;
const SHOWN_LINE_CHARS: usize = 300;

/// What a judge, or the command line, chooses about a build.
#[derive(Clone, Debug, Default)]
pub struct BuildSettings {
    /// The limit that the program will run under, which Java's heap must suit.
    pub memory_limit: Option<u64>,
    /// Java's heap is then the whole of that limit, and its files must be plain UTF-8.
    pub is_as_on_a_judge: bool,
    /// For C++, after gridjudge's own and before those in `CXXFLAGS`.
    pub cpp_flags: Vec<String>,
    /// Python runs on PyPy, if that is installed.
    pub prefers_pypy: bool,
    /// The file or the Java class to start, if a folder has several.
    pub entry_point: Option<String>,
}

pub struct Built {
    pub program: Program,
    /// False if it was in the cache.
    pub is_new: bool,
    /// The files that the compiler read.
    pub includes: Vec<PathBuf>,
}

/// Why there is no program. Each text reads well after the source's name and a colon.
#[derive(Debug)]
pub enum BuildError {
    /// The language is unknown, or its compiler is missing.
    Unavailable(String),
    /// With what the compiler said.
    CompileError(Vec<String>),
    Failed(Failure),
}

impl From<Failure> for BuildError {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl BuildError {
    pub fn about(self, source: &Path) -> Failure {
        let name = shown(source);
        match self {
            Self::Unavailable(reason) => Failure::system(format!("cannot build {name}: {reason}")),
            Self::CompileError(lines) => {
                Failure::wrong_data(format!("compile error in {name}:\n| {}", lines.join("\n| ")))
            }
            Self::Failed(failure) => failure,
        }
    }
}

/// A `CMD` that is not under test, such as a checker. Its compile error must not pass for a verdict.
pub fn jurys_command(text: &str) -> Result<Program, Failure> {
    ready(Program::parse(text)?, None).map_err(|failure| match failure.cause {
        Cause::WrongData => Failure::system(failure.message),
        _ => failure,
    })
}

/// If the command's first word names a source, that is built. Any other command stays as it is.
pub fn ready(command: Program, memory_limit: Option<u64>) -> Result<Program, Failure> {
    let Some((first, arguments)) = command.words().split_first() else { return Ok(command) };
    let path = Path::new(first);
    // A bare `python3` is the program on the path, even beside a folder of that name.
    let is_folder = path.is_dir() && which::which(path).is_err();
    let is_source = path.is_file() && Language::of(path).is_some();
    if !is_folder && !is_source {
        return Ok(command);
    }
    let settings = BuildSettings { memory_limit, ..BuildSettings::default() };
    let program = program_at(path, &settings).map_err(|error| error.about(path))?;
    Ok(program.with_arguments(arguments))
}

/// The file as it is if it is executable, or else built.
pub fn program_at(path: &Path, settings: &BuildSettings) -> Result<Program, BuildError> {
    if !runs_as_it_is(path) {
        return Ok(build(&Source::at(path)?, settings)?.program);
    }
    // A bare name would be sought on the path.
    Ok(Program::from_words(vec![Path::new(".").join(path).into()]).built_from(path))
}

/// Roughly how long the source at `path` takes to build, beside others.
pub fn effort(path: &Path) -> u64 {
    match Source::at(path).ok().and_then(|source| source.language) {
        Some(Language::Kotlin) => 4,
        Some(Language::Cpp | Language::Go) => 3,
        Some(Language::Java | Language::Rust) | None => 2,
        Some(Language::C) => 1,
        Some(Language::Python2 | Language::Python3 | Language::JavaScript) => 0,
    }
}

pub fn build(source: &Source, settings: &BuildSettings) -> Result<Built, BuildError> {
    let recipe = Recipe::new(source, settings)?;
    let entry = CacheEntry::of(&recipe)?;
    let (kept, is_new) = match entry.find() {
        Some(kept) => (kept, false),
        None => {
            let start = SystemTime::now();
            let scratch = entry.scratch()?;
            let includes = compile(&recipe, &scratch.output(), scratch.path())?;
            (entry.keep(&scratch, includes, start)?, true)
        }
    };
    let program = recipe.program(&kept.folder)?.built_from(&source.path);
    Ok(Built { program, is_new, includes: kept.includes })
}

/// Gives the files that the compiler read.
fn compile(recipe: &Recipe, output: &Path, temporary: &Path) -> Result<Vec<PathBuf>, BuildError> {
    recipe.prepare(output).map_err(|error| Failure::writing(&shown(output), &error))?;
    let order = RunOrder {
        reading_check: ReadingCheck::Never,
        ..RunOrder::new(None, COMPILER_LIMITS, MAX_LISTING_BYTES)
    };
    let mut printed = Vec::new();
    for step in recipe.steps(&recipe.source.folder, output) {
        // A compiler that is killed leaves its temporary files behind.
        let step = step.with_variable("TMPDIR", temporary);
        let run = Executable::from(step).run(&order, &|_| {})?;
        if !run.usage.ending.is_success() {
            let said = if run.stderr.len() > 0 { &run.stderr } else { &run.output };
            return Err(BuildError::CompileError(complaint(said, run.usage.ending, output)?));
        }
        printed = run.output.to_vec()?;
    }
    Ok(recipe.includes(output, &printed))
}

/// The start of what a compiler said, since its first error is the one to mend.
fn complaint(said: &Stored, ending: ProgramEnd, output: &Path) -> Result<Vec<String>, Failure> {
    let folder_of_copies = output.join("");
    let text =
        String::from_utf8_lossy(&said.to_vec()?).replace(&*folder_of_copies.to_string_lossy(), "");
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    // Warnings may come before it.
    let first_error = lines.iter().position(|line| line.contains("error")).unwrap_or(0);
    let lines = &lines[if first_error < SHOWN_LINES / 2 { 0 } else { first_error }..];
    let shorten = |line: &&str| printable(first_chars(line.as_bytes(), SHOWN_LINE_CHARS));
    let mut shown: Vec<String> = lines.iter().take(SHOWN_LINES).map(shorten).collect();
    if lines.len() > SHOWN_LINES {
        shown.push(format!("[{} left out]", counted((lines.len() - SHOWN_LINES) as u64, "line")));
    }
    if shown.is_empty() || ending.is_forced() {
        shown.push(format!("the compiler ended with: {ending}"));
    }
    Ok(shown)
}
