//! Each kernel's entry point, for the instruction set chosen at run time.

use std::ops::Range;

use super::ascii_set::{AsciiSet, is_space};
use super::decimals;
use super::integers::{self, Integers};
use super::lanes::{CHUNK, Chunk, Lanes};
use super::portable::Portable;
use super::tape::{self, Separators, Tape};
use super::token_ends::{self, TokenEnds};
use crate::base::Extent;
use crate::simd::kernel::Kernel;

/// Compiles `$work` once for each kernel, with `$lanes` standing for it, and runs the chosen one.
macro_rules! on_lanes {
    ($kernel:expr, |$lanes:pat_param| $work:expr) => {
        match $kernel {
            Kernel::Portable => {
                let $lanes = Portable;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(proof) => super::avx2::with_features(
                proof,
                #[inline(always)]
                || {
                    let $lanes = proof;
                    $work
                },
            ),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(proof) => super::avx512::with_features(
                proof,
                #[inline(always)]
                || {
                    let $lanes = proof;
                    $work
                },
            ),
        }
    };
}

/// Finds the ends of the tokens, and measures the lines.
pub fn index(kernel: Kernel, text: &[u8], ends: &mut TokenEnds) -> Extent {
    on_lanes!(kernel, |lanes| token_ends::index(lanes, text, ends))
}

/// Reads a run of integers from `start`, which must follow white space. The run may be longer or
/// shorter than `wanted`, or empty.
pub fn read_integers(kernel: Kernel, text: &[u8], start: usize, wanted: usize, run: &mut Integers) {
    on_lanes!(kernel, |lanes| integers::read(lanes, text, start, wanted, run))
}

/// Splits `text`, which must be under 4 GiB, into fields, and reads each as an integer.
pub fn decode(kernel: Kernel, text: &[u8], separators: Separators, tape: &mut Tape) {
    match separators {
        Separators::Strict => on_lanes!(kernel, |lanes| tape::decode::<_, true>(lanes, text, tape)),
        Separators::Any => on_lanes!(kernel, |lanes| tape::decode::<_, false>(lanes, text, tape)),
    }
}

/// Lists the value of each span times `10^places`, or [`NO_INTEGER`](super::NO_INTEGER) unless it is a
/// decimal in strict spelling that then has up to 18 digits. The spans must be a [`Tape`]'s fields.
pub fn read_decimals(
    kernel: Kernel,
    text: &[u8],
    spans: &[Range<u32>],
    places: usize,
    values: &mut Vec<i64>,
) {
    values.resize(spans.len(), 0);
    on_lanes!(kernel, |lanes| decimals::read(lanes, text, spans, places, values))
}

/// Lists how many bytes of each span are in `set`. The spans must lie within a [`Tape`]'s fields.
pub fn count_members(
    kernel: Kernel,
    text: &[u8],
    spans: &[Range<u32>],
    set: &AsciiSet,
    counts: &mut Vec<i64>,
) {
    counts.resize(spans.len(), 0);
    let set = *set;
    on_lanes!(kernel, |lanes| for (span, count) in spans.iter().zip(counts) {
        let len = (span.end - span.start) as usize;
        *count = lanes.count_members(&text[span.start as usize..], len, &set).into();
    })
}

/// How many bytes at the start of `text` are in `set`.
#[inline]
pub fn run_length(kernel: Kernel, text: &[u8], set: &AsciiSet) -> usize {
    let is_other = |byte| !set.contains(byte);
    match kernel {
        Kernel::Portable => first_stop(text, 0, is_other),
        #[cfg(target_arch = "x86_64")]
        _ => on_lanes!(kernel, |lanes| search(
            text,
            #[inline(always)]
            |chunk| !lanes.members(chunk, set),
            is_other
        )),
    }
}

/// How many bytes at the start of `text` are not white space.
#[inline]
pub fn token_length(kernel: Kernel, text: &[u8]) -> usize {
    /// Most tokens end sooner than a kernel could be called.
    const SHORT: usize = 12;
    if let Some(len) = text.iter().take(SHORT).position(|&byte| is_space(byte)) {
        return len;
    }
    on_lanes!(kernel, |lanes| search(
        text,
        #[inline(always)]
        |chunk| lanes.spaces(chunk),
        is_space
    ))
}

/// Runs `work`, which must be inlined, where the compiler may use the kernel's instructions.
#[inline(always)]
pub fn vectorised<T>(kernel: Kernel, work: impl FnOnce() -> T) -> T {
    on_lanes!(kernel, |_| work())
}

#[inline(always)]
fn search(text: &[u8], stops: impl Fn(&Chunk) -> u64, is_stop: impl Fn(u8) -> bool) -> usize {
    let (chunks, _) = text.as_chunks::<CHUNK>();
    for (index, chunk) in chunks.iter().enumerate() {
        let found = stops(chunk);
        if found != 0 {
            return index * CHUNK + found.trailing_zeros() as usize;
        }
    }
    first_stop(text, chunks.len() * CHUNK, is_stop)
}

#[inline(always)]
fn first_stop(text: &[u8], from: usize, is_stop: impl Fn(u8) -> bool) -> usize {
    text[from..].iter().position(|&byte| is_stop(byte)).map_or(text.len(), |at| from + at)
}
