//! Data as judges ship it: archives, layouts, and damage.

mod archives;
mod damage;
mod fixing;
mod formats;
mod judging;
pub mod packing;
mod pairing;
mod reference;
mod searching;
