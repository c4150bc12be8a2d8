//! Answers for one case that is already in memory.
