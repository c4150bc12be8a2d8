//! The column checker's stages, timed apart for the benchmarks.

use std::time::{Duration, Instant};

use bytes::Bytes;

use crate::base::Pool;
use crate::engine::BLOCK_BYTES;
use crate::format::columns::{ColumnReader, Coverage};
use crate::format::generate::{Amount, Request, generate};
use crate::simd::Kernel;
use crate::simd::text::{Separators, decode};
use crate::{Format, Options};

pub const COLUMN_STAGES: [&str; 3] = ["decode", "walk", "check"];

/// A format, and a valid input for it.
pub struct ColumnStages {
    format: Format,
    pub text: Bytes,
}

impl ColumnStages {
    pub fn new(description: &str, bytes: u64) -> Self {
        let format = Format::parse(description).expect("a valid format");
        let request = Request { amount: Some(Amount::Bytes(bytes)), ..Request::default() };
        let mut text = Vec::new();
        generate(&format, &request, &mut text, &Options::new().setup())
            .expect("a format with inputs");
        Self { format, text: text.into() }
    }

    /// For each kernel: its name, and a function that checks the input once and times each of
    /// [`COLUMN_STAGES`].
    pub fn timers(&self) -> impl Iterator<Item = (&'static str, impl Fn() -> [Duration; 3])> {
        Kernel::available()
            .into_iter()
            .map(move |kernel| (kernel.name(), move || self.time(kernel)))
    }

    fn time(&self, kernel: Kernel) -> [Duration; 3] {
        let reader = ColumnReader::new(
            self.format.model(),
            Separators::Strict,
            kernel,
            Coverage::WholeInput,
        );
        let ColumnReader { mut walker, mut checker, .. } = reader.expect("a format for columns");
        let tapes = Pool::default();
        let mut times = [Duration::ZERO; 3];
        for block in self.text.chunks(BLOCK_BYTES) {
            let start = Instant::now();
            let mut tape = tapes.take();
            decode(kernel, block, Separators::Strict, &mut tape);
            let decoded = Instant::now();
            let mut texts = Vec::new();
            walker.walk(self.text.slice_ref(block), tape, &mut texts).expect("a valid layout");
            let walked = Instant::now();
            texts.iter_mut().try_for_each(|text| checker.check(text)).expect("valid values");
            times[0] += decoded - start;
            times[1] += walked - decoded;
            times[2] += walked.elapsed();
        }
        times
    }
}
