//! A format's suite must catch each of a gallery of flawed solutions, which large random inputs miss.
//!
//! Each solution says whether it fails on an input. A slow one counts its steps, so no test is timed.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::support::*;

const ARRAY: &str = "n; a[n] where 1 <= n <= 2000; 1 <= a <= 1e9";
const TREE: &str = "n; (u v)[n-1] where 2 <= n <= 2000; 0 <= u, v < n; tree(n, u+1, v+1)";
const GRAPH: &str = "n m; (u v)[m] where 2 <= n <= 2000; 1 <= m <= 2000; 0 <= u, v < n";
const QUERIES: &str =
    "n q; (1 i | 2 l r)[q] where 1 <= n, q <= 2000; 1 <= i <= n; 1 <= l <= r <= n";
/// The time limit. It is ample for `n log n` steps, and a tenth of `n^2`.
const STEPS: usize = 400_000;

/// What is wrong with it, and whether it fails on an input.
type Solution = (&'static str, fn(&str) -> bool);

fn assert_caught(format: &str, solutions: &[Solution]) {
    let desk = Desk::new();
    desk.put("f", format).run("gen f --suite s").exits(0);
    let names = desk.list("s").into_iter().filter(|name| name.ends_with(".in"));
    let suite: Vec<String> = names.map(|name| desk.read(&format!("s/{name}"))).collect();
    let random = desk.run("gen f --shape largest,random").exits(0).stdout.clone();
    for (flaw, fails_on) in solutions {
        assert!(!fails_on(&random), "a random input already catches: {flaw}");
        assert!(suite.iter().any(|input| fails_on(input)), "the suite misses: {flaw}");
    }
}

fn rows(input: &str) -> Vec<Vec<usize>> {
    input
        .lines()
        .map(|line| line.split_whitespace().map(|token| token.parse().unwrap()).collect())
        .collect()
}

fn array(input: &str) -> Vec<usize> {
    rows(input).remove(1)
}

fn quicksort_steps(values: Vec<usize>, pivot_of: fn(&[usize]) -> usize) -> usize {
    let mut parts = vec![values];
    let mut steps = 0;
    while let Some(part) = parts.pop() {
        if !part.is_empty() {
            let pivot = pivot_of(&part);
            steps += part.len();
            parts.push(part.iter().copied().filter(|&value| value < pivot).collect());
            parts.push(part.into_iter().filter(|&value| value > pivot).collect());
        }
    }
    steps
}

/// The keys that are compared in a table with so many buckets.
fn hashing_steps(keys: &[usize], buckets: usize) -> usize {
    let mut table: HashMap<usize, HashSet<usize>> = HashMap::new();
    let insert = |&key: &usize| {
        let bucket = table.entry(key % buckets).or_default();
        bucket.insert(key);
        bucket.len()
    };
    keys.iter().map(insert).sum()
}

fn factoring_steps(mut number: usize) -> usize {
    let mut divisor = 2;
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) { number /= divisor } else { divisor += 1 }
    }
    divisor
}

#[test]
fn values() {
    assert_caught(
        ARRAY,
        &[
            ("the first value as a pivot", |input| {
                quicksort_steps(array(input), |part| part[0]) > STEPS
            }),
            ("the middle value as a pivot", |input| {
                quicksort_steps(array(input), |part| part[part.len() / 2]) > STEPS
            }),
            ("a number as its own hash", |input| hashing_steps(&array(input), 2357) > STEPS),
            ("trial division", |input| {
                array(input).into_iter().map(factoring_steps).sum::<usize>() > 60 * STEPS
            }),
            ("a logarithm in single precision", |input| {
                array(input).into_iter().any(|value| (value as f32).log2() as u32 != value.ilog2())
            }),
            ("a loop over each pair of equal values", |input| {
                let values = array(input);
                values
                    .iter()
                    .map(|value| values.iter().filter(|&other| other == value).count())
                    .sum::<usize>()
                    > STEPS
            }),
        ],
    );
    let keeps_a_list_of_the_best = |input: &str| {
        let points = rows(input).split_off(1);
        let is_beaten = |point: &Vec<usize>| {
            points.iter().any(|other| other[0] > point[0] && other[1] > point[1])
        };
        let best: HashSet<&Vec<usize>> = points.iter().filter(|point| !is_beaten(point)).collect();
        best.len() * points.len() > STEPS
    };
    assert_caught(
        "n; (price worth)[n] where 1 <= n <= 1000; 1 <= price <= 1e9; 1 <= worth <= 1e8",
        &[("a scan of all the undominated items for each", keeps_a_list_of_the_best)],
    );
}

