//! Reading the list of files that a compiler says it read.

use std::path::PathBuf;

use crate::files::name_from_bytes;

/// The files on the right of rules such as `a.o: a.cpp my\ header.h`, each once.
pub fn in_make_rules(rules: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut rest = rules;
    while let [first, others @ ..] = rest {
        let (letter, after) = match (first, others) {
            (b'\\', [escaped @ (b' ' | b'#'), after @ ..])
            | (b'$', [escaped @ b'$', after @ ..]) => (Some(*escaped), after),
            (b'\\', [b'\r' | b'\n', ..]) => (None, others),
            _ if first.is_ascii_whitespace() => (None, others),
            _ => (Some(*first), others),
        };
        match (letter, words.last_mut()) {
            (Some(letter), Some(word)) => word.push(letter),
            _ => words.push(Vec::new()),
        }
        rest = after;
    }
    words.retain(|word| !word.is_empty() && !word.ends_with(b":"));
    words.sort();
    words.dedup();
    words.into_iter().map(|word| name_from_bytes(word).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_undone_and_targets_left_out() {
        let rules = b"out/a.o: a.cpp my\\ lib/b$$.h \\\n C:\\c.h\r\n\nb.o: a.cpp\na.cpp:\n";
        assert_eq!(in_make_rules(rules), ["C:\\c.h", "a.cpp", "my lib/b$.h"].map(PathBuf::from));
    }
}
