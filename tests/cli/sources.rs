//! A source file as a program. Only C and Rust are sure to be installed.

use crate::support::*;

const ADDER: &str = r#"#include <stdio.h>
#include "extra.h"
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b + EXTRA); }
"#;

fn sum(desk: &Desk, program: &str) -> Ran {
    desk.pipe_args(&["run", "a b", "-q", "--", program], "1 2\n")
}

#[test]
fn a_source_serves_wherever_a_command_is_taken() {
    let desk = Desk::new();
    desk.put_bytes("add.c", ADDER).put("extra.h", "#define EXTRA 0").put("1.in", "1 2");
    desk.put_bytes("off/add.c", ADDER).put("off/extra.h", "#define EXTRA (a == 7)");
    desk.put_bytes(
        "gen.c",
        "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s 1\\n\", v[1]); }",
    );
    assert_eq!(sum(&desk, "add.c").exits(0).stdout.trim(), "3");
    desk.run_args(&["answers", "a b", "1.in", "--reference", "add.c"]).exits(0);
    desk.run_args(&["test", "a b", "1.in", "--", "off"]).exits(0);
    let stress = ["stress", "a b", "--generator", "gen.c {seed}", "--reference", "add.c"];
    desk.run_args(&[&stress[..], &["--", "off/add.c"]].concat()).exits(1).shows("with seed 7");
    let onto_itself = ["run", "a b", "1.in", "-o", "add.c", "--", "add.c"];
    desk.run_args(&onto_itself).exits(2).says("add.c is part of the command");
    assert_eq!(desk.list("off"), ["add.c", "extra.h"]);
}

#[test]
#[cfg(unix)]
fn a_source_is_built_again_only_if_it_or_its_includes_or_the_command_change() {
    let desk = Desk::new();
    desk.put_bytes("my src/add.c", ADDER).put("lib/extra.h", "#define EXTRA 10");
    desk.put_bytes("counting", "#!/bin/sh\necho >>builds\nexec cc \"$@\"\n");
    desk.shell("chmod +x counting").exits(0);
    let run = |flags: &str| {
        let setting = format!("GRIDJUDGE_CACHE=cache CC=./counting CFLAGS='-Ilib {flags}'");
        let ran =
            desk.shell(&format!("echo 1 2 | {setting} gridjudge run 'a b' -q -- 'my src/add.c'"));
        (ran.exits(0).stdout.trim().parse().unwrap(), desk.read("builds").len())
    };
    assert_eq!([run(""), run("")], [(13, 1), (13, 1)]);
    desk.put("lib/extra.h", "#define EXTRA 20");
    assert_eq!(run(""), (23, 2));
    desk.put("my src/extra.h", "#define EXTRA MORE");
    assert_eq!([run("-DMORE=30"), run("-DMORE=40"), run("-DMORE=30")], [(33, 3), (43, 4), (33, 4)]);
    desk.put("my src/extra.h", "#define EXTRA 50");
    assert_eq!(run(""), (53, 5));
    desk.put_bytes("my src/add.c", ADDER.replace("a + b", "a * b"));
    assert_eq!([run(""), run("")], [(52, 6), (52, 6)]);
}

#[test]
fn a_rust_module_counts_as_an_include() {
    let desk = Desk::new();
    desk.put_bytes("my-sum.rs", "mod extra;\nfn main() { println!(\"{}\", extra::SUM); }");
    for number in ["3", "4"] {
        desk.put("extra.rs", &format!("pub const SUM: u8 = {number};"));
        assert_eq!(sum(&desk, "my-sum.rs").exits(0).stdout.trim(), number);
    }
}

#[test]
fn a_compile_error_and_a_missing_compiler_are_shown_as_such() {
    let desk = Desk::new();
    desk.put("bad.c", "int main(void) { return nothing; }").put("1.in", "1 2");
    desk.put("good.c", "int main(void) {}");
    sum(&desk, "bad.c").exits(1).says("compile error in bad.c").says("nothing");
    desk.run("test tokens 1.in --checker bad.c -- good.c").exits(3).says("compile error in bad.c");
    let mut command = desk.command(&["test", "tokens", "1.in", "--", "good.c"]);
    let ran = Ran::from(command.env("CC", "no-such-cc").output().unwrap());
    ran.exits(3).says("cannot build good.c: CC names no-such-cc, which is not installed");
}

#[test]
#[cfg(unix)]
fn an_executable_file_runs_as_it_is_unless_it_cannot() {
    let desk = Desk::new();
    desk.put_bytes("script.py", "#!/bin/sh\nread a b; echo $((a * b))\n");
    desk.put_bytes("add.c", ADDER).put("extra.h", "#define EXTRA 0");
    desk.shell("chmod +x script.py add.c").exits(0);
    sum(&desk, "script.py").exits(0).prints("2");
    sum(&desk, "./add.c").exits(0).prints("3");
}

#[test]
#[cfg(unix)]
fn java_is_named_after_its_class_and_gets_a_heap_within_the_limit() {
    let desk = Desk::new();
    if desk.shell("javac -version").code != 0 {
        return eprintln!("skipped: it needs javac");
    }
    let source = "public class Main { public static void main(String[] arguments) {
        byte[] kept = new byte[new java.util.Scanner(System.in).nextInt() << 20];
        for (int round = 0; round < 2000; round++) garbage = new byte[1 << 20];
        System.out.println(kept.length >> 20);
    } static byte[] garbage; }";
    desk.put_bytes("sol.java", [b"\xef\xbb\xbf// caf\xe9\r\n", source.as_bytes()].concat())
        .put("1.in", "150")
        .put("1.ans", "150");
    desk.put("2.in", "300").put("2.ans", "300");
    let report = desk.run("test tokens 1.in 2.in --memory-limit 256M --json -- sol.java").json();
    assert_eq!(report["files"][0]["verdict"], "accepted");
    assert_eq!(report["files"][1]["verdict"], "memory limit");
}
