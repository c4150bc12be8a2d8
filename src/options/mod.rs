//! The caller's choices.

#[cfg(test)]
pub mod any_reading;
mod settings;

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::Error;
use crate::engine::{BLOCK_BYTES, Setup};
use crate::simd::Kernel;
use crate::source::Progress;
pub use settings::{Flag, Goal, Settings};

const MAX_THREADS: usize = 256;

/// How a sliding puzzle's input gives the size of each board, if not as `ROWS COLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// One number, the side. A `0` or the end of the input ends the cases.
    Square,
    /// There are no headers: every board has these rows and columns.
    Fixed(u32, u32),
}

/// How the input's layout differs from the judge's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayoutChoice {
    pub counted: bool,
    pub board: Option<Board>,
    pub numbered: bool,
}

/// Choices for a job. One that does not apply to the problem makes the job fail with [`Error::Usage`].
///
/// ```
/// use gridjudge::{Board, Goal, Options, Problem};
///
/// let options = Options::new().board(Board::Fixed(2, 2)).goal(Goal::BlankFirst).moves(true);
/// let mut answers = Vec::new();
/// Problem::PUZZLE.solve("1 0 2 3".as_bytes(), &mut answers, &options)?;
/// assert_eq!(answers, b"YES L\n");
/// # Ok::<(), gridjudge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    threads: Option<NonZeroUsize>,
    pub(crate) layout: LayoutChoice,
    pub(crate) settings: Settings,
    pub(crate) ignores_case: bool,
    pub(crate) progress: Arc<Progress>,
    /// Only tests set the kernel and the size of a block.
    pub(crate) kernel: Option<Kernel>,
    pub(crate) block_bytes: Option<usize>,
}

impl Options {
    /// The judge's own layout and rules, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of worker threads, of which at most 256 are used; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// The input starts with the number of cases, and has no terminator.
    pub fn counted(mut self, counted: bool) -> Self {
        self.layout.counted = counted;
        self
    }

    /// For puzzle, the input gives board sizes another way.
    ///
    /// Boards may then also be written as people keep them. Brackets are separators; a lone `x`, `X`, `_`,
    /// `*` or `-` is the blank; and with up to ten cells, whole rows may run together, as in `413725086`.
    pub fn board(mut self, board: Board) -> Self {
        self.layout.board = Some(board);
        self
    }

    /// For puzzle, each board follows a number of its own, which is passed over. This needs [`board`](Self::board).
    ///
    /// ```
    /// use gridjudge::{Board, Options, Problem};
    ///
    /// let options = Options::new().board(Board::Fixed(2, 2)).numbered(true);
    /// let mut answers = Vec::new();
    /// Problem::PUZZLE.solve("7  1 2 3 0\n8  2 1 3 0\n".as_bytes(), &mut answers, &options)?;
    /// assert_eq!(answers, b"YES\nNO\n");
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn numbered(mut self, numbered: bool) -> Self {
        self.layout.numbered = numbered;
        self
    }

    /// For puzzle, the board to reach.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.settings.goal = goal;
        self
    }

    /// For puzzle, a `YES` comes with the slides that solve the board.
    pub fn moves(mut self, moves: bool) -> Self {
        self.settings.moves = moves;
        self
    }

    /// For spot, the empty board counts as seen from the start.
    pub fn empty_board_seen(mut self, seen: bool) -> Self {
        self.settings.empty_board_seen = seen;
        self
    }

    /// When solving, each answer is worked out again by an independent, slower method.
    pub fn verify(mut self, verify: bool) -> Self {
        self.settings.verify = verify;
        self
    }

    /// When checking, `yes` is as good as `YES`.
    pub fn ignore_case(self, ignores_case: bool) -> Self {
        Self { ignores_case, ..self }
    }

    /// For a further pass over an input, which the progress bar should not count again.
    #[cfg(feature = "cli")]
    pub(crate) fn with_own_progress(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS)
    }

    pub(crate) fn setup(&self) -> Setup<'static> {
        Setup {
            threads: self.thread_count(),
            block_bytes: self.block_bytes.unwrap_or(BLOCK_BYTES),
            progress: self.progress.clone(),
            probe: None,
        }
    }

    pub(crate) fn chosen_kernel(&self) -> Result<Kernel, Error> {
        self.kernel.map_or_else(Kernel::select, Ok)
    }

    /// For a job that takes none of the [`flags`](Self::flags). `reason` follows the flag's name.
    pub(crate) fn refuse_flags(&self, reason: &str) -> Result<(), Error> {
        match self.flags().next() {
            Some(flag) => Err(Error::Usage(format!("{flag} {reason}"))),
            None => Ok(()),
        }
    }

    /// The options in use that change what an input means or what an answer is, as flags.
    pub(crate) fn flags(&self) -> impl Iterator<Item = Flag> + use<> {
        let flags = [
            (self.layout.counted, Flag::Counted),
            (self.layout.board.is_some(), Flag::Board),
            (self.layout.numbered, Flag::Numbered),
            (self.settings.goal != Goal::default(), Flag::Goal),
            (self.settings.moves, Flag::Moves),
            (self.settings.empty_board_seen, Flag::EmptyBoardSeen),
        ];
        flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag))
    }
}
