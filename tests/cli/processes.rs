//! Children, signals and limits.
