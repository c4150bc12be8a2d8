//! Making a format of a layout, and trying it on a file.

use super::layout::Layout;
use super::names::usual_names;
use crate::base::Failure;
use crate::files::DataFile;
use crate::format::check::Mode;
use crate::format::read::validate;
use crate::{Format, Options};

/// A format that is longer than this is written with each rule on its own line.
const LINE_CHARS: usize = 100;

pub fn format_text(layout: &str, rules: &[String]) -> String {
    let one_line = format!("{layout} where {}", rules.join("; "));
    match rules {
        [] => layout.into(),
        _ if one_line.len() <= LINE_CHARS => one_line,
        _ => format!("{layout}\nwhere\n    {}", rules.join("\n    ")),
    }
}

pub fn parse(text: &str) -> Result<Format, Failure> {
    Format::parse(text)
        .map_err(|fault| Failure::system(format!("an inferred format is faulty: {fault}\n{text}")))
}

/// The layout with no rules.
pub fn bare_format(layout: &Layout) -> Result<Format, Failure> {
    parse(&layout.text(&usual_names(layout, &[], &[])))
}

/// Validates the file loosely.
pub fn count_cases(format: &Format, file: &DataFile, options: &Options) -> Result<u64, Failure> {
    Ok(file.read(|input| validate(format, input, Mode::Loose, options))?.cases)
}

/// Why the file does not pass loosely, if it does not. A token too many or too few shows only later
/// then, so the first line that is not as the layout has it is named too.
pub fn fault_in(format: &Format, file: &DataFile, options: &Options) -> Option<Failure> {
    let mut failure = count_cases(format, file, options).err()?;
    let strict = file.read(|input| validate(format, input, Mode::Strict, options)).err();
    if let Some(((fault, _), (earlier, _))) = failure.fault.as_mut().zip(strict.and_then(|strict| strict.fault))
        // A fault in the first line is one of the file's habits, such as CRLF.
        && (2..fault.line()).contains(&earlier.line())
    {
        let hint = format!("line {} is the first that is not laid out so", earlier.line());
        failure.message += &format!(" ({hint})");
        fault.add_hint(Some(hint));
    }
    Some(failure)
}
