//! Entry points for the fuzzer. Each panics if it finds a bug.

use crate::format::check::Mode;
use crate::format::columns::{BlockWalker, ColumnReader, Coverage};
use crate::format::generate::{Amount, Request, generate};
use crate::format::oracle::{self, Demands, PlainStop};
use crate::format::read::validate;
use crate::simd::Kernel;
use crate::simd::text::Separators;
use crate::{Error, Format, Options};

/// The fuzzer stops the generator here, as some formats have no small input.
const MAX_GENERATED_BYTES: usize = 4096;
/// A format with a greater count, or a power, may ask for more than the fuzzer has time for.
const MAX_DIGITS_TO_GENERATE: usize = 2;

/// Any text is a format or gets an error. If it is one, what is generated from it is valid.
pub fn format_parser(data: &[u8]) {
    let description = String::from_utf8_lossy(data);
    let format = match Format::parse(&description) {
        Ok(format) => format,
        Err(Error::Format(fault)) => return drop(fault.render("format")),
        Err(other) => panic!("{other}"),
    };
    if !may_be_large(&description) {
        require_valid_output(&format);
        format.groups().iter().for_each(|group| require_valid_output(&group.format));
    }
}

fn require_valid_output(format: &Format) {
    let request =
        Request { amount: Some(Amount::AboutCases(2)), scale: Some(2), ..Request::default() };
    let setup = Options::new().threads(1).setup();
    let mut room = [0; MAX_GENERATED_BYTES];
    let mut rest = &mut room[..];
    match generate(format, &request, &mut rest, &setup) {
        Ok(_) => {
            let length = MAX_GENERATED_BYTES - rest.len();
            let reading = oracle::read(format.model(), &room[..length], Demands::RulesAndLayout);
            assert!(
                !matches!(reading, Err(PlainStop::Fault { .. })),
                "{reading:?} in \"{}\"",
                room[..length].escape_ascii()
            );
        }
        Err(Error::Usage(_) | Error::Write(_)) => {}
        Err(other) => panic!("{other}"),
    }
}

/// Large numbers are harmless as upper limits, so only the others count.
fn may_be_large(description: &str) -> bool {
    let is_large = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_digit())
            && (word.len() > MAX_DIGITS_TO_GENERATE || word.contains(['e', 'E']))
    };
    description.split([';', '\n']).any(|rule| {
        let unlimited = rule.rsplit_once("<=").map_or(rule, |(lower, _)| lower);
        unlimited.split(|next: char| !next.is_ascii_alphanumeric()).any(is_large)
    })
}

/// The data is a byte that picks the way to read, a format up to the first LF, and then an input.
/// The real reader must agree with the plain one.
pub fn text_reader(data: &[u8]) {
    let Some((&way, rest)) = data.split_first() else { return };
    let Some(line_end) = memchr::memchr(b'\n', rest) else { return };
    let Ok(format) = Format::parse(&String::from_utf8_lossy(&rest[..line_end])) else { return };
    let text = &rest[line_end + 1..];
    let kernels = Kernel::available();
    let mut options = Options::new().threads(1 + usize::from(way >> 7));
    let kernel = kernels[usize::from(way >> 4 & 7) % kernels.len()];
    let block_bytes = 1 << (way & 15);
    options.kernel = Some(kernel);
    options.block_bytes = Some(block_bytes);
    for (mode, demands) in [(Mode::Strict, Demands::RulesAndLayout), (Mode::Loose, Demands::Rules)]
    {
        let outcome = validate(&format, text.into(), mode, &options);
        let found = match &outcome {
            _ if oracle::may_be_encoded(text) => continue,
            Ok(summary) => Ok(summary.cases),
            Err(Error::Input(fault)) => Err(fault),
            Err(other) => panic!("{other}"),
        };
        let expected = oracle::read(format.model(), text, demands);
        if let Some(difference) = oracle::disagreement(text, &expected, found) {
            panic!("{mode:?}: {difference}");
        }
        // Text in memory is framed in batches, so the column checker gets it as one stream too.
        let separators = if mode == Mode::Strict { Separators::Strict } else { Separators::Any };
        if let Some(mut reader) =
            ColumnReader::new(format.model(), separators, kernel, Coverage::WholeInput)
            && text.chunks(block_bytes).all(|block| reader.read(block.to_vec().into()).is_ok())
            && reader.check(BlockWalker::finish).is_ok()
        {
            assert_eq!(found.ok(), Some(reader.walker.tapes.cases()), "{mode:?}");
        }
    }
}
