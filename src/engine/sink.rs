//! Where the workers' output goes.

use std::io::Write;

use crate::Error;

/// Receives each batch's output, in input order.
pub trait Sink<B>: Send {
    /// Takes the start of an output that is too large to hold until its batch is finished.
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error>;

    /// Takes a finished batch, and the rest of its output.
    fn finish_batch(&mut self, _batch: &mut B, output: &[u8]) -> Result<(), Error> {
        self.write(output)
    }
}

/// Passes output straight on, so that a slow input delays no answer.
pub struct WriteTo<'a>(pub &'a mut (dyn Write + Send));

impl<B> Sink<B> for WriteTo<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        write_now(self.0, bytes)
    }
}

pub fn write_now(output: &mut dyn Write, bytes: &[u8]) -> Result<(), Error> {
    output.write_all(bytes).and_then(|()| output.flush()).map_err(Error::Write)
}

/// For workers that only check.
pub struct Discard;

impl<B> Sink<B> for Discard {
    fn write(&mut self, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}

/// Calls a closure with each batch and its whole output. It suits workers that never spill.
pub struct EachBatch<F>(pub F);

impl<B, F: FnMut(&mut B, &[u8]) -> Result<(), Error> + Send> Sink<B> for EachBatch<F> {
    fn write(&mut self, _: &[u8]) -> Result<(), Error> {
        unreachable!("a worker spilled into a sink that needs whole outputs")
    }

    fn finish_batch(&mut self, batch: &mut B, output: &[u8]) -> Result<(), Error> {
        self.0(batch, output)
    }
}
