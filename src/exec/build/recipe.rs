//! The commands that build a source in each language, and the one that runs the result.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::language::Language;
use super::source::Source;
use super::tool::{Tool, words_in};
use super::{BuildError, BuildSettings, includes, java};
use crate::exec::Program;
use crate::files::copy_file;

const PROGRAM: &str = "program";
const INCLUDES_FILE: &str = "program.d";
const JAR: &str = "program.jar";
/// `py_compile` would write beside the source. This suits Python 2 as well.
const CHECK_PYTHON_SYNTAX: &str = "\
import sys
sys.tracebacklimit = 0
for name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')";

pub struct Recipe<'a> {
    pub source: &'a Source,
    settings: &'a BuildSettings,
    /// `None` for a folder with scripts of its own.
    pub tool: Option<Tool>,
    /// From `CFLAGS` or `CXXFLAGS`.
    user_flags: Vec<OsString>,
}

impl<'a> Recipe<'a> {
    pub fn new(source: &'a Source, settings: &'a BuildSettings) -> Result<Self, BuildError> {
        let tool = source.language.map(|language| tool_for(language, settings)).transpose()?;
        let user_flags = match source.language {
            Some(Language::C) => words_in("CFLAGS")?,
            Some(Language::Cpp) => words_in("CXXFLAGS")?,
            _ => Vec::new(),
        };
        Ok(Self { source, settings, tool, user_flags })
    }

    pub fn rewrites_sources(&self) -> bool {
        self.source.language == Some(Language::Java) && !self.settings.is_as_on_a_judge
    }

    /// Copies into `output` whatever is built there.
    pub fn prepare(&self, output: &Path) -> io::Result<()> {
        let Source { folder, files, language, .. } = self.source;
        if language.is_none() {
            for file in files {
                copy_file(&folder.join(file), &output.join(file))?;
            }
            Source::make_scripts_executable(output)?;
        } else if *language == Some(Language::Java) {
            for file in self.source.code_files() {
                let copy = if self.rewrites_sources() { java::copy_as_utf8 } else { copy_file };
                copy(&folder.join(file), &output.join(self.java_name(file)))?;
            }
        }
        Ok(())
    }

    /// The commands that build the files, which are in `folder`, into `output`.
    pub fn steps(&self, folder: &Path, output: &Path) -> Vec<Program> {
        let (Some(language), Some(tool)) = (self.source.language, &self.tool) else {
            let script = Program::from_words(vec![output.join("build").into()]);
            let is_there = self.source.folder.join("build").is_file();
            return is_there.then(|| script.in_folder(output.into())).into_iter().collect();
        };
        let files = self.source.code_files();
        let paths: Vec<PathBuf> = files.iter().map(|file| as_argument(folder, file)).collect();
        let tool = tool.command();
        let step = match language {
            Language::C | Language::Cpp => return self.c_steps(&tool, folder, &paths, output),
            Language::Python3 | Language::Python2 => {
                tool.with_arguments(["-B", "-c", CHECK_PYTHON_SYNTAX]).with_arguments(paths)
            }
            Language::JavaScript => tool
                .with_arguments(["--check"])
                .with_arguments([as_argument(folder, self.main_file())]),
            Language::Java => tool
                .with_arguments(java::COMPILER_FLAGS)
                .with_arguments(["-d".as_ref(), output, "-cp".as_ref(), output])
                .with_arguments(files.iter().map(|file| output.join(self.java_name(file)))),
            Language::Kotlin => tool
                .with_arguments(paths)
                .with_arguments(["-nowarn", "-include-runtime", "-d"])
                .with_arguments([output.join(JAR)]),
            Language::Rust => tool
                .with_arguments(["-Copt-level=3", "--edition=2021", "--emit=link,dep-info"])
                .with_arguments(["--crate-name", PROGRAM, "--out-dir"])
                .with_arguments([output, &as_argument(folder, self.main_file())]),
            Language::Go => tool
                .with_arguments(["build", "-o"])
                .with_arguments([binary_in(output)])
                .with_arguments(paths),
        };
        vec![step]
    }

