//! The lines that might end a list, such as `0 0`, `#` or `END`.

use std::collections::BTreeMap;

use crate::format::number::matches_word;
use crate::infer::sample::{Sample, is_number, tokens_of};

/// An ending within a case is looked for among so many lines of each sample.
const SEARCHED_LINES: usize = 5000;
const MAX_ENDINGS: usize = 6;
const MAX_WORDS: usize = 12;
const MAX_WORD_BYTES: usize = 24;
/// A line that is no more unusual than this is more likely an ending than data, if it comes last.
pub const USUAL_BITS: f64 = 2.0;

pub struct Ending {
    pub words: Vec<String>,
    /// How unusual it is as an ending.
    pub bits: f64,
    pub ends_a_file: bool,
    /// By sample: the lines that a format would take for this ending, in order. Some may be longer.
    lines: Vec<Vec<u32>>,
}

impl Ending {
    /// The first line from `line` on that is this ending.
    pub fn next_in(&self, sample: usize, line: usize) -> Option<usize> {
        let lines = &self.lines[sample];
        lines.get(lines.partition_point(|&found| (found as usize) < line)).map(|&at| at as usize)
    }

    /// Whether it is the last line of the sample's input.
    pub fn ends(&self, sample: &Sample) -> bool {
        tokens_of(&sample.last_line).eq(self.words.iter().map(String::as_bytes))
    }
}

/// Whether a format can quote it, and a terminal can show it.
pub fn is_plain_word(word: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && *byte != b'"';
    word.len() <= MAX_WORD_BYTES && word.iter().all(is_plain)
}

/// How unusual these words are as an ending. `None` if they could hardly be one.
pub fn ending_bits(words: &[&[u8]]) -> Option<f64> {
    if words.is_empty() || words.len() > MAX_WORDS || !words.iter().all(|word| is_plain_word(word))
    {
        return None;
    }
    let is_marker = |word: &&[u8]| {
        let is_symbol = word.iter().all(|&byte| byte == word[0] && byte.is_ascii_punctuation());
        let upper = word.to_ascii_uppercase();
        let says_so = [&b"END"[..], b"STOP", b"QUIT"].iter().any(|end| upper.starts_with(end));
        matches_word(word, b"0")
            || matches_word(word, b"-1")
            || is_symbol && word.len() <= 3
            || says_so
    };
    if words.iter().all(is_marker) {
        Some(if words.iter().all(|word| matches_word(word, words[0])) { 1.0 } else { 6.0 })
    } else if words.len() <= 2 && !words.iter().any(|word| is_number(word)) {
        Some(10.0)
    } else {
        let starts_well = is_marker(&words[0]) || words[0].starts_with(b"-");
        words.iter().all(|word| *word == words[0]).then_some(if starts_well { 6.0 } else { 14.0 })
    }
}

/// The last lines of the files, and the lines that look like endings and come often.
pub fn likely_endings(samples: &[&Sample]) -> Vec<Ending> {
    let mut last_lines: Vec<Vec<&[u8]>> = Vec::new();
    let mut votes: BTreeMap<Vec<&[u8]>, usize> = BTreeMap::new();
    for sample in samples {
        last_lines.push(tokens_of(&sample.last_line).collect());
        for line in 0..sample.len().min(SEARCHED_LINES / samples.len()) {
            if sample.width(line) <= MAX_WORDS {
                let words: Vec<&[u8]> = sample.tokens(line).collect();
                if ending_bits(&words).is_some_and(|bits| bits <= USUAL_BITS) {
                    *votes.entry(words).or_default() += 1;
                }
            }
        }
        // The last case's own ending stands just before the file's.
        if sample.is_whole && sample.len() > 2 {
            votes.entry(sample.tokens(sample.len() - 2).collect()).or_default();
        }
    }
    for words in &last_lines {
        *votes.entry(words.clone()).or_default() += SEARCHED_LINES;
    }
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_by_key(|(_, votes)| std::cmp::Reverse(*votes));
    let as_ending = |(words, _): (Vec<&[u8]>, usize)| {
        let files_ended = last_lines.iter().filter(|last| **last == words).count();
        Some(Ending {
            bits: ending_bits(&words)?,
            ends_a_file: 2 * files_ended >= samples.len(),
            lines: samples.iter().map(|sample| lines_of(sample, &words)).collect(),
            words: words.iter().map(|word| String::from_utf8_lossy(word).into()).collect(),
        })
    };
    ranked.into_iter().filter_map(as_ending).take(MAX_ENDINGS).collect()
}

fn lines_of(sample: &Sample, words: &[&[u8]]) -> Vec<u32> {
    let is_numeric = is_number(words[0]);
    let is_it = |&line: &usize| {
        // Numbers match by value, but most lines show by their first byte that they do not.
        let first = sample.text(line)[0];
        (first == words[0][0] || is_numeric && b"0+-.".contains(&first))
            // A longer line that starts with a word is most likely read as text, and so as a whole.
            && (sample.width(line) == words.len() || is_numeric && sample.width(line) > words.len())
            && sample.tokens(line).zip(words).all(|(token, word)| matches_word(token, word))
    };
    sample.kept(0..sample.len()).filter(is_it).map(|line| line as u32).collect()
}
