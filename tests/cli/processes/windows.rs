//! Job objects and Ctrl-C.

use std::os::windows::process::CommandExt;
use std::process::Command;

use super::desk_with_input;
use crate::support::*;

/// Starts a copy of itself that locks the file `held` for ever. Then it answers, or with `wait`, waits.
const PARENT: &str = r#"
    #include <stdio.h>
    #include <string.h>
    #include <windows.h>
    int main(int count, char **arguments) {
        if (!strcmp(arguments[1], "hold")) {
            CreateFileA("held", GENERIC_WRITE, 0, 0, CREATE_ALWAYS, 0, 0);
            fclose(fopen("started", "w"));
            Sleep(INFINITE);
        }
        char command[] = "parent.exe hold";
        STARTUPINFOA startup = {sizeof startup};
        PROCESS_INFORMATION child;
        if (!CreateProcessA(0, command, 0, 0, TRUE, DETACHED_PROCESS, 0, 0, &startup, &child)) return 1;
        while (GetFileAttributesA("started") == INVALID_FILE_ATTRIBUTES) Sleep(5);
        if (!strcmp(arguments[1], "wait")) Sleep(INFINITE);
        puts("YES NO");
    }"#;

/// Runs a command line, presses Ctrl-C once the file `started` is there, and prints the exit code.
const INTERRUPTER: &str = r#"
    #include <stdio.h>
    #include <windows.h>
    static BOOL WINAPI survive(DWORD event) { return TRUE; }
    int main(int count, char **arguments) {
        SetConsoleCtrlHandler(0, FALSE);
        SetConsoleCtrlHandler(survive, TRUE);
        STARTUPINFOA startup = {sizeof startup};
        PROCESS_INFORMATION child;
        if (!CreateProcessA(0, arguments[1], 0, 0, TRUE, 0, 0, 0, &startup, &child)) return 1;
        while (GetFileAttributesA("started") == INVALID_FILE_ATTRIBUTES)
            if (WaitForSingleObject(child.hProcess, 5) == WAIT_OBJECT_0) return 2;
        if (!GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0)) return 3;
        if (WaitForSingleObject(child.hProcess, 60000)) TerminateProcess(child.hProcess, 4);
        DWORD code;
        GetExitCodeProcess(child.hProcess, &code);
        printf("ended with %lx\n", code);
    }"#;

fn is_held(desk: &Desk) -> bool {
    assert!(desk.path("started").exists());
    std::fs::write(desk.path("held"), "").is_err()
}

#[test]
fn a_detached_grandchild_ends_with_the_solution() {
    let desk = desk_with_input();
    desk.compile("parent", PARENT);
    desk.run("test puzzle x.in --time-limit 60 -- ./parent answer").exits(0);
    assert!(!is_held(&desk));
}

#[test]
fn the_tree_ends_when_gridjudge_is_killed() {
    let desk = desk_with_input();
    desk.compile("parent", PARENT);
    let mut child = desk.spawn("test puzzle x.in --time-limit 600 -- ./parent wait");
    eventually(|| desk.path("started").exists());
    assert!(is_held(&desk));
    child.kill().unwrap();
    child.wait().unwrap();
    eventually(|| !is_held(&desk));
}

#[test]
fn ctrl_c_leaves_nothing() {
    /// This gives the interrupter a console of its own, so that the tests get no Ctrl-C.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let desk = Desk::new();
    desk.put("x.in", "1 1/0/0 0").put("folder/out", "old");
    desk.compile("parent", PARENT).compile("interrupter", INTERRUPTER);
    let mut interrupter = Command::new(desk.path("interrupter.exe"));
    interrupter.arg(format!(r#""{BINARY}" run puzzle x.in -o folder\out -- .\parent wait"#));
    interrupter.current_dir(desk.path("")).env("TMP", desk.path("folder"));
    let ran = Ran::from(interrupter.creation_flags(CREATE_NO_WINDOW).output().unwrap());
    ran.exits(0).shows("ended with c000013a");
    assert!(!is_held(&desk));
    assert_eq!(desk.list("folder"), ["out"]);
    assert_eq!(desk.read("folder/out"), "old\n");
}

#[test]
fn an_exception_is_a_crash_with_its_name() {
    let desk = desk_with_input();
    desk.compile("crash", "int main(void) { return *(volatile int *)0; }");
    desk.run("test puzzle x.in -- ./crash").exits(1).shows("crash").shows("access violation");
}
