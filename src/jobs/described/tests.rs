//! The real reader against the plain one, on random formats.
