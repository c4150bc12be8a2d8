use super::packing::*;
use crate::support::*;

/// An input, and an answer that some judge pairs with it.
const LAYOUTS: [(&str, &str); 32] = [
    ("x.in", "x.ans"),
    ("x.in", "x.out"),
    ("x.in", "X.OUT"),
    ("input1.in", "output1.out"),
    ("input1.in", "input1.out"),
    ("INPUT1.IN", "OUTPUT1.ANS"),
    ("myinput1.txt", "myoutput1.txt"),
    ("in1.txt", "ans1.txt"),
    ("in1.txt", "out1.txt"),
    ("1_input.txt", "1_answer.txt"),
    ("input.txt", "output.txt"),
    ("X.INP", "X.OUT"),
    ("p.in.1", "p.out.1"),
    ("p.in.2b", "p.out.2b"),
    ("p.in1", "p.ou1"),
    ("1.in.txt", "1.out.txt"),
    ("a1.txt", "a1.out"),
    ("001.dat", "001.ans"),
    ("x.in", "x.sol"),
    ("x.in", "x.a"),
    ("1.in", "1.a"),
    ("x.in", "x.res"),
    ("x.in", "x.diff"),
    ("I.1", "O.1"),
    ("tests/01", "tests/01.a"),
    ("in/x.in", "out/x.out"),
    ("in/max_output.txt", "out/max_output.txt"),
    ("in/group/1", "out/group/1"),
    ("Input/1.txt", "Output/1.txt"),
    ("inputs/x.in", "answers/x.ans"),
    ("input/input0.txt", "output/output0.txt"),
    ("input/input0.txt", "input/output0.txt"),
];

#[test]
fn a_wrong_answer_is_found_in_every_layout() {
    let desk = Desk::new();
    for (index, (input, answer)) in LAYOUTS.iter().enumerate() {
        desk.put(&format!("{index}/{input}"), SOLVABLE).put(&format!("{index}/{answer}"), "NO");
    }
    let report = desk.run("answers puzzle . --json -q").exits(1).silently().json();
    let files = report["files"].as_array().unwrap();
    assert_eq!(files.len(), LAYOUTS.len());
    for (index, (file, (_, answer))) in files.iter().zip(LAYOUTS).enumerate() {
        assert_eq!(
            file["answer"].as_str().unwrap().replace('\\', "/"),
            format!("./{index}/{answer}")
        );
        assert_eq!(file["status"], "wrong");
    }
    desk.run("answers puzzle . --force").exits(0).says("32 replaced");
    desk.run("answers puzzle . --check").exits(0).says("32 kept");
}

#[test]
fn a_new_answer_is_named_like_its_input_or_its_neighbours() {
    for (neighbours, input, answer) in [
        (&[][..], "input1.in", "input1.ans"),
        (&[], "in1.txt", "out1.txt"),
        (&[], "X.INP", "X.OUT"),
        (&[], "p.in.1", "p.out.1"),
        (&[], "I.10", "O.10"),
        (&[], "input/1.txt", "output/1.txt"),
        (&[], "input/1.in", "input/1.ans"),
        (&["input1.in", "output1.out"], "input2.in", "output2.out"),
        (&["input1.in", "output1.out"], "big.in", "big.out"),
        (&["in1.txt", "ans1.txt"], "in2.txt", "ans2.txt"),
        (&["a/1.in", "a/1.out"], "b/1.in", "b/1.out"),
        (&["in/1.in", "in/1.ans"], "in/2.in", "in/2.ans"),
        (&["big-input.in", "big-input.ans"], "big-output.in", "big-output.ans"),
        (&["big-output.in", "big-output.ans"], "big-input.in", "big-input.ans"),
    ] {
        let desk = Desk::new();
        for (name, text) in neighbours.iter().zip([UNSOLVABLE, "NO"]) {
            desk.put(name, text);
        }
        desk.put(input, SOLVABLE).run("answers puzzle . -q").exits(0).silently();
        assert_eq!(desk.read(answer), "YES\n");
        desk.run("answers puzzle . --check -q").exits(0).silently();
    }
}

