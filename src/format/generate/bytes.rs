//! Turning a number of bytes into a number of cases, which a counted head needs before any case.

use super::blueprint::Blueprint;
use super::measuring::InputSize;
use super::request::{Amount, Request};
use super::retries::persist;
use super::shapes::{CountShape, Family, Shape, ValueShape};
use crate::Error;
use crate::base::grouped;
use crate::format::model::Model;

/// A search stops once it is within one part in this many.
const PRECISION: u64 = 32;

/// A request for cases that fill at least `bytes`.
pub fn request_for(
    model: &Model,
    request: &Request,
    bytes: u64,
    threads: usize,
) -> Result<Request, Error> {
    let with_cases = |cases| Request { amount: Some(Amount::AboutCases(cases)), ..request.clone() };
    let most_cases = with_cases(bytes);
    let blueprint = Blueprint::new(model, &most_cases, 0)?;
    let search = SizeSearch { model, bytes, threads };
    if blueprint.depends_on_count() {
        if let Ok(found) = search.least_that_fills(&with_cases, blueprint.cases())? {
            return Ok(found);
        }
    } else {
        let extent = persist(model, &most_cases, threads, &mut |draft| draft.measure(bytes))?;
        if extent.bytes >= bytes {
            return Ok(with_cases(extent.cases));
        }
    }
    // There cannot be enough cases of the usual sizes, so they must be larger.
    let mut shapes = request.shapes.clone();
    if shapes.iter().all(|choice| choice.shape.family() == Family::Counts) {
        shapes.push(Shape::Values(ValueShape::Random).into());
    }
    if shapes.iter().all(|choice| choice.slot.is_some() || choice.shape.family() != Family::Counts)
    {
        shapes.push(Shape::Counts(CountShape::Largest).into());
    }
    let with_scale =
        |scale| Request { scale: Some(scale), shapes: shapes.clone(), ..most_cases.clone() };
    let largest_scale = u64::try_from(blueprint.largest_case()).unwrap_or(u64::MAX);
    search.least_that_fills(&with_scale, largest_scale)?.map_err(|most| {
        Error::Usage(format!(
            "--bytes {bytes}: the rules allow only about {} bytes; raise their limits, or ask for fewer",
            grouped(most.bytes)
        ))
    })
}

struct SizeSearch<'m> {
    model: &'m Model,
    bytes: u64,
    threads: usize,
}

impl SizeSearch<'_> {
    /// The request for about the least size up to `most` that fills the bytes, or else what `most` gives.
    fn least_that_fills(
        &self,
        request_of: &dyn Fn(u64) -> Request,
        most: u64,
    ) -> Result<Result<Request, InputSize>, Error> {
        let mut too_small = 0;
        let mut enough = 1;
        let mut extent = self.extent(&request_of(enough))?;
        while extent.bytes < self.bytes {
            if enough >= most {
                return Ok(Err(extent));
            }
            too_small = enough;
            enough = enough.saturating_mul(2).min(most);
            extent = self.extent(&request_of(enough))?;
        }
        while enough - too_small > 1 + enough / PRECISION
            && extent.bytes - self.bytes > self.bytes / PRECISION
        {
            let middle = too_small.midpoint(enough);
            let smaller = self.extent(&request_of(middle))?;
            if smaller.bytes < self.bytes {
                too_small = middle;
            } else {
                enough = middle;
                extent = smaller;
            }
        }
        Ok(Ok(request_of(enough)))
    }

    fn extent(&self, request: &Request) -> Result<InputSize, Error> {
        persist(self.model, request, self.threads, &mut |draft| {
            let mut extent = InputSize::default();
            draft.write(&mut |text, cases| {
                extent.bytes += text.len() as u64;
                extent.cases += cases;
                Ok(())
            })?;
            Ok(extent)
        })
    }
}
