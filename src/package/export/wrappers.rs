//! The user's checker, interactor and validator, made to speak Kattis's protocol.

use std::io;
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::scripts::{quoted, restoring_permissions, write_scripts};
use crate::base::Failure;
use crate::exec::Program;
use crate::exec::build::{Language, Source};
use crate::files::make_executable;
use crate::judge::checker::Protocol;
use crate::judge::validator::ValidatorProtocol;

/// Given a testlib program's exit code, this ends the script unless the program accepted.
const BY_TESTLIB: &str = r#"rule() {
    case $1:$(head -n 1 "$message") in
    *:"partially correct"*) exit 43 ;;
    [07]:"points 1" | [07]:"points 1 "* | [07]:"points 100" | [07]:"points 100 "*) ;;
    [07]:"points "*) exit 43 ;;
    0:*) ;;
    3:* | 1[2-9][0-9]:* | *:"FAIL "*) exit 1 ;;
    *) if grep -q '^Traceback' "$message" && ! grep -q AssertionError "$message"; then exit 1; fi
       exit 43 ;;
    esac
}"#;
const OPENING: &str = r#"message=$3/judgemessage.txt
output=$3/output.txt
trap 'rm -f "$output"' EXIT"#;

/// A command of the user's, with its files.
pub struct OwnProgram {
    pub bundle: Bundle,
    /// What runs a script in some other language, such as `node`.
    interpreter: Option<String>,
    pub arguments: Vec<String>,
}

impl OwnProgram {
    pub fn of(program: &Program) -> Result<Self, Failure> {
        let words = program.as_typed();
        let text = |index: usize| words[index].to_string_lossy().into_owned();
        let is_file = |index: usize| words.get(index).is_some_and(|word| Path::new(word).is_file());
        // A bare first word that is no source is on the path, and is no file of the user's.
        let names_a_file =
            program.is_built() || is_file(0) && Path::new(&words[0]).is_relative() || !is_file(1);
        let file = usize::from(!names_a_file);
        let arguments: Vec<String> = (file + 1..words.len()).map(text).collect();
        if !Path::new(&words[file]).exists() || (file + 1..words.len()).any(is_file) {
            return Err(Failure::usage(format!(
                "cannot put `{program}` into a package: name its source, or a folder with all its files"
            )));
        }
        let bundle = Bundle::of(Path::new(&words[file]))?;
        let interpreter = (file == 1 && bundle.language.is_none()).then(|| text(0));
        Ok(Self { bundle, interpreter, arguments })
    }

    /// Whether a judge can build and run it with no script of ours.
    pub fn is_plain_source(&self) -> bool {
        let is_whole = self.bundle.language.is_some() || self.bundle.main_file == Path::new("run");
        is_whole && self.arguments.is_empty()
    }

    /// Writes it into `folder`'s subfolder `name`, or with an empty name into `folder` itself.
    /// Gives the shell commands that build it and that run it.
    fn write_into(&self, folder: &Path, name: &str) -> io::Result<(String, String)> {
        let Bundle { language, main_file, files } = &self.bundle;
        // Its own scripts must not take the place of ours.
        let name = if name.is_empty() && main_file == Path::new("run") { "own" } else { name };
        self.bundle.write(&folder.join(name))?;
        let at = |file: &Path| {
            format!("\"$here\"/{}", quoted(&Path::new(name).join(file).to_string_lossy()))
        };
        let in_language =
            |file: &&PathBuf| Language::of(&folder.join(name).join(file)) == *language;
        let sources =
            files.keys().filter(in_language).map(|file| at(file)).collect::<Vec<_>>().join(" ");
        let (main, built) = (at(main_file), at(Path::new("program")));
        let class = quoted(&main_file.file_stem().unwrap_or_default().to_string_lossy());
        let (build, run) = match (language, &self.interpreter) {
            (Some(Language::C), _) => (format!("gcc -O2 -o {built} {sources} -lm"), built),
            (Some(Language::Cpp), _) => {
                (format!("g++ -O2 -std=gnu++2a -o {built} {sources}"), built)
            }
            (Some(Language::Rust), _) => {
                (format!("rustc -O --edition=2021 --crate-name program -o {built} {main}"), built)
            }
            (Some(Language::Go), _) => (format!("go build -o {built} {sources}"), built),
            (Some(Language::Java), _) => (
                format!("javac -encoding UTF-8 -d {built} {sources}"),
                format!("java -cp {built} {class}"),
            ),
            (Some(Language::Kotlin), _) => (
                format!("kotlinc -include-runtime -d {built}.jar {sources}"),
                format!("java -jar {built}.jar"),
            ),
            (Some(Language::JavaScript), _) => (String::new(), format!("node {main}")),
            (Some(Language::Python3), _) => (String::new(), format!("python3 -B {main}")),
            (Some(Language::Python2), _) => (String::new(), format!("python2 -B {main}")),
            (None, Some(interpreter)) => (String::new(), format!("{} {main}", quoted(interpreter))),
            (None, None) if files.contains_key(Path::new("build")) => (
                format!("(cd {} && chmod +x build && ./build && chmod +x run)", at(Path::new(""))),
                main,
            ),
            (None, None) => {
                make_executable(&folder.join(name).join(main_file))?;
                (restoring_permissions(&main), main)
            }
        };
        let arguments: String =
            self.arguments.iter().map(|word| format!(" {}", quoted(word))).collect();
        Ok((build, run + &arguments))
    }
}

