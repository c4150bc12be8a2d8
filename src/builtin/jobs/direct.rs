//! Answers for one case that is already in memory, with no text to write or to read.
//!
//! Each function takes the sizes that [`Problem::solve`] takes. A size beyond them, a slice of the
//! wrong length or an option that does not apply is an [`Error::Usage`]. An item that breaks the
//! problem's rules is an [`Error::Input`].

use crate::base::{Cursor, Diagnostic, Place};
use crate::builtin::grid::{GridCase, Size};
use crate::builtin::orbs::route::Planner;
use crate::builtin::puzzle::solver::PuzzleSolver;
use crate::builtin::spot::game::{GameEnd, Move};
use crate::builtin::spot::referee::HashingReferee;
use crate::options::{Flag, Options};
use crate::simd::numbers::{MINUS, PLUS};
use crate::{Error, Problem};

/// A move of the Spot Game, on a row and a column that are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotMove {
    /// Puts a spot on an empty square.
    Put(u32, u32),
    /// Takes the spot off a square.
    Take(u32, u32),
}

/// Whether slides can take a board to its goal. `tiles` goes row by row, and 0 is the blank.
///
/// # Errors
///
/// Each of `0..rows * columns` must appear once; a fault's line and column are the tile's row and
/// column. Of the options that change an answer, only [`goal`](Options::goal) applies.
///
/// ```
/// use gridjudge::{Goal, Options, puzzle_is_solvable};
///
/// let options = Options::new();
/// assert!(puzzle_is_solvable(2, 3, &[1, 2, 0, 4, 5, 3], &options)?);
/// assert!(!puzzle_is_solvable(2, 2, &[2, 1, 3, 0], &options)?);
/// assert!(puzzle_is_solvable(2, 2, &[1, 1, 3, 0], &options).is_err());
/// assert!(puzzle_is_solvable(2, 2, &[1, 2, 0, 3], &options.goal(Goal::Spiral))?);
/// # Ok::<(), gridjudge::Error>(())
/// ```
pub fn puzzle_is_solvable(
    rows: u32,
    columns: u32,
    tiles: &[u32],
    options: &Options,
) -> Result<bool, Error> {
    let size = Size { rows, cols: columns };
    require_only(Flag::Goal, options)?;
    require_board(Problem::PUZZLE, size, tiles)?;
    let case = GridCase { number: 1, size, parts: &[tiles] };
    let mut solver = PuzzleSolver::new(options.settings, options.chosen_kernel()?);
    match solver.is_solvable(&case) {
        Some(solvable) => Ok(solvable),
        None => Err(first_fault(Problem::PUZZLE, &case, options).unwrap_or(DISAGREEMENT)),
    }
}

/// The number, counted from 1, of the first move that repeats a pattern or a rotation of one.
///
/// Player 1 makes the odd moves, and whoever makes this one loses. The game may be unfinished; after
/// all its `2 * side` moves, `None` is a draw.
///
/// # Errors
///
/// Every move must be on the board, and legal up to the losing one; a fault's line is the move's number.
/// Of the options that change an answer, only [`empty_board_seen`](Options::empty_board_seen) applies.
///
/// ```
/// use gridjudge::SpotMove::{Put, Take};
/// use gridjudge::{Options, spot_losing_move};
///
/// let options = Options::new();
/// assert_eq!(spot_losing_move(2, &[Put(1, 1), Put(2, 2), Take(2, 2)], &options)?, Some(3));
/// assert_eq!(spot_losing_move(2, &[Put(1, 1), Put(2, 2)], &options)?, None);
/// assert!(spot_losing_move(2, &[Take(1, 1)], &options).is_err());
/// # Ok::<(), gridjudge::Error>(())
/// ```
pub fn spot_losing_move(
    side: u32,
    moves: &[SpotMove],
    options: &Options,
) -> Result<Option<usize>, Error> {
    let size = Size::square(side);
    require_only(Flag::EmptyBoardSeen, options)?;
    Problem::SPOT.require_size(size)?;
    let most = 2 * side as usize;
    if moves.len() > most {
        return Err(Error::Usage(format!(
            "a game on {size} has {most} moves, not {}",
            moves.len()
        )));
    }
    let moves: Vec<Move> = moves.iter().copied().map(as_tokens).collect();
    match HashingReferee::new(&options.settings).play(side, &moves) {
        GameEnd::Over { losing } => Ok((losing > 0).then_some(losing)),
        GameEnd::Illegal(_) => {
            let case = GridCase { number: 1, size, parts: &[moves.as_flattened()] };
            Err(first_fault(Problem::SPOT, &case, options).unwrap_or(DISAGREEMENT))
        }
    }
}

