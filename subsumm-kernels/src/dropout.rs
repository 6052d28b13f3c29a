use burn::tensor::{Distribution, Tensor};
use ndarray::Array2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::host::{Host, Operation};
use crate::simd::{by_row, vectorized};

/// Zeroes a share of the values that pass through it. Equal seeds give equal runs.
#[derive(Debug, Clone)]
pub struct Dropout {
    rate: f32,
    random: Xoshiro256PlusPlus,
}

impl Dropout {
    /// Changes nothing, as in inference.
    pub fn off() -> Self {
        Self::new(0.0, 0)
    }

    /// Zeroes each value with probability `rate`, which is below 1.
    pub fn new(rate: f32, seed: u64) -> Self {
        Self { rate, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Whether it changes nothing.
    pub fn is_off(&self) -> bool {
        self.rate == 0.0
    }

    /// Drops values of `x`, and scales up the rest. Each call draws a new mask.
    pub fn apply(&mut self, x: Tensor<2>) -> Tensor<2> {
        if self.is_off() {
            return x;
        }
        let mask = Mask { seed: self.random.next_u32(), keep: 1.0 - self.rate };
        let Some((operation, [x])) = Operation::start([&x]) else {
            x.device().seed(mask.seed.into());
            return x.random_like(Distribution::Bernoulli(mask.keep.into())) * x / mask.keep;
        };
        operation.finish(mask.apply(&x), move |gradient, _| [Some(mask.apply(gradient))])
    }
}

/// A hash of each position decides, so the backward pass needs no stored mask.
struct Mask {
    seed: u32,
    keep: f32,
}

impl Mask {
    fn apply(&self, x: &Host) -> Array2<f32> {
        let (threshold, scale) = ((self.keep * u32::MAX as f32) as u32, 1.0 / self.keep);
        by_row(x.view().dim(), |row, values| {
            let first = mix(self.seed.wrapping_add(row as u32));
            vectorized! {
                for (column, (value, x)) in values.iter_mut().zip(x.row(row)).enumerate() {
                    let is_kept = mix(first.wrapping_add(column as u32)) < threshold;
                    *value = if is_kept { x * scale } else { 0.0 };
                }
            }
        })
    }
}

/// MurmurHash3's finaliser.
#[inline(always)]
fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    bits ^ bits >> 16
}
