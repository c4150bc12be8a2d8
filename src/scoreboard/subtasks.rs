//! The points of a format's groups.

use crate::format::Group;

const USUAL_TOTAL: f64 = 100.0;

/// Groups with none given share what is left of 100, in whole points, and the later ones get the rest.
pub fn points_of(groups: &[Group]) -> Vec<f64> {
    let given = |group: &Group| {
        group.points.map(|points| points.digits as f64 / 10f64.powi(points.places as i32))
    };
    let mut left = (USUAL_TOTAL - groups.iter().filter_map(given).sum::<f64>()).max(0.0);
    let mut sharers = groups.iter().filter(|group| group.points.is_none()).count();
    let mut next_share = || {
        let share = if sharers == 1 { left } else { (left / sharers as f64).floor() };
        left -= share;
        sharers -= 1;
        share
    };
    groups.iter().map(|group| given(group).unwrap_or_else(&mut next_share)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;

    #[test]
    fn groups_without_points_share_the_rest() {
        let format =
            Format::parse("n where 0 <= n\ngroup a 12.5: n < 1\ngroup b: n < 2\ngroup c:").unwrap();
        assert_eq!(points_of(format.groups()), [12.5, 43.0, 44.5]);
    }
}
