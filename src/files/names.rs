//! What a file's name says about it.
//!
//! Judges mark inputs and answers with a word: as the ending (`1.in`), in the name (`ans1.txt`,
//! `p.in.1`) or as the folder (`in/1.txt`). With those words taken out, a pair's names are equal.

use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::{Component, Path};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRole {
    Input,
    Answer,
}

const WORDS: [(&str, FileRole); 10] = [
    ("in", FileRole::Input),
    ("inp", FileRole::Input),
    ("input", FileRole::Input),
    ("inputs", FileRole::Input),
    ("ans", FileRole::Answer),
    ("answer", FileRole::Answer),
    ("answers", FileRole::Answer),
    ("out", FileRole::Answer),
    ("output", FileRole::Answer),
    ("outputs", FileRole::Answer),
];
/// These are long enough to count inside another word too, as in `myinput1.txt`.
const LONG_WORDS: [(&str, FileRole); 3] =
    [("input", FileRole::Input), ("output", FileRole::Answer), ("answer", FileRole::Answer)];
/// These mean an answer only after a dot. In other places they are ordinary words.
const ANSWER_ENDINGS: [&str; 4] = ["ou", "sol", "ok", "expected"];
/// So do these, but other kinds of file have them too, so one with no input is no cause for a warning.
const SHARED_ANSWER_ENDINGS: [&str; 13] = [
    "a", "cor", "correct", "diff", "exp", "expect", "oup", "pat", "res", "result", "solution",
    "std", "stdout",
];
const COMPRESSED_ENDINGS: [&str; 2] = [".gz", ".zst"];
/// These say nothing about a file's role.
const PLAIN_ENDINGS: [&str; 2] = [".txt", ".dat"];
/// Added to the name of the copy that `validate --fix` keeps of a file.
pub const ORIGINAL_ENDING: &str = ".orig";
/// Stands for a word in a key. No name has it.
const PLACEHOLDER: u8 = b'/';

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

pub fn is_kept_original(name: &OsStr) -> bool {
    name.as_encoded_bytes().ends_with(ORIGINAL_ENDING.as_bytes())
}

/// The role of a name that is one of the words and nothing more.
pub fn role_of_word(word: &[u8]) -> Option<FileRole> {
    let found = WORDS.iter().find(|(known, _)| word.eq_ignore_ascii_case(known.as_bytes()));
    found.map(|&(_, role)| role)
}

fn role_of_ending(word: &[u8]) -> Option<FileRole> {
    role_of_word(word).or(is_among(word, &ANSWER_ENDINGS).then_some(FileRole::Answer))
}

fn is_among(word: &[u8], known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// A name in parts: `big1.in.txt.gz` has the stem `big1` and the suffix `.in.txt`.
#[derive(Clone, Debug)]
pub struct FileName {
    pub whole: OsString,
    stem_len: usize,
    /// The length without a compressed file's ending.
    unpacked_len: usize,
    /// What the suffix says.
    ending_role: Option<FileRole>,
    /// The words in the stem.
    words: Vec<(Range<usize>, FileRole)>,
}

impl FileName {
    pub fn parse(name: &OsStr) -> Self {
        let unpacked = without_ending(name.as_encoded_bytes(), &COMPRESSED_ENDINGS);
        let mut stem = without_ending(unpacked, &PLAIN_ENDINGS);
        let mut ending_role = None;
        if let Some(dot) = stem.iter().rposition(|&byte| byte == b'.') {
            let ending = &stem[dot + 1..];
            let is_answer = is_among(ending, &SHARED_ANSWER_ENDINGS);
            ending_role = role_of_ending(ending).or(is_answer.then_some(FileRole::Answer));
            if ending_role.is_some() {
                stem = &stem[..dot];
            }
        }
        let words = match usaco_role(stem).filter(|_| ending_role.is_none()) {
            Some(role) => vec![(0..1, role)],
            None => find_words(stem),
        };
        Self {
            whole: name.into(),
            stem_len: stem.len(),
            unpacked_len: unpacked.len(),
            ending_role,
            words,
        }
    }

    pub fn stem(&self) -> &[u8] {
        &self.whole.as_encoded_bytes()[..self.stem_len]
    }

    /// For a name that follows no known pattern: `x` for `x.data` and for `x.data.gz`.
    pub fn stem_before_any_ending(&self) -> Vec<u8> {
        let unpacked = &self.whole.as_encoded_bytes()[..self.unpacked_len];
        let dot = unpacked.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0);
        unpacked[..dot.unwrap_or(unpacked.len())].into()
    }

    pub fn suffix(&self) -> &[u8] {
        &self.whole.as_encoded_bytes()[self.stem_len..self.unpacked_len]
    }

    pub fn is_compressed(&self) -> bool {
        self.unpacked_len < self.whole.len()
    }

    pub fn has_input_ending(&self) -> bool {
        self.ending_role == Some(FileRole::Input)
    }

    pub fn has_role_ending(&self) -> bool {
        self.ending_role.is_some()
    }

    /// Whether its ending may well mean something else than an answer, as in `fix.diff` or `lib.a`.
    pub fn has_shared_ending(&self) -> bool {
        let ending = self.suffix().split(|&byte| byte == b'.').nth(1).unwrap_or_default();
        let is_polygon_answer = ending == b"a" && is_number(self.stem());
        is_among(ending, &SHARED_ANSWER_ENDINGS) && !is_polygon_answer
    }

    /// The ending decides, or else the stem's last word.
    pub fn role(&self) -> Option<FileRole> {
        self.ending_role.or(self.words.last().map(|&(_, role)| role))
    }

    /// As `1.in` and `output.txt` are, and `input.py` is not.
    pub fn is_named_as_data(&self) -> bool {
        self.role().is_some() && self.could_be_data() && !self.has_shared_ending()
    }

    /// The stem's last word, as it is spelled, if it has this role.
    pub fn last_word(&self, role: FileRole) -> Option<&[u8]> {
        let (span, _) = self.words.last().filter(|(_, found)| *found == role)?;
        Some(&self.stem()[span.clone()])
    }

    /// The stem with `word` in place of its last word.
    pub fn stem_with(&self, word: &[u8]) -> Vec<u8> {
        let mut stem = self.stem().to_vec();
        if let Some((span, _)) = self.words.last() {
            stem.splice(span.clone(), word.iter().copied());
        }
        stem
    }

    /// The same for an input and its answer.
    pub fn key(&self) -> Vec<u8> {
        let mut key = self.stem().to_ascii_lowercase();
        for (span, _) in self.words.iter().rev() {
            key.splice(span.clone(), [PLACEHOLDER]);
        }
        key
    }

    pub fn has_number(&self) -> bool {
        self.stem().iter().any(u8::is_ascii_digit)
    }

    /// Whether the stem is one word and nothing more, as in `input.txt`.
    pub fn is_one_word(&self) -> bool {
        role_of_word(self.stem()).is_some()
    }

    /// False if it ends as other kinds of file do: `input.cpp`, `1.in.bak`.
    pub fn could_be_data(&self) -> bool {
        let stem = self.stem();
        let Some(dot) = stem.iter().rposition(|&byte| byte == b'.') else { return true };
        let last_part = &stem[dot + 1..];
        let letters = last_part.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (word, rest) = last_part.split_at(letters);
        // As in `p.in.1`, `p.in.1a` and `p.in1`.
        let is_numbered = rest.first().is_some_and(u8::is_ascii_digit)
            && (word.is_empty() || role_of_ending(word).is_some());
        !self.suffix().is_empty() || is_numbered && last_part != b"7z"
    }

    /// Whether an input's ending is followed by something else: `1.in.xz`, `1.in~`.
    pub fn has_buried_input_ending(&self) -> bool {
        let stem = self.stem();
        // These two are parts of the ICPC package format.
        let is_for_statement = stem.ends_with(b".in.statement") || stem.ends_with(b".in.download");
        let is_ending = |(span, role): &(Range<usize>, FileRole)| {
            *role == FileRole::Input && stem[..span.start].ends_with(b".")
        };
        !is_for_statement && self.words.iter().any(is_ending)
    }
}

