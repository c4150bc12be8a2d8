//! The stages of a built-in problem apart, and the fuzzer's way into its reader.

use crate::builtin::Solver;
use crate::builtin::grid::{GridCase, whole_cases};
use crate::builtin::oracle::assert_agreement;
use crate::builtin::puzzle::inversions::InversionCounts;
use crate::builtin::puzzle::parity::ParityTree;
use crate::engine::Output;
use crate::options::Settings;
use crate::simd::Kernel;
use crate::simd::numbers::{BlockScanner, BlockTokens};
use crate::{Options, Problem};

/// The stages for one problem on one kernel, to be run apart.
pub struct Stages {
    problem: Problem,
    kernel: Kernel,
    scanner: BlockScanner,
    tokens: BlockTokens,
    solver: Box<dyn Solver>,
    tree: ParityTree,
}

impl Stages {
    pub fn for_each_kernel(problem: Problem) -> impl Iterator<Item = Self> {
        Kernel::available().into_iter().map(move |kernel| Self {
            problem,
            kernel,
            scanner: BlockScanner::new(kernel, problem.layout(false).syntax()),
            tokens: BlockTokens::default(),
            solver: problem.0.solver(&Settings::default(), kernel),
            tree: ParityTree::new(kernel),
        })
    }

    pub fn kernel(&self) -> &'static str {
        self.kernel.name()
    }

    /// The other stages work on the tokens that this leaves.
    pub fn scan(&mut self, text: &[u8]) -> &[u32] {
        self.scanner.scan(text, false, &mut self.tokens);
        self.tokens.values()
    }

    pub fn frame(&self) -> u64 {
        whole_cases(self.problem.layout(false), self.tokens.values(), u64::MAX, usize::MAX).0
    }

    pub fn solve(&mut self) -> Vec<u8> {
        let layout = self.problem.layout(false);
        let mut rest = self.tokens.values();
        let mut output = Output::default();
        while let Some(size) = layout.size_at(rest).filter(|&size| layout.limits.allows(size)) {
            let tokens = rest.split_off(..layout.case_len(size)).expect("whole cases");
            let case = GridCase { number: 1, size, parts: &[&tokens[layout.header_len()..]] };
            self.solver.solve(&case, &mut output).expect("legal cases");
        }
        output.bytes
    }

    pub fn bit_tree_parity(&mut self, tiles: &[u32]) -> Option<bool> {
        self.tree.parity(tiles.len(), &[tiles]).map(|parity| parity.is_odd)
    }
}

pub fn counting_tree_parity(tiles: &[u32]) -> bool {
    InversionCounts::of(tiles.len(), tiles.iter().copied()).inversions % 2 == 1
}

/// Two bytes choose how to read; the rest is the text.
pub fn fuzz_reader(data: &[u8]) {
    let [mode, block, text @ ..] = data else { return };
    let mode = usize::from(*mode);
    let kernels = Kernel::available();
    let mut options = Options::new().threads(1);
    options.kernel = Some(kernels[mode / 8 % kernels.len()]);
    options.block_bytes = Some(usize::from(*block).pow(2) / 8 + 1 + text.len() / 64);
    let problem = [Problem::PUZZLE, Problem::PUZZLE, Problem::SPOT, Problem::ORBS][mode % 4];
    let strict = mode / 4 % 2 == 1;
    assert_agreement(problem, text, text.into(), strict, &options);
}
