//! Solvers that print CRLF, as every C program on Windows does.

use std::path::MAIN_SEPARATOR;

use crate::support::*;

/// Solves `puzzle`. With an argument, it forgets the row of the blank, and so is often wrong.
const SOLVER: &str = r#"
    #include <stdio.h>
    int tiles[1000000];
    int main(int count, char **arguments) {
        int rows, columns;
        while (scanf("%d %d", &rows, &columns) == 2 && rows) {
            int cells = rows * columns, blank = 0, swaps = 0, sorted = 1, last = 0;
            for (int i = 0; i < cells; i++) {
                scanf("%d", &tiles[i]);
                if (!tiles[i]) { blank = i; tiles[i] = cells; continue; }
                sorted &= tiles[i] > last;
                last = tiles[i];
            }
            for (int i = 0; i < cells; i++) {
                for (int home; (home = tiles[i] - 1) != i; swaps++) {
                    tiles[i] = tiles[home];
                    tiles[home] = home + 1;
                }
            }
            int distance = columns - 1 - blank % columns + (count > 1 ? 0 : rows - 1 - blank / columns);
            int solvable = rows == 1 || columns == 1 ? sorted : (swaps + distance) % 2 == 0;
            printf("%s\r\n", solvable ? "YES" : "NO");
        }
    }"#;

fn desk_with_solver() -> Desk {
    let desk = Desk::new();
    let boards = "3 3/1 0 3/4 2 5/7 8 6/2 2/2 1/3 0/2 2/1 0/3 2/".repeat(20);
    desk.put("in/x.in", &format!("{boards}0 0")).put("my tools/readme", "");
    desk.compile("my tools/solver", SOLVER).compile("solver", SOLVER);
    desk
}

#[test]
fn run_keeps_them() {
    let desk = desk_with_solver();
    let ran = desk.run("run puzzle in/x.in -j 3 --verify -- ./solver");
    assert_eq!(ran.exits(0).stdout, "YES\r\nNO\r\nYES\r\n".repeat(20));
    assert!(!ran.stderr.contains("warning"), "{ran:?}");
}

#[test]
fn test_judges_through_them() {
    let desk = desk_with_solver();
    desk.run("test puzzle in -- ./solver").exits(0);
    let wrong = desk.run("test puzzle in -- ./solver wrongly");
    assert!(!wrong.exits(1).shows("wrong answer").stdout.contains("\\r"), "{wrong:?}");
}

#[test]
fn stress_judges_through_them_with_a_reference_in_a_native_path() {
    let desk = desk_with_solver();
    let reference = format!("\".{MAIN_SEPARATOR}my tools{MAIN_SEPARATOR}solver\"");
    let stressed = |seconds, solution: &[&str]| {
        let call = ["stress", "puzzle", "--json", "--seconds", seconds, "--reference", &reference];
        desk.run_args(&[&call[..], &["--"], solution].concat())
    };
    assert!(stressed("0.3", &["./solver"]).exits(0).json()["cases"].as_u64() > Some(0));
    let report = stressed("60", &["./solver", "wrongly"]).exits(1).json();
    assert_eq!(report["verdict"], "wrong answer");
}
