//! The profile of a built-in solver.

mod report;
mod table;
mod trace;

use std::path::Path;
use std::sync::atomic::Ordering;

use super::layout::ReportForm;
use crate::base::Failure;
use crate::cli::args::Common;
use crate::cli::progress::with_bar;
use crate::cli::report::{say_warning, warn};
use crate::files::{Destination, Opened};
use crate::profile::stages::profile;
use crate::simd::Kernel;
use crate::{Options, Problem};
use report::BuiltInReport;

pub fn run(
    problem: Problem,
    opened: Opened,
    trace_path: Option<&Path>,
    style: ReportForm,
    options: &Options,
    common: &Common,
) -> Result<(), Failure> {
    let trace_file = trace_path.map(|path| Destination::open(Some(path), Some(&opened)));
    let trace_file = trace_file.transpose()?;
    let total_bytes = opened.len();
    let (name, input) = opened.into_input();
    let result = with_bar(common, options, total_bytes, || profile(problem, input, options));
    let profile = result.map_err(|error| Failure::of(error, &name, "the null device"))?;
    warn(&profile.summary.warnings, &name);
    let bytes = options.progress.bytes.load(Ordering::Relaxed);
    let report = BuiltInReport::new(problem, name, bytes, Kernel::select()?, &profile);
    if let Some(file) = trace_file {
        file.finish_with(trace::chrome_trace(&profile).as_bytes())?;
        if profile.timings.spans_dropped > 0 {
            let steps = profile.timings.spans.len();
            say_warning(&format!("the trace holds only the first {steps} steps"));
        }
    }
    style.print(&report, table::draw)
}
