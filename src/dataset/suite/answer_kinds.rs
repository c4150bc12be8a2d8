//! Telling answers apart with no knowledge of the problem, so that a suite can have some of each kind.

use std::collections::BTreeSet;
use std::io::{self, Read};

use crate::base::quote;
use crate::cases::Stored;
use crate::cases::generate::SizeClass;

/// Only the start of a longer answer is looked at.
const SAMPLE_BYTES: u64 = 64 << 10;
/// More different words than this, or a longer one, are text rather than verdicts.
const MOST_WORDS: usize = 6;
const LONGEST_WORD: usize = 24;
/// A warning needs so many answers, and so many in a hundred of them the same.
const ENOUGH_ANSWERS: usize = 8;
const NEARLY_ALL: usize = 90;

#[derive(Clone)]
pub struct AnswerKind {
    /// Such as `NO` and `-1`, or only that there is a number of some size.
    features: BTreeSet<Feature>,
    /// Its line if they are all the same, and else its start.
    gist: Vec<u8>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// A word, or one of the numbers that often stand for one.
    Verdict(Vec<u8>),
    Text,
    Number {
        is_negative: bool,
        digits: Option<usize>,
    },
}

impl AnswerKind {
    pub fn of(answer: &Stored) -> io::Result<Self> {
        let mut sample = Vec::new();
        answer.reader().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let mut lines: Vec<&[u8]> =
            sample.split(|&byte| byte == b'\n').map(without_label).collect();
        // The last line of a sample is cut short.
        lines.pop_if(|_| answer.len() > SAMPLE_BYTES && sample.contains(&b'\n'));
        lines.retain(|line| !line.is_empty());
        let tokens = lines.iter().flat_map(|line| line.split(u8::is_ascii_whitespace));
        let tokens: Vec<&[u8]> = tokens.filter(|token| !token.is_empty()).collect();
        let mut features: BTreeSet<Feature> =
            tokens.iter().map(|token| feature_of(token, tokens.len() == 1)).collect();
        if features.iter().filter(|feature| matches!(feature, Feature::Verdict(_))).count()
            > MOST_WORDS
        {
            features = [Feature::Text].into();
        }
        lines.dedup();
        Ok(Self { features, gist: lines.join(&b'\n') })
    }
}

/// `Case #7: NO` says no more than `NO`.
fn without_label(line: &[u8]) -> &[u8] {
    let label = line
        .iter()
        .position(|&byte| byte == b':')
        .filter(|&end| line[..end].last().is_some_and(u8::is_ascii_digit));
    let has_word = line.first().is_some_and(|first| !first.is_ascii_digit());
    line[label.filter(|_| has_word).map_or(0, |end| end + 1)..].trim_ascii()
}

/// The size of a number matters only where it is the whole answer.
fn feature_of(token: &[u8], is_alone: bool) -> Feature {
    let number = str::from_utf8(token).ok().and_then(|text| text.parse::<f64>().ok());
    match number.filter(|_| token.iter().any(u8::is_ascii_digit)) {
        Some(number @ (-1.0 | 0.0 | 1.0)) => Feature::Verdict((number as i8).to_string().into()),
        Some(number) => {
            let digits = token.iter().take_while(|&&byte| byte != b'.').count();
            Feature::Number { is_negative: number < 0.0, digits: is_alone.then_some(digits / 3) }
        }
        None if token.len() <= LONGEST_WORD => Feature::Verdict(token.into()),
        None => Feature::Text,
    }
}

/// The places of `count` of the `spare` answers. Each is of the kind that is rarest so far among the
/// inputs of its size.
pub fn most_varied(
    chosen: &[(SizeClass, AnswerKind)],
    spare: &[(SizeClass, AnswerKind)],
    count: usize,
) -> Vec<usize> {
    let is_large = |class: SizeClass| class == SizeClass::Large;
    // For each: how many chosen answers are of its kind and size, of its kind, and the very same.
    let mut company = vec![[0; 3]; spare.len()];
    let note = |company: &mut [[usize; 3]], (class, kind): &(SizeClass, AnswerKind)| {
        for (counts, (other_class, other)) in
            company.iter_mut().zip(spare).filter(|(_, other)| other.1.features == kind.features)
        {
            counts[0] += usize::from(is_large(*class) == is_large(*other_class));
            counts[1] += 1;
            counts[2] += usize::from(other.gist == kind.gist);
        }
    };
    chosen.iter().for_each(|answer| note(&mut company, answer));
    let mut places = Vec::new();
    for _ in 0..count {
        // A large input costs every solution time, so it must bring something new.
        let cost =
            |place: usize| (is_large(spare[place].0) && company[place][0] > 1, company[place]);
        let Some(best) = (0..spare.len())
            .filter(|place| !places.contains(place))
            .min_by_key(|&place| cost(place))
        else {
            break;
        };
        note(&mut company, &spare[best]);
        places.push(best);
    }
    places
}

/// A warning, if nearly all the answers are the same.
pub fn sameness<'k>(kinds: impl Iterator<Item = &'k AnswerKind>) -> Option<String> {
    let mut gists: Vec<&[u8]> = kinds.map(|kind| &kind.gist[..]).collect();
    gists.sort_unstable();
    let commonest = gists.chunk_by(|left, right| left == right).max_by_key(|run| run.len())?;
    (gists.len() >= ENOUGH_ANSWERS && commonest.len() * 100 >= gists.len() * NEARLY_ALL).then(|| {
        format!(
            "{} of the {} answers are just {}, so a solution that prints only that would pass nearly all\n  \
             hint: add inputs with other answers through --generator CMD",
            commonest.len(),
            gists.len(),
            quote(commonest[0])
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(answer: &str) -> AnswerKind {
        AnswerKind::of(&answer.as_bytes().to_vec().into()).unwrap()
    }

    #[test]
    fn a_rare_answer_is_chosen_at_each_size() {
        use SizeClass::{Large, Small};
        let of = |answers: &[(SizeClass, &str)]| -> Vec<_> {
            answers.iter().map(|&(class, text)| (class, kind(text))).collect()
        };
        let chosen = of(&[(Small, "NO"), (Large, "NO"), (Large, "NO"), (Small, "17")]);
        let spare = of(&[
            (Large, "NO"),
            (Small, "17"),
            (Small, "YES\n1 2"),
            (Small, "YES\n2 1"),
            (Large, "YES\n2 1"),
            (Small, "0"),
        ]);
        assert_eq!(most_varied(&chosen, &spare, 3), [2, 5, 4]);
    }

    #[test]
    fn answers_are_the_same_whatever_their_labels_and_their_number_of_cases() {
        let answers = ["NO\n", "NO\r\nNO\r\n", "Case #1: NO\nCase #2: NO\n"].map(kind);
        let same = answers.iter().cycle().take(9);
        assert!(
            sameness(same.clone().chain([&kind("YES")]))
                .unwrap()
                .starts_with("9 of the 10 answers are just `NO`")
        );
        assert_eq!(sameness(same.chain([&kind("YES"), &kind("NO\nYES")])), None);
    }
}
