//! One input of the search, as choices from the problem's menu of shapes.

use crate::base::Random;
use crate::cases::generate::{RANDOM_WORD, ShapeMenu};

#[derive(Clone, PartialEq)]
pub struct Variant {
    /// A place in the menu's counts.
    counts: usize,
    /// A place in each of the menu's other lists, or none.
    choices: Vec<Option<usize>>,
    pub seed: u64,
}

fn lists(menu: &ShapeMenu) -> impl Iterator<Item = &Vec<String>> {
    menu.general.iter().chain(&menu.by_name)
}

impl Variant {
    pub fn random(menu: &ShapeMenu) -> Self {
        Self { counts: 0, choices: vec![None; lists(menu).count()], seed: 1 }
    }

    /// Each general shape alone, first with the largest counts and then with each of the other counts.
    pub fn each_shape(menu: &ShapeMenu) -> Vec<Self> {
        let longest = menu.general.iter().map(Vec::len).max().unwrap_or(0);
        let plain = |counts| Self { counts, ..Self::random(menu) };
        let mut variants: Vec<Self> = (1..menu.counts.len()).map(plain).collect();
        for counts in 0..menu.counts.len() {
            // The lists take turns, since time may run out.
            for place in 0..longest {
                for list in (0..menu.general.len()).filter(|&list| place < menu.general[list].len())
                {
                    let mut variant = plain(counts);
                    variant.choices[list] = Some(place);
                    variants.push(variant);
                }
            }
        }
        variants
    }

    /// The same with one thing changed.
    pub fn changed(&self, menu: &ShapeMenu, random: &mut Random) -> Self {
        let mut variant = self.clone();
        let list = random.below(self.choices.len() + 2);
        match lists(menu).nth(list) {
            Some(words) => variant.choices[list] = random.below(words.len() + 1).checked_sub(1),
            None if list == self.choices.len() && menu.counts.len() > 1 => {
                variant.counts = random.below(menu.counts.len())
            }
            None => variant.seed = 1 + random.below(1000) as u64,
        }
        variant
    }

    /// As `--shape` takes them.
    pub fn words(&self, menu: &ShapeMenu) -> Vec<String> {
        let chosen =
            lists(menu).zip(&self.choices).filter_map(|(words, &place)| Some(&words[place?][..]));
        let plain = self.choices.iter().all(Option::is_none).then_some(RANDOM_WORD);
        let entries = [&menu.counts[self.counts][..]].into_iter().chain(chosen).chain(plain);
        entries
            .flat_map(|entry| entry.split(','))
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect()
    }
}
