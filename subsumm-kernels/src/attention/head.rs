//! One head of one sequence, on the CPU. Results are added to outputs that start as zeros.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

use crate::product::Right;
use crate::simd::{LANES, dot, slice, slice_mut, softmax, vectorized};

/// The weights of this many queries over 1,024 keys fit the cache.
const QUERIES_AT_ONCE: usize = 48;

pub(super) struct Head {
    keys: Right,
    values: Right,
}

impl Head {
    pub fn new(keys: ArrayView2<'_, f32>, values: ArrayView2<'_, f32>) -> Self {
        Self { keys: Right::new(keys.t()), values: Right::new(values) }
    }

    pub fn into_half(self) -> Self {
        Self { keys: self.keys.into_half(), values: self.values.into_half() }
    }

    pub fn attend(
        &self,
        queries: ArrayView2<'_, f32>,
        is_causal: bool,
        mut output: ArrayViewMut2<'_, f32>,
    ) {
        let blocks = queries.axis_chunks_iter(Axis(0), QUERIES_AT_ONCE);
        let outputs = output.axis_chunks_iter_mut(Axis(0), QUERIES_AT_ONCE);
        for (block, (queries, output)) in blocks.zip(outputs).enumerate() {
            let weights =
                weights(queries, &self.keys, is_causal.then_some(block * QUERIES_AT_ONCE));
            self.values.add_to(output, weights.view(), 1.0);
        }
    }
}

pub(super) fn scale(head_size: usize) -> f32 {
    1.0 / (head_size as f32).sqrt()
}

/// Each query's share of attention to each key. `position` is the first query's, if causal.
fn weights(queries: ArrayView2<'_, f32>, keys: &Right, position: Option<usize>) -> Array2<f32> {
    let count = keys.columns();
    let mut weights = Array2::zeros((queries.nrows(), count.next_multiple_of(LANES)));
    keys.add_to(weights.slice_mut(s![.., ..count]), queries, scale(queries.ncols()));
    vectorized! {
        for (at, row) in weights.outer_iter_mut().enumerate() {
            softmax(slice_mut(row), position.map_or(count, |first| first + at + 1));
        }
    }
    weights.slice_move(s![.., ..count])
}

/// Computes the weights again, which is cheaper than keeping them for every head of every layer.
pub(super) fn backward(
    [queries, keys, values]: [ArrayView2<'_, f32>; 3],
    is_causal: bool,
    gradient: ArrayView2<'_, f32>,
    [mut of_queries, mut of_keys, mut of_values]: [ArrayViewMut2<'_, f32>; 3],
) {
    let [key_columns, value_columns, key_rows] =
        [keys.t(), values.t(), keys.view()].map(Right::new);
    let scale = scale(queries.ncols());
    for first in (0..queries.nrows()).step_by(QUERIES_AT_ONCE) {
        let rows = s![first..queries.nrows().min(first + QUERIES_AT_ONCE), ..];
        let (queries, gradient) = (queries.slice(rows), gradient.slice(rows));
        let weights = weights(queries, &key_columns, is_causal.then_some(first));
        let mut of_scores = Array2::zeros(weights.dim());
        value_columns.add_to(of_scores.view_mut(), gradient, 1.0);
        vectorized! {
            for (row, weights) in of_scores.outer_iter_mut().zip(weights.outer_iter()) {
                let (row, weights) = (slice_mut(row), slice(weights));
                let mean = dot(row, weights);
                for (value, weight) in row.iter_mut().zip(weights) {
                    *value = (*value - mean) * weight;
                }
            }
        }
        key_rows.add_to(of_queries.slice_mut(rows), of_scores.view(), scale);
        Right::new(queries).add_to(of_keys.view_mut(), of_scores.t(), scale);
        Right::new(gradient).add_to(of_values.view_mut(), weights.t(), 1.0);
    }
}
