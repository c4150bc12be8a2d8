//! Making valid inputs for a format.
