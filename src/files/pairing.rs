//! Matching the inputs in one folder with the answers that exist.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::folder::{Folder, Likelihood, cms_answer};
use super::names::{FileName, FileRole};
use super::tree::FolderTree;

/// How many answers with the same name, but for letter case and endings, are looked at.
const MAX_RIVALS: usize = 32;

#[derive(Clone)]
pub struct FoundAnswer {
    pub folder: PathBuf,
    pub name: FileName,
    pub is_beside: bool,
}

impl FoundAnswer {
    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name.whole)
    }

    /// Only then can it have the same stem as its input.
    fn is_marked_apart_from_its_stem(&self) -> bool {
        self.name.has_role_ending() || !self.is_beside
    }
}

#[derive(Clone)]
pub struct Pair {
    pub input: FileName,
    /// `None` for a file that is an input only because it was named.
    pub likelihood: Option<Likelihood>,
    pub answer: Option<FoundAnswer>,
}

pub struct Pairing {
    pub folder: Folder,
    pub mirrors: Vec<Folder>,
    pub pairs: Vec<Pair>,
    /// Files that look like inputs, but are not taken as such.
    pub passed_over: Vec<OsString>,
    index_of: HashMap<OsString, usize>,
    answers: Answers,
}

impl Pairing {
    pub fn new(folder: Folder, tree: &mut FolderTree) -> Self {
        let mirrors = folder.mirrors(tree);
        let mut answers = Answers::new(&folder, &mirrors);
        let (mut pairs, mut passed_over) = possible_inputs(&folder);
        // The closest matches go first, so that `a.in` and `A.in` each get their own answer.
        for closeness in [Closeness::Standard, Closeness::SameStem, Closeness::SameKey] {
            for pair in pairs.iter_mut().filter(|pair| pair.answer.is_none()) {
                pair.answer = answers.claim(&folder, &pair.input, closeness);
            }
        }
        pairs.retain(|pair| {
            if pair.answer.is_none() && pair.likelihood == Some(Likelihood::Likely) {
                passed_over.push(pair.input.whole.clone());
            }
            pair.answer.is_some() || pair.likelihood <= Some(Likelihood::Clear)
        });
        let names = pairs.iter().map(|pair| pair.input.whole.clone());
        let index_of = names.zip(0..).collect();
        Self { folder, mirrors, pairs, passed_over, index_of, answers }
    }

    pub fn pair_of(&self, input: &OsStr) -> Option<&Pair> {
        self.index_of.get(input).map(|&index| &self.pairs[index])
    }

    /// A file that is named on the command line is an input, whatever it is called.
    pub fn pair_named(&self, name: &OsStr) -> Pair {
        if let Some(pair) = self.pair_of(name) {
            return pair.clone();
        }
        let input = FileName::parse(name);
        let stem = input.stem_before_any_ending();
        let answer = self.answers.best_for_stem(&stem).cloned();
        Pair { input, likelihood: None, answer }
    }
}

/// The files that may be inputs, the surest first, and those that only look like inputs.
fn possible_inputs(folder: &Folder) -> (Vec<Pair>, Vec<OsString>) {
    let mut pairs = Vec::new();
    let mut passed_over = folder.listing.hidden_inputs.clone();
    for file in &folder.listing.files {
        let name = &file.name;
        match folder.input_likelihood(name) {
            Some(Likelihood::Possible) if file.is_special => {}
            Some(_) if file.is_special => passed_over.push(name.whole.clone()),
            None if name.has_buried_input_ending() && name.role() == Some(FileRole::Input) => {
                passed_over.push(name.whole.clone());
            }
            None => {}
            likelihood => pairs.push(Pair { input: name.clone(), likelihood, answer: None }),
        }
    }
    // `1.in.gz` beside `1.in` is a copy, and `1.txt` beside it a note: they would share one answer.
    pairs.sort_by_key(|pair| (pair.likelihood, pair.input.is_compressed()));
    let mut stems = HashSet::new();
    pairs.retain(|pair| {
        let is_first = stems.insert(pair.input.stem().to_vec());
        let is_kept = is_first || pair.likelihood == Some(Likelihood::Standard);
        if !is_kept && pair.input.role() == Some(FileRole::Input) {
            passed_over.push(pair.input.whole.clone());
        }
        is_kept
    });
    (pairs, passed_over)
}

