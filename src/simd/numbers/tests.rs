use super::cut::cut_point;
use super::kernel::{self, CHUNK, MAX_CHUNKS, Workspace};
use super::lexer::{Lexer, Syntax};
use super::scanner::BlockScanner;
use super::tokens::{BlockTokens, MINUS, PLUS};
use crate::base::{Cursor, Random};
use crate::simd::kernel::Kernel;

const SYNTAXES: [Syntax; 4] = [
    Syntax { signs: false, strict: false },
    Syntax { signs: true, strict: false },
    Syntax { signs: false, strict: true },
    Syntax { signs: true, strict: true },
];

/// Text that the kernels should take: tokens of up to `digits` bytes between common separators.
fn plain_text(random: &mut Random, syntax: Syntax, digits: u32, len: usize) -> Vec<u8> {
    let separators: &[&str] = match (syntax.strict, random.coin()) {
        (false, true) => &[" ", "\n", "\r\n", "\r", "\t", ", ", ";", "    "],
        _ => &[" ", "\n"],
    };
    let mut text = String::new();
    while text.len() < len {
        if syntax.signs && random.below(3) == 0 {
            text.push(if random.coin() { '+' } else { '-' });
        } else {
            let bound = 10usize.pow(random.between(1, digits));
            text += &random.below(bound).to_string();
        }
        text += separators[random.below(separators.len())];
    }
    text.into_bytes()
}

fn assert_kernels_match_lexer(text: &[u8], syntax: Syntax) {
    let mut expected = BlockTokens::default();
    let mut lexer = Lexer::new(text, syntax, false);
    let junk = lexer.read_until(text.len(), &mut expected).err();
    for kernel in Kernel::to_test() {
        let mut tokens = BlockTokens::default();
        let scanned = BlockScanner::new(kernel, syntax).scan(text, false, &mut tokens);
        let context = (kernel, syntax, String::from_utf8_lossy(text));
        assert_eq!(tokens.values(), expected.values(), "{context:?}");
        assert_eq!(tokens.line_ends, expected.line_ends, "{context:?}");
        assert_eq!(scanned.junk, junk, "{context:?}");
        if junk.is_none() {
            assert_eq!(Cursor::default().moved(scanned.extent), Cursor::default().past(text));
            assert_eq!(scanned.ends_in_comment, lexer.in_comment());
        }
    }
}

#[test]
fn kernels_take_plain_text_and_agree_with_the_lexer() {
    for seed in 0..640 {
        let random = &mut Random::new(seed, 0);
        let syntax = SYNTAXES[seed as usize % 4];
        let len = CHUNK + random.below(20_000);
        let text = plain_text(random, syntax, seed as u32 / 4 % 8 + 1, len);
        assert_kernels_match_lexer(&text, syntax);
        assert_kernels_take(&text, syntax);
    }
}

fn assert_kernels_take(text: &[u8], syntax: Syntax) {
    let (chunks, _) = text[..text.len().min(CHUNK * MAX_CHUNKS)].as_chunks();
    for kernel in Kernel::to_test() {
        let taken = kernel::scan(
            kernel,
            chunks,
            syntax,
            &mut Workspace::new(),
            &mut BlockTokens::default(),
        );
        assert!(taken.is_some(), "{kernel:?} declined {}", text.escape_ascii());
    }
}

#[test]
fn kernels_agree_with_the_lexer_on_any_byte_and_any_token_length_anywhere() {
    let mut insertions: Vec<Vec<u8>> = (0..=255).map(|byte| vec![byte]).collect();
    insertions.extend(["# note", "\u{a0}", "\u{2212}", "+-", "\r", "  "].map(Vec::from));
    for len in (1..12).chain([55, 63, 64, 65, 130]) {
        insertions.push(vec![b'0'; len]);
        insertions.push(vec![b'3'; len]);
    }
    for (seed, insertion) in (0..).zip(insertions) {
        let random = &mut Random::new(seed, 1);
        let goes_everywhere = insertion.len() > 1 || b"0+-\n\r ".contains(&insertion[0]);
        let places: Vec<usize> = if goes_everywhere {
            (0..140).collect()
        } else {
            (0..4).map(|_| random.below(192)).collect()
        };
        for syntax in SYNTAXES {
            for &at in &places {
                let digits = random.between(1, 8);
                let mut text = plain_text(random, syntax, digits, 200);
                text.splice(at..at, insertion.iter().copied());
                assert_kernels_match_lexer(&text, syntax);
            }
        }
    }
}

#[test]
fn kernels_take_tokens_that_are_long_only_by_leading_zeros() {
    let syntax = Syntax::default();
    for width in 9..=64 {
        let random = &mut Random::new(width as u64, 2);
        let mut text = Vec::new();
        while text.len() < CHUNK * MAX_CHUNKS {
            let gap = random.below(300);
            text.extend(plain_text(random, syntax, 6, gap));
            text.extend(format!("{:0width$} ", random.below(100_000_000)).bytes());
        }
        assert_kernels_match_lexer(&text, syntax);
        assert_kernels_take(&text, syntax);
    }
}

#[test]
fn kernels_survive_the_densest_stretches() {
    for pattern in ["\n", "\r", "1\n", "+ ", "\r\n"] {
        for prefix in ["", "12345678 "] {
            let text = prefix.to_owned() + &pattern.repeat(3 * CHUNK * MAX_CHUNKS);
            for syntax in SYNTAXES {
                assert_kernels_match_lexer(text.as_bytes(), syntax);
            }
        }
    }
}

#[test]
fn numbers_and_signs_have_their_values() {
    let mut tokens = BlockTokens::default();
    let text = "0 007,12345678;4000000000\u{3000}2+3\u{2013}4 # 5\r-";
    let scanned =
        BlockScanner::new(Kernel::Portable, SYNTAXES[1]).scan(text.as_bytes(), false, &mut tokens);
    assert_eq!(tokens.values(), [0, 7, 12_345_678, 4_000_000_000, 2, PLUS, 3, MINUS, 4, MINUS]);
    assert_eq!(Cursor::default().moved(scanned.extent), Cursor::at(2, 2));
}

#[test]
fn a_cut_falls_after_the_last_separator() {
    assert_eq!(cut_point(b"12 34"), 3);
    assert_eq!(cut_point(b"1234"), 0);
    assert_eq!(cut_point("12\u{a0}34".as_bytes()), 4);
    assert_eq!(cut_point(&"12\u{3000}".as_bytes()[..4]), 0);
    assert_eq!(cut_point("\u{8a9e}".repeat(100).as_bytes()), 297);
}
