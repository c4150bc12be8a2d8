//! `gen` on a described format.
