//! The column checker alone against the oracle, on random formats.

use super::{ColumnChecker, ColumnReader, Coverage};
use crate::Format;
use crate::base::Random;
use crate::format::oracle::damage::{damage, loosened};
use crate::format::oracle::samples::{for_each_sample, long, long_runs, report, small};
use crate::format::oracle::{self, Demands};
use crate::simd::Kernel;

/// The number of cases, if the text is accepted when it is cut into blocks at random.
fn accepted_cases(
    format: &Format,
    text: &[u8],
    is_strict: bool,
    kernel: Kernel,
    random: &mut Random,
) -> Option<u64> {
    let mut reader = ColumnReader::new(ColumnChecker::new(
        format.model(),
        is_strict,
        kernel,
        Coverage::WholeInput,
    )?);
    let longest = text.len() / 200 + (1 << random.below(13));
    let mut rest = text;
    while !rest.is_empty() {
        let block;
        (block, rest) = rest.split_at(rest.len().min(1 + random.below(longest)));
        reader.read(block).ok()?;
    }
    reader.finish().ok().map(|()| reader.checker.cases())
}

/// Every kernel must give the same outcome, wherever the blocks end.
fn assert_sound(format: &Format, text: &[u8], random: &mut Random) {
    for (is_strict, demands) in [(true, Demands::RulesAndLayout), (false, Demands::Rules)] {
        let outcomes: Vec<_> = Kernel::to_test()
            .into_iter()
            .map(|kernel| accepted_cases(format, text, is_strict, kernel, random))
            .collect();
        if let Some(&cases) = outcomes.iter().flatten().next() {
            let expected =
                oracle::read(format.model(), text, demands).map(|cases| cases.len() as u64);
            assert_eq!(expected, Ok(cases), "strict: {is_strict}\n{}", report(format, text));
        }
    }
}

fn assert_sound_after_damage(format: &Format, valid: &[u8], random: &mut Random) {
    assert_sound(format, valid, random);
    for _ in 0..8 {
        let mut text = valid.to_vec();
        if random.below(4) == 0 {
            text = loosened(&text, random.coin(), random);
        }
        damage(&mut text, random);
        assert_sound(format, &text, random);
    }
}

#[test]
fn it_never_accepts_a_damaged_input_that_the_oracle_refuses() {
    for_each_sample(10_000..11_500, small, assert_sound_after_damage);
}

#[test]
fn nor_a_long_one() {
    for_each_sample(12_000..12_100, long, assert_sound_after_damage);
    for_each_sample(13_000..13_200, long_runs, assert_sound_after_damage);
}
