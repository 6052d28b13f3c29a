//! The losses of the SubSumm paper, on Burn tensors of any back end.
//!
//! Those over classes take *likelihoods*: `[rows, 2]`, with each row's log-probability of its target
//! and its mean log-probability. [`likelihoods`] makes them from logits in one pass.
//!
//! ```
//! use burn::tensor::{Device, Tensor};
//!
//! // The second should be 0.1 below the first, but is 0.2 above it.
//! let scores = Tensor::from_floats([0.3, 0.5], &Device::flex());
//! let loss: f32 = subsumm_losses::margin_ranking(scores, 0.1).into_scalar();
//! assert!((loss - 0.3).abs() < 1e-6);
//! ```

use burn::tensor::{Tensor, TensorData, activation};
use subsumm_kernels::Spans;
pub use subsumm_kernels::log_likelihoods as likelihoods;

/// The mean cross-entropy, with the share `smoothing` of each target spread over all classes.
pub fn cross_entropy(likelihoods: Tensor<2>, smoothing: f32) -> Tensor<1> {
    let column = |at| likelihoods.clone().narrow(1, at, 1).mean();
    column(0) * (smoothing - 1.0) - column(1) * smoothing
}

/// Penalises each pair of `scores`, which should fall from first to last, that is not apart by
/// `margin` times its gap in rank.
///
/// As in the authors' code, the pairs of each gap are averaged, and the gaps are summed.
pub fn margin_ranking(scores: Tensor<1>, margin: f32) -> Tensor<1> {
    let [count] = scores.dims();
    let by_gap = |value: &dyn Fn(usize) -> f32| {
        let pairs = (0..count).flat_map(|better| (0..count).map(move |worse| (better, worse)));
        let values =
            pairs.map(|(better, worse)| if worse > better { value(worse - better) } else { 0.0 });
        Tensor::<2>::from_data(TensorData::new(values.collect(), [count, count]), &scores.device())
    };
    let (margins, shares) =
        (by_gap(&|gap| margin * gap as f32), by_gap(&|gap| 1.0 / (count - gap) as f32));
    let leads = scores.clone().unsqueeze_dim::<2>(1) - scores.unsqueeze_dim::<2>(0);
    (activation::relu(margins - leads) * shares).sum()
}

/// Each text's log-probability over its length to the power `length_penalty`.
///
/// `lengths` has the number of rows of each text. The paper's power is 2.
pub fn normalized_likelihoods(
    likelihoods: Tensor<2>,
    lengths: &[usize],
    length_penalty: f32,
) -> Tensor<1> {
    let factors: Vec<f32> =
        lengths.iter().map(|&length| (length as f32).powf(1.0 - length_penalty)).collect();
    let factors = Tensor::<1>::from_data(factors.as_slice(), &likelihoods.device());
    Spans::new(lengths.iter().copied()).means(likelihoods).narrow(1, 0, 1).squeeze_dim::<1>(1)
        * factors
}

/// Stage II's loss: the reference's cross-entropy, plus a contrastive loss on ranked candidates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MultiTask {
    /// See [`cross_entropy`].
    pub smoothing: f32,
    /// See [`margin_ranking`].
    pub margin: f32,
    /// See [`normalized_likelihoods`].
    pub length_penalty: f32,
    /// The weight of the contrastive loss, the paper's γ.
    pub weight: f32,
}

impl MultiTask {
    /// The ranking loss on the normalised likelihoods of candidates, which are best first.
    pub fn contrastive(&self, likelihoods: Tensor<2>, lengths: &[usize]) -> Tensor<1> {
        margin_ranking(
            normalized_likelihoods(likelihoods, lengths, self.length_penalty),
            self.margin,
        )
    }

    /// The first of `lengths` is the reference's, and the others are the candidates', best first.
    pub fn loss(&self, likelihoods: Tensor<2>, lengths: &[usize]) -> Tensor<1> {
        let (rows, reference) = (likelihoods.dims()[0], lengths[0]);
        let imitation = cross_entropy(likelihoods.clone().narrow(0, 0, reference), self.smoothing);
        if rows == reference {
            return imitation;
        }
        let candidates = likelihoods.narrow(0, reference, rows - reference);
        imitation + self.contrastive(candidates, &lengths[1..]) * self.weight
    }
}
