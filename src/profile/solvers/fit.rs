//! Fitting time ≈ c · sizeᵏ, which is a straight line on log scales.

const MIN_POINTS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct PowerLaw {
    pub exponent: f64,
    /// The least and the greatest size that it was fitted to.
    pub first_size: f64,
    pub last_size: f64,
    last_seconds: f64,
}

impl PowerLaw {
    /// From sizes, which must differ, and their seconds, which must be positive.
    ///
    /// The slope is the median of those between all pairs of points, so one disturbed run is harmless.
    pub fn fit(points: &[(f64, f64)]) -> Option<Self> {
        if points.len() < MIN_POINTS {
            return None;
        }
        let mut slopes = Vec::new();
        for (index, (size, seconds)) in points.iter().enumerate() {
            for (other_size, other_seconds) in &points[..index] {
                slopes.push((seconds / other_seconds).ln() / (size / other_size).ln());
            }
        }
        let exponent = median(slopes);
        let by_size = |one: &&(f64, f64), other: &&(f64, f64)| one.0.total_cmp(&other.0);
        let &(first_size, _) = points.iter().min_by(by_size)?;
        let &(last_size, last_seconds) = points.iter().max_by(by_size)?;
        exponent.is_finite().then_some(Self { exponent, first_size, last_size, last_seconds })
    }

    /// It goes on from the largest size, so that a prediction never contradicts that measurement.
    pub fn seconds_at(&self, size: f64) -> f64 {
        self.last_seconds * (size / self.last_size).powf(self.exponent)
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_disturbed_run_does_not_bend_the_fit() {
        let sizes = [100.0, 141.0, 200.0, 283.0, 400.0, 566.0];
        let mut points = sizes.map(|size: f64| (size, 2e-9 * size.powi(3)));
        points[0].1 *= 5.0;
        let law = PowerLaw::fit(&points).unwrap();
        assert!((law.exponent - 3.0).abs() < 1e-9);
        assert!((law.seconds_at(1000.0) - 2.0).abs() < 1e-6);
        assert!(PowerLaw::fit(&points[..2]).is_none());
    }
}
