//! For tests: one text, read in any of the ways that must give the same result.

use std::io::{Read, Seek, Write};

use crate::base::Random;
use crate::simd::Kernel;
use crate::{Input, Options};

/// Gives its text in reads of random lengths.
struct ShortReads<'a> {
    text: &'a [u8],
    random: Random,
    longest: usize,
}

impl Read for ShortReads<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(1 + self.random.below(self.longest));
        self.text.read(&mut buffer[..len])
    }
}

/// A file or a stream, with a kernel, a thread count and a block size, all at random.
pub fn any_way_to_read<'a>(text: &'a [u8], random: &mut Random) -> (Input<'a>, Options) {
    let any_scale = |random: &mut Random| text.len() / 100 + (1 << random.below(14));
    let mut options = Options::new().threads(1 + random.below(4));
    let kernels = Kernel::to_test();
    options.kernel = Some(kernels[random.below(kernels.len())]);
    options.block_bytes = Some(any_scale(random) + random.below(7));
    if random.coin() {
        let longest = any_scale(random);
        return (
            ShortReads { text, random: Random::new(random.word(), 0), longest }.into(),
            options,
        );
    }
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    (Input::file(file), options)
}
