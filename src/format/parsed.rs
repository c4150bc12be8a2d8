//! The public face of a format.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::fault::FormatFault;
#[cfg(feature = "cli")]
use super::groups::Group;
use super::model::Model;
use super::rules::{add_rules, allow_empty_texts};
use super::syntax::{self, Comments, WrittenFormat};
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
    #[cfg(feature = "cli")]
    groups: Arc<[Group]>,
}

impl Format {
    /// Reads a format. If the text has a line end, as a file's has, `//` starts a comment.
    ///
    /// The rules of its groups must make sense, but an input need not meet them.
    ///
    /// # Errors
    ///
    /// [`Error::Format`] points into the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let comments =
            if text.contains(['\n', '\r']) { Comments::Allowed } else { Comments::Refused };
        let format = syntax::respell(text, comments).and_then(|plain| {
            Self::of_plain(text, &plain.text, comments)
                .map_err(|fault| plain.trace_back(fault, text.len()))
        });
        format.map_err(|fault| Error::Format(fault.into_diagnostic(text)))
    }

    fn of_plain(text: &str, plain: &str, comments: Comments) -> Result<Self, FormatFault> {
        let WrittenFormat { layout: mut model, rules, groups } = syntax::parse(plain, comments)?;
        add_rules(&mut model, &rules, plain)?;
        allow_empty_texts(&mut model);
        let mut group_models = Vec::new();
        for group in &groups {
            let mut narrower = model.clone();
            add_rules(&mut narrower, &group.rules, plain)?;
            group_models.push(narrower);
        }
        let format = Self {
            text: text.into(),
            model: Arc::new(model),
            #[cfg(feature = "cli")]
            groups: Arc::default(),
        };
        #[cfg(feature = "cli")]
        let format = {
            let groups = groups.iter().zip(group_models);
            let groups =
                groups.map(|(group, model)| Group::new(group.name, group.points, &format, model));
            Self { groups: groups.collect(), ..format }
        };
        Ok(format)
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    #[cfg(feature = "cli")]
    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_model(&self, model: Model) -> Self {
        Self { model: Arc::new(model), ..self.clone() }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn text(&self) -> &str {
        self.text.trim()
    }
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
