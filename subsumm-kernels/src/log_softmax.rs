//! What training and decoding need of a log-softmax, without the whole of it.

use burn::tensor::{Int, Tensor, activation};
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Sum;

use crate::host::{Host, Operation};
use crate::math::exp;
use crate::simd::{by_row, max, reduce, vectorized};

/// For each row of `logits`, the log-probability of its target and the mean log-probability of
/// all classes, which label smoothing needs: `[rows, classes]` to `[rows, 2]`.
pub fn log_likelihoods(logits: Tensor<2>, targets: &[u32]) -> Tensor<2> {
    let [rows, classes] = logits.dims();
    let Some((operation, [logits])) = Operation::start([&logits]) else {
        let targets: Vec<i64> = targets.iter().map(|&target| target.into()).collect();
        let targets = Tensor::<1, Int>::from_data(targets.as_slice(), &logits.device());
        let all = activation::log_softmax(logits, 1);
        return Tensor::cat(
            vec![all.clone().gather(1, targets.unsqueeze_dim(1)), all.mean_dim(1)],
            1,
        );
    };
    let totals: Vec<f32> = logits.values().par_chunks(classes).map(log_sum_exp).collect();
    let output = by_row((rows, 2), |row, pair| {
        pair[0] = logits.row(row)[targets[row] as usize] - totals[row];
        pair[1] = Sum::new(logits.row(row)).dispatch() / classes as f32 - totals[row];
    });
    let targets = targets.to_vec();
    operation.finish(output, move |gradient, _| {
        [Some(by_row((rows, classes), |row, values| {
            let (of_target, of_mean) = (gradient.row(row)[0], gradient.row(row)[1]);
            let (total, even) = (totals[row], of_mean / classes as f32);
            vectorized! {
                for (value, x) in values.iter_mut().zip(logits.row(row)) {
                    *value = even - exp(x - total) * (of_target + of_mean);
                }
            }
            values[targets[row] as usize] += of_target;
        }))]
    })
}

/// The `count` likeliest classes of each row of `logits`, best first, with their log-probabilities.
pub fn most_likely(logits: Tensor<2>, count: usize) -> Vec<Vec<(u32, f32)>> {
    let classes = logits.dims()[1];
    let count = count.clamp(1, classes);
    let Some(logits) = Host::of(&logits) else {
        let (scores, best) = activation::log_softmax(logits, 1).topk_with_indices(count, 1);
        let (scores, best) = (scores.into_data(), best.into_data());
        let pairs: Vec<(u32, f32)> = best.iter::<u32>().zip(scores.iter::<f32>()).collect();
        return pairs.chunks(count).map(<[_]>::to_vec).collect();
    };
    let rows = logits.values().par_chunks(classes);
    rows.map(|row| {
        let total = log_sum_exp(row);
        largest(row, count).into_iter().map(|(class, logit)| (class, logit - total)).collect()
    })
    .collect()
}

fn log_sum_exp(values: &[f32]) -> f32 {
    vectorized! {
        let max = max(values);
        max + reduce([values; 2], 0.0, #[inline(always)] |x, _| exp(x - max), |a, b| a + b).ln()
    }
}

/// Ties go to the earlier position.
fn largest(values: &[f32], count: usize) -> Vec<(u32, f32)> {
    const STRIDE: usize = 64;
    let mut best: Vec<(u32, f32)> = Vec::with_capacity(count + 1);
    let mut bar = f32::NEG_INFINITY;
    vectorized! {
        for (chunk, values) in values.chunks(STRIDE).enumerate() {
            // Nearly every chunk is below the bar, and this test has no branches.
            if !values.iter().fold(false, |any, &value| any | (value > bar)) {
                continue;
            }
            for (at, &value) in values.iter().enumerate() {
                if value > bar {
                    let rank = best.partition_point(|better| better.1 >= value);
                    best.insert(rank, ((chunk * STRIDE + at) as u32, value));
                    best.truncate(count);
                    bar = best.get(count - 1).map_or(bar, |last| last.1);
                }
            }
        }
    }
    best
}
