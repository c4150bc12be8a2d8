//! The small process that forks a keeper for each program.

#![allow(unsafe_code)]

use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use nix::sys::signal::{SigSet, SigmaskHow};
use parking_lot::Mutex;
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, WaitOptions, setpgid, wait, waitpid};

use super::{keeper, messages};
use crate::os::file::allow_more_open_files;

const REQUEST_BYTES: usize = rustix::cmsg_space!(ScmRights(5));

static LAUNCHER: OnceLock<Launcher> = OnceLock::new();

struct Launcher {
    id: Pid,
    socket: UnixStream,
}

/// Starts the launcher. The earlier this is called, the less of gridjudge's memory it holds.
pub fn prepare() {
    // A failure comes up again with the first program, where it is reported.
    let _ = launcher();
}

/// Ends every tree and waits until they are gone. No program can start afterwards.
pub fn end_all() {
    if let Some(launcher) = LAUNCHER.get() {
        let _ = launcher.socket.shutdown(Shutdown::Write);
        let _ = retry_on_intr(|| waitpid(Some(launcher.id), WaitOptions::empty()));
    }
}

pub fn start_keeper(files: keeper::Files) -> io::Result<()> {
    let [stdin, stdout, stderr] = files.streams.each_ref().map(AsFd::as_fd);
    let descriptors = [files.orders.as_fd(), files.reports.as_fd(), stdin, stdout, stderr];
    let mut space = [MaybeUninit::uninit(); REQUEST_BYTES];
    let mut request = SendAncillaryBuffer::new(&mut space);
    request.push(SendAncillaryMessage::ScmRights(&descriptors));
    let socket = &launcher()?.socket;
    // One byte carries the descriptors, so requests from different threads cannot mix.
    retry_on_intr(|| sendmsg(socket, &[IoSlice::new(&[0])], &mut request, SendFlags::empty()))?;
    Ok(())
}

fn launcher() -> io::Result<&'static Launcher> {
    static STARTING: Mutex<()> = Mutex::new(());
    let _one_at_a_time = STARTING.lock();
    if let Some(launcher) = LAUNCHER.get() {
        return Ok(launcher);
    }
    let (socket, launchers_socket) = UnixStream::pair()?;
    // The launcher and the keepers must outlive any signal, to clean up after it.
    let usual_mask = SigSet::all().thread_swap_mask(SigmaskHow::SIG_SETMASK)?;
    let id = fork(|| serve(&launchers_socket));
    usual_mask.thread_set_mask()?;
    let id = id?;
    // Each running program needs several open files here. The limit is raised after the fork, so
    // that the programs themselves keep the usual one.
    allow_more_open_files();
    Ok(LAUNCHER.get_or_init(|| Launcher { id, socket }))
}

/// Runs `body` in a copy of this process, which then exits.
fn fork(body: impl FnOnce() -> io::Result<()>) -> io::Result<Pid> {
    // SAFETY: the copy runs only this module's code and the keeper's. They take no lock that another
    // thread may have held, but for the allocator's, which the C library resets in a fork.
    let id = unsafe { libc::fork() };
    if id < 0 {
        return Err(io::Error::last_os_error());
    }
    if let Some(copy) = Pid::from_raw(id) {
        return Ok(copy);
    }
    let _ = catch_unwind(AssertUnwindSafe(body));
    // SAFETY: the call takes an integer. It skips the clean-up that is the original's to do.
    unsafe { libc::_exit(0) }
}

/// The launcher's whole life.
fn serve(socket: &UnixStream) -> io::Result<()> {
    close_private_descriptors(socket.as_raw_fd());
    // What kills gridjudge by its group or by its name must spare those who clean up.
    let _ = setpgid(None, None);
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_name(c"solver-keeper");
    // SAFETY: the call takes integers. While this signal is ignored, no child's usage is kept.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };

    // Nothing is written to this pipe. The keepers see it close.
    let (lifeline, launchers_end) = io::pipe()?;
    let mut launchers_end = Some(launchers_end);
    while let Some(descriptors) = receive(socket) {
        while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
        let Some(files) = keeper_files(descriptors) else { continue };
        let mut files = Some(files);
        let forked = fork(|| {
            launchers_end.take();
            let Some(files) = files.take() else { return Ok(()) };
            keeper::keep(files, lifeline.try_clone()?)
        });
        if let (Err(error), Some(mut files)) = (forked, files) {
            let _ = files.reports.write_all(&messages::encode_start(Some(&error)));
        }
    }
    drop(launchers_end);
    while retry_on_intr(|| wait(WaitOptions::empty())).is_ok() {}
    Ok(())
}

/// The descriptors of the next request, or `None` when gridjudge is done or gone.
fn receive(socket: &UnixStream) -> Option<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); REQUEST_BYTES];
    let mut request = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut request, RecvFlags::empty())
    });
    if received.ok()?.bytes == 0 {
        return None;
    }
    match request.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(descriptors)) => Some(descriptors.collect()),
        _ => Some(Vec::new()),
    }
}

/// `None` if some descriptors were lost to the limit on open files.
fn keeper_files(descriptors: Vec<OwnedFd>) -> Option<keeper::Files> {
    for descriptor in &descriptors {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC).ok()?;
    }
    let [orders, reports, streams @ ..] = <[OwnedFd; 5]>::try_from(descriptors).ok()?;
    Some(keeper::Files { orders: orders.into(), reports: reports.into(), streams })
}

/// Closes what gridjudge opened for itself, since a pipe held here would never end. What gridjudge
/// inherited stays open: a program's arguments may name it, as with a shell's `<(...)`.
fn close_private_descriptors(except: RawFd) {
    /// Where open descriptors cannot be listed, this many are tried.
    const USUAL_LIMIT: RawFd = 1024;
    let listing = std::fs::read_dir("/proc/self/fd").or_else(|_| std::fs::read_dir("/dev/fd"));
    let open: Vec<RawFd> = match listing {
        Ok(entries) => {
            entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect()
        }
        Err(_) => (0..USUAL_LIMIT).collect(),
    };
    for descriptor in open.into_iter().filter(|&descriptor| descriptor != except) {
        // SAFETY: the calls take integers. The descriptors' owners never run again in this copy.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == libc::FD_CLOEXEC {
                libc::close(descriptor);
            }
        }
    }
}
