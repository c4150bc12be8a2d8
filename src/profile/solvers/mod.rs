//! Where the time of the user's own solver goes: to which cases, and how it grows with their size.

mod figures;
mod fit;
mod grow;
mod growing_input;
mod on_input;
mod slowest;
mod stopwatch;

pub use figures::{Growth, SolverFigures, TimedCase};
pub use grow::profile_growth;
pub use growing_input::GrowingInput;
pub use on_input::profile_on_input;
pub use stopwatch::Clock;
