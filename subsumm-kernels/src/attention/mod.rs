//! Multi-head attention. Queries, keys and values are `[rows, width]`, with the heads side by side.

mod head;
mod history;
mod padded;
mod short;

use std::ops::Range;

use burn::tensor::Tensor;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};
use rayon::prelude::*;

use crate::host::{Host, Operation, into_tensor};
use crate::{Precision, Spans};
use head::Head;
pub use history::History;
use padded::Padded;

/// Who attends to whom: each span of queries to the span of keys at the same position.
#[derive(Debug, Clone, Copy)]
pub struct Attention<'a> {
    /// The number of heads, which divides the width.
    pub heads: usize,
    /// The rows of the queries.
    pub queries: &'a Spans,
    /// The rows of the keys and values.
    pub keys: &'a Spans,
    /// Whether a query sees only the keys up to its own position.
    pub is_causal: bool,
}

impl Attention<'_> {
    /// One row for each query.
    pub fn apply(self, queries: Tensor<2>, keys: Tensor<2>, values: Tensor<2>) -> Tensor<2> {
        let Self { heads, is_causal, .. } = self;
        let Some((operation, inputs)) = Operation::start([&queries, &keys, &values]) else {
            let padded = Padded::new(keys, values, self.keys, heads);
            return padded.attend(queries, self.queries, is_causal);
        };
        let spans = [self.queries, self.keys, self.keys].map(Spans::clone);
        let mut output = Array2::zeros(queries.dims());
        let size = output.ncols() / heads;
        let sequences: Vec<_> =
            split(output.view_mut(), Axis(0), self.queries.iter().map(|span| span.len())).collect();
        sequences.into_par_iter().enumerate().for_each(|(sequence, output)| {
            if !is_causal && short::suits(self.keys.get(sequence).len(), size) {
                let rows =
                    [0, 1, 2].map(|n| inputs[n].view().slice_move(s![spans[n].get(sequence), ..]));
                return short::attend(rows, output);
            }
            let tiles: Vec<_> = split(output, Axis(1), std::iter::repeat_n(size, heads)).collect();
            tiles.into_par_iter().enumerate().for_each(|(head, output)| {
                let [queries, keys, values] =
                    [0, 1, 2].map(|n| tile(&inputs[n], &spans[n], heads, sequence * heads + head));
                Head::new(keys, values).attend(queries, is_causal, output);
            });
        });
        operation.finish(output, move |gradient, _| {
            let mut gradients = inputs.each_ref().map(|input| Array2::zeros(input.view().dim()));
            let [of_queries, of_keys, of_values] = &mut gradients;
            let outputs = (
                tiles_mut(of_queries, &spans[0], heads),
                tiles_mut(of_keys, &spans[1], heads),
                tiles_mut(of_values, &spans[2], heads),
            );
            outputs.into_par_iter().enumerate().for_each(|(at, outputs)| {
                let inputs = [0, 1, 2].map(|n| tile(&inputs[n], &spans[n], heads, at));
                let gradient = tile(gradient, &spans[0], heads, at);
                head::backward(inputs, is_causal, gradient, outputs.into());
            });
            gradients.map(Some)
        })
    }
}

/// The keys and values of a batch of sources, laid out once for every step of decoding.
pub struct Memory {
    heads: usize,
    layout: Layout,
}

enum Layout {
    Packed(Vec<Head>),
    Padded(Box<Padded>),
}

impl Memory {
    /// `spans` has the rows of each source. At [`Precision::Int8`] they are kept in f16.
    pub fn new(
        [keys, values]: [Tensor<2>; 2],
        spans: &Spans,
        heads: usize,
        precision: Precision,
    ) -> Self {
        let layout = match (Host::of(&keys), Host::of(&values)) {
            (Some(keys), Some(values)) => {
                let head = |at| {
                    let head =
                        Head::new(tile(&keys, spans, heads, at), tile(&values, spans, heads, at));
                    if precision == Precision::Int8 { head.into_half() } else { head }
                };
                Layout::Packed((0..spans.count() * heads).into_par_iter().map(head).collect())
            }
            _ => Layout::Padded(Box::new(Padded::new(keys, values, spans, heads))),
        };
        Self { heads, layout }
    }

    /// `spans` has the queries of each source: all its beams, or none once it is finished.
    pub fn attend(&self, queries: Tensor<2>, spans: &Spans) -> Tensor<2> {
        let heads = match &self.layout {
            Layout::Packed(heads) => heads,
            Layout::Padded(padded) => return padded.attend(queries, spans, false),
        };
        let mut output = Array2::zeros(queries.dims());
        let queries = Host::of(&queries).expect("queries are where their keys are");
        tiles_mut(&mut output, spans, self.heads).enumerate().for_each(|(at, output)| {
            heads[at].attend(tile(&queries, spans, self.heads, at), false, output);
        });
        into_tensor(output)
    }
}

/// The part of `x` that belongs to one head of one sequence, counted head by head.
fn tile<'a>(x: &'a Host, spans: &Spans, heads: usize, at: usize) -> ArrayView2<'a, f32> {
    let (size, head) = (x.width() / heads, at % heads);
    let columns: Range<usize> = head * size..(head + 1) * size;
    x.view().slice_move(s![spans.get(at / heads), columns])
}

/// Every [`tile`] of `x`, in order.
fn tiles_mut<'a>(
    x: &'a mut Array2<f32>,
    spans: &Spans,
    heads: usize,
) -> rayon::vec::IntoIter<ArrayViewMut2<'a, f32>> {
    let size = x.ncols() / heads;
    let sequences = split(x.view_mut(), Axis(0), spans.iter().map(|span| span.len()));
    let tiles = sequences.flat_map(|rows| split(rows, Axis(1), std::iter::repeat_n(size, heads)));
    tiles.collect::<Vec<_>>().into_par_iter()
}

fn split(
    whole: ArrayViewMut2<'_, f32>,
    axis: Axis,
    lengths: impl Iterator<Item = usize>,
) -> impl Iterator<Item = ArrayViewMut2<'_, f32>> {
    lengths.scan(Some(whole), move |rest, length| {
        let (part, after) = rest.take()?.split_at(axis, length);
        *rest = Some(after);
        Some(part)
    })
}
