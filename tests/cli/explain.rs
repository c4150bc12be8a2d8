use crate::support::*;

#[test]
fn each_problem_gives_its_reasons() {
    on("explain puzzle", PUZZLE)
        .exits(0)
        .shows("YES")
        .shows("4 inversions")
        .shows("row 1 of 3")
        .shows("odd number of columns")
        .shows(" 1 [_] 3");
    on("explain puzzle --case 2", PUZZLE).shows("NO").shows("15 inversions");
    on("explain puzzle", "3 2/1 2/3 0/5 4/0 0").shows("1 inversion.").shows("sum is 2");
    on("explain puzzle", "1 4/2 3 1 0/0 0").shows("single row");
    on("explain spot", "3/1 2 +/2 3 +/1 2 -/1 1 +/1 3 +/2 2 +/0")
        .shows("Move 1,")
        .shows("Move 3,")
        .shows("rotated 90° clockwise");
    on("explain spot --case 2", SPOT).shows("Draw");
    on("explain orbs", ORBS).shows("(2, 1) (2, 2)").shows("fewer than 1 step");
    on("explain orbs", "2 2/1 3/2 3/1 2/2 3").shows("Orb 2: 1 in the start, 2 in the target");
    on("explain puzzle", "1 1/0/1 1/7").exits(0).shows("YES").says("f:4:1: warning");
    on("explain puzzle --case 2", "1 1/0/1 1/7").exits(1);
    on("explain puzzle --case 3", PUZZLE).exits(2).says("no case 3");
}

#[test]
fn pictures_stay_small_at_any_size() {
    let desk = Desk::new();
    for (problem, size) in [
        ("puzzle", "3"),
        ("puzzle", "999"),
        ("puzzle", "1x90000"),
        ("spot", "1500"),
        ("orbs", "12"),
    ] {
        desk.run(&format!("gen {problem} --size {size} --cases 1 -o in")).exits(0);
        let ran = desk.run(&format!("explain {problem} in --svg x.svg"));
        assert!(ran.exits(0).stdout.lines().count() < 30);
        let picture = desk.read("x.svg");
        assert!(picture.starts_with("<svg ") && picture.ends_with("</svg>\n"));
        assert!(picture.len() < 5_000_000 && !picture.contains("NaN"));
    }
}

#[test]
fn a_format_is_refused_with_what_to_do_instead() {
    let ran = Desk::new().pipe_args(&["explain", "t cases: n"], "1\n5\n");
    ran.exits(2).says("puzzle, spot, orbs").says("gridjudge extract");
}