#[test]
fn counts_and_queries() {
    assert_caught(
        "n; a[n] where 0 <= n <= 1000; 0 <= a <= 9",
        &[("`>` for `>=` at half of the seats", |input| {
            (rows(input)[0][0] > 500) != (rows(input)[0][0] >= 500)
        })],
    );
    let replays_earlier_updates = |input: &str| {
        let mut updates: HashMap<usize, usize> = HashMap::new();
        let replay = |query: Vec<usize>| {
            *updates.entry(query[1]).and_modify(|count| *count += 1).or_insert(1)
        };
        rows(input)
            .split_off(1)
            .into_iter()
            .filter(|query| query[0] == 1)
            .map(replay)
            .sum::<usize>()
            > STEPS
    };
    let searches_the_unflushed = |input: &str| {
        let mut waiting = 0;
        let handle = |query: Vec<usize>| {
            waiting = if query[0] == 1 { waiting + 1 } else { 0 };
            waiting
        };
        rows(input).split_off(1).into_iter().map(handle).sum::<usize>() > STEPS
    };
    let walks_the_range = |input: &str| {
        let ranges = rows(input).split_off(1).into_iter().filter(|query| query[0] == 2);
        ranges.map(|query| query[2] - query[1]).sum::<usize>() > 4 * STEPS
    };
    assert_caught(
        QUERIES,
        &[
            ("a history for each place, with few places and many updates", replays_earlier_updates),
            ("a buffer of updates that only a question empties", searches_the_unflushed),
            ("a loop over each range", walks_the_range),
        ],
    );
}

fn neighbours(input: &str) -> Vec<Vec<usize>> {
    let rows = rows(input);
    let mut lists = vec![Vec::new(); rows[0][0]];
    for edge in &rows[1..] {
        lists[edge[0]].push(edge[1]);
        lists[edge[1]].push(edge[0]);
    }
    lists
}

