use crate::support::*;

#[test]
fn each_judges_layout_is_followed() {
    let desk = Desk::new();
    desk.put("oj/1.out", "YES/NO").put("oj/1.in", PUZZLE);
    for (folder, input, answer) in [
        ("kattis", "kattis/data/secret/x.in", "kattis/data/secret/x.ans"),
        ("oj", "oj/2.in", "oj/2.out"),
        ("polygon", "polygon/tests/01", "polygon/tests/01.a"),
        ("cms", "cms/input/input0.txt", "cms/output/output0.txt"),
        ("hydro", "hydro/input3.txt", "hydro/output3.txt"),
        ("library", "library/in/x.in", "library/out/x.out"),
    ] {
        desk.put(input, PUZZLE).put(&format!("{folder}/README.txt"), "notes");
        let printed = answer.replace('/', std::path::MAIN_SEPARATOR_STR);
        let checked = desk.run(&format!("answers puzzle {folder} --check"));
        checked.exits(1).shows(&format!("missing  {printed}"));
        desk.run(&format!("answers puzzle {folder}"))
            .exits(0)
            .shows(&format!("written  {printed}"));
        assert_eq!(desk.read(answer), "YES\nNO\n");
    }
    desk.run("answers puzzle . --check").exits(0).says("7 inputs: 7 kept");
}

#[test]
fn right_answers_survive_and_wrong_ones_need_force() {
    let desk = Desk::new();
    let own_path = "3/1 1/2 2/2 1/1 1";
    desk.put("a.in", "2 2/x")
        .put("b.in", ORBS)
        .put("b.ans", own_path)
        .put("c.in", ORBS)
        .put("c.ans", "-1")
        .put("d.in", ORBS);
    let report = desk.run("answers orbs . --json").exits(1).says("a.in:2:1").json();
    let statuses: Vec<_> = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["status"].as_str().unwrap())
        .collect();
    assert_eq!(statuses, ["failed", "kept", "wrong", "written"]);
    assert_eq!(desk.read("c.ans"), lines("-1"));
    desk.run("answers orbs b.in c.in --force").exits(0).shows("replaced c.ans");
    assert_eq!(desk.read("b.ans"), lines(own_path));
    assert_eq!(desk.read("c.ans"), desk.read("d.ans"));
    assert!(!desk.path("a.ans").exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs a backslash in a name")]
fn the_manifest_is_in_sha256sums_format() {
    let desk = Desk::new();
    desk.put("d/a\\b.in", "0 0").run("answers puzzle d --manifest sums").exits(0);
    let empty =
        "\\e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  d/a\\\\b.ans\n";
    assert!(desk.read("sums").ends_with(empty));
    if desk.shell("sha256sum --version").stdout.contains("GNU") {
        desk.shell("sha256sum -c sums").exits(0);
        desk.put("d/a\\b.in", PUZZLE).shell("sha256sum -c sums").exits(1);
    }
}

#[test]
fn bad_calls() {
    let desk = Desk::new();
    desk.put("x.in", PUZZLE).put("x.txt", PUZZLE).put("y.ans", PUZZLE);
    for call in [
        "",
        "x.in x.txt",
        "y.ans --force",
        "x.in --manifest x.in",
        "x.in --manifest x.ans",
        "x.in --check --force",
        "-",
    ] {
        desk.run(&format!("answers puzzle {call}")).exits(2);
    }
    assert_eq!(desk.list(""), ["x.in", "x.txt", "y.ans"]);
}
