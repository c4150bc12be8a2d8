//! Reading the elements of `problem.xml`.

use std::path::PathBuf;

use crate::files::stays_inside;

/// What is wrong with the file.
pub type Reason = String;

#[derive(Clone, Copy)]
pub struct Element<'a>(pub roxmltree::Node<'a, 'a>);

impl<'a> Element<'a> {
    /// Those that a path such as `tests/test` leads to.
    pub fn all(self, path: &str) -> Vec<Self> {
        let step = |elements: Vec<Self>, name: &str| {
            let children = elements.iter().flat_map(|element| element.0.children());
            children.filter(|child| child.has_tag_name(name)).map(Self).collect()
        };
        path.split('/').fold(vec![self], step)
    }

    pub fn child(self, name: &str) -> Result<Self, Reason> {
        self.all(name).first().copied().ok_or_else(|| format!("<{}> has no <{name}>", self.name()))
    }

    /// Empty if it is missing.
    pub fn attribute(self, name: &str) -> &'a str {
        self.0.attribute(name).unwrap_or_default()
    }

    pub fn text(self) -> &'a str {
        self.0.text().unwrap_or_default().trim()
    }

    pub fn whole_number(self) -> Result<u64, Reason> {
        let number = self.text().parse().ok().filter(|&number| number > 0);
        number.ok_or_else(|| {
            format!("<{}> must be a whole number above 0, and not `{}`", self.name(), self.text())
        })
    }

    pub fn points(self) -> Result<Option<f64>, Reason> {
        let parse = |text: &str| {
            let points = text.parse().ok().filter(|points: &f64| points.is_finite());
            points.ok_or_else(|| format!("`{text}` is no number of points"))
        };
        self.0.attribute("points").map(parse).transpose()
    }

    fn name(self) -> &'a str {
        self.0.tag_name().name()
    }
}

/// A path that stays in the package.
pub fn inner_path(text: &str) -> Result<PathBuf, Reason> {
    let path = PathBuf::from(text);
    let stays = !text.is_empty() && stays_inside(&path);
    stays.then_some(path).ok_or_else(|| format!("`{text}` is no path inside the package"))
}

/// Fills in a pattern such as `tests/%02d.a`.
pub fn numbered_path(pattern: &str, number: usize) -> Result<PathBuf, Reason> {
    let fill_in = || {
        let (start, rest) = pattern.split_once('%')?;
        let (width, end) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{start}{number:0width$}{end}"))
    };
    inner_path(&fill_in().ok_or_else(|| format!("`{pattern}` is no pattern such as `tests/%02d`"))?)
}
