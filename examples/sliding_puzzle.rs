//! POJ 2893 as anyone could write it on the library: a format, a closure and a tree of bits.
//!
//! `cargo run --release --example sliding_puzzle < data/puzzle/sample.in`

use gridjudge::{Error, Format, Input, Options};

/// Counts, for each tile, whether an odd number of smaller tiles came before it.
///
/// Each level has a word for 64 things of the level below. Its bit `i` says whether an odd number of
/// the tiles so far lie in the things before the `i`-th, so one shift adds a tile.
#[derive(Default)]
struct ParityTree {
    levels: Vec<Vec<u64>>,
}

impl ParityTree {
    fn reset(&mut self, tiles: usize) {
        let depth = tiles.ilog2() as usize / 6 + 1;
        self.levels.resize(depth, Vec::new());
        for (level, words) in self.levels.iter_mut().enumerate() {
            words.clear();
            words.resize((tiles >> (6 * (level + 1))) + 1, 0);
        }
    }

    /// Whether an odd number of pairs are in rising order.
    fn has_odd_rising_pairs(&mut self, tiles: &[u32]) -> bool {
        let mut parity = 0;
        for (level, words) in self.levels.iter_mut().enumerate() {
            let shift = 6 * level as u32;
            for &tile in tiles {
                let thing = tile >> shift;
                let word = &mut words[thing as usize / 64];
                parity ^= *word >> (thing % 64);
                *word ^= !1 << (thing % 64);
            }
        }
        parity & 1 == 1
    }
}

#[derive(Default)]
struct Scratch {
    tiles: Vec<u32>,
    tree: ParityTree,
}

fn main() -> Result<(), Error> {
    let format = Format::parse("cases until 0 0: m n; tile[m][n]")?;
    let output = std::io::stdout().lock();
    format.solve(
        Input::stdin()?,
        output,
        &Options::new(),
        Scratch::default,
        |case, scratch, answer| {
            let mut tokens = case.tokens();
            let rows: usize = tokens.read()?;
            let columns: usize = tokens.read()?;
            let cells = rows * columns;
            tokens.read_into(&mut scratch.tiles, cells)?;
            let blank =
                scratch.tiles.iter().position(|&tile| tile == 0).ok_or("there is no blank")?;
            scratch.tree.reset(cells);
            let rising = usize::from(scratch.tree.has_odd_rising_pairs(&scratch.tiles));
            // All other pairs are inversions, and the blank, as 0, is in one with each tile before it.
            let inversions = cells * (cells - 1) / 2 + rising + blank;
            let rows_below = if columns.is_multiple_of(2) { rows - 1 - blank / columns } else { 0 };
            let is_solvable = (inversions + rows_below).is_multiple_of(2);
            answer.extend_from_slice(if is_solvable { b"YES\n" } else { b"NO\n" });
            Ok(())
        },
    )?;
    Ok(())
}
