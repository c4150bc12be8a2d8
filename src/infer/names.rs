//! Giving each token and array the name that a statement would.

use super::evidence::Kind;
use super::layout::Layout;
use super::rules::Claim;

const SIZES: &[&str] = &["n", "m", "k", "q", "p", "r", "c"];
const ARRAYS: &[&str] = &["a", "b", "c", "d", "e", "f", "g", "h"];
const WORDS: &[&str] = &["s", "w", "s2", "w2", "s3", "w3"];
const VALUES: &[&str] = &["x", "y", "z", "w"];

/// Names that differ and say nothing, for use until the rules are known.
pub fn placeholders(layout: &Layout) -> Vec<String> {
    (0..layout.names.len()).map(|name| format!("v{name}")).collect()
}

/// `kinds` may be empty, if only the layout is known.
pub fn usual_names(layout: &Layout, kinds: &[Option<Kind>], claims: &[Claim]) -> Vec<String> {
    let mut namer =
        Namer { layout, kinds, claims, chosen: vec![String::new(); layout.names.len()] };
    if let Some(count) = layout.count_of_cases() {
        namer.give(count, &["t"]);
    }
    // The roles with the fewest fitting names choose first.
    let all = 0..layout.names.len();
    all.clone().for_each(|name| namer.name_size(name));
    all.clone().for_each(|name| namer.name_pair(name));
    all.clone().for_each(|name| namer.name_point(name));
    all.clone().filter(|&name| layout.names[name].is_array).for_each(|name| namer.name_other(name));
    all.clone()
        .filter(|&name| layout.names[name].is_in_a_list)
        .for_each(|name| namer.name_other(name));
    all.for_each(|name| namer.name_other(name));
    namer.chosen
}

struct Namer<'n> {
    layout: &'n Layout,
    kinds: &'n [Option<Kind>],
    claims: &'n [Claim],
    chosen: Vec<String>,
}

