//! Data as judges ship it: archives, layouts, and damage.

pub mod packing;
mod pairing;
mod searching;