pub fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

fn without_ending<'a>(name: &'a [u8], endings: &[&str]) -> &'a [u8] {
    let strip = |ending: &&str| {
        let (start, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending.as_bytes()).then_some(start)
    };
    endings.iter().find_map(strip).unwrap_or(name)
}

/// USACO has `I.1` and `O.1`.
fn usaco_role(stem: &[u8]) -> Option<FileRole> {
    match stem {
        [b'I' | b'i', b'.', number @ ..] if is_number(number) => Some(FileRole::Input),
        [b'O' | b'o', b'.', number @ ..] if is_number(number) => Some(FileRole::Answer),
        _ => None,
    }
}

fn find_words(stem: &[u8]) -> Vec<(Range<usize>, FileRole)> {
    let mut words = Vec::new();
    let mut start = 0;
    for run in stem.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let follows_dot = stem[..start].ends_with(b".");
        let whole_run = if follows_dot { role_of_ending(run) } else { role_of_word(run) };
        let found = whole_run.map(|role| (0..run.len(), role)).or_else(|| find_long_word(run));
        words.extend(found.map(|(span, role)| (start + span.start..start + span.end, role)));
        start += run.len();
    }
    words
}

fn find_long_word(run: &[u8]) -> Option<(Range<usize>, FileRole)> {
    LONG_WORDS.iter().find_map(|&(word, role)| {
        let mut windows = run.windows(word.len());
        let start = windows.position(|window| window.eq_ignore_ascii_case(word.as_bytes()))?;
        Some((start..start + word.len(), role))
    })
}

/// A name from parts of other names, cut and joined at ASCII characters.
#[cfg(unix)]
pub fn name_from_bytes(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
pub fn name_from_bytes(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// The file's name without its ending, in characters that any judge accepts.
pub fn name_for_judges(file: &Path) -> String {
    const MAX_NAME_CHARS: usize = 100;
    let is_compressed = file.extension().is_some_and(|ending| ending == "gz" || ending == "zst");
    let unpacked = if is_compressed { file.with_extension("") } else { file.into() };
    let stem = unpacked.file_stem().unwrap_or_default().to_string_lossy();
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let name: String = stem.chars().map(safe).take(MAX_NAME_CHARS).collect();
    Some(name.trim_matches(['-', '_'])).filter(|name| !name.is_empty()).unwrap_or("case").into()
}

/// Whether a relative path, by its name alone, stays in the folder that it starts from.
pub fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Orders names as people do: `2.in` before `10.in`.
pub fn natural_order(first: &OsStr, second: &OsStr) -> std::cmp::Ordering {
    fn runs(name: &OsStr) -> impl Iterator<Item = (usize, &[u8])> {
        let runs =
            name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run))
    }
    runs(first).cmp(runs(second))
}
