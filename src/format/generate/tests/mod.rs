mod gallery;
mod rules;
mod shapes;
mod suites;

use super::*;
use crate::format::check::{Mode, first_fault};
use gallery::GALLERY;

fn setup(threads: usize) -> Setup<'static> {
    Setup { threads, block_bytes: 1 << 16, progress: Default::default(), probe: None }
}

fn attempt(format: &str, request: &Request, threads: usize) -> Result<String, Error> {
    let format = Format::parse(format).unwrap_or_else(|error| panic!("{format}: {error}"));
    let mut text = Vec::new();
    let outcome = generate(&format, request, &mut text, &setup(threads));
    let fault = first_fault(format.model(), &text, Mode::Strict);
    let text = String::from_utf8(text).unwrap();
    match outcome {
        Ok(_) => assert!(fault.is_none(), "{format}\n{request:?}\n{fault:?}\n{text:.500}"),
        Err(_) => assert_eq!(text, "", "{format}"),
    }
    outcome.map(|_| text)
}

fn valid(format: &str, request: &Request) -> String {
    attempt(format, request, 1).unwrap_or_else(|error| panic!("{format}\n{request:?}\n{error}"))
}

fn narrowed(narrowings: &[&str]) -> Request {
    let narrowings = narrowings.iter().map(|text| text.parse().unwrap()).collect();
    Request { narrowings, ..Request::default() }
}

fn with_amount(amount: Amount) -> Request {
    Request { amount: Some(amount), ..Request::default() }
}

fn numbers(line: &str) -> Vec<i128> {
    line.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn outline_of(format: &str) -> Outline {
    Outline::new(&Format::parse(format).unwrap(), &[]).unwrap()
}
