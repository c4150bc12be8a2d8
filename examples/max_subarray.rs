//! Solves a problem that is not built in: the greatest sum of a non-empty run of an array.
//!
//! `printf '2\n4\n1 -3 4 2\n2\n-5 -2\n' | cargo run --release --example max_subarray`

use std::io::Write;

use gridjudge::{Error, Format, Input, Options};

fn main() -> Result<(), Error> {
    let format = Format::parse("t cases: n; a[n]")?;
    let output = std::io::stdout().lock();
    format.solve(Input::stdin()?, output, &Options::new(), Vec::new, |case, values, answer| {
        let mut tokens = case.tokens();
        let n = tokens.read()?;
        tokens.read_into(values, n)?;
        let best = greatest_run(values).ok_or("the array is empty")?;
        Ok(writeln!(answer, "Case #{}: {best}", case.number())?)
    })?;
    Ok(())
}

fn greatest_run(values: &[i64]) -> Option<i128> {
    let mut ending_here = 0;
    let mut best = None;
    for &value in values {
        ending_here = i128::from(value) + ending_here.max(0);
        best = best.max(Some(ending_here));
    }
    best
}
