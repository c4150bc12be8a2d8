//! Running other programs: one guard for each child.
