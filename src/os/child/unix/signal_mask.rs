//! Which signals the calling thread holds back.

#![allow(unsafe_code)]

pub struct SignalMask(libc::sigset_t);

impl SignalMask {
    pub fn none() -> Self {
        // SAFETY: all zeros is a valid `sigset_t`, which the call only fills in.
        unsafe {
            let mut set = std::mem::zeroed();
            libc::sigemptyset(&mut set);
            Self(set)
        }
    }

    pub fn all() -> Self {
        let mut mask = Self::none();
        // SAFETY: the pointer is to a live set.
        unsafe { libc::sigfillset(&mut mask.0) };
        mask
    }

    pub fn without(mut self, signal: libc::c_int) -> Self {
        // SAFETY: the pointer is to a live set.
        unsafe { libc::sigdelset(&mut self.0, signal) };
        self
    }

    /// Makes this the thread's mask, and gives the one that it had.
    pub fn apply(&self) -> Self {
        let mut previous = Self::none();
        // SAFETY: both pointers are to live sets.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, &mut previous.0) };
        previous
    }
}
