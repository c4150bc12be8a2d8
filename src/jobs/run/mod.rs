//! Running the user's solver on every core.
