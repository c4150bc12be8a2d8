//! Working through a data set under a progress bar.

use std::ops::ControlFlow;

use super::args::Common;
use super::progress::with_bar;
use super::report::say_warning;
use crate::Options;
use crate::dataset::{Workload, spread};
use crate::files::{DataSet, Entry};

/// Prints the set's warnings, runs `work` on each entry, and runs `report` on the results in order.
pub fn for_each_entry<T: Send>(
    set: &DataSet,
    workload: Workload,
    common: &Common,
    options: &Options,
    work: impl Fn(&Entry, &Options) -> T + Sync,
    mut report: impl FnMut(&Entry, T),
) {
    set.warnings.iter().for_each(|warning| say_warning(warning));
    let sizes: Vec<u64> = set.entries.iter().map(|entry| entry.input.len().unwrap_or(0)).collect();
    let total_bytes = Some(sizes.iter().sum()).filter(|&total| total > 0);
    let work = |index: usize, options: &Options| (index, work(&set.entries[index], options));
    let report = |(index, result): (usize, T)| {
        report(&set.entries[index], result);
        ControlFlow::Continue(())
    };
    with_bar(common, options, total_bytes, || spread(&sizes, workload, options, work, report));
}
