//! Text to tokens.
//!
//! What a token *is* does not depend on the case it belongs to, so any block of text can be scanned
//! on any thread. A vector kernel takes the plain stretches; whatever it declines (a comment, a
//! number of nine digits, a non-ASCII byte) goes to the [`Lexer`], which defines the syntax.

mod cut;
mod kernel;
mod lexer;
mod scanner;
#[cfg(test)]
mod tests;
mod tokens;

pub use cut::{CUT_WINDOW, cut_after, cut_point};
#[cfg(feature = "cli")]
pub use lexer::MAX_NUMBER;
pub use lexer::{Junk, JunkKind, Lexer, MAX_TOKEN_BYTES, Syntax, number_in, separator_len};
pub use scanner::{BlockScanner, Scanned};
pub use tokens::{BlockTokens, LineEnds, MINUS, PLUS};