/// A finger's path that turns one board of orbs into another, or `None` if there is none.
///
/// The boards go row by row. The path is the first cell and then each step, as rows and columns
/// counted from 1. It is short, but not always the shortest, and a later release may find another.
///
/// # Errors
///
/// No orb may be above 99,999,999. A fault's line and column are the orb's row and column, with the
/// target's rows counted on from the start's.
///
/// ```
/// use gridjudge::orbs_path;
///
/// assert_eq!(orbs_path(1, 3, &[7, 8, 9], &[8, 9, 7])?, Some(vec![(1, 1), (1, 2), (1, 3)]));
/// assert_eq!(orbs_path(1, 3, &[7, 8, 9], &[9, 8, 7])?, None);
/// assert!(orbs_path(2, 2, &[1, 2, 3], &[3, 2, 1]).is_err());
/// # Ok::<(), gridjudge::Error>(())
/// ```
pub fn orbs_path(
    rows: u32,
    columns: u32,
    start: &[u32],
    target: &[u32],
) -> Result<Option<Vec<(u32, u32)>>, Error> {
    let size = Size { rows, cols: columns };
    require_board(Problem::ORBS, size, start)?;
    require_board(Problem::ORBS, size, target)?;
    let case = GridCase { number: 1, size, parts: &[start, target] };
    if let Some(error) = first_fault(Problem::ORBS, &case, &Options::new()) {
        return Err(error);
    }
    let mut planner = Planner::default();
    let Some(path) = planner.plan(rows as usize, columns as usize, start, target) else {
        return Ok(None);
    };
    let cells = path.iter().copied().map(u32::from);
    Ok(Some(cells.map(|cell| (cell / columns + 1, cell % columns + 1)).collect()))
}

/// A solver rejected a case in which no fault can be found.
const DISAGREEMENT: Error = Error::Disagreement { case: 1 };

fn as_tokens(played: SpotMove) -> Move {
    match played {
        SpotMove::Put(row, col) => [row, col, PLUS],
        SpotMove::Take(row, col) => [row, col, MINUS],
    }
}

fn require_only(allowed: Flag, options: &Options) -> Result<(), Error> {
    match options.flags().find(|&flag| flag != allowed) {
        Some(flag) => Err(Error::Usage(format!("{flag} does not apply to this direct answer"))),
        None => Ok(()),
    }
}

fn require_board(problem: Problem, size: Size, board: &[u32]) -> Result<(), Error> {
    problem.require_size(size)?;
    if board.len() != size.cells() {
        return Err(Error::Usage(format!(
            "a board of {size} has {} cells, not {}",
            size.cells(),
            board.len()
        )));
    }
    Ok(())
}

fn first_fault(problem: Problem, case: &GridCase, options: &Options) -> Option<Error> {
    let fault = problem.0.first_fault(case, &options.settings)?;
    let width = problem.layout(false).line_width(case.size) as u64;
    let place =
        |index: usize| Place::bare(Cursor::at(index as u64 / width + 1, index as u64 % width + 1));
    let found = fault.found.unwrap_or_else(|| case.joined()[fault.index].to_string());
    let message = format!("expected {}, found {found}", fault.expected);
    let mut error = Diagnostic::error(place(fault.index), None, message);
    if let Some(first) = fault.repeats {
        error.set_first_seen(place(first));
    }
    error.add_hint(fault.hint);
    Some(Error::Input(error))
}

#[cfg(test)]
mod tests {
    use super::SpotMove::{Put, Take};
    use super::*;

    #[track_caller]
    fn assert_fault<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
        let Err(Error::Input(fault)) = result else { panic!("{result:?}") };
        assert!(fault.to_string().starts_with(expected), "{fault}");
    }

    #[test]
    fn a_bad_item_is_placed_by_row_and_column() {
        let options = &Options::new();
        assert_fault(
            puzzle_is_solvable(2, 2, &[1, 2, 0, 2], options),
            "2:2: expected each tile once",
        );
        assert_fault(puzzle_is_solvable(1, 2, &[0, u32::MAX], options), "1:2: expected a tile");
        assert_fault(
            spot_losing_move(2, &[Put(1, 1), Put(1, 1)], options),
            "2:1: expected an empty",
        );
        assert_fault(
            spot_losing_move(2, &[Put(1, 1), Take(1, 0)], options),
            "2:2: expected a column",
        );
        assert_fault(spot_losing_move(2, &[Put(u32::MAX, 1)], options), "1:1: expected a row");
        assert_fault(orbs_path(1, 2, &[1, 2], &[2, u32::MAX]), "2:2: expected an orb");
    }

    #[test]
    fn a_bad_size_length_or_option_is_wrong_usage() {
        let options = &Options::new();
        let errors = [
            puzzle_is_solvable(0, 0, &[], options).err(),
            puzzle_is_solvable(u32::MAX, u32::MAX, &[0], options).err(),
            puzzle_is_solvable(2, 2, &[1, 2, 0], options).err(),
            puzzle_is_solvable(1, 1, &[0], &Options::new().moves(true)).err(),
            spot_losing_move(0, &[], options).err(),
            spot_losing_move(u32::MAX, &[], options).err(),
            spot_losing_move(1, &[Put(1, 1), Take(1, 1), Put(1, 1)], options).err(),
            orbs_path(51, 1, &[1; 51], &[1; 51]).err(),
            orbs_path(1, 2, &[1, 2], &[1]).err(),
        ];
        for (index, error) in errors.iter().enumerate() {
            assert!(matches!(error, Some(Error::Usage(_))), "call {index}: {error:?}");
        }
    }

    #[test]
    fn the_empty_board_counts_only_when_asked() {
        let moves = [Put(1, 1), Take(1, 1)];
        let seen = Options::new().empty_board_seen(true);
        assert_eq!(spot_losing_move(1, &moves, &Options::new()).unwrap(), None);
        assert_eq!(spot_losing_move(1, &moves, &seen).unwrap(), Some(2));
    }
}
