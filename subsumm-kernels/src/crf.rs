//! A linear-chain conditional random field.
//!
//! `scores` is `[rows, tags]`. `transitions` is `[tags + 1, tags + 1]`, from its row to its column,
//! and the last of each stands for the edge of a sequence.

use std::iter::once;
use std::ops::Range;

use burn::tensor::Tensor;
use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use crate::Spans;
use crate::host::Operation;

/// The log-probability of each sequence's `tags`: `[sequences, 1]`.
///
/// # Panics
///
/// On any back end but the CPU's.
pub fn path_likelihoods(
    scores: Tensor<2>,
    transitions: Tensor<2>,
    spans: &Spans,
    tags: &[usize],
) -> Tensor<2> {
    let (operation, [scores, transitions]) =
        Operation::start([&scores, &transitions]).expect("f32 on the CPU");
    let edge = scores.width();
    let sequence = |span: Range<usize>| {
        let (own, scores) = (&tags[span.clone()], scores.view().slice_move(s![span, ..]));
        let (total, mut of_scores, mut of_transitions) = all_paths(scores, transitions.view());
        let mut likelihood = -total;
        for (at, &tag) in own.iter().enumerate() {
            likelihood += f64::from(scores[[at, tag]]);
            of_scores[[at, tag]] -= 1.0;
        }
        for (&from, &to) in once(&edge).chain(own).zip(own.iter().chain([&edge])) {
            likelihood += f64::from(transitions.view()[[from, to]]);
            of_transitions[[from, to]] -= 1.0;
        }
        (likelihood as f32, (of_scores, of_transitions))
    };
    let (likelihoods, excesses): (Vec<f32>, Vec<_>) = spans.iter().map(sequence).unzip();
    operation.finish(Array1::from(likelihoods).insert_axis(Axis(1)), move |gradient, _| {
        let (mut of_scores, mut of_transitions) =
            (Array2::zeros((0, edge)), Array2::zeros((edge + 1, edge + 1)));
        for ((scores, transitions), weight) in excesses.iter().zip(gradient.values()) {
            of_scores.append(Axis(0), (scores * -weight).view()).expect("one width");
            of_transitions.scaled_add(-weight, transitions);
        }
        [Some(of_scores), Some(of_transitions)]
    })
}

/// The log of the sum over all paths, and how often they use each score and each transition.
fn all_paths(
    scores: ArrayView2<'_, f32>,
    transitions: ArrayView2<'_, f32>,
) -> (f64, Array2<f32>, Array2<f32>) {
    let ((length, edge), exp) = (scores.dim(), |&score: &f32| f64::from(score).exp());
    let (weights, links) = (scores.map(exp), transitions.map(exp));
    // Both passes have a row for each edge. Each step forward is scaled to a sum of one.
    let weight = |at: usize, tag: usize| match (at <= length, tag == edge) {
        (true, false) => weights[[at - 1, tag]],
        (is_inside, is_edge) => f64::from(is_inside != is_edge),
    };
    let [mut forward, mut backward] =
        [(); 2].map(|()| Array2::<f64>::zeros((length + 2, edge + 1)));
    let mut sums = vec![1.0; length + 2];
    (forward[[0, edge]], backward[[length + 1, edge]]) = (1.0, 1.0);
    for at in 1..length + 2 {
        for to in 0..=edge {
            let reached = (0..=edge).map(|from| forward[[at - 1, from]] * links[[from, to]]);
            forward[[at, to]] = reached.sum::<f64>() * weight(at, to);
        }
        sums[at] = forward.row(at).sum();
        forward.row_mut(at).mapv_inplace(|share| share / sums[at]);
    }
    let mut uses = Array2::<f64>::zeros(links.dim());
    for at in (1..length + 2).rev() {
        for to in 0..=edge {
            let onward = weight(at, to) * backward[[at, to]] / sums[at];
            for from in 0..=edge {
                backward[[at - 1, from]] += links[[from, to]] * onward;
                uses[[from, to]] += forward[[at - 1, from]] * links[[from, to]] * onward;
            }
        }
    }
    let shares = (forward * backward).slice(s![1..=length, ..edge]).mapv(|share| share as f32);
    (sums.iter().map(|sum| sum.ln()).sum(), shares, uses.mapv(|count| count as f32))
}

/// The likeliest tags of each sequence, by Viterbi's algorithm.
///
/// # Panics
///
/// On any back end but the CPU's.
pub fn best_paths(scores: Tensor<2>, transitions: Tensor<2>, spans: &Spans) -> Vec<Vec<usize>> {
    let (_, [scores, transitions]) =
        Operation::start([&scores, &transitions]).expect("f32 on the CPU");
    let (edge, transitions) = (scores.width(), transitions.view());
    let best_into = |totals: &[f32], to: usize| {
        let routes =
            totals.iter().enumerate().map(|(from, total)| (total + transitions[[from, to]], from));
        routes.max_by(|a, b| a.0.total_cmp(&b.0)).expect("at least the edge")
    };
    let path = |span: Range<usize>| {
        let mut totals: Vec<f32> = vec![f32::NEG_INFINITY; edge].into_iter().chain([0.0]).collect();
        let mut parents: Vec<Vec<usize>> = Vec::with_capacity(span.len());
        for row in span {
            let steps = scores.row(row).iter().enumerate().map(|(tag, score)| {
                let (total, from) = best_into(&totals, tag);
                (total + score, from)
            });
            let (next, from) = steps.unzip();
            totals = next;
            parents.push(from);
        }
        let back = parents
            .iter()
            .rev()
            .scan(best_into(&totals, edge).1, |tag, from| Some(std::mem::replace(tag, from[*tag])));
        let mut path: Vec<usize> = back.collect();
        path.reverse();
        path
    };
    spans.iter().map(path).collect()
}
