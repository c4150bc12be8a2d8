//! Data as judges ship it.
