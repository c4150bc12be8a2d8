//! The heading of a subtask: `group NAME [POINTS]:`.

use super::reader::Reader;
use super::term::Term;
use crate::format::fault::{FormatFault, Span};
use crate::format::model::Model;
use crate::format::number::Decimal;

const MAX_GROUPS: usize = 100;
const MAX_PLACES_OF_POINTS: u32 = 6;
pub const GROUP_HINT: &str =
    "after `where` and the rules, write `group small 30: n <= 1000`; the points may be left out";

pub struct WrittenGroup<'a> {
    pub name: &'a str,
    #[cfg(feature = "cli")]
    pub points: Option<Decimal>,
    pub rules: Vec<Term<'a>>,
}

/// Reads a heading, if one is next. Where the layout reads a name `group`, a rule may start with that.
pub fn take_heading<'a>(
    reader: &mut Reader<'a>,
    layout: &Model,
    earlier: &[WrittenGroup],
) -> Result<Option<WrittenGroup<'a>>, FormatFault> {
    let mut ahead = reader.clone();
    if !ahead.take_keyword("group") {
        return Ok(None);
    }
    let start = ahead.offset();
    let name = ahead.take_group_name();
    let span = ahead.span_from(start);
    let points = match name.starts_with(char::is_alphanumeric) {
        true => take_points(&mut ahead),
        false => Err(FormatFault::new(&span, "a group's name starts with a letter or a digit")),
    };
    match points {
        Ok(_) => {}
        Err(_) if layout.reads("group") => return Ok(None),
        Err(fault) => return Err(fault.hint(GROUP_HINT)),
    }
    require_new(name, &span, earlier)?;
    *reader = ahead;
    Ok(Some(WrittenGroup {
        name,
        #[cfg(feature = "cli")]
        points: points?,
        rules: Vec::new(),
    }))
}

/// With the colon after them.
fn take_points(reader: &mut Reader) -> Result<Option<Decimal>, FormatFault> {
    let mut points = None;
    if !reader.rest().starts_with(':') {
        let fault = reader.unexpected("the group's points, or `:`");
        let number = Decimal::parse(reader.take_group_name(), MAX_PLACES_OF_POINTS);
        points = Some(number.filter(|number| (0..1 << 50).contains(&number.digits)).ok_or(fault)?);
    }
    reader.expect(":")?;
    Ok(points)
}

fn require_new(name: &str, span: &Span, earlier: &[WrittenGroup]) -> Result<(), FormatFault> {
    // A folder may be named after a group, and some file systems ignore case.
    if earlier.iter().any(|other| other.name.to_lowercase() == name.to_lowercase()) {
        return Err(FormatFault::new(span, "an earlier group has this name"));
    } else if earlier.len() == MAX_GROUPS {
        return Err(FormatFault::new(
            span,
            format!("a format may have at most {MAX_GROUPS} groups"),
        ));
    }
    Ok(())
}
