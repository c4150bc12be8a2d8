//! One folder: what its own name says, and which of its files may be inputs or answers.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names::{FileName, FileRole, is_number, name_from_bytes, role_of_word};
use super::tree::{FolderTree, Listing};

const ANSWER_FOLDERS: [&str; 6] = ["out", "output", "outputs", "ans", "answer", "answers"];
/// `in/group/1.txt` pairs with `out/group/1.txt`, to this many levels.
const MIRRORED_LEVELS: usize = 3;

/// How sure it is that a file is an input, from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// `x.in`, Polygon's `tests/01` or CMS's `input0.txt`.
    Standard,
    /// Another name that says so, such as `in1.txt` or `X.INP`.
    Clear,
    /// An input if it has an answer. Otherwise it is passed over, with a warning.
    Likely,
    /// An input if it has an answer.
    Possible,
}

pub struct Folder {
    pub path: PathBuf,
    /// Its own name, even if `path` is `.`.
    pub name: OsString,
    pub role: Option<FileRole>,
    pub listing: Rc<Listing>,
}

impl Folder {
    pub fn open(tree: &mut FolderTree, path: &Path) -> io::Result<Self> {
        let listing = tree.list(path)?;
        Ok(Self { listing, ..Self::unlisted(tree, path) })
    }

    /// For a folder whose files can be opened, but not listed.
    pub fn unlisted(tree: &FolderTree, path: &Path) -> Self {
        let name = match path.file_name() {
            Some(name) => Some(name.into()),
            None if tree.is_on_disk() => real_name(path),
            None => None,
        };
        let name = name.unwrap_or_default();
        let role = role_of_word(name.as_encoded_bytes());
        Self { path: path.into(), name, role, listing: Rc::default() }
    }

    pub fn sibling(&self, name: impl AsRef<Path>) -> PathBuf {
        match self.path.parent().filter(|_| self.path.file_name().is_some()) {
            Some(parent) => parent.join(name),
            None if self.path.as_os_str().is_empty() => Path::new("./..").join(name),
            None => self.path.join("..").join(name),
        }
    }

    /// The folders of answers that go with this one, if it holds inputs: `out` for `in`.
    pub fn mirrors(&self, tree: &mut FolderTree) -> Vec<Folder> {
        let mut ancestors = self
            .path
            .ancestors()
            .take(MIRRORED_LEVELS)
            .map(|ancestor| Self::unlisted(tree, ancestor));
        let Some(top) = ancestors.find(|folder| folder.role == Some(FileRole::Input)) else {
            return Vec::new();
        };
        let below = self.path.strip_prefix(&top.path).unwrap_or(Path::new(""));
        let mut mirrors = Vec::new();
        for word in ANSWER_FOLDERS {
            let own_case = in_case_of(top.name.as_encoded_bytes(), word);
            let spellings = [own_case, word.into(), in_case_of(b"Aa", word), word.to_uppercase()];
            let found = spellings.into_iter().find_map(|spelling| {
                let mut path = top.sibling(spelling);
                path.extend(below);
                Self::open(tree, &path).ok()
            });
            mirrors.extend(found.map(|mirror| Self { role: Some(FileRole::Answer), ..mirror }));
        }
        mirrors
    }

    /// `tests/01` has `tests/01.a`.
    pub fn polygon_answer(&self, input: &FileName) -> Option<OsString> {
        let name = input.whole.to_str().filter(|name| is_number(name.as_bytes()))?;
        let answer = OsString::from(format!("{name}.a"));
        let is_test_set = self.name.to_string_lossy().contains("tests");
        (is_test_set || self.listing.has_file(&answer)).then_some(answer)
    }

    pub fn input_likelihood(&self, name: &FileName) -> Option<Likelihood> {
        let is_standard = name.whole.as_encoded_bytes().ends_with(b".in")
            || self.polygon_answer(name).is_some()
            || cms_answer(name).is_some();
        if is_standard {
            return Some(Likelihood::Standard);
        } else if name.has_role_ending() {
            return name.has_input_ending().then_some(Likelihood::Clear);
        } else if !name.could_be_data() || name.stem().eq_ignore_ascii_case(b"readme") {
            return None;
        }
        match (name.role(), self.role) {
            // `in/no_answer_1.txt` may be an input, and `out/max_input_1.txt` an answer.
            (Some(own), Some(folders)) if own != folders => Some(Likelihood::Possible),
            (Some(FileRole::Answer), _) | (_, Some(FileRole::Answer)) => None,
            (Some(FileRole::Input), _) | (_, Some(FileRole::Input)) => {
                Some(if is_numbered_data(name) { Likelihood::Clear } else { Likelihood::Likely })
            }
            (None, None) if is_number(name.stem()) => Some(Likelihood::Likely),
            (None, None) => name.has_number().then_some(Likelihood::Possible),
        }
    }

    /// Whether a file that is neither an input nor an input's answer deserves a warning as an answer.
    pub fn looks_like_answer(&self, name: &FileName) -> bool {
        if name.has_role_ending() {
            return !name.has_input_ending() && !name.has_shared_ending();
        }
        let says_answer = name.role().or(self.role) == Some(FileRole::Answer);
        says_answer && name.could_be_data() && is_numbered_data(name)
    }
}

/// `in1.txt` and `input.txt` are surely data. `notes on input.txt` may not be.
fn is_numbered_data(name: &FileName) -> bool {
    name.has_number() || name.is_one_word() && !name.suffix().is_empty()
}

/// `input0.txt` has `output0.txt`.
pub fn cms_answer(input: &FileName) -> Option<OsString> {
    let number = input.whole.as_encoded_bytes().strip_prefix(b"input")?.strip_suffix(b".txt")?;
    let is_cms = number.iter().all(u8::is_ascii_digit);
    is_cms.then(|| name_from_bytes([b"output", number, b".txt"].concat()))
}

/// `word` in capitals, with one capital or with none, as `model` is.
pub fn in_case_of(model: &[u8], word: &str) -> String {
    if !model.first().is_some_and(u8::is_ascii_uppercase) {
        word.into()
    } else if model.iter().any(u8::is_ascii_lowercase) {
        word[..1].to_uppercase() + &word[1..]
    } else {
        word.to_uppercase()
    }
}

fn real_name(folder: &Path) -> Option<OsString> {
    Some(Path::new(".").join(folder).canonicalize().ok()?.file_name()?.into())
}
