//! What an input holds, and where the time goes: gridjudge's own, or that of the user's solvers.

pub mod answers;
pub mod data_set;
pub mod solvers;
pub mod stages;
pub mod survey;
