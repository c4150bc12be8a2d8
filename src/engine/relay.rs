//! Letting a job's threads write to something that cannot leave the calling thread, such as
//! `stdout().lock()`.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::write_now;
use crate::Error;

const MAX_PIECE_BYTES: usize = 1 << 20;
const PIECES_IN_FLIGHT: usize = 4;

struct ToCaller(SyncSender<Vec<u8>>);

impl Write for ToCaller {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(MAX_PIECE_BYTES)];
        self.0.send(piece.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs `job` on another thread, and passes what it writes to `output` on this one.
pub fn relay<T: Send>(
    output: &mut dyn Write,
    job: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let (sender, pieces) = sync_channel(PIECES_IN_FLIGHT);
        let running = thread::Builder::new()
            .spawn_scoped(scope, move || job(&mut ToCaller(sender)))
            .map_err(Error::System)?;
        // After a failed write the channel is dropped, which fails the job's next write too.
        let written = pieces.into_iter().try_for_each(|piece| write_now(output, &piece));
        let result = running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        written.and(result)
    })
}