/// `gets_group` says whether the judge will pass it `--group`, which is not meant for it.
pub fn write_validator(
    folder: &Path,
    validator: &OwnProgram,
    protocol: ValidatorProtocol,
    gets_group: bool,
) -> io::Result<()> {
    if protocol == ValidatorProtocol::Kattis && validator.is_plain_source() && !gets_group {
        return write_as_it_is(folder, validator);
    }
    let (build, run) = validator.write_into(folder, "")?;
    match protocol {
        ValidatorProtocol::Kattis => write_scripts(folder, &build, &format!("exec {run}")),
        ValidatorProtocol::Testlib => {
            write_scripts(folder, &build, &format!("{run} && exit 42\nexit 43"))
        }
    }
}

pub fn write_checker(folder: &Path, checker: &OwnProgram, protocol: Protocol) -> io::Result<()> {
    if protocol == Protocol::Kattis {
        return write_for_kattis(folder, checker);
    }
    let (build, run) = checker.write_into(folder, "")?;
    let ruling = match protocol {
        Protocol::Cms => format!(
            r#"score=$({run} "$1" "$2" "$output" 2>"$message") || exit 1
echo "$score" | awk 'NR == 1 {{ exit $1 !~ /^[0-9.]+$/ ? 1 : $1 == 1 ? 42 : 43 }}'"#
        ),
        _ => format!(
            "{BY_TESTLIB}\n{run} \"$1\" \"$output\" \"$2\" >\"$message\" 2>&1\nrule $?\nexit 42"
        ),
    };
    write_scripts(folder, &build, &format!("{OPENING}\ncat >\"$output\"\n{ruling}"))
}

/// In testlib's protocol, a checker may read what the interactor wrote.
pub fn write_interactor(
    folder: &Path,
    interactor: &OwnProgram,
    checker: Option<&OwnProgram>,
    protocol: Protocol,
) -> io::Result<()> {
    if protocol == Protocol::Kattis {
        return write_for_kattis(folder, interactor);
    }
    let (mut build, run) = interactor.write_into(folder, "")?;
    let mut script = format!(
        "{OPENING}\n{BY_TESTLIB}\n: >\"$output\"\n{run} \"$1\" \"$output\" \"$2\" 2>\"$message\"\nrule $?\n"
    );
    if let Some(checker) = checker {
        let (build_checker, run) = checker.write_into(folder, "checker")?;
        build += &format!("\n{build_checker}");
        script +=
            &format!("{run} \"$1\" \"$output\" \"$2\" </dev/null >\"$message\" 2>&1\nrule $?\n");
    }
    write_scripts(folder, &build, &(script + "exit 42"))
}

fn write_for_kattis(folder: &Path, program: &OwnProgram) -> io::Result<()> {
    if program.is_plain_source() {
        return write_as_it_is(folder, program);
    }
    let (build, run) = program.write_into(folder, "")?;
    write_scripts(folder, &build, &format!("exec {run} \"$@\""))
}

fn write_as_it_is(folder: &Path, program: &OwnProgram) -> io::Result<()> {
    program.bundle.write(folder)?;
    Source::make_scripts_executable(folder)
}
