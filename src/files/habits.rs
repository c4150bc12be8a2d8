//! Naming an answer that does not exist yet, as its neighbours are named.

use std::collections::HashMap;
use std::path::PathBuf;

use super::folder::{Likelihood, cms_answer, in_case_of};
use super::names::{FileName, FileRole, name_from_bytes};
use super::pairing::{FoundAnswer, Pair, Pairing};
use super::programs::is_program_at;

/// The ending of a new answer, where the layout leaves a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AnswerEnding {
    #[default]
    Ans,
    Out,
}

impl AnswerEnding {
    pub const ALL: [Self; 2] = [Self::Ans, Self::Out];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Ans => ".ans",
            Self::Out => ".out",
        }
    }
}

/// How an answer's path follows from its input's.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Habit {
    /// `None` for the input's own folder.
    folder: Option<PathBuf>,
    /// What takes the place of the word for "input" in the stem, if anything does.
    word: Option<Vec<u8>>,
    suffix: Vec<u8>,
}

impl Habit {
    fn of(input: &FileName, answer: &FoundAnswer) -> Self {
        let keeps_stem = input.stem().eq_ignore_ascii_case(answer.name.stem());
        Self {
            folder: (!answer.is_beside).then(|| answer.folder.clone()),
            word: answer.name.last_word(FileRole::Answer).filter(|_| !keeps_stem).map(Vec::from),
            suffix: answer.name.suffix().into(),
        }
    }

    /// `None` if the name would not be known as this input's answer.
    fn apply(&self, pair: &Pair, pairing: &Pairing) -> Option<PathBuf> {
        let has_word = pair.input.last_word(FileRole::Input).is_some();
        let mut name = match &self.word {
            _ if pair.likelihood.is_none() => pair.input.stem_before_any_ending(),
            Some(word) if has_word => pair.input.stem_with(word),
            _ => pair.input.stem().into(),
        };
        name.extend(&self.suffix);
        let name = name_from_bytes(name);
        match &self.folder {
            Some(folder) => Some(folder.join(name)),
            None if FileName::parse(&name).role() == Some(FileRole::Answer) => {
                Some(pairing.folder.path.join(name))
            }
            None => None,
        }
    }
}

/// How often each habit is seen, for inputs with each suffix.
#[derive(Default)]
pub struct HabitCounts(HashMap<Vec<u8>, HashMap<Habit, usize>>);

impl HabitCounts {
    /// Counts the pairs whose answers `is_counted`.
    pub fn learn(&mut self, pairing: &Pairing, is_counted: impl Fn(&FoundAnswer) -> bool) {
        for pair in &pairing.pairs {
            if let Some(answer) = pair.answer.as_ref().filter(|answer| is_counted(answer)) {
                let counts = self.0.entry(pair.input.suffix().into()).or_default();
                *counts.entry(Habit::of(&pair.input, answer)).or_default() += 1;
            }
        }
    }

    /// A tie goes to the first in order, which is `.ans` beside the input.
    pub fn most_common(self) -> Habits {
        let winner = |counts: HashMap<Habit, usize>| {
            let ranked = counts.into_iter().map(|(habit, count)| (usize::MAX - count, habit));
            ranked.min().map(|(_, habit)| habit)
        };
        let winners =
            self.0.into_iter().filter_map(|(suffix, counts)| Some((suffix, winner(counts)?)));
        Habits(winners.collect())
    }
}

/// The most common habit for inputs with each suffix.
pub struct Habits(HashMap<Vec<u8>, Habit>);

impl Habits {
    fn for_input(&self, pair: &Pair) -> Option<Habit> {
        let suffix = if pair.likelihood.is_some() { pair.input.suffix() } else { b".in" };
        self.0.get(suffix).cloned()
    }
}

pub struct AnswerNamer<'a> {
    pub pairing: &'a Pairing,
    pub in_this_folder: &'a Habits,
    pub in_all_folders: &'a Habits,
    /// The user's choice, which outranks any habit.
    pub ending: Option<AnswerEnding>,
}

impl AnswerNamer<'_> {
    pub fn new_answer(&self, pair: &Pair) -> PathBuf {
        let folder = &self.pairing.folder;
        if let Some(name) = folder.polygon_answer(&pair.input) {
            return folder.path.join(name);
        } else if let Some(name) = cms_answer(&pair.input) {
            let is_apart = folder.name == "input";
            return if is_apart { folder.sibling("output") } else { folder.path.clone() }
                .join(name);
        }
        let habits = [
            self.in_this_folder.for_input(pair),
            self.in_answer_folder(pair),
            self.in_all_folders.for_input(pair),
            by_own_words(pair),
        ];
        let has_choice = pair.input.has_role_ending() || pair.likelihood.is_none();
        let chosen = self.ending.filter(|_| has_choice);
        for mut habit in habits.into_iter().flatten() {
            if let Some(ending) = chosen {
                habit.suffix = ending.suffix().into();
            }
            if let Some(path) = habit.apply(pair, self.pairing).filter(|path| !is_program_at(path))
            {
                return path;
            }
        }
        let mut name = pair.input.stem_before_any_ending();
        name.extend(chosen.unwrap_or_default().suffix().as_bytes());
        folder.path.join(name_from_bytes(name))
    }

    /// `in/x.in` gets `out/x.out`, and `input/1.txt` gets `output/1.txt`.
    fn in_answer_folder(&self, pair: &Pair) -> Option<Habit> {
        let folder = &self.pairing.folder;
        let is_by_ending = pair.input.has_role_ending() || pair.likelihood.is_none();
        if is_by_ending {
            let habit =
                Habit { folder: Some(folder.sibling("out")), word: None, suffix: b".out".into() };
            return (folder.name == "in").then_some(habit);
        } else if folder.role != Some(FileRole::Input) {
            return None;
        }
        let answers = match self.pairing.mirrors.first() {
            Some(mirror) => mirror.path.clone(),
            None => folder.sibling(counterpart(folder.name.as_encoded_bytes())),
        };
        let word = pair.input.last_word(FileRole::Input).map(|word| counterpart(word).into());
        Some(Habit { folder: Some(answers), word, suffix: pair.input.suffix().into() })
    }
}

/// `in1.txt` gets `out1.txt`, and `X.INP` gets `X.OUT`.
fn by_own_words(pair: &Pair) -> Option<Habit> {
    if pair.likelihood != Some(Likelihood::Clear) {
        return None;
    }
    let suffix = pair.input.suffix();
    if !pair.input.has_role_ending() {
        let word = counterpart(pair.input.last_word(FileRole::Input)?);
        return Some(Habit { folder: None, word: Some(word.into()), suffix: suffix.into() });
    }
    let ending = suffix[1..].split(|&byte| byte == b'.').next()?;
    let is_plain_in = suffix.eq_ignore_ascii_case(b".in");
    let word = if is_plain_in { in_case_of(ending, "ans") } else { counterpart(ending) };
    let suffix = [b".", word.as_bytes(), &suffix[1 + ending.len()..]].concat();
    Some(Habit { folder: None, word: None, suffix })
}

fn counterpart(input_word: &[u8]) -> String {
    let word = match input_word.to_ascii_lowercase().as_slice() {
        b"i" => "o",
        b"input" => "output",
        b"inputs" => "outputs",
        _ => "out",
    };
    in_case_of(input_word, word)
}
