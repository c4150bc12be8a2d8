//! `run`, and `profile --solver`.