#[derive(Clone, Copy)]
enum Closeness {
    /// The one name that Polygon or CMS gives it.
    Standard,
    /// `x.in` and `x.out`.
    SameStem,
    /// `input1.in` and `OUTPUT1.out`.
    SameKey,
}

/// The files that could be answers to a folder's inputs, the likeliest first.
#[derive(Default)]
struct Answers {
    files: Vec<FoundAnswer>,
    is_claimed: Vec<bool>,
    by_stem: HashMap<Vec<u8>, Vec<usize>>,
    by_key: HashMap<Vec<u8>, Vec<usize>>,
}

impl Answers {
    fn new(folder: &Folder, mirrors: &[Folder]) -> Self {
        let mut answers = Self::default();
        answers.add(folder, usual_suffix(folder), |name| name.role() == Some(FileRole::Answer));
        for answer in &mut answers.files {
            answer.is_beside = true;
        }
        for mirror in mirrors {
            let is_input = |name: &FileName| name.has_input_ending() || cms_answer(name).is_some();
            answers.add(mirror, b".out", |name| !is_input(name));
        }
        answers
    }

    fn add(&mut self, folder: &Folder, usual: &[u8], is_answer: impl Fn(&FileName) -> bool) {
        let names = folder.listing.files.iter().map(|file| &file.name);
        let mut names: Vec<_> =
            names.filter(|name| name.could_be_data() && is_answer(name)).collect();
        names.sort_by_key(|name| {
            let is_common = matches!(name.suffix(), b".ans" | b".out");
            (name.has_shared_ending(), name.is_compressed(), name.suffix() != usual, !is_common)
        });
        for name in names {
            let index = self.files.len();
            self.by_stem.entry(name.stem().into()).or_default().push(index);
            self.by_key.entry(name.key()).or_default().push(index);
            self.files.push(FoundAnswer {
                folder: folder.path.clone(),
                name: name.clone(),
                is_beside: false,
            });
            self.is_claimed.push(false);
        }
    }

    fn best_for_stem(&self, stem: &[u8]) -> Option<&FoundAnswer> {
        let rivals = self.by_stem.get(stem)?.iter().map(|&index| &self.files[index]);
        rivals.take(MAX_RIVALS).find(|answer| answer.is_marked_apart_from_its_stem())
    }

    fn claim(
        &mut self,
        folder: &Folder,
        input: &FileName,
        closeness: Closeness,
    ) -> Option<FoundAnswer> {
        let standard = folder.polygon_answer(input).or_else(|| cms_answer(input));
        let rivals = match closeness {
            Closeness::Standard => self.by_stem.get(FileName::parse(standard.as_ref()?).stem()),
            Closeness::SameStem => self.by_stem.get(input.stem()),
            Closeness::SameKey => self.by_key.get(&input.key()),
        };
        let fits = |answer: &FoundAnswer| match closeness {
            Closeness::Standard => Some(&answer.name.whole) == standard.as_ref(),
            Closeness::SameStem => answer.is_marked_apart_from_its_stem(),
            Closeness::SameKey => are_counterparts(input, answer),
        };
        let mut rivals = rivals?.iter().copied().take(MAX_RIVALS);
        let index = rivals.find(|&index| !self.is_claimed[index] && fits(&self.files[index]))?;
        self.is_claimed[index] = true;
        Some(self.files[index].clone())
    }
}

/// For names with the same key. `big-output.in` does not go with `big-input.ans`.
fn are_counterparts(input: &FileName, answer: &FoundAnswer) -> bool {
    if input.stem().eq_ignore_ascii_case(answer.name.stem()) {
        return answer.is_marked_apart_from_its_stem();
    }
    input.last_word(FileRole::Input).is_some() && answer.name.last_word(FileRole::Answer).is_some()
}

/// Where an input has both `x.ans` and `x.out`, the one that most of its neighbours have counts.
fn usual_suffix(folder: &Folder) -> &'static [u8] {
    let count = |extension: &str| {
        let names = folder.listing.files.iter().map(|file| Path::new(&file.name.whole));
        let inputs = names.filter(|name| name.extension() == Some("in".as_ref()));
        let answers = inputs.map(|input| input.with_extension(extension));
        answers.filter(|answer| folder.listing.has_file(answer.as_os_str())).count()
    };
    if count("out") > count("ans") { b".out" } else { b".ans" }
}
