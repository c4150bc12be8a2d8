//! The fast path, with one implementation of [`stretch::ScanLanes`] for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod coding;
mod portable;
mod select;
mod stretch;

pub use stretch::{CHUNK, MAX_CHUNKS, Workspace};
use stretch::{TakenText, TextChunk};

use super::lexer::Syntax;
use super::tokens::BlockTokens;
use crate::simd::kernel::Kernel;

/// Appends the tokens of 1 to [`MAX_CHUNKS`] chunks but for an unfinished last one. If the text is
/// not plain, it gives `None` and appends nothing.
pub fn scan(
    kernel: Kernel,
    text: &[TextChunk],
    syntax: Syntax,
    workspace: &mut Workspace,
    tokens: &mut BlockTokens,
) -> Option<TakenText> {
    match kernel {
        Kernel::Portable => stretch::scan(portable::WordLanes, text, syntax, workspace, tokens),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2(proof) => avx2::scan(proof, text, syntax, workspace, tokens),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(proof) => avx512::scan(proof, text, syntax, workspace, tokens),
    }
}
