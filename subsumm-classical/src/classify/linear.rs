//! What both algorithms learn: a scale for each feature, and its weight for each class.

use serde::{Deserialize, Serialize};

use super::Weighting;

/// A text's features in order, and its class.
pub(super) type Example<'a> = (&'a [u32], usize);

/// Gives features their values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Scaling {
    weighting: Weighting,
    /// Zero for a feature that no training text has, so that it is in no sum and no norm.
    factors: Vec<f32>,
}

impl Scaling {
    pub fn fit(weighting: Weighting, examples: &[Example<'_>], size: usize) -> Self {
        let mut texts = vec![0_u32; size];
        for (feature, _) in examples.iter().flat_map(|example| counts(example.0)) {
            texts[feature as usize] += 1;
        }
        let factor = |texts: u32| match weighting {
            _ if texts == 0 => 0.0,
            Weighting::TfIdf => 1.0 + ((1 + examples.len()) as f32 / (1 + texts) as f32).ln(),
            _ => 1.0,
        };
        Self { weighting, factors: texts.into_iter().map(factor).collect() }
    }

    /// Each distinct feature of `bag`, with its value.
    pub fn values(&self, bag: &[u32]) -> Vec<(u32, f32)> {
        let most = if self.weighting == Weighting::Presence { 1 } else { usize::MAX };
        let mut values = Vec::with_capacity(bag.len());
        values.extend(counts(bag).map(|(feature, count)| {
            (feature, count.min(most) as f32 * self.factors[feature as usize])
        }));
        if self.weighting == Weighting::TfIdf {
            let length = values.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
            let factor = length.max(f32::MIN_POSITIVE).recip();
            values.iter_mut().for_each(|(_, value)| *value *= factor);
        }
        values
    }

    pub fn size(&self) -> usize {
        self.factors.len()
    }

    pub fn is_known(&self, feature: usize) -> bool {
        self.factors[feature] > 0.0
    }

    pub fn known(&self) -> usize {
        (0..self.size()).filter(|&feature| self.is_known(feature)).count()
    }
}

fn counts(bag: &[u32]) -> impl Iterator<Item = (u32, usize)> {
    bag.chunk_by(u32::eq).map(|run| (run[0], run.len()))
}

/// What counts for one class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Plane {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Plane {
    pub fn score(&self, values: &[(u32, f32)]) -> f64 {
        let terms = values.iter().map(|&(at, value)| f64::from(self.weights[at as usize] * value));
        f64::from(self.bias) + terms.sum::<f64>()
    }

    pub fn subtract(&mut self, other: &Self) {
        self.bias -= other.bias;
        self.weights.iter_mut().zip(&other.weights).for_each(|(own, other)| *own -= other);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Linear {
    pub scaling: Scaling,
    /// Only differences matter, so the first class has no plane and always scores zero.
    pub planes: Vec<Plane>,
}

impl Linear {
    /// `planes` has one for every class.
    pub fn new(scaling: Scaling, mut planes: Vec<Plane>) -> Self {
        let first = planes.remove(0);
        planes.iter_mut().for_each(|plane| plane.subtract(&first));
        Self { scaling, planes }
    }

    /// One for each class.
    pub fn scores(&self, bag: &[u32]) -> Vec<f64> {
        let values = self.scaling.values(bag);
        [0.0].into_iter().chain(self.planes.iter().map(|plane| plane.score(&values))).collect()
    }

    pub fn is_sound(&self, size: usize, classes: usize) -> bool {
        let fits = |values: &[f32]| values.len() == size && values.iter().all(|x| x.is_finite());
        self.planes.len() + 1 == classes
            && fits(&self.scaling.factors)
            && self.planes.iter().all(|plane| fits(&plane.weights) && plane.bias.is_finite())
    }
}

/// The position of the highest score; the first, if several are equal.
pub(super) fn best(scores: &[f64]) -> usize {
    (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

/// The softmax of `scores` times `sharpness`.
pub(super) fn probabilities(scores: &[f64], sharpness: f64) -> Vec<f64> {
    let top = scores[best(scores)];
    let odds: Vec<f64> = scores.iter().map(|score| ((score - top) * sharpness).exp()).collect();
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
