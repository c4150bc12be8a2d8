//! `stress`, and shrinking.
