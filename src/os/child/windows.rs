//! Process trees on Windows.
