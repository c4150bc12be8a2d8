//! The public face of a format.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::fault::FormatFault;
use super::model::Model;
use super::rules;
use super::syntax::{self, Comments};
use crate::Error;

/// A description of any problem's input, from which gridjudge finds and checks its cases.
///
/// The manual's page `docs/formats.md` teaches the language.
///
/// ```
/// use gridjudge::{Format, Options};
///
/// let format = Format::parse("t cases: n; a[n] where 1 <= n <= 2e5; -1e9 <= a <= 1e9")?;
/// assert_eq!(format.validate("2\n1\n5\n2\n-3 4\n".as_bytes(), &Options::new())?.cases, 2);
/// # Ok::<(), gridjudge::Error>(())
/// ```
#[derive(Clone)]
pub struct Format {
    text: Arc<str>,
    model: Arc<Model>,
}

impl Format {
    /// Reads a format. If the text has a line end, as a file's has, `//` starts a comment.
    ///
    /// # Errors
    ///
    /// [`Error::Format`] points into the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let comments =
            if text.contains(['\n', '\r']) { Comments::Allowed } else { Comments::Refused };
        let model = syntax::respell(text, comments).and_then(|plain| {
            understand(&plain.text, comments).map_err(|fault| plain.trace_back(fault, text.len()))
        });
        let model = model.map_err(|fault| Error::Format(fault.into_diagnostic(text)))?;
        Ok(Self { text: text.into(), model: Arc::new(model) })
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    #[cfg(all(test, feature = "cli"))]
    pub(super) fn with_model(&self, model: Model) -> Self {
        Self { text: self.text.clone(), model: Arc::new(model) }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn text(&self) -> &str {
        self.text.trim()
    }
}

fn understand(text: &str, comments: Comments) -> Result<Model, FormatFault> {
    let (mut model, terms) = syntax::parse(text, comments)?;
    rules::add_rules(&mut model, &terms, text)?;
    rules::allow_empty_texts(&mut model);
    Ok(model)
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

/// The text that it was parsed from.
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Format").field(&self.text).finish()
    }
}
