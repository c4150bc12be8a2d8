//! Generates an input, validates it, solves it, and checks a right and a wrong output.

use gridjudge::{Error, Generator, Options, Problem};

fn main() -> Result<(), Error> {
    let problem = Problem::PUZZLE;
    let options = Options::new();

    let mut input = Vec::new();
    problem.generate(&Generator::new(42).cases(1000).size(3..=9, 3..=9), &mut input, &options)?;
    println!("{} valid cases", problem.validate(input.as_slice(), &options)?.cases);

    let mut answers = Vec::new();
    problem.solve(input.as_slice(), &mut answers, &options)?;

    let always_yes = "YES\n".repeat(1000);
    for output in [answers.as_slice(), always_yes.as_bytes()] {
        let judgement = problem.check(input.as_slice(), output, None, &options)?;
        println!("{:?}: {}", judgement.verdict, judgement.message);
    }
    Ok(())
}
