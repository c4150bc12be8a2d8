//! Boards of the judge's size, in two passes with no unpredictable branch.
//!
//! The first pass gives each pattern a 16-bit fingerprint: the sum of a key for each spot, where a
//! cell's four rotations share a key. Between a pattern and its repeat, as many spots are taken off
//! as are put on. So with R removals in the game, the second pass need only compare the list of
//! fingerprints with itself shifted by 2, 4, ... 2R, a vector at a time. R is usually about 2.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod search;

pub use search::MAX_SIDE;
use search::{RepeatSearch, Tables};

use super::hashed::HashingReferee;
use crate::builtin::spot::game::{GameEnd, Move};
use crate::simd::Kernel;

#[repr(C, align(64))]
pub struct Screen {
    tables: Tables,
    #[cfg(target_arch = "x86_64")]
    unpacked: avx2::Unpacked,
    kernel: Kernel,
}

impl Screen {
    pub fn new(kernel: Kernel) -> Box<Self> {
        Box::new(Self {
            tables: Tables { prints: [0; _], last_signs: [0; _] },
            #[cfg(target_arch = "x86_64")]
            unpacked: avx2::Unpacked::new(),
            kernel,
        })
    }

    /// `None` if any move is illegal, or the fingerprints are fooled too often.
    #[inline]
    pub fn play(
        &mut self,
        side: u32,
        moves: &[Move],
        empty_board_seen: bool,
        exact: &mut HashingReferee,
    ) -> Option<GameEnd> {
        let search = RepeatSearch { side, moves, empty_board_seen, exact };
        let tables = &mut self.tables;
        match self.kernel {
            Kernel::Portable => portable::play(tables, search),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(proof) => avx2::play(proof, tables, &mut self.unpacked, search),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(proof) => avx2::play(proof.avx2(), tables, &mut self.unpacked, search),
        }
    }
}
