//! Saying how large generated inputs were.

use indicatif::DecimalBytes;
use serde::Serialize;

use crate::base::{escape, grouped};
use crate::cases::generate::SizeReached;

#[derive(Serialize)]
pub struct SizeJson {
    name: String,
    reached: u64,
    limit: u64,
}

impl From<&SizeReached> for SizeJson {
    fn from(size: &SizeReached) -> Self {
        Self { name: size.name.clone(), reached: size.value, limit: size.limit }
    }
}

/// Such as `n = 200,000 (its limit), m = 5 of 100, an input of 1.98 MB`.
pub fn describe_sizes(sizes: &[SizeReached], bytes: u64) -> String {
    let describe = |size: &SizeReached| {
        let limit = if size.value < size.limit {
            format!("of {}", grouped(size.limit))
        } else {
            "(its limit)".into()
        };
        format!("{} = {} {limit}", escape(size.name.as_bytes()), grouped(size.value))
    };
    let parts: Vec<String> = sizes
        .iter()
        .map(describe)
        .chain([format!("an input of {}", DecimalBytes(bytes))])
        .collect();
    parts.join(", ")
}
