//! Each stage apart, on each kernel that this CPU runs.

#![allow(missing_docs)]

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use gridjudge::internals::{COLUMN_STAGES, ColumnStages, Stages, counting_tree_parity};
use gridjudge::{Generator, Options, Problem};

/// A name, a problem, and the smallest and largest side.
const WORKLOADS: [(&str, Problem, u32, u32); 7] = [
    ("large", Problem::PUZZLE, 999, 999),
    ("medium", Problem::PUZZLE, 50, 150),
    ("small", Problem::PUZZLE, 2, 6),
    ("spot", Problem::SPOT, 2, 50),
    ("spot-small", Problem::SPOT, 2, 6),
    ("orbs-small", Problem::ORBS, 2, 4),
    ("orbs-largest", Problem::ORBS, 30, 30),
];

/// A name and a format, one for each way in which the column checker spends its time.
const FORMATS: [(&str, &str); 6] = [
    ("long-arrays", "cases: n; a[n] where 1 <= n <= 2e5; 1 <= a <= 1e9"),
    ("lists", "cases: n; (k x[k])[n] where 1 <= n <= 1e4; 0 <= k <= 8; 1 <= x <= n"),
    ("commands", r#"cases: q; ("ADD" x | "DEL" x | "TOP")[q] where 1 <= q <= 1e5; 1 <= x <= 1e9"#),
    ("strings", r#"cases: n; s where 1 <= n <= 50; len(s) == n; chars(s, "01")"#),
    ("decimals", "cases: n; x[n] where 1 <= n <= 1e5; real(x, 4); -1e3 <= x <= 1e3"),
    ("graphs", "cases: n; (u v)[n] where 3 <= n <= 1e5; simple(n, u, v); connected(n, u, v)"),
];

fn input(problem: Problem, low: u32, high: u32, bytes: u64) -> Vec<u8> {
    let generator = Generator::new(1).bytes(bytes).size(low..=high, low..=high);
    let mut text = Vec::new();
    problem.generate(&generator, &mut text, &Options::new()).expect("a legal size");
    text
}

fn measure<T>(group: &mut BenchmarkGroup<WallTime>, name: &str, mut work: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn stages(criterion: &mut Criterion) {
    for (name, problem, low, high) in WORKLOADS {
        // Enough cases that the branch predictor cannot learn them.
        let text =
            input(problem, low, high, if problem == Problem::ORBS { 1 << 12 } else { 1 << 20 });
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(text.len() as u64)).sample_size(20);
        for (index, mut stages) in Stages::for_each_kernel(problem).enumerate() {
            let kernel = stages.kernel();
            stages.scan(&text);
            measure(&mut group, &format!("scan/{kernel}"), || stages.scan(black_box(&text)).len());
            measure(&mut group, &format!("solve/{kernel}"), || stages.solve());
            if index == 0 {
                measure(&mut group, "frame", || stages.frame());
            }
        }
    }
}

fn columns(criterion: &mut Criterion) {
    for (name, format) in FORMATS {
        let stages = ColumnStages::new(format, 8 << 20);
        let mut group = criterion.benchmark_group(format!("columns-{name}"));
        group.throughput(Throughput::Bytes(stages.text.len() as u64)).sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        for (kernel, time) in stages.timers() {
            for (index, stage) in COLUMN_STAGES.into_iter().enumerate() {
                group.bench_function(format!("{stage}/{kernel}"), |bencher| {
                    bencher.iter_custom(|rounds| (0..rounds).map(|_| time()[index]).sum());
                });
            }
        }
    }
}

/// The usual linear method, whose loads each wait for the one before.
fn parity_by_cycles(tiles: &[u32]) -> bool {
    let mut visited = vec![false; tiles.len()];
    let mut swaps = 0;
    for start in 0..tiles.len() {
        let mut cell = start;
        while !std::mem::replace(&mut visited[cell], true) {
            cell = tiles[cell] as usize;
            swaps += usize::from(cell != start);
        }
    }
    (swaps + tiles.iter().position(|&tile| tile == 0).expect("a blank")) % 2 == 1
}

fn parity(criterion: &mut Criterion) {
    for side in [99, 999] {
        let mut kernels: Vec<Stages> = Stages::for_each_kernel(Problem::PUZZLE).collect();
        let text = input(Problem::PUZZLE, side, side, 1);
        let after_header = &kernels[0].scan(&text)[2..];
        let tiles = after_header[..side.pow(2) as usize].to_vec();
        assert_eq!(parity_by_cycles(&tiles), counting_tree_parity(&tiles));
        let mut group = criterion.benchmark_group(format!("parity-{side}x{side}"));
        group.throughput(Throughput::Elements(tiles.len() as u64)).sample_size(20);
        measure(&mut group, "counting-tree", || counting_tree_parity(black_box(&tiles)));
        measure(&mut group, "cycles", || parity_by_cycles(black_box(&tiles)));
        for stages in &mut kernels {
            let name = format!("bit-tree/{}", stages.kernel());
            measure(&mut group, &name, || stages.bit_tree_parity(black_box(&tiles)));
        }
    }
}

criterion_group!(benches, stages, columns, parity);
criterion_main!(benches);
