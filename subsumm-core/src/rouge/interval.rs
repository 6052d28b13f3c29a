use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

const RESAMPLES: usize = 1000;

/// A mean with its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Interval {
    /// The mean.
    pub mean: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

impl Interval {
    /// The percentile bootstrap over 1,000 resamples, or `None` without values.
    ///
    /// ```
    /// # use subsumm_core::rouge::Interval;
    /// let interval = Interval::bootstrap(&[0.1, 0.2, 0.3, 0.4], 0).unwrap();
    /// assert!(interval.low < 0.25 && 0.25 < interval.high);
    /// ```
    pub fn bootstrap(values: &[f64], seed: u64) -> Option<Self> {
        if values.is_empty() {
            return None;
        }
        let count = values.len() as f64;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut draw = || values[rng.random_range(..values.len())];
        let mut means: Vec<f64> =
            (0..RESAMPLES).map(|_| values.iter().map(|_| draw()).sum::<f64>() / count).collect();
        means.sort_by(f64::total_cmp);
        let tail = RESAMPLES / 40;
        Some(Self {
            mean: values.iter().sum::<f64>() / count,
            low: means[tail],
            high: means[RESAMPLES - 1 - tail],
        })
    }
}
