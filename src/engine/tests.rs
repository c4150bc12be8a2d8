//! The engine on a framing of its own, in which every byte is a case.

use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::Error;
use crate::base::Cursor;
use crate::source::{Preamble, RawBlock, Reading};

struct EveryByte;

struct ByteBatch {
    first_case: u64,
    bytes: bytes::Bytes,
}

impl Batch for ByteBatch {
    fn first_case(&self) -> u64 {
        self.first_case
    }

    fn cases(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn weight(&self) -> usize {
        self.bytes.len()
    }
}

impl Framing for EveryByte {
    type Scratch = ();
    type Block = RawBlock;
    type Batch = ByteBatch;

    fn reading(&self) -> Reading {
        Reading { preamble: Preamble::Nothing, cut_point: <[u8]>::len, is_validating: false }
    }

    fn new_scratch(&self) {}

    fn index(&self, raw: RawBlock, _: &mut ()) -> RawBlock {
        raw
    }
}

struct ByteCounter(u64);

impl Framer<EveryByte> for ByteCounter {
    fn start_at(&mut self, _: Cursor) {}

    fn cursor(&self) -> Cursor {
        Cursor::default()
    }

    fn frame(&mut self, raw: RawBlock, _: &mut (), batches: &mut Vec<ByteBatch>) -> Option<Finish> {
        let first_case = self.0 + 1;
        self.0 += raw.text.len() as u64;
        batches.push(ByteBatch { first_case, bytes: raw.text });
        raw.end.map(|_| Ok(None))
    }

    fn may_stop_waiting(&self) -> bool {
        false
    }
}

fn run_on(
    input: impl Read + Send,
    threads: usize,
    new_worker: &(dyn Fn(usize) -> Worker<'static, ByteBatch> + Sync),
) -> (Result<Summary, Error>, Vec<u8>) {
    let setup = Setup { threads, block_bytes: 3, progress: Default::default(), probe: None };
    let mut written = Vec::new();
    let sink = &mut WriteTo(&mut written);
    let result = run(&setup, &EveryByte, &mut ByteCounter(0), input.into(), new_worker, sink);
    (result, written)
}

fn copy_until_a_bang(_: usize) -> Worker<'static, ByteBatch> {
    Box::new(|batch, output| {
        for &byte in &batch.bytes {
            if byte == b'!' {
                return Err(Error::Usage("a bang".into()));
            }
            output.bytes.push(byte);
        }
        Ok(())
    })
}

#[test]
fn a_workers_own_error_follows_the_output_before_it_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        let (result, written) =
            run_on(&b"in input order! no more"[..], threads, &copy_until_a_bang);
        assert_eq!(result.unwrap_err().to_string(), "a bang");
        assert_eq!(written, b"in input order");
    }
}

#[test]
fn a_panic_in_a_workers_constructor_ends_a_run_on_an_endless_stream() {
    let run = AssertUnwindSafe(|| run_on(io::repeat(b'x'), 1, &|_| panic!("no worker")));
    assert!(catch_unwind(run).is_err());
}
