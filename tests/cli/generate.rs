use sha2::{Digest, Sha256};

use crate::support::*;

const SHAPES: [(&str, &str); 3] = [
    ("puzzle", "random solved scrambled swap reversed cycle"),
    ("spot", "random draw repeat rot90 rot180 rot270 last-move mirror empty-board"),
    ("orbs", "random few-colours row column impossible"),
];

fn hash(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A seed's bytes are promised for good. If this fails, the generator is wrong, not the hash.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let desk = Desk::new();
    let hashes = SHAPES.map(|(problem, shapes)| {
        let mut all = String::new();
        for shape in shapes.split(' ') {
            for flags in [
                "",
                "--seed 7 --cases 300 --size 1..12",
                "--bytes 300K --size 50",
                "--answer yes --cases 50 --size 1..5",
                "--answer no --cases 50 --size 1..5",
            ] {
                let made = |threads| {
                    desk.run(&format!("gen {problem} --shape {shape} {flags} -j {threads}")).stdout
                };
                let text = made(1);
                assert!(text == made(3));
                all += &text;
            }
        }
        hash(&all)
    });
    assert_eq!(hashes, ["9c2896bd15994677", "af82239329f693b1", "aad11ddf32a9ce76"]);
}

#[test]
fn every_shape_is_listed_and_valid() {
    let desk = Desk::new();
    for (problem, shapes) in SHAPES {
        for (shape, flags) in shapes
            .split(' ')
            .flat_map(|shape| [(shape, ""), (shape, "--size 2..3"), (shape, "--size 29")])
        {
            desk.run("gen --help").shows(shape);
            desk.pipe(
                &format!("validate {problem}"),
                &desk.run(&format!("gen {problem} --shape {shape} {flags}")).exits(0).stdout,
            )
            .exits(0);
        }
    }
}

#[test]
fn the_answer_is_the_one_asked_for() {
    let desk = Desk::new();
    for (problem, no, shapes) in
        [("puzzle", "NO", "random reversed cycle"), ("orbs", "-1", "random few-colours row column")]
    {
        for (shape, answer, noes) in
            shapes.split(' ').flat_map(|shape| [(shape, "yes", 0), (shape, "no", 200)])
        {
            let input = desk
                .run(&format!(
                    "gen {problem} --shape {shape} --answer {answer} --cases 200 --size 1..5"
                ))
                .exits(0)
                .stdout
                .clone();
            let answers =
                desk.pipe(&format!("solve {problem} --verify"), input).exits(0).stdout.clone();
            assert_eq!(
                answers.lines().filter(|line| *line == no).count(),
                noes,
                "{problem} {shape}"
            );
        }
    }
    for (call, answers) in [
        ("puzzle --shape scrambled", "YES"),
        ("puzzle --shape solved", "YES"),
        ("puzzle --shape swap", "NO"),
        ("orbs --shape impossible", "-1"),
    ] {
        let input = desk.run(&format!("gen {call} --cases 200 --size 1..6")).stdout;
        let problem = call.split(' ').next().unwrap();
        assert_eq!(
            desk.pipe(&format!("solve {problem}"), input).stdout,
            lines(answers).repeat(200)
        );
    }
}

#[test]
fn bytes_stop_after_the_case_that_reaches_them() {
    // A 3 x 3 case takes 22 bytes, and the terminator 4.
    for (size, bytes) in [("22", 26), ("23", 48), ("1K", 1038), ("1kB", 1016)] {
        assert_eq!(
            Desk::new().run(&format!("gen puzzle --size 3x3 --bytes {size}")).stdout.len(),
            bytes
        );
    }
}

#[test]
fn bad_calls() {
    for call in [
        "puzzle --shape nope",
        "puzzle --shape solved --answer no",
        "puzzle --size 1x2 --answer no",
        "puzzle --size 20000",
        "puzzle --size 5..2",
        "puzzle --cases 1 --bytes 1",
        "puzzle --bytes 2Q",
        "puzzle --suite d --cases 1",
        "spot --size 3x4",
        "spot --answer yes",
        "spot --shape mirror --size 2",
        "orbs --size 51",
        "spot --empty-board-seen",
        "spot --answer-ext out",
        "orbs --suite d --empty-board-seen",
    ] {
        Desk::new().run(&format!("gen {call}")).exits(2).prints("");
    }
}

#[test]
fn suites_are_valid_answered_and_pinned() {
    let hashes = SHAPES.map(|(problem, _)| {
        let desk = Desk::new();
        desk.run(&format!("gen {problem} --suite s")).exits(0);
        desk.run(&format!("validate {problem} s")).exits(0);
        desk.run(&format!("answers {problem} s --check")).exits(0);
        let files: Vec<_> = desk
            .list("s")
            .into_iter()
            .map(|name| (desk.read(&format!("s/{name}")), name))
            .collect();
        assert!(files.iter().all(|(text, _)| text.len() <= 20 << 20));
        hash(
            &files
                .iter()
                .filter(|(_, name)| name.ends_with(".in"))
                .map(|(text, name)| hash(text) + name)
                .collect::<String>(),
        )
    });
    assert_eq!(hashes, ["9d2fc796b7245c1e", "e098cb0cea3f1fa1", "1ccaab2bc6110a08"]);
}

#[test]
fn a_suite_never_leaves_a_new_input_beside_an_old_answer() {
    let desk = Desk::new();
    desk.run("gen orbs --suite s").exits(0);
    // A folder in the place of the last answer makes the next run fail near its end.
    let last_answer = desk.list("s").into_iter().rfind(|name| name.ends_with(".ans")).unwrap();
    let blocked = desk.path(&format!("s/{last_answer}"));
    std::fs::remove_file(&blocked).unwrap();
    std::fs::create_dir(&blocked).unwrap();
    let inputs = || {
        let names = desk.list("s").into_iter().filter(|name| name.ends_with(".in"));
        names.map(|name| desk.read(&format!("s/{name}"))).collect::<Vec<_>>()
    };
    let before = inputs();
    desk.run("gen orbs --suite s --seed 2").exits(3);
    assert!(inputs() == before);

    desk.run("gen orbs --suite s --seed 2 --answer-ext out").exits(0).says("warning: removed");
    std::fs::remove_dir(&blocked).unwrap();
    assert!(desk.list("s").iter().all(|name| !name.ends_with(".ans")));
    desk.run("answers orbs s --check").exits(0);
}

#[test]
fn spots_suite_can_follow_the_other_rule() {
    let desk = Desk::new();
    desk.run("gen spot --suite s --empty-board-seen").exits(0);
    desk.run("answers spot s --check --empty-board-seen").exits(0);
    desk.run("answers spot s --check").exits(1);
}
