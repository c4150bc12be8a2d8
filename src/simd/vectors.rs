//! Bounds-checked vector loads and stores for the AVX2 kernels.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

/// Integers that any bits make, so that vectors can be read from and written over them.
pub trait Bits {}
impl Bits for u8 {}
impl Bits for u16 {}
impl Bits for u32 {}
impl Bits for u64 {}

#[inline]
#[target_feature(enable = "avx2")]
pub fn load<T: Bits>(from: &[T]) -> __m256i {
    assert!(size_of_val(from) >= 32);
    // SAFETY: the assertion covers the read.
    unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn store<T: Bits>(to: &mut [T], vector: __m256i) {
    assert!(size_of_val(to) >= 32);
    // SAFETY: the assertion covers the write.
    unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), vector) }
}

/// Starts bringing what lies `distance` items past the start of `items` into the L2 cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T], distance: usize) {
    // SAFETY: every x86-64 CPU has the instruction, and it never faults, wherever it points.
    unsafe { _mm_prefetch(items.as_ptr().wrapping_add(distance).cast(), _MM_HINT_T1) }
}
