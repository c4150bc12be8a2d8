//! Where the time of the user's own solver goes: to which cases, how it grows with their size, and
//! which input takes most.

mod figures;
mod fit;
mod grow;
mod growing_input;
mod on_input;
mod slowest;
mod stopwatch;
pub mod worst;

pub use figures::{Growth, SolverFigures, TimedCase};
pub use grow::profile_growth;
pub use growing_input::GrowingInput;
pub use on_input::profile_on_input;
pub use stopwatch::Clock;
