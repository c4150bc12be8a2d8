use super::*;
use crate::base::Random;
use crate::cases::Stored;

fn printed(text: &str) -> Stored {
    Vec::from(text).into()
}

fn given(pattern: &str) -> CaseLabel {
    match pattern.parse() {
        Ok(Labelling::Given(label)) => label,
        other => panic!("{other:?}"),
    }
}

/// The simplest rule, as its header, label, separator and footer.
fn rule_of(once: &str, twice: &str) -> Option<[String; 4]> {
    let rule = infer(&printed(once), &printed(twice), &[]).unwrap().into_iter().next()?;
    let label = rule.label.map_or(Vec::new(), |label| label.pattern());
    let parts = [rule.header, label, rule.separator, rule.footer];
    Some(parts.map(|part| String::from_utf8(part).unwrap()))
}

#[test]
fn rules_are_read_off_two_outputs() {
    let rules = [
        ("7\n", "7\n7\n", ["", "", "", ""]),
        ("Case #1: 1\n", "Case #1: 1\nCase #2: 1\n", ["", "Case #{}:", "", ""]),
        ("1 1\r\n", "1 1\r\n\r\n2 1\r\n", ["", "{}", "\r\n", ""]),
        ("#0\nx\n\n", "#0\nx\n\n#1\nx\n\n", ["", "#{}", "", ""]),
        ("TOP\n5\nEND\n", "TOP\n5\n--\n5\nEND\n", ["TOP\n", "", "--\n", "END\n"]),
        ("5\r\n", "5 5\r\n", ["", "", " ", "\r\n"]),
        ("TOP\n\n#1\nEND\n", "TOP\n\n#1\n#2\nEND\n", ["TOP\n\n", "#{}", "", "END\n"]),
        ("5", "5\n5", ["", "", "\n", ""]),
        ("\nTest 01\n", "\nTest 01\n\nTest 02\n", ["", "\nTest 0{}", "", ""]),
    ];
    for (once, twice, expected) in rules {
        assert_eq!(rule_of(once, twice), Some(expected.map(String::from)), "{twice:?}");
    }
}

#[test]
fn outputs_that_no_rule_explains_get_none() {
    let outputs = [
        ("", ""),
        ("5\n", "5\n"),
        ("\n", "\n\n"),
        ("5\n", "5\n10\n"),
        ("1st\n", "1st\n2nd\n"),
        ("5\nsum 5\n", "5\n5\nsum 10\n"),
        ("1 of 1\n", "1 of 2\n2 of 2\n"),
        ("<1> x </1>\n", "<1> x </1>\n<2> x </2>\n"),
        ("11\n", "11\n12\n"),
        ("5\n5\n", "5\n"),
        ("1:a ", "1:a 2:a "),
    ];
    for (once, twice) in outputs {
        assert_eq!(rule_of(once, twice), None, "{twice:?}");
    }
}

#[test]
fn padding_is_learned_one_digit_at_a_time() {
    let styles: [fn(u64) -> String; 6] = [
        |case| format!("Case {case:03}"),
        |case| format!("Case{case:2}:"),
        |case| format!("Case {case:2}:"),
        |case| format!("{case:<3}|"),
        |case| format!("{:<6}", format!("{case}.")),
        |case| format!("{:>9}", format!("Case {case}")),
    ];
    for style in styles {
        let output = |cases| (1..=cases).map(|case| style(case) + " x\n").collect::<String>();
        let once = printed(&output(1));
        let mut rule = infer(&once, &printed(&output(2)), &[]).unwrap().remove(0);
        for times in [10, 100, 1000] {
            rule.label = infer_spelling(&rule, &once, &printed(&output(times)), times).unwrap();
            assert!(rule.label.is_some(), "{}", style(times));
        }
        assert!(rule.predicts(&[&once; 1200], &printed(&output(1200))).unwrap(), "{}", style(1));
    }
}

#[test]
fn a_label_that_changes_in_another_way_is_refused() {
    let output = |cases| (1..=cases).map(|case| format!("Case {case:x}\n")).collect::<String>();
    let once = printed(&output(1));
    let rule = infer(&once, &printed(&output(2)), &[]).unwrap().remove(0);
    assert_eq!(infer_spelling(&rule, &once, &printed(&output(10)), 10).unwrap(), None);
}

fn relabelled(label: &CaseLabel, text: &str, numbering: Numbering) -> (Labels, String) {
    let mut output = Vec::new();
    let labels = relabel(label, &printed(text), 0..text.len() as u64, numbering, &mut output);
    (labels.unwrap(), String::from_utf8(output).unwrap())
}

#[test]
fn labels_are_counted() {
    let numbering = Numbering { cases: 2, old_first: 1, new_first: 9 };
    let check = |text| relabelled(&given("{}"), text, numbering).0;
    assert_eq!(relabelled(&given("{}"), "1 2\n21\n2 1", numbering).1, "9 2\n21\n10 1");
    assert_eq!(check("1 a\n"), Labels::Missing { index: 1 });
    assert_eq!(check("x\n1 a\n2 b\n"), Labels::Missing { index: 0 });
    assert_eq!(check("1 a\n2 b\n3 c\n"), Labels::Surplus);
    assert_eq!(check("1 a\n1 b\n2 c\n"), Labels::Unsure { cases: 1, sure_from: 8 });
    assert_eq!(check("1 a\n2 b\n2 c\n"), Labels::Unsure { cases: 2, sure_from: 12 });
}

/// Answers that look like labels, and lines longer than the window, never mislead the scan.
#[test]
fn whatever_is_called_sure_is_what_the_solver_would_print() {
    let label = given("{}");
    let mut sure_cases = 0;
    for seed in 0..300 {
        let mut random = Random::new(seed, 0);
        let cases = 1 + random.below(120) as u64;
        let answers: Vec<String> = (0..cases).map(|_| random_answer(&mut random, seed)).collect();
        let output = |skipped: u64, first: u64| -> String {
            let numbered = (first..).zip(&answers).skip(skipped as usize);
            numbered.map(|(case, answer)| format!("{case}{answer}")).collect()
        };
        let text = output(0, 1);
        let numbering = Numbering { cases, old_first: 1, new_first: 950 };
        let (skipped, offset) = match relabelled(&label, &text, numbering).0 {
            Labels::Sure => (0, 0),
            Labels::Unsure { cases, sure_from } => (cases, sure_from as usize),
            Labels::Surplus => continue,
            missing => panic!("seed {seed}: {missing:?}"),
        };
        let rest =
            Numbering { cases: cases - skipped, old_first: 1 + skipped, new_first: 950 + skipped };
        let found = relabelled(&label, &text[offset..], rest);
        assert!(found == (Labels::Sure, output(skipped, 950)), "seed {seed}");
        sure_cases += rest.cases;
    }
    assert!(sure_cases > 5000);
}

fn random_answer(random: &mut Random, seed: u64) -> String {
    let longest = if seed.is_multiple_of(30) { 20_000 } else { 30 };
    let mut answer = format!(" {}\n", "x".repeat(random.below(longest)));
    for _ in 0..random.below(3) {
        answer += &format!("{} y\n", random.below(60));
    }
    answer
}
