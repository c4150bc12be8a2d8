//! What a program is allowed, and what it used.

use std::ffi::OsString;
use std::fmt;
use std::io;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What one run of a program may use, with all the processes that it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The run is ended after this much wall time. More CPU time than this is over the limit too.
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

/// A program to start.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub words: Vec<OsString>,
    /// Its working folder, unless that is this process's.
    pub folder: Option<OsString>,
    /// Variables that it gets on top of this process's.
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    /// How long what the program started may go on after the program itself has ended.
    pub linger: Duration,
}

impl Order {
    pub(super) fn command(&self) -> io::Result<Command> {
        let (name, arguments) = self.words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(name);
        command.args(arguments).envs(self.environment.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProgramEnd {
    /// With this exit code.
    Exited(i32),
    /// By this signal, or on Windows by this exception.
    Signal(i32),
    TimeLimit,
    MemoryLimit,
    /// It was told to stop.
    Stopped,
}

impl ProgramEnd {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    /// Whether the program was ended from outside, rather than by what it did.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::Stopped)
    }
}

impl fmt::Display for ProgramEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(formatter, "exit status: {code}"),
            Self::Signal(number) => formatter.write_str(&describe_signal(number)),
            Self::TimeLimit => formatter.write_str("time limit"),
            Self::MemoryLimit => formatter.write_str("memory limit"),
            Self::Stopped => formatter.write_str("stopped"),
        }
    }
}

/// Such as `signal: 11 (SIGSEGV)`.
#[cfg(unix)]
fn describe_signal(number: i32) -> String {
    use std::os::unix::process::ExitStatusExt;
    std::process::ExitStatus::from_raw(number).to_string()
}

/// Such as `exception: 0xc00000fd (stack overflow)`.
#[cfg(windows)]
fn describe_signal(number: i32) -> String {
    use windows_sys::Win32::Foundation as status;
    let name = match number {
        status::STATUS_ACCESS_VIOLATION => " (access violation)",
        status::STATUS_DLL_NOT_FOUND => " (a DLL was not found)",
        status::STATUS_HEAP_CORRUPTION => " (heap corruption)",
        status::STATUS_ILLEGAL_INSTRUCTION => " (illegal instruction)",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => " (division by zero)",
        status::STATUS_STACK_BUFFER_OVERRUN => " (abort or buffer overrun)",
        status::STATUS_STACK_OVERFLOW => " (stack overflow)",
        _ => "",
    };
    format!("exception: {number:#x}{name}")
}

/// One finished run. CPU time and memory cover every process that it started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub ending: ProgramEnd,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// The program ended by itself, but some process that it had started had to be killed.
    pub left_running: bool,
}

impl Usage {
    /// A run that ended by itself may have passed a limit since it was last looked at.
    pub(super) fn held_to(self, limits: &Limits) -> Self {
        let ending = match self.ending {
            forced if forced.is_forced() => forced,
            _ if limits.memory_bytes.is_some_and(|most| self.peak_bytes > most) => {
                ProgramEnd::MemoryLimit
            }
            _ if limits.time.is_some_and(|most| self.cpu > most) => ProgramEnd::TimeLimit,
            _ => self.ending,
        };
        Self { ending, ..self }
    }
}
