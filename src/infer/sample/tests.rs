use std::io::BufReader;

use super::*;
use crate::base::Random;

/// A few long lists, each of one width.
fn lists(random: &mut Random) -> Vec<u8> {
    let line_end = *random.pick(&[&"\n", &"\r\n", &"\r", &" \n", &"\n\n", &"\r\n \r\n"]);
    let mut text = String::new();
    for list in 0..1 + random.below(4) {
        for _ in 0..1000 + random.below(3000) {
            let tokens: Vec<String> =
                (0..2 + list % 2).map(|_| random.below(5000).to_string()).collect();
            text += &(tokens.join(" ") + line_end);
        }
        text += &line_end.repeat(random.below(2));
    }
    text.into_bytes()
}

#[test]
fn a_skimmed_sample_agrees_with_one_that_keeps_every_line() {
    for seed in 0..40 {
        let random = &mut Random::new(seed, 0);
        let text = lists(random);
        let read = |lines, buffer_bytes| {
            let mut text = BufReader::with_capacity(buffer_bytes, &text[..]);
            Sample::read(&mut text, Allowance { lines, ..Allowance::WHOLE }).unwrap()
        };
        let (plain, skimmed) = (read(usize::MAX, 100), read(900, 4000 + random.below(9000)));
        assert!(plain.is_complete() && !skimmed.is_complete());
        assert!(skimmed.is_whole, "seed {seed}");
        assert_eq!((skimmed.len(), &skimmed.last_line), (plain.len(), &plain.last_line));
        for line in 0..plain.len() {
            let facts = |sample: &Sample| {
                let changes = (sample.changes_in(0..line), sample.next_change(line));
                let ahead = (sample.after_tokens(line, 600), sample.next_paragraph(line));
                (sample.width(line), sample.number(line), changes, ahead)
            };
            assert_eq!(facts(&skimmed), facts(&plain), "seed {seed}, line {line}");
            assert!(skimmed.is_skimmed(line) || skimmed.text(line) == plain.text(line));
        }
        let kept = (0..plain.len()).filter(|&line| !skimmed.is_skimmed(line));
        assert!(skimmed.kept(0..plain.len()).eq(kept));
    }
}

#[test]
fn the_lines_past_a_sample_are_counted() {
    for (line_end, after) in [("\n", ""), ("\r\n", "\r\n\r\n\x1a"), ("\r", "\r")] {
        let lines: Vec<String> = (0..500).map(|line| "7 ".repeat(1 + line % 3)).collect();
        let text = lines.join(line_end) + "end" + after;
        for buffer_bytes in [1, 7, 4096] {
            let mut text = BufReader::with_capacity(buffer_bytes, text.as_bytes());
            let sample =
                Sample::read(&mut text, Allowance { lines: 99, ..Allowance::WHOLE }).unwrap();
            assert!(!sample.is_whole);
            assert_eq!(
                (sample.lines_in_input, &sample.last_line[..]),
                (Some(500), &b"7 7 end"[..])
            );
        }
    }
}
