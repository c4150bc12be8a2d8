//! Data as judges ship it: archives, layouts, and damage.

mod archives;
mod damage;
mod fixing;
mod formats;
pub mod packing;
mod pairing;
mod reference;
mod searching;
