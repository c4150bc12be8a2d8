//! The fast path's memory.

use super::digits::BackwardText;

/// Buffers that are kept from repeat to repeat.
#[derive(Clone, Default)]
pub struct BulkBuffers {
    /// A batch, one column after another.
    pub values: Vec<i64>,
    /// For each row, the least and greatest value that the earlier columns allow.
    pub limits: Vec<[i64; 2]>,
    /// The rows in which a comparison could not be met.
    pub dead_ends: Vec<usize>,
    pub text: BackwardText,
}
