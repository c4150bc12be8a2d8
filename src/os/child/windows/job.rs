//! A program in a job object of its own.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetExitCodeProcess, WaitForSingleObject,
};

use crate::os::own_usage::{from_ticks, peak_working_set};

/// The exit code of a process that was ended from here.
pub const TERMINATED: u32 = 0x4001_0004;
/// A process that a driver holds up is not waited for beyond this.
const LONGEST_ENDING: Duration = Duration::from_secs(5);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The documented `ResumeThread` needs a handle that the standard library keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// When the handle closes, as it does however gridjudge ends, Windows ends all that is in the job.
pub struct Job {
    handle: OwnedHandle,
    /// `None` once the program has ended: it may count as active until its last handle is closed.
    program: Mutex<Option<Arc<Child>>>,
}

impl Job {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let handle = create()?;
        // It is in the job before it can start anything. In a group of its own it gets no Ctrl-C,
        // which is for gridjudge to act on.
        let mut program =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = let_run(&program, &handle) {
            let _ = program.kill();
            return Err(error);
        }
        Ok(Self { handle, program: Mutex::new(Some(program.into())) })
    }

    fn program(&self) -> Option<Arc<Child>> {
        self.program.lock().clone()
    }

    /// The program's exit code, if it ends within `timeout`.
    pub fn wait_for_program(&self, timeout: Duration) -> Option<u32> {
        let Some(held) = self.program() else { return Some(TERMINATED) };
        let program = held.as_raw_handle();
        let mut code = 0;
        // SAFETY: the handle is open, and the pointer is to a live number.
        let has_ended = unsafe {
            WaitForSingleObject(program, timeout.as_millis() as u32) == WAIT_OBJECT_0
                && GetExitCodeProcess(program, &mut code) != 0
        };
        has_ended.then_some(code)
    }

    /// Begins to end every process in the job.
    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), TERMINATED) };
    }

    /// Ends every process in the job, and waits until they are gone and have closed their files.
    pub fn end(&self) {
        self.terminate();
        self.wait_for_program(LONGEST_ENDING);
        self.wait_until_empty(LONGEST_ENDING);
    }

    /// Whether every process in the job ends within `timeout`. It lets go of the program first.
    pub fn wait_until_empty(&self, timeout: Duration) -> bool {
        self.program.lock().take();
        let start = Instant::now();
        while self.accounts().ActiveProcesses > 0 {
            if start.elapsed() >= timeout {
                return false;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        true
    }

    pub fn cpu_time(&self) -> Duration {
        let accounts = self.accounts();
        from_ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64)
    }

    /// The most that the job's processes had committed at once. That leaves out their code, so the
    /// program's own working set may be more.
    pub fn peak_bytes(&self) -> u64 {
        // SAFETY: this class fills in this type.
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            unsafe { self.query(JobObjectExtendedLimitInformation) };
        let working_set =
            self.program().and_then(|program| peak_working_set(&*program)).unwrap_or(0);
        working_set.max(limits.PeakJobMemoryUsed as u64)
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: this class fills in this type.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// All zeros if the system does not answer.
    ///
    /// # Safety
    /// `T` must be the type that `class` fills in.
    unsafe fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        let job = self.handle.as_raw_handle();
        let size = size_of::<T>() as u32;
        // SAFETY: the handle is open, and the pointer is to a live value of that size.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, null_mut())
        };
        answer
    }
}

fn let_run(program: &Child, job: &OwnedHandle) -> io::Result<()> {
    let program = program.as_raw_handle();
    // SAFETY: both handles are open.
    check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), program) })?;
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(program) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it could not be resumed ({status:#x})"))),
    }
}

fn create() -> io::Result<OwnedHandle> {
    // SAFETY: null pointers ask for the default rights and no name.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, and nothing else owns it.
    let handle = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // Without the second flag, a crash would wait for someone to close a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&limits) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of the class's type and size.
    check(unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size) })?;
    Ok(handle)
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
