//! Judge data for three grid problems.
