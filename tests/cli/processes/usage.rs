//! CPU time and memory are those of the solution's whole tree, and of nothing else. The bounds here
//! follow from what the programs do, not from the machine's speed.

use serde_json::Value;

use super::desk_with_input;
use crate::support::*;

const MEBIBYTE: u64 = 1 << 20;

/// `hold M T` fills M mebibytes, and holds them for T milliseconds.
const HOLDER: &str = r#"
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(int count, char **arguments) {
        size_t bytes = (size_t)atoi(arguments[1]) << 20;
        volatile char *block = malloc(bytes + 1);
        for (size_t i = 0; i < bytes; i += 1024) block[i] = 1;
        usleep(1000 * atoi(arguments[2]));
        puts("YES NO");
    }"#;

fn figures(ran: &Ran) -> Value {
    ran.json()["files"][0].clone()
}

fn peak_mebibytes(ran: &Ran) -> u64 {
    figures(ran)["peak_memory_bytes"].as_u64().unwrap() / MEBIBYTE
}

#[test]
fn memory_is_measured_and_limited() {
    let desk = desk_with_input();
    desk.compile("hold", HOLDER);
    let peak = peak_mebibytes(desk.run("test puzzle x.in --json -- ./hold 64 300").exits(0));
    assert!((64..128).contains(&peak), "{peak} MiB");
    desk.run("test puzzle x.in --memory-limit 32M --time-limit 60 -- ./hold 64 100000")
        .exits(1)
        .shows("memory limit");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn processes_that_run_together_are_added_up() {
    let desk = desk_with_input();
    desk.compile("hold", HOLDER).put_bytes("both", "./hold 40 100000 & ./hold 40 100000; wait");
    let ran = desk.run("test puzzle x.in --memory-limit 60M --time-limit 60 -- sh both");
    ran.exits(1).shows("memory limit");
}

#[test]
fn none_of_our_own_memory_is_counted() {
    let desk = desk_with_input();
    desk.compile("hold", HOLDER);
    let alone = peak_mebibytes(&desk.run("test puzzle x.in --json -- ./hold 0 100"));
    desk.run("gen puzzle --bytes 20M -o large.in").exits(0);
    let after_reading = desk.run("test puzzle large.in -j 16 --json -- ./hold 0 100");
    assert!(peak_mebibytes(&after_reading) <= alone + 2, "{alone} MiB, then {after_reading:?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_grandchild_counts_at_the_time_limit() {
    let source = r#"
        #include <stdio.h>
        #include <time.h>
        #include <unistd.h>
        volatile char block[16 << 20];
        int main(void) {
            for (int i = 0; i < sizeof block; i += 1024) block[i] = 1;
            while (clock() < CLOCKS_PER_SEC / 20) {}
            fclose(fopen("spun", "w"));
            pause();
        }"#;
    let desk = desk_with_input();
    desk.compile("spin", source).put("one.in", "1 1/0/0 0").put_bytes("wrapper", "./spin; true");
    // On a busy machine, the program may need longer to get through its work.
    for limit in [0.5, 5.0, 30.0] {
        let ran =
            desk.run(&format!("test puzzle one.in --time-limit {limit} --json -- sh wrapper"));
        if desk.path("spun").exists() {
            assert_eq!(figures(&ran)["verdict"], "time limit");
            assert!(figures(&ran)["cpu_seconds"].as_f64() > Some(0.04), "{ran:?}");
            assert!(peak_mebibytes(&ran) >= 16, "{ran:?}");
            return;
        }
    }
    panic!("the program never got through its work");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "tried on Linux only")]
fn memory_counts_after_the_main_thread_has_left() {
    let source = r#"
        #include <pthread.h>
        #include <stdlib.h>
        #include <unistd.h>
        void *hold(void *nothing) {
            usleep(50000);
            volatile char *block = malloc(96 << 20);
            for (int i = 0; i < 96 << 20; i += 1024) block[i] = 1;
            pause();
        }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, hold, 0);
            pthread_exit(0);
        }"#;
    let desk = desk_with_input();
    desk.compile("hold", source);
    let ran = desk.run("test tokens x.in --memory-limit 32M --time-limit 30 --json -- ./hold");
    assert_eq!(figures(&ran)["verdict"], "memory limit");
}

#[test]
#[cfg_attr(windows, ignore = "needs fork")]
fn children_count_though_their_parent_ignores_them() {
    let source = r#"
        #include <signal.h>
        #include <stdio.h>
        #include <sys/wait.h>
        #include <time.h>
        #include <unistd.h>
        int main(void) {
            signal(SIGCHLD, SIG_IGN);
            for (int child = 0; child < 2; child++) {
                if (fork() == 0) {
                    while (clock() < CLOCKS_PER_SEC / 10) {}
                    usleep(500000);
                    _exit(0);
                }
                wait(0);
            }
            puts("YES NO");
        }"#;
    let desk = desk_with_input();
    let ran = desk.compile("parent", source).run("test puzzle x.in --json -- ./parent");
    let seconds = figures(ran.exits(0))["cpu_seconds"].as_f64().unwrap();
    assert!((0.15..0.39).contains(&seconds), "{seconds}");
}

#[test]
fn java_over_the_memory_limit_gets_a_hint_at_its_heap() {
    let desk = desk_with_input();
    desk.compile("java", HOLDER);
    let tested = |rest: &str| {
        desk.run(&format!("test tokens x.in --memory-limit 32M -- ./java 64 100000 {rest}"))
    };
    tested("").exits(1).shows("memory limit").shows("hint: Java").shows("-Xmx");
    assert!(!tested("-Xmx1g").exits(1).stdout.contains("hint"));
}
