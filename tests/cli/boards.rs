//! Puzzle boards as people keep them.
