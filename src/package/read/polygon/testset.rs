//! A Polygon package's tests and their groups.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::MAIN_TESTSET;
use super::xml::{Element, Reason, numbered_path};
use crate::base::escape;
use crate::package::read::model::{Package, PackageTest, Probe, ProbeKind, ValidatorArguments};
use crate::package::read::text::name_in;
use crate::scoreboard::{AwardUse, Grading, Member, ScoreRule, TestGroup, Worth};

pub fn read(package: &mut Package, testset: Element) -> Result<(), Reason> {
    let elements = testset.all("tests/test");
    let groups = testset.all("groups/group");
    package.rules.is_scored =
        elements.iter().chain(&groups).any(|element| !element.attribute("points").is_empty());
    let awards = if package.rules.is_scored { AwardUse::Unbounded } else { AwardUse::Ignored };
    let mut group_of_test = Vec::new();
    let mut missing = Vec::new();
    for (number, element) in (1..).zip(elements) {
        let mut test = test_at(package, testset, element, number)?;
        test.answer = file_at(package, testset, "answer", number)?;
        if let Some(file) = [&test.input, &test.answer].into_iter().find(|file| !file.is_file()) {
            missing.push(name_in(&package.root, file));
            continue;
        }
        test.right_output = Some(test.answer.clone());
        test.worth = Worth { accepted: element.points()?.unwrap_or(0.0), rejected: 0.0, awards };
        package.tests.push(test);
        group_of_test.push(element.attribute("group"));
    }
    if let Some(first) = missing.first() {
        let others = if missing.len() > 1 {
            format!(", and so are files of {} more tests", missing.len() - 1)
        } else {
            String::new()
        };
        package
            .findings
            .faults
            .push(format!("{first} is missing{others}: only a full package has them all"));
    } else if package.tests.is_empty() {
        package.findings.faults.push("there is no test".into());
    }
    read_groups(package, &groups, &group_of_test)
}

fn file_at(
    package: &Package,
    testset: Element,
    role: &str,
    number: usize,
) -> Result<PathBuf, Reason> {
    let pattern = testset.child(&format!("{role}-path-pattern"))?.text();
    Ok(package.root.join(numbered_path(pattern, number)?))
}

/// With only its input.
fn test_at(
    package: &Package,
    testset: Element,
    test: Element,
    number: usize,
) -> Result<PackageTest, Reason> {
    let input = file_at(package, testset, "input", number)?;
    let mut for_all = vec!["--testset".into(), MAIN_TESTSET.into()];
    if !test.attribute("group").is_empty() {
        for_all.extend(["--group".into(), test.attribute("group").into()]);
    }
    Ok(PackageTest {
        name: name_in(&package.root, &input),
        input,
        answer_must_pass: true,
        validator_arguments: ValidatorArguments { for_all, ..ValidatorArguments::default() },
        ..PackageTest::default()
    })
}

/// The verdict is that of the first test that fails, and the score is the sum of the groups'.
fn read_groups(
    package: &mut Package,
    groups: &[Element],
    group_of_test: &[&str],
) -> Result<(), Reason> {
    let all_tests = 0..group_of_test.len();
    let tests_in = |name: &str| -> Vec<usize> {
        all_tests.clone().filter(|&test| group_of_test[test] == name).collect()
    };
    let unscored = Grading { score: ScoreRule::AllOrNothing(0.0), ..Grading::default() };
    let mut members = vec![Member::Group(TestGroup::of_tests("", all_tests.clone(), unscored))];
    let mut names: Vec<&str> = Vec::new();
    for name in group_of_test {
        if !names.contains(name) {
            names.push(name);
        }
    }
    let mut best = 0.0;
    for name in names {
        let group = groups.iter().find(|group| group.attribute("name") == name);
        let mut points: f64 =
            tests_in(name).iter().map(|&test| package.tests[test].worth.accepted).sum();
        let mut grading = Grading::default();
        if let Some(group) =
            group.filter(|group| group.attribute("points-policy") == "complete-group")
        {
            points = group.points()?.unwrap_or(points);
            grading.score = ScoreRule::AllOrNothing(points);
        }
        grading.required_tests =
            dependencies(name, groups).into_iter().flat_map(tests_in).collect();
        best += points;
        members.push(Member::Group(TestGroup::of_tests(
            &escape(name.as_bytes()),
            tests_in(name),
            grading,
        )));
    }
    package.groups.members = members;
    package.rules.best_score = package.rules.is_scored.then_some(best);
    Ok(())
}

/// The groups that this one depends on, through any others.
fn dependencies<'a>(name: &'a str, groups: &[Element<'a>]) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![name];
    while let Some(name) = waiting.pop() {
        let named = groups.iter().filter(|group| group.attribute("name") == name);
        let direct = named.flat_map(|group| group.all("dependencies/dependency"));
        waiting.extend(
            direct
                .map(|dependency| dependency.attribute("group"))
                .filter(|&other| found.insert(other)),
        );
    }
    found
}

/// The tests that the package has for its own validator and checker.
pub fn read_probes(package: &mut Package, problem: Element) -> Result<(), Reason> {
    for (asset, has_output) in [("validators/validator", false), ("checker", true)] {
        for testset in problem.all(&format!("assets/{asset}/testset")) {
            for (number, element) in (1..).zip(testset.all("tests/test")) {
                let mut test = test_at(package, testset, element, number)?;
                let mut files = vec![test.input.clone()];
                let mut kind = ProbeKind::Input;
                if has_output {
                    test.answer = file_at(package, testset, "answer", number)?;
                    let output = file_at(package, testset, "output", number)?;
                    files.extend([test.answer.clone(), output.clone()]);
                    kind = ProbeKind::Output(output);
                }
                let must_pass = matches!(element.attribute("verdict"), "valid" | "ok");
                if !files.iter().all(|file| file.is_file()) {
                    package.findings.faults.push(format!("{} lacks one of its files", test.name));
                } else if element.attribute("verdict") == "crashed" {
                    package.findings.unchecked.push(format!(
                        "{}: a test that the checker fails on is not supported",
                        test.name
                    ));
                } else {
                    package.probes.push(Probe { test, kind, must_pass });
                }
            }
        }
    }
    Ok(())
}