    fn c_steps(
        &self,
        compiler: &Program,
        folder: &Path,
        paths: &[PathBuf],
        output: &Path,
    ) -> Vec<Program> {
        let mut compiler = compiler.with_arguments(["-O2", "-pthread"]);
        if folder.is_absolute() {
            // A failed assertion names its file, and the program may serve a copy in another folder.
            let mut flag = OsString::from("-fmacro-prefix-map=");
            flag.extend([folder.join("").as_os_str(), "=".as_ref()]);
            compiler = compiler.with_arguments([flag]);
        }
        if self.source.language == Some(Language::Cpp) {
            compiler =
                compiler.with_arguments(["-std=gnu++2a"]).with_arguments(&self.settings.cpp_flags);
        }
        // A library that the user's flags name must come after the files that need it.
        let compiler = compiler.with_arguments(paths).with_arguments(&self.user_flags);
        let mut build = compiler.with_arguments(["-lm", "-o"]).with_arguments([binary_in(output)]);
        if cfg!(windows) {
            // There the stack's size is fixed by the linker.
            build = build.with_arguments(["-Wl,--stack,268435456"]);
        }
        match paths {
            [_] => vec![
                build.with_arguments(["-MD", "-MF"]).with_arguments([output.join(INCLUDES_FILE)]),
            ],
            // Each file's list would replace the last one's.
            _ => vec![build, compiler.with_arguments(["-M"])],
        }
    }

    /// The files that the compiler read. `printed` is the output of the last step.
    pub fn includes(&self, output: &Path, printed: &[u8]) -> Vec<PathBuf> {
        if !matches!(self.source.language, Some(Language::C | Language::Cpp | Language::Rust)) {
            return Vec::new();
        }
        let written = fs::read(output.join(INCLUDES_FILE));
        includes::in_make_rules(written.as_deref().unwrap_or(printed))
    }

    /// The command that runs what was built into `output`.
    pub fn program(&self, output: &Path) -> Result<Program, BuildError> {
        let alone = |path: PathBuf| Program::from_words(vec![path.into()]);
        let (Some(language), Some(tool)) = (self.source.language, &self.tool) else {
            let missing = || BuildError::CompileError(vec!["`build` made no `run`".into()]);
            return output
                .join("run")
                .is_file()
                .then(|| alone(output.join("run")))
                .ok_or_else(missing);
        };
        Ok(match language {
            Language::C | Language::Cpp | Language::Rust | Language::Go => alone(binary_in(output)),
            Language::Python3 | Language::Python2 => tool
                .command()
                // Without this, a module that it imports would be cached beside it.
                .with_arguments(["-B"])
                .with_arguments([as_argument(&self.source.folder, self.main_file())]),
            Language::JavaScript => {
                tool.command().with_arguments([as_argument(&self.source.folder, self.main_file())])
            }
            Language::Java => {
                let file_name = self.java_name(self.main_file());
                let stem = file_name.file_stem().unwrap_or_default().to_string_lossy();
                let likely = self.settings.entry_point.as_deref().unwrap_or(&stem);
                java::machine(self.settings)?
                    .with_arguments(["-cp".as_ref(), output])
                    .with_arguments([java::main_class(output, likely)?])
            }
            Language::Kotlin => java::machine(self.settings)?
                .with_arguments(["-jar".as_ref(), output.join(JAR).as_path()]),
        })
    }

    fn main_file(&self) -> &Path {
        self.source.main_file(self.settings.entry_point.as_deref())
    }

    fn java_name(&self, file: &Path) -> PathBuf {
        java::proper_java_name(&self.source.folder, file)
    }
}

fn tool_for(language: Language, settings: &BuildSettings) -> Result<Tool, BuildError> {
    /// On Windows, `python3` is often only a link to the shop.
    const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
    match language {
        Language::C => Tool::find(Some("CC"), &["gcc", "cc", "clang"]),
        Language::Cpp => Tool::find(Some("CXX"), &["g++", "c++", "clang++"]),
        Language::Python3 if settings.prefers_pypy => {
            Tool::find(Some("PYTHON"), &["pypy3", PYTHON])
        }
        Language::Python3 => Tool::find(Some("PYTHON"), &[PYTHON, "pypy3"]),
        Language::Python2 => Tool::find(None, &["pypy", "python2"]),
        Language::Java => Tool::find(None, &["javac"]),
        Language::JavaScript => Tool::find(None, &["node", "nodejs"]),
        Language::Rust => Tool::find(None, &["rustc"]),
        Language::Kotlin => Tool::find(None, &["kotlinc"]),
        Language::Go => Tool::find(None, &["go"]),
    }
}

fn binary_in(output: &Path) -> PathBuf {
    output.join(format!("{PROGRAM}{EXE_SUFFIX}"))
}

/// A path that no compiler takes for a flag, or for a file of flags.
fn as_argument(folder: &Path, file: &Path) -> PathBuf {
    let path = folder.join(file);
    let first_byte = path.as_os_str().as_encoded_bytes().first();
    if matches!(first_byte, Some(b'-' | b'@')) { Path::new(".").join(path) } else { path }
}
