//! What goes into a problem package.

use super::Spot;
use super::generate::{RANDOM, SHAPES};
use crate::builtin::package::{Packages, SuiteFile, Texts};
use crate::builtin::recipe::CaseOrder;

static TEXTS: Texts = Texts {
    title: "The Spot Game",
    origin: "UVa 141",
    samples: &[include_str!("../../../data/spot/sample.in")],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

impl Packages for Spot {
    fn texts(&self) -> &'static Texts {
        &TEXTS
    }

    fn suite(&self) -> Vec<SuiteFile> {
        let mut files =
            vec![SuiteFile::generated("smallest", [CaseOrder::new(1000, RANDOM, 2..=2)])];
        for &shape in SHAPES {
            let at_all_sizes = [
                CaseOrder::new(30, shape, 2..=6),
                CaseOrder::new(20, shape, 7..=49),
                CaseOrder::new(5, shape, 50..=50),
            ];
            files.push(SuiteFile::generated(shape.name, at_all_sizes));
        }
        files.push(SuiteFile::generated("many-small", [CaseOrder::new(20_000, RANDOM, 2..=5)]));
        let largest = SHAPES.iter().map(|&shape| CaseOrder::new(40, shape, 50..=50));
        files.push(SuiteFile::generated("largest", largest));
        files
    }
}