impl Namer<'_> {
    fn is_free(&self, spelling: &str) -> bool {
        self.chosen.iter().all(|taken| taken != spelling)
    }

    /// Gives it the first of these that is free, or else the first with a number, unless it has a name.
    fn give(&mut self, name: usize, choices: &[&str]) {
        if self.chosen[name].is_empty() {
            let numbered = (2..).map(|number| format!("{}{number}", choices[0]));
            let mut all = choices.iter().map(|choice| choice.to_string()).chain(numbered);
            self.chosen[name] =
                all.find(|spelling| self.is_free(spelling)).expect("they never end");
        }
    }

    fn bound_of(&self, name: usize) -> Option<usize> {
        self.claims.iter().find_map(|claim| match *claim {
            Claim::Bound { name: same, bound, .. } if same == name => Some(bound),
            _ => None,
        })
    }

    fn name_size(&mut self, name: usize) {
        let own = &self.layout.names[name];
        if own.counts.is_empty() && self.claims.iter().all(|claim| claim.size() != Some(name)) {
            return;
        }
        let counts_queries = |&step: &usize| {
            let first = self.layout.names.iter().position(|other| other.place.step == step);
            let follows_an_array =
                self.layout.names.iter().any(|other| other.is_array && other.place.step < step);
            self.layout.is_a_choice(step)
                || follows_an_array
                    && first.is_some_and(|first| {
                        self.layout.names[first].is_in_a_list && self.is_a_range(first)
                    })
        };
        if own.is_in_a_list || own.counts == [own.place.step] && !self.is_free("n") {
            self.give(name, &["k", "m", "c"]);
        } else if !own.counts.is_empty()
            && own.counts.iter().all(counts_queries)
            && self.is_free("q")
        {
            self.give(name, &["q"]);
        } else {
            self.give(name, SIZES);
        }
    }

    fn is_a_range(&self, first: usize) -> bool {
        let is_it = |claim: &Claim| matches!(*claim, Claim::Order { low, high, .. } if (low, high) == (first, first + 1));
        let is_a_tree =
            |claim: &Claim| matches!(claim, Claim::Tree { ends, .. } if ends[0] == first);
        self.claims.iter().any(is_it) && !self.claims.iter().any(is_a_tree)
    }

    /// Two neighbours in a list are a range or an edge, if the rules say so.
    fn name_pair(&mut self, first: usize) {
        let (second, own) = (first + 1, &self.layout.names[first]);
        let line = self.layout.line_of(first);
        let is_unnamed =
            |name: usize| self.chosen[name].is_empty() && !self.layout.names[name].is_array;
        if !line.contains(&second) || !is_unnamed(first) || !is_unnamed(second) {
            return;
        }
        let has_one_bound =
            self.bound_of(first).is_some() && self.bound_of(first) == self.bound_of(second);
        let choices = if self.is_a_range(first) && (has_one_bound || line.len() == 2) {
            [["l", "r"], ["a", "b"]]
        } else if has_one_bound && own.is_in_a_list {
            [["u", "v"], ["x", "y"]]
        } else {
            return;
        };
        let Some(pair) =
            choices.into_iter().find(|pair| pair.iter().all(|name| self.is_free(name)))
        else {
            return;
        };
        self.give(first, &pair[..1]);
        self.give(second, &pair[1..]);
        if pair[0] == "u"
            && line == [first, second, second + 1]
            && !self.layout.names[second + 1].is_array
        {
            self.give(second + 1, &["w", "c"]);
        }
    }

    fn is_a_word(&self, name: usize) -> bool {
        match self.kinds.get(name).copied().flatten() {
            Some(kind) => kind == Kind::Word,
            None => !self.layout.names[name].looks_like_a_number,
        }
    }

    /// The two or three numbers of a line in a list are `x y z`, or if those are taken, `x2 y2 z2`.
    fn name_point(&mut self, first: usize) {
        let line = self.layout.line_of(first);
        let is_plain = |&name: &usize| {
            self.chosen[name].is_empty()
                && !self.layout.names[name].is_array
                && !self.is_a_word(name)
        };
        if !self.layout.names[first].is_in_a_list
            || !(2..=3).contains(&line.len())
            || !line.iter().all(is_plain)
        {
            return;
        }
        let suffixes = std::iter::once(String::new()).chain((2..).map(|number| number.to_string()));
        let mut rows =
            suffixes.map(|suffix| ["x", "y", "z"].map(|letter| format!("{letter}{suffix}")));
        let row =
            rows.find(|row| row.iter().all(|name| self.is_free(name))).expect("they never end");
        for (name, spelling) in line.into_iter().zip(row) {
            self.chosen[name] = spelling;
        }
    }

    fn name_other(&mut self, name: usize) {
        let own = &self.layout.names[name];
        let line = self.layout.line_of(name);
        let is_permutation =
            |claim: &Claim| matches!(claim, Claim::Permutation { name: same, .. } if *same == name);
        let has_a_length =
            |claim: &Claim| matches!(claim, Claim::Length { text, .. } if *text == name);
        let is_beside_a_size =
            line.iter().any(|&other| !self.layout.names[other].counts.is_empty());
        let is_a_column =
            own.is_in_a_list && line.len() == 1 && !self.layout.is_a_choice(own.place.step);
        let choices: &[&str] = if self.claims.iter().any(is_permutation) {
            &["p", "q"]
        } else if is_a_column && self.claims.iter().any(has_a_length) {
            &["row", "s"]
        } else if self.is_a_word(name) {
            WORDS
        } else if own.is_array || is_a_column || line.len() >= VALUES.len() && !is_beside_a_size {
            ARRAYS
        } else if own.is_in_a_list || matches!(self.kinds.get(name), Some(Some(Kind::Decimal(_)))) {
            VALUES
        } else if is_beside_a_size {
            &["k"]
        } else if line.len() == 1 {
            &["n", "k"]
        } else {
            ARRAYS
        };
        self.give(name, &[choices, VALUES, ARRAYS].concat());
    }
}
