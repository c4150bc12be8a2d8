//! What a search of folders must leave alone, and the trees that it must get through.

use super::packing::*;
use crate::support::*;

#[test]
fn a_packages_fixtures_are_passed_over_unless_named() {
    let desk = Desk::new();
    let fixtures = [
        ("p/files/tests/checker-tests/01", SOLVABLE),
        ("p/files/tests/checker-tests/01.a", "NO"),
        ("p/files/tests/validator-tests/01", "junk"),
        ("p/data/invalid_answer/x.in", SOLVABLE),
        ("p/data/invalid_answer/x.ans", "MAYBE"),
        ("p/data/invalid_output/x.in", SOLVABLE),
        ("p/data/invalid_input/x.in", "junk"),
    ];
    for (name, text) in fixtures {
        desk.put(name, text);
    }
    desk.put("p/tests/01", SOLVABLE).put("p/data/secret/x.in", SOLVABLE);
    desk.run("validate puzzle p -q").exits(0).silently();
    desk.run("answers puzzle p --force").exits(0).says("2 inputs: 2 written");
    for (name, text) in fixtures {
        assert_eq!(desk.read(name), lines(text));
    }
    desk.run("validate puzzle p/data/invalid_input").exits(1).says("x.in:1:1");
    desk.run("answers puzzle p/files/tests/checker-tests/01").exits(1).says("1 wrong");
}

#[test]
fn only_a_packages_tests_are_read() {
    let files = [
        ("p/problem.yaml", "name: p"),
        ("p/data/sample/1.in", SOLVABLE),
        ("p/data/sample/1.ans", "YES"),
        ("p/data/sample/1.out", "yes"),
        ("p/data/secret/group/2.in", SOLVABLE),
        ("p/data/secret/group/2.ans", "YES"),
        ("p/data/secret/group/2.files/table.in", "junk"),
        ("p/data/secret/group/2.files/1.txt", "junk"),
        ("p/data/bad/3.in", "junk"),
        ("p/attachments/4.in", "junk"),
    ];
    let desk = Desk::new();
    for (name, text) in files {
        desk.put(name, text);
    }
    desk.put_bytes("p.zip", zip_of(&files));
    for path in ["p", "p.zip"] {
        let report = desk
            .run(&format!("answers puzzle {path} --check --json -q"))
            .exits(0)
            .silently()
            .json();
        assert_eq!(report["files"].as_array().unwrap().len(), 2, "{report}");
    }
    desk.put("own/bad/1.in", "junk").run("validate puzzle own").exits(1).says("1.in:1:1");
}

#[test]
fn two_runs_on_one_folder_both_succeed() {
    let desk = Desk::new();
    for number in 0..150 {
        desk.put(&format!("{number}.in"), SOLVABLE);
    }
    for run in [desk.spawn("answers puzzle ."), desk.spawn("answers puzzle .")] {
        Ran::from(run.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(desk.list("").len(), 300);
}

#[cfg(unix)]
mod with_links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn an_answer_is_never_replaced_through_a_link() {
        let desk = Desk::new();
        desk.put("a.in", SOLVABLE)
            .put("a.ans", "YES")
            .put("b.in", UNSOLVABLE)
            .put("c.in", SOLVABLE);
        symlink("a.ans", desk.path("b.ans")).unwrap();
        symlink("a.in", desk.path("c.ans")).unwrap();
        for paths in ["a.in b.in", "b.in a.in", "b.in", "c.in", "."] {
            desk.run(&format!("answers puzzle {paths} --force")).exits(2).says("would be both");
        }
        desk.run("answers puzzle a.in b.in").exits(1).shows("wrong    b.ans");
        assert_eq!([desk.read("a.ans"), desk.read("a.in")], [lines("YES"), lines(SOLVABLE)]);

        std::fs::remove_file(desk.path("a.ans")).unwrap();
        desk.run("answers puzzle a.in b.in").exits(2).says("would be both");
    }

    #[test]
    fn a_test_that_is_a_link_to_another_is_no_clash() {
        let desk = Desk::new();
        desk.put("a.in", SOLVABLE).put("a.ans", "NO");
        symlink("a.in", desk.path("b.in")).unwrap();
        symlink("a.ans", desk.path("b.ans")).unwrap();
        desk.run("answers puzzle . --force").exits(0);
        assert_eq!(desk.read("b.ans"), "YES\n");
    }

    /// Following every route would take for ever.
    #[test]
    fn folders_that_link_to_each_other_are_searched_once() {
        let desk = Desk::new();
        for from in 0..16 {
            desk.put(&format!("d/{from}/x.in"), SOLVABLE);
            for to in 0..16 {
                symlink(format!("../{to}"), desk.path(&format!("d/{from}/to{to}"))).unwrap();
            }
        }
        desk.run("answers puzzle d").exits(0).says("16 written").shows("d/15/x.ans");
        desk.run("validate puzzle d/0").exits(0).says("16 files");
    }

    #[test]
    fn deeply_nested_folders_are_searched() {
        // Other systems limit a path to 1,024 bytes.
        let depth = if cfg!(target_os = "linux") { 1000 } else { 300 };
        let desk = Desk::new();
        let mut folder = String::new();
        for level in 0..depth {
            folder += "d/";
            if level % 10 == 9 {
                desk.put(&format!("{folder}x.in"), SOLVABLE);
            }
        }
        desk.run("answers puzzle d").exits(0).says(&format!("{} written", depth / 10));
    }
}
