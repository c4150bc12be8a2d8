//! One implementation of [`batch::Lanes`] for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use super::batch::{self, Batch, Chunk, Plain};
use super::{Syntax, Tokens};
use crate::cpu::Kernel;

/// What the x86 kernels turn a separator into. A digit becomes its value and a sign becomes -1 or
/// -2, which the signed multiply-adds carry through to `PLUS` and `MINUS`.
#[cfg(target_arch = "x86_64")]
const SEPARATOR_CELL: i8 = 10;

/// Each separator at the index of its low four bits, so that one byte shuffle finds them all.
#[cfg(target_arch = "x86_64")]
const SEPARATORS_BY_NIBBLE: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";

pub fn scan(
    kernel: Kernel,
    text: &[Chunk],
    syntax: Syntax,
    batch: &mut Batch,
    tokens: &mut Tokens,
) -> Option<Plain> {
    match kernel {
        Kernel::Portable => batch::scan(portable::Words, text, syntax, batch, tokens),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2(proof) => avx2::scan(proof, text, syntax, batch, tokens),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(proof) => avx512::scan(proof, text, syntax, batch, tokens),
    }
}