#[test]
fn a_file_that_is_named_is_an_input_whatever_it_is_called() {
    let desk = Desk::new();
    desk.put("my input.txt", SOLVABLE)
        .put("b.data", SOLVABLE)
        .put("c", SOLVABLE)
        .put("c.out", "NO");
    desk.run_args(&["answers", "puzzle", "my input.txt", "b.data", "c"])
        .exits(1)
        .shows("written  my input.ans\nwritten  b.ans\nwrong    c.out");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs names that differ only in case")]
fn names_that_differ_only_in_case_keep_their_own_answers() {
    let desk = Desk::new();
    desk.put("A.in", UNSOLVABLE).put("a.in", SOLVABLE).put("a.out", "YES");
    desk.run("answers puzzle . --force").exits(0).shows("written  ./A.out\nkept     ./a.out\n");
}

#[test]
fn compressed_files_pair_and_stay_compressed() {
    let desk = Desk::new();
    desk.put_bytes("1.in.gz", gzip(lines(SOLVABLE).as_bytes())).put("1.out", "NO");
    desk.put("2.in", SOLVABLE).put_bytes("2.out.gz", gzip(b"NO\n"));
    desk.run("answers puzzle .").exits(1).says("2 wrong");
    desk.run("answers puzzle . --force").exits(0).says("2 replaced");
    assert!(std::fs::read(desk.path("2.out.gz")).unwrap().starts_with(b"\x1f\x8b"));
    desk.run("answers puzzle . --check").exits(0).says("2 kept");
}

#[test]
fn files_that_are_left_out_get_a_warning() {
    let desk = Desk::new();
    let left_out =
        ["1.in.gz", "2.in.xz", "3.in.bak", "4.txt", "5.out", "ans6.txt", "my_input.txt", ".7.in"];
    let harmless = [
        "README.txt",
        "input.cpp",
        "input_format.md",
        "1.desc",
        "._1.in",
        "notes2.txt",
        "fix.diff",
    ];
    for name in left_out.iter().chain(&harmless) {
        desk.put(name, "junk");
    }
    desk.put("1.in", SOLVABLE).put("1.out", "YES");
    for call in ["validate puzzle . -q", "answers puzzle . --check -q"] {
        let ran = desk.run(call);
        assert_eq!(ran.exits(0).stderr.lines().count(), left_out.len(), "{ran:?}");
        for name in left_out {
            ran.says(&format!("{name} looks like an"));
        }
    }
    let report = desk.run("validate puzzle . --json").json();
    assert_eq!(report["warnings"].as_array().unwrap().len(), left_out.len());
}

#[test]
fn the_ending_of_new_answers_can_be_chosen() {
    let desk = Desk::new();
    desk.put("1.in", SOLVABLE)
        .put("1.ans", "YES")
        .put("2.in", SOLVABLE)
        .put("input3.txt", SOLVABLE);
    desk.run("answers puzzle . --answer-ext out").exits(0);
    assert_eq!(desk.list(""), ["1.ans", "1.in", "2.in", "2.out", "input3.txt", "output3.txt"]);
    desk.run("answers puzzle . --answer-ext in").exits(2);
}

#[test]
fn a_program_is_never_an_answer() {
    let windows_program = format!("MZ{}", "\0".repeat(60));
    for program in ["\x7fELF\x02\x01", &windows_program, "#!/bin/sh"] {
        for stem in ["a", "sol"] {
            let desk = Desk::new();
            desk.put("b.in", SOLVABLE).put("b.out", "YES");
            desk.put(&format!("{stem}.in"), SOLVABLE).put_bytes(&format!("{stem}.out"), program);
            desk.run("answers puzzle . --force --answer-ext out").exits(2).says("is a program");
            desk.run("answers puzzle . --force -q").exits(0).silently();
            assert_eq!(desk.read(&format!("{stem}.ans")), "YES\n");
            assert_eq!(desk.read(&format!("{stem}.out")), program);
        }
    }
    let desk = Desk::new();
    desk.put_bytes("d.zip", zip_of(&[("a.in", SOLVABLE), ("a.out", "\x7fELF")]));
    desk.run("answers puzzle d.zip --check").exits(1).says("1 missing");
    desk.put("a.in", SOLVABLE).put("a.out", "MZ").run("answers puzzle a.in").says("1 wrong");
}
