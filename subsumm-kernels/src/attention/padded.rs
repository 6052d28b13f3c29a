//! Attention from Burn's operations, which want every sequence to have one length.

use burn::tensor::{Bool, Tensor, TensorData, activation};

use super::head::scale;
use crate::{Spans, select_rows};

pub(super) struct Padded {
    /// `[sequences, heads, longest, head size]`.
    keys: Tensor<4>,
    values: Tensor<4>,
    /// `[sequences, 1, 1, longest]`.
    is_padding: Tensor<4, Bool>,
}

impl Padded {
    pub fn new(keys: Tensor<2>, values: Tensor<2>, spans: &Spans, heads: usize) -> Self {
        let longest = longest(spans);
        let is_padding: Vec<bool> =
            spans.iter().flat_map(|span| (0..longest).map(move |at| at >= span.len())).collect();
        let is_padding = TensorData::new(is_padding, [spans.count(), 1, 1, longest]);
        Self {
            is_padding: Tensor::from_data(is_padding, &keys.device()),
            keys: pad(keys, spans, heads),
            values: pad(values, spans, heads),
        }
    }

    pub fn attend(&self, queries: Tensor<2>, spans: &Spans, is_causal: bool) -> Tensor<2> {
        let ([count, heads, keys, size], longest) = (self.keys.dims(), longest(spans));
        // A causal query never reaches the padding, which comes after it.
        let is_hidden = if is_causal {
            Tensor::<2, Bool>::tril_mask([longest, keys], 0, &queries.device()).unsqueeze()
        } else {
            self.is_padding.clone()
        };
        let inputs = [pad(queries, spans, heads), self.keys.clone(), self.values.clone()];
        let output = attend(inputs, Some(is_hidden));
        let rows =
            spans.iter().enumerate().flat_map(|(at, span)| at * longest..at * longest + span.len());
        select_rows(output.swap_dims(1, 2).reshape([count * longest, heads * size]), rows)
    }
}

/// Burn's own `attention` would do, but its LibTorch back end reads the mask the other way round.
pub(super) fn attend(
    [queries, keys, values]: [Tensor<4>; 3],
    is_hidden: Option<Tensor<4, Bool>>,
) -> Tensor<4> {
    let scale = scale(queries.dims()[3]);
    let mut scores = (queries * scale).matmul(keys.transpose());
    if let Some(is_hidden) = is_hidden {
        let is_hidden = is_hidden.expand(scores.dims());
        scores = scores.mask_fill(is_hidden, f32::NEG_INFINITY);
    }
    activation::softmax(scores, 3).matmul(values)
}

fn longest(spans: &Spans) -> usize {
    spans.iter().map(|span| span.len()).max().unwrap_or(0)
}

/// Any row will do as padding, since it is masked or dropped.
fn pad(x: Tensor<2>, spans: &Spans, heads: usize) -> Tensor<4> {
    let (longest, size) = (longest(spans), x.dims()[1] / heads);
    let rows = spans.iter().flat_map(|span| span.chain(std::iter::repeat(0)).take(longest));
    select_rows(x, rows).reshape([spans.count(), longest, heads, size]).swap_dims(1, 2)
}
