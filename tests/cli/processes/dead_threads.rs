//! A program whose working thread throws, which in Java and Python still exits with 0.

use crate::support::*;

/// Echoes `t cases: x`, and dies at x = 3 as a Java thread does. With an argument it dies at the end.
const SOLVER: &str = r#"
    #include <stdio.h>
    int main(int count, char **arguments) {
        int cases, x = 0;
        scanf("%d", &cases);
        while (cases-- && scanf("%d", &x) == 1 && (count > 1 || x != 3)) printf("%d\n", x);
        if (x == 3 || count > 1)
            fputs("Exception in thread \"1\" java.lang.StackOverflowError\n\tat Main.dfs(Main.java:9)\n", stderr);
    }"#;

fn desk_with_solver() -> Desk {
    let desk = Desk::new();
    desk.compile("solver", SOLVER).put("format", "t cases: x where 1 <= t, x <= 5");
    desk.put("d/1.in", "4/1/2/3/4").put("d/1.ans", "1/2/3/4");
    desk
}

#[test]
fn its_output_is_never_stored() {
    let desk = desk_with_solver();
    for call in [
        "run format d/1.in -o new -- ./solver",
        "answers format d --force --reference ./solver",
        "export format new --to pairs --data d --reference ./solver",
    ] {
        let ran = desk.run(call);
        ran.exits(1).says("case 3: `./solver` failed (one of its threads").says("at Main.dfs");
    }
    desk.run("gen format --suite new --reference ./solver").exits(1).says("at Main.dfs");
    assert!(!desk.path("new").exists());
    assert_eq!(desk.read("d/1.ans"), lines("1/2/3/4"));
    desk.run("test format d --reference ./solver -- ./solver").exits(3).says("at Main.dfs");
}

#[test]
fn it_is_a_crash_unless_its_output_is_right() {
    let desk = desk_with_solver();
    desk.run("test format d -- ./solver")
        .exits(1)
        .shows("crash")
        .shows("at Main.dfs")
        .shows("case 3");
    let report = desk.run("stress format --json -- ./solver").exits(1).json();
    assert!(report["verdict"] == "crash" && report["input"] == "1\n3\n", "{report}");
    desk.run("test format d -- ./solver late").exits(0);
}
