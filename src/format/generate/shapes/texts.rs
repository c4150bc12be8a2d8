//! The patterns of a text.

use super::cells::CellShape;
use crate::base::{Random, mix};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TextShape {
    #[default]
    Random,
    FirstLetter,
    LastLetter,
    OneLetter,
    /// One letter, and another at the very end.
    OneOff,
    TwoLetters,
    Periodic,
    Palindrome,
    Fibonacci,
    ThueMorse,
    /// Two letters that balance as brackets do.
    Brackets,
    Cells(CellShape),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TextPlace {
    /// Which pass of its repeat the text is in, from 0.
    pub line: u64,
    /// Decides the details of a shape. Texts that share it have the same letters.
    pub variant: u64,
}

impl TextShape {
    /// `letters` are in rising order, and there is at least one.
    #[inline]
    pub fn fill(self, text: &mut [u8], letters: &[u8], place: TextPlace, random: &mut Random) {
        match self {
            Self::Random => fill_at_random(text, letters, random),
            _ => self.fill_with_pattern(text, letters, place, random),
        }
    }

    fn fill_with_pattern(
        self,
        text: &mut [u8],
        letters: &[u8],
        at: TextPlace,
        random: &mut Random,
    ) {
        let pair = two_of(letters, at.variant);
        let length = text.len();
        match self {
            Self::Random => fill_at_random(text, letters, random),
            Self::FirstLetter => text.fill(letters[0]),
            Self::LastLetter => text.fill(letters[letters.len() - 1]),
            Self::OneLetter => text.fill(pair[0]),
            Self::OneOff => by_place(text, |place| pair[usize::from(place + 1 == length)]),
            Self::TwoLetters => fill_at_random(text, &pair, random),
            Self::Periodic => {
                let period = [2, 2, 3, 5, 26, 101][(at.variant >> 32) as usize % 6];
                by_place(&mut text[..period.min(length)], |place| match place {
                    step @ (0 | 1) => pair[step],
                    step => letters[(mix(at.variant ^ step as u64) >> 32) as usize % letters.len()],
                });
                repeat_start(text, period);
            }
            Self::Palindrome => {
                let (front, back) = text.split_at_mut(length.div_ceil(2));
                fill_at_random(
                    front,
                    if at.variant.is_multiple_of(2) { letters } else { &pair },
                    random,
                );
                back.iter_mut().rev().zip(front).for_each(|(mirrored, letter)| *mirrored = *letter);
            }
            Self::Fibonacci => fill_with_fibonacci_word(text, pair),
            Self::ThueMorse => by_place(text, |place| pair[place.count_ones() as usize % 2]),
            Self::Brackets => fill_with_brackets(text, brackets_among(letters, pair), random),
            Self::Cells(cells) => {
                let open = if letters.contains(&b'.') { b'.' } else { letters[0] };
                let walls = letters.iter().copied().filter(|&letter| letter != open);
                let wall = if letters.contains(&b'#') { Some(b'#') } else { walls.max() };
                by_place(text, |place| {
                    let is_wall = cells.is_wall(at.line, place as u64, length as u64, random);
                    wall.filter(|_| is_wall).unwrap_or(open)
                });
            }
        }
    }

    /// The same for letters that need not be ASCII.
    pub fn chars(
        self,
        length: usize,
        letters: &[char],
        at: TextPlace,
        random: &mut Random,
    ) -> Vec<char> {
        if letters.iter().all(char::is_ascii) {
            let bytes: Vec<u8> = letters.iter().map(|&letter| letter as u8).collect();
            let mut text = vec![0; length];
            self.fill(&mut text, &bytes, at, random);
            return text.into_iter().map(char::from).collect();
        } else if self == Self::Random {
            return (0..length).map(|_| random.pick(letters)).collect();
        }
        // A pattern is made of stand-ins, which are no letters that a shape looks for.
        let count = letters.len().min(128);
        let stand_ins: Vec<u8> = (128..=255).take(count).collect();
        let letter =
            |stand_in: u8| usize::from(stand_in - 128) * (letters.len() - 1) / (count - 1).max(1);
        let mut text = vec![0; length];
        self.fill(&mut text, &stand_ins, at, random);
        text.into_iter().map(|stand_in| letters[letter(stand_in)]).collect()
    }
}

#[inline]
fn fill_at_random(text: &mut [u8], letters: &[u8], random: &mut Random) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut next_eight = || match *letters {
        [first, second] => {
            let flips = (random.word() & EACH_BYTE) * u64::from(first ^ second);
            ((EACH_BYTE * u64::from(first)) ^ flips).to_le_bytes()
        }
        // They are the first digits of a random fraction, in the base of the alphabet.
        _ => {
            let mut fraction = random.word();
            [(); 8].map(|()| {
                let product = u128::from(fraction) * letters.len() as u128;
                fraction = product as u64;
                letters[(product >> 64) as usize]
            })
        }
    };
    let (eights, rest) = text.as_chunks_mut();
    eights.fill_with(&mut next_eight);
    rest.iter_mut().zip(next_eight()).for_each(|(letter, drawn)| *letter = drawn);
}

fn repeat_start(text: &mut [u8], mut done: usize) {
    while done < text.len() {
        text.copy_within(..done.min(text.len() - done), done);
        done *= 2;
    }
}

fn by_place(text: &mut [u8], mut letter_at: impl FnMut(usize) -> u8) {
    text.iter_mut().enumerate().for_each(|(place, letter)| *letter = letter_at(place));
}

/// Two different letters, if there are two. They are letters proper if the alphabet has some, since
/// a text of nothing but `*` or `?` is seldom a hard one.
fn two_of(letters: &[u8], variant: u64) -> [u8; 2] {
    let start = letters.iter().position(u8::is_ascii_alphanumeric).unwrap_or(0);
    let proper = if letters.len() - start >= 2 { &letters[start..] } else { letters };
    let first = usize::from(variant as u16) % proper.len();
    let step = 1 + usize::from((variant >> 16) as u16) % (proper.len() - 1).max(1);
    [proper[first], proper[(first + step) % proper.len()]]
}

/// Each Fibonacci word is the one before it, and then the one before that, which is also its start.
fn fill_with_fibonacci_word(text: &mut [u8], pair: [u8; 2]) {
    text.iter_mut().zip(pair).for_each(|(letter, first)| *letter = first);
    let (mut shorter, mut done) = (1, 2);
    while done < text.len() {
        text.copy_within(..shorter.min(text.len() - done), done);
        (shorter, done) = (done, done + shorter);
    }
}

/// The pairs of brackets in the alphabet, or else the two letters.
fn brackets_among(letters: &[u8], pair: [u8; 2]) -> Vec<[u8; 2]> {
    let mut brackets = vec![*b"()", *b"[]", *b"{}", *b"<>"];
    brackets.retain(|both| both.iter().all(|bracket| letters.contains(bracket)));
    if brackets.is_empty() { vec![[pair[0].min(pair[1]), pair[0].max(pair[1])]] } else { brackets }
}

/// A text of odd length is left with one bracket open.
fn fill_with_brackets(text: &mut [u8], brackets: Vec<[u8; 2]>, random: &mut Random) {
    let mut closers = Vec::new();
    for (left, letter) in (1..=text.len()).rev().zip(text) {
        let closes = closers.len() >= left || random.coin();
        *letter = closers.pop_if(|_| closes).unwrap_or_else(|| {
            let [opener, closer] = random.pick(&brackets);
            closers.push(closer);
            opener
        });
    }
}
