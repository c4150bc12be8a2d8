//! Hopping from header to header. On tiny cases this is most of the work that cannot be shared out.

use super::case::Size;
use super::layout::{BodyShape, Layout};

/// How many legal, whole cases `tokens` starts with, and how many tokens they take. It stops at
/// `max_cases`, or once it has `enough_tokens`.
#[inline(never)]
pub fn whole_cases(
    layout: Layout,
    tokens: &[u32],
    max_cases: u64,
    enough_tokens: usize,
) -> (u64, usize) {
    // Each hop waits for the length of the case before, so the usual bodies get a loop with one multiplication.
    let hops = Hops { layout, tokens, max_cases, enough_tokens };
    let header_len = layout.header_len();
    match layout.body {
        BodyShape { tokens_per_cell: 1, tokens_per_row: 0, .. } => {
            hops.count(|size| header_len + size.cells())
        }
        BodyShape { tokens_per_cell: 0, tokens_per_row, .. } => {
            hops.count(|size| header_len + size.rows as usize * tokens_per_row)
        }
        _ => hops.count(|size| layout.case_len(size)),
    }
}

struct Hops<'a> {
    layout: Layout,
    tokens: &'a [u32],
    max_cases: u64,
    enough_tokens: usize,
}

impl Hops<'_> {
    #[inline(always)]
    fn count(&self, case_len: impl Fn(Size) -> usize) -> (u64, usize) {
        let mut cases = 0;
        let mut taken = 0;
        while cases < self.max_cases && taken < self.enough_tokens {
            let rest = &self.tokens[taken..];
            let Some(size) = self.layout.size_at(rest) else { break };
            if !self.layout.limits.allows(size) || case_len(size) > rest.len() {
                break;
            }
            taken += case_len(size);
            cases += 1;
        }
        (cases, taken)
    }
}
