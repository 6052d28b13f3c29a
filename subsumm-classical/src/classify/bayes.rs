//! Multinomial Naive Bayes, with add-one smoothing.

use super::linear::{Example, Plane, Scaling};

/// The logarithms of how likely a class is, and of how likely each feature is in it. A feature
/// that `scaling` does not know has no part in the sums.
pub(super) fn plane(
    examples: &[Example<'_>],
    scaling: &Scaling,
    is_member: impl Fn(usize) -> bool,
) -> Plane {
    let (mut sums, mut members) = (vec![0.0_f64; scaling.size()], 0);
    for (bag, _) in examples.iter().filter(|example| is_member(example.1)) {
        members += 1;
        for (feature, value) in scaling.values(bag) {
            sums[feature as usize] += f64::from(value);
        }
    }
    let total = (sums.iter().sum::<f64>() + scaling.known() as f64).max(1.0);
    let weights = sums.into_iter().map(|sum| (((sum + 1.0) / total) as f32).ln()).collect();
    // A fold can lack a rare class, which then is all but impossible.
    let prior = (members as f32 / examples.len() as f32).max(f32::MIN_POSITIVE);
    Plane { weights, bias: prior.ln() }
}
