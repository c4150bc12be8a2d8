//! Pictures: of an explanation, and of a solver's times.

mod canvas;
mod colours;
pub mod plot;
pub mod svg;
pub mod terminal;

pub use canvas::escape_xml;
