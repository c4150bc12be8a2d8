//! Reading files a token at a time, for evidence. That is too slow for more than their starts.

use std::io::Read;

use crate::base::Failure;
use crate::engine::EachBatch;
use crate::files::DataFile;
use crate::format::check::{Mode, observe};
use crate::format::frame::{self, BatchChecker, TextBatch};
use crate::format::read::plan;
use crate::infer::evidence::Evidence;
use crate::simd::text::is_space;
use crate::source::{before_ctrl_z, decode};
use crate::{Format, Options};

/// One file gets up to this part of what is left, so that a few large ones all have a say.
const SHARES: usize = 3;

/// Watches up to `bytes_left` of the chosen files together, and gives those that were seen to fit whole.
/// Small files come first, so that those are as many as possible.
pub fn watch_starts(
    bare: &Format,
    files: &[&DataFile],
    mut chosen: Vec<usize>,
    mut bytes_left: usize,
    evidence: &mut Evidence,
) -> Vec<usize> {
    chosen.sort_by_cached_key(|&file| files[file].len());
    let mut seen_whole = Vec::new();
    for (done, &file) in chosen.iter().enumerate() {
        let limit = bytes_left / SHARES.min(chosen.len() - done);
        if limit == 0 {
            break;
        }
        // A file that cannot be read is reported when it is validated.
        let Ok((text, is_whole)) = start_of(files[file], limit) else { continue };
        bytes_left -= text.len();
        evidence.begin_input();
        let seen = observe(bare.model(), &text, Mode::Measuring, evidence);
        seen_whole.extend((is_whole && seen.is_ok()).then_some(file));
    }
    seen_whole
}

/// Up to `limit` bytes of a file's text, in whole tokens, and whether that is all of it.
fn start_of(file: &DataFile, limit: usize) -> Result<(Vec<u8>, bool), Failure> {
    let mut text = Vec::new();
    file.read_bytes(|bytes| {
        let read = decode(bytes)
            .and_then(|decoded| decoded.text.take(limit as u64).read_to_end(&mut text));
        read.map_err(|error| file.read_failure(error))
    })?;
    let is_whole = text.len() < limit;
    let whole_tokens = text.iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    text.truncate(if is_whole { before_ctrl_z(&text).len() } else { whole_tokens });
    Ok((text, is_whole))
}

/// For a file that cannot be surveyed.
pub fn watch_whole(
    bare: &Format,
    file: &DataFile,
    evidence: &mut Evidence,
    options: &Options,
) -> Result<(), Failure> {
    let plan = &plan(bare, Mode::Measuring, options)?;
    let mut checker = BatchChecker::new(plan);
    evidence.begin_input();
    let mut watch = EachBatch(|batch: &mut TextBatch, _: &[u8]| checker.check(batch, evidence));
    file.read(|input| {
        frame::run(&options.setup(), plan, input, &|_| Box::new(|_, _| Ok(())), &mut watch)
    })?;
    Ok(())
}