/// From vertex 0, for those that it reaches.
fn distances(neighbours: &[Vec<usize>]) -> HashMap<usize, usize> {
    let mut distances = HashMap::from([(0, 0)]);
    let mut queue = VecDeque::from([0]);
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if !distances.contains_key(&next) {
                distances.insert(next, distances[&vertex] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn pairs_of_neighbours(input: &str) -> usize {
    neighbours(input).iter().map(|list| list.len().pow(2)).sum()
}

fn union_find_steps(input: &str) -> usize {
    let rows = rows(input);
    let mut parents: Vec<usize> = (0..rows[0][0]).collect();
    let mut steps = 0;
    for edge in &rows[1..] {
        let [from, to] = [edge[0], edge[1]].map(|mut vertex| {
            while parents[vertex] != vertex {
                vertex = parents[vertex];
                steps += 1;
            }
            vertex
        });
        parents[from] = to;
    }
    steps
}

#[test]
fn trees() {
    assert_caught(
        TREE,
        &[
            ("a climb to the root from each vertex", |input| {
                distances(&neighbours(input)).values().sum::<usize>() > STEPS
            }),
            ("each pair of neighbours", |input| pairs_of_neighbours(input) > STEPS),
            ("union-find with no balance", |input| union_find_steps(input) > 4 * STEPS),
        ],
    );
    let climbs_in_step = |input: &str| {
        let rows = rows(input);
        let mut depths = vec![0];
        rows[1].iter().for_each(|&parent| depths.push(depths[parent] + 1));
        let steps_for = |query: &Vec<usize>| {
            let (mut low, mut high, mut steps) = (query[0], query[1], 0);
            while low != high {
                // The climb to one depth is a jump, and costs nothing.
                steps += usize::from(depths[low] == depths[high]);
                (low, high) = (low.max(high), low.min(high));
                low = rows[1][low - 1];
            }
            steps
        };
        rows[2..].iter().map(steps_for).sum::<usize>() > STEPS / 4
    };
    assert_caught(
        "n q; p[n-1]; (u v)[q] where 2 <= n, q <= 2000; 0 <= p < index(p); 0 <= u, v < n",
        &[("a common ancestor by single steps, which a path does not show", climbs_in_step)],
    );
}

#[test]
fn graphs() {
    let counts_paths_in_32_bits = |input: &str| {
        let lists = neighbours(input);
        let distances = distances(&lists);
        let mut order: Vec<usize> = distances.keys().copied().collect();
        order.sort_by_key(|vertex| distances[vertex]);
        let mut paths = HashMap::from([(0, 1.0)]);
        for &vertex in &order[1..] {
            let earlier =
                lists[vertex].iter().filter(|&other| distances[other] + 1 == distances[&vertex]);
            paths.insert(vertex, earlier.map(|other| paths[other]).sum::<f64>());
        }
        paths.values().any(|&count| count > u32::MAX.into())
    };
    assert_caught(
        GRAPH,
        &[
            ("each pair of neighbours", |input| pairs_of_neighbours(input) > STEPS),
            ("a count of shortest paths in 32 bits", counts_paths_in_32_bits),
            ("a distance in one byte", |input| {
                distances(&neighbours(input)).values().any(|&distance| distance > 255)
            }),
        ],
    );
}

#[test]
fn texts_grids_and_points() {
    let searches_naively = |input: &str| {
        let [text, pattern] = [0, 1].map(|line| input.lines().nth(line).unwrap().as_bytes());
        let matching = |window: &[u8]| {
            window.iter().zip(pattern).take_while(|(left, right)| left == right).count()
        };
        text.windows(pattern.len()).map(matching).sum::<usize>() > STEPS
    };
    let hashes_with_overflow = |input: &str| {
        let windows: HashSet<&[u8]> =
            input.lines().next().unwrap().as_bytes().chunks_exact(1024).collect();
        let hash = |window: &&[u8]| {
            window
                .iter()
                .fold(0u64, |hash, &letter| hash.wrapping_mul(131).wrapping_add(letter.into()))
        };
        windows.iter().map(hash).collect::<HashSet<u64>>().len() != windows.len()
    };
    assert_caught(
        "s; t where 1 <= len(t) <= len(s) <= 2048",
        &[("a naive search", searches_naively), ("a hash modulo 2^64", hashes_with_overflow)],
    );
    let keeps_distances_in_a_byte = |input: &str| {
        let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let width = grid[0].len();
        let is_open =
            |&cell: &usize| grid.get(cell / width).is_some_and(|row| row[cell % width] == b'.');
        let beside = |cell: usize| {
            let sideways = [cell.wrapping_sub(1), cell + 1]
                .into_iter()
                .filter(move |other| other / width == cell / width);
            sideways.chain([cell.wrapping_sub(width), cell + width]).filter(is_open).collect()
        };
        distances(&(0..grid.len() * width).map(beside).collect::<Vec<_>>())
            .values()
            .any(|&distance| distance > 255)
    };
    assert_caught(
        "n m; (row)[n] where 1 <= n, m <= 50; len(row) == m; chars(row, \".#\")",
        &[("a distance in one byte", keeps_distances_in_a_byte)],
    );
    let divides_by_a_distance = |input: &str| {
        let points = rows(input).split_off(1);
        HashSet::<&Vec<usize>>::from_iter(&points).len() < points.len()
    };
    let expects_a_hull_with_an_area = |input: &str| {
        let points: Vec<[i64; 2]> =
            rows(input)[1..].iter().map(|point| [point[0] as i64, point[1] as i64]).collect();
        let turn = |[a, b, c]: [[i64; 2]; 3]| {
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        points.len() > 9
            && points[0] != points[1]
            && points.iter().all(|&point| turn([points[0], points[1], point]) == 0)
    };
    assert_caught(
        "n; (x y)[n] where 1 <= n <= 1000; 0 <= x, y <= 1e9",
        &[
            ("a division by the distance of two points", divides_by_a_distance),
            ("a hull that needs an area", expects_a_hull_with_an_area),
        ],
    );
}
