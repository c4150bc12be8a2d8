//! A solution gets a judge's stack, and is charged for all that it uses and for nothing else.

use super::programs::with_doubler;

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "elsewhere a program's stack is set when it is linked"
)]
fn a_solution_may_recurse_a_million_deep() {
    let desk = with_doubler();
    desk.put("x.in", "1/4").put("x.ans", "8").run("test tokens x.in -- ./doubler deep").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_figures_cover_the_whole_tree_even_at_the_time_limit() {
    let desk = with_doubler();
    desk.put("x.in", "1/613");
    // The child of the shell takes its memory, and never ends.
    desk.put_bytes("solution", "./doubler hog hang; true");
    let report =
        desk.run("test tokens x.in --time-limit 1.5 --json -- sh solution").exits(1).json();
    let file = &report["files"][0];
    assert_eq!(file["verdict"], "time limit");
    assert!(file["peak_memory_bytes"].as_u64() > Some(90 << 20), "{file}");
    assert!(file["cpu_seconds"].as_f64() > Some(0.01), "{file}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_figures_hold_none_of_our_own_memory() {
    let desk = with_doubler();
    desk.run("gen puzzle --bytes 8M -o large.in").exits(0);
    desk.put("small.in", crate::support::PUZZLE);
    let peak_bytes = |arguments: &str| {
        let report = desk.run(&format!("test puzzle {arguments} --json -- true")).json();
        report["peak_memory_bytes"].as_u64().unwrap()
    };
    assert!(peak_bytes("large.in -j 16") < 2 * peak_bytes("small.in -j 1"));
}
