//! Making an input smaller while it stays valid.
