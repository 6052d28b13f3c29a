//! NBSVM (Wang and Manning 2012), with that paper's settings: a support vector machine whose
//! features are scaled by their Naive Bayes log-ratios.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::bayes;
use super::linear::{Example, Plane, Scaling};

/// What a margin's squared violation costs.
const COST: f64 = 1.0;
/// The machine's share of each weight. The rest is Naive Bayes.
const BLEND: f32 = 0.25;
/// The descent ends when no projected gradient is steeper.
const TOLERANCE: f64 = 0.05;
const MOST_PASSES: usize = 100;

/// What tells `class` from all others.
pub(super) fn plane(examples: &[Example<'_>], scaling: &Scaling, class: usize) -> Plane {
    let mut ratios = bayes::plane(examples, scaling, |own| own == class);
    ratios.subtract(&bayes::plane(examples, scaling, |own| own != class));
    let scaled = |&(bag, own): &Example<'_>| {
        let mut values = scaling.values(bag);
        values.iter_mut().for_each(|(at, value)| *value *= ratios.weights[*at as usize]);
        Row::new(values, own == class)
    };
    let mut plane = descend(examples.iter().map(scaled).collect(), scaling.size());

    let total: f64 = plane.weights.iter().map(|weight| f64::from(weight.abs())).sum();
    let mean = (total / scaling.known().max(1) as f64) as f32;
    for (weight, ratio) in plane.weights.iter_mut().zip(&ratios.weights) {
        *weight = ((1.0 - BLEND) * mean + BLEND * *weight) * ratio;
    }
    plane.bias = (1.0 - BLEND) * mean * ratios.bias + BLEND * plane.bias;
    plane
}

struct Row {
    values: Vec<(u32, f32)>,
    sign: f64,
    curvature: f64,
    multiplier: f64,
}

impl Row {
    fn new(values: Vec<(u32, f32)>, is_member: bool) -> Self {
        let square: f32 = values.iter().map(|(_, value)| value * value).sum();
        // The bias is a feature that is always one.
        let curvature = f64::from(square) + 1.0 + 0.5 / COST;
        Self { values, sign: if is_member { 1.0 } else { -1.0 }, curvature, multiplier: 0.0 }
    }
}

/// Coordinate descent on the dual of the squared hinge loss (Hsieh et al. 2008).
fn descend(mut rows: Vec<Row>, size: usize) -> Plane {
    let mut plane = Plane { weights: vec![0.0; size], bias: 0.0 };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..MOST_PASSES {
        rows.shuffle(&mut random);
        let mut steepest = 0.0_f64;
        for row in &mut rows {
            let slope = row.sign * plane.score(&row.values) - 1.0 + row.multiplier * 0.5 / COST;
            let change = (-slope / row.curvature).max(-row.multiplier);
            if change != 0.0 {
                steepest = steepest.max((change * row.curvature).abs());
                row.multiplier += change;
                let step = (change * row.sign) as f32;
                plane.bias += step;
                row.values
                    .iter()
                    .for_each(|&(at, value)| plane.weights[at as usize] += step * value);
            }
        }
        if steepest < TOLERANCE {
            break;
        }
    }
    plane
}
