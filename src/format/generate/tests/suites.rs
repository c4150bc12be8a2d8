use super::*;
use crate::base::Random;
use crate::format::oracle::formats::{any_format, format_of_runs};
use crate::format::oracle::{self, Demands};

fn input_named(format: &str, wanted: &str) -> String {
    let recipes = outline_of(format).recipes(60);
    let found = recipes.iter().find(|recipe| recipe.name == wanted);
    let names: Vec<&String> = recipes.iter().map(|recipe| &recipe.name).collect();
    valid(format, &found.unwrap_or_else(|| panic!("{wanted}: {names:?}")).request)
}

#[test]
fn every_recipe_gives_a_valid_input() {
    for &format in GALLERY {
        for (seed, Recipe { mut request, .. }) in (0..).zip(outline_of(format).recipes(40)) {
            request.seed = seed;
            request.volume = Some(1000);
            if let Some(Amount::Tokens(tokens) | Amount::AboutCases(tokens)) = &mut request.amount {
                *tokens = 300.min(*tokens);
            }
            valid(format, &request);
        }
    }
}

#[test]
fn random_formats_meet_the_oracle_in_every_shape_and_on_any_number_of_threads() {
    let mut valid_inputs = 0;
    for seed in 0..FORMATS {
        let random = &mut Random::new(seed, 1);
        let description =
            if seed % 4 == 0 { format_of_runs(200, random) } else { any_format(random) };
        let format = Format::parse(&description).unwrap();
        let recipes = outline_of(&description).recipes(60);
        for number in 0..RECIPES {
            let mut request =
                Request { seed, ..recipes[random.below(recipes.len())].request.clone() };
            // So many cases are made in batches, and in several blocks.
            let has_many_cases = number == 0 && seed % 4 == 1;
            request.amount = Some(Amount::AboutCases(if has_many_cases { 5000 } else { 3 }));
            let Ok(text) = attempt(&description, &request, 1) else { continue };
            let verdict = oracle::read(format.model(), text.as_bytes(), Demands::RulesAndLayout);
            assert!(verdict.is_ok(), "{description}\n{request:?}\n{verdict:?}");
            assert!(
                !has_many_cases || text == attempt(&description, &request, 3).unwrap(),
                "{description}"
            );
            valid_inputs += 1;
        }
    }
    assert!(valid_inputs > FORMATS * RECIPES * 98 / 100, "{valid_inputs}");
}

const FORMATS: u64 = 150;
const RECIPES: u64 = 6;

#[test]
fn each_count_reaches_its_limit() {
    let format = "t cases: n m; a[n]; b[m] where 1 <= t <= 100; 1 <= n, m <= 900; n + m <= 1000; -7 <= a, b <= 7; sum(n) <= 900";
    let lines = |wanted: &str| -> Vec<Vec<i128>> {
        input_named(format, wanted).lines().map(numbers).collect()
    };
    assert_eq!(lines("smallest-lowest"), [vec![1], vec![1, 1], vec![-7], vec![-7]]);
    assert_eq!(lines("largest-highest"), [vec![1], vec![500, 500], vec![7; 500], vec![7; 500]]);
    assert_eq!(lines("largest-n-random")[1], [900, 100]);
    assert_eq!(lines("largest-m-random")[1], [100, 900]);
    assert_eq!(lines("most-cases")[0], [100]);
}

#[test]
fn a_text_with_equal_counts_reaches_its_limit() {
    for (limit, longest) in [(100_000, 100_000), (100_001, 100_000)] {
        let format = format!(
            "s where 2 <= len(s) <= {limit}; chars(s, \"ab\"); count(s, \"a\") == count(s, \"b\")"
        );
        assert_eq!(input_named(&format, "largest-random").trim().len(), longest);
    }
}

#[test]
fn a_sum_leaves_each_case_what_it_needs() {
    let format =
        "t cases: n a b where 1 <= t <= 2000; 1 <= a, b <= n <= 2000; a != b; sum(n) <= 2000";
    assert!(input_named(format, "most-cases").starts_with("1000\n2 "));
}

#[test]
fn a_word_gets_the_greatest_number_that_it_allows() {
    let format = "d m where 1 <= d <= 31; in(m, \"JAN\", \"FEB\"); d <= 29 or m == \"JAN\"";
    assert_eq!(input_named(format, "m-FEB-highest"), "29 FEB\n");
}

#[test]
fn a_format_of_one_case_has_dozens_of_smaller_inputs() {
    let recipes = outline_of(GALLERY[29]).recipes(60);
    assert!(recipes.iter().filter(|recipe| recipe.class != SizeClass::Large).count() >= 24);
}
