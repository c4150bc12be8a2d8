//! Programs that cannot start, and what those that can are given.

use super::desk_with_input;

#[test]
fn a_program_that_cannot_start_gets_a_hint() {
    let desk = desk_with_input();
    desk.put("sol.rb", "print()").put("sol.pas", "begin end.");
    let tested = |command| desk.run_args(&["test", "puzzle", "x.in", "--", command]);
    tested("sol.rb").exits(3).says("cannot run sol.rb").says("runs it: ruby");
    tested("./sol.rb").exits(3).says("runs it: ruby");
    tested("python3 sol.py").exits(3).says("drop the quotes: -- python3 sol.py");
    tested("./sol.pas").exits(3).says("compile it");
    desk.compile("sol", "int main(void) { return 0; }");
    tested("sol").exits(3).says("is written ./sol");
    assert!(!tested("./absent").exits(3).stderr.contains("hint"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's rights and #! lines")]
fn a_script_that_cannot_start_gets_a_hint() {
    let desk = desk_with_input();
    desk.put_bytes("sol", "#!/bin/sh\r\necho\r\n");
    desk.run("test puzzle x.in -- sol").exits(3).says("is written ./sol");
    desk.run("test puzzle x.in -- ./sol").exits(3).says("chmod +x ./sol");
    desk.shell("chmod +x sol; gridjudge test puzzle x.in -- ./sol").exits(3).says("#! line");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_program_gets_inherited_descriptors_and_none_of_ours() {
    let desk = desk_with_input();
    let solution = r#"for fd in 3 4 5 6 7 8; do (: <&$fd) 2>/dev/null && exit 1; done; cat <&9"#;
    desk.put("answers", "YES/NO").put_bytes("solution", solution);
    desk.shell("gridjudge test puzzle x.in -- sh solution 3<&- 4<&- 5<&- 6<&- 7<&- 8<&- 9<answers")
        .exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux allows a stack this large")]
fn deep_recursion_and_threads_both_work() {
    let source = r#"
        #include <pthread.h>
        #include <stdio.h>
        int descend(int depth) {
            volatile char frame[64] = {0};
            return depth ? descend(depth - 1) + frame[depth % 64] : 0;
        }
        void *idle(void *nothing) { return nothing; }
        void *dive(void *nothing) { return descend(80000) ? &dive : nothing; }
        int main(void) {
            pthread_t threads[32], diver;
            if (pthread_create(&diver, 0, dive, 0) || pthread_join(diver, 0)) return 1;
            for (int i = 0; i < 32; i++) if (pthread_create(&threads[i], 0, idle, 0)) return 1;
            puts("YES NO");
            return descend(1000000);
        }"#;
    let desk = desk_with_input();
    desk.compile("deep", source);
    desk.shell("ulimit -Ss 8192; gridjudge test puzzle x.in -- ./deep").exits(0);
    desk.shell("ulimit -s unlimited; gridjudge test puzzle x.in -- ./deep").exits(0);
    // A ceiling of a terabyte, which no thread could reserve.
    desk.shell("ulimit -Hs 1000000000; gridjudge test puzzle x.in -- ./deep").exits(0);
}
