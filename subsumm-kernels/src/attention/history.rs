use burn::tensor::Tensor;
use ndarray::Array2;
use rayon::prelude::*;

use super::head::scale;
use crate::host::{Host, into_tensor};
use crate::select_rows;
use crate::simd::{LANES, add_scaled, slice_mut, softmax, sum, vectorized};

/// The keys and values of the tokens that one decoder layer has seen so far.
#[derive(Debug, Default)]
pub struct History {
    /// On the CPU each beam follows its parents back, so nothing is moved when beams change places.
    steps: Vec<Step>,
    /// Elsewhere, keys and values as `[beams, heads, steps, head size]`.
    stacked: Option<[Tensor<4>; 2]>,
}

#[derive(Debug)]
struct Step {
    keys: Host,
    values: Host,
    parents: Vec<usize>,
}

impl History {
    /// Adds a token to each beam, and attends from it to that beam's tokens.
    ///
    /// Row `i` continues row `parents[i]` of the call before.
    pub fn attend(
        &mut self,
        [queries, keys, values]: [Tensor<2>; 3],
        parents: &[usize],
        heads: usize,
    ) -> Tensor<2> {
        let [Some(queries), Some(keys), Some(values)] = [&queries, &keys, &values].map(Host::of)
        else {
            return self.attend_stacked([queries, keys, values], parents, heads);
        };
        self.steps.push(Step { keys, values, parents: parents.to_vec() });
        let mut output = Array2::zeros(queries.view().dim());
        output.outer_iter_mut().into_par_iter().enumerate().for_each(|(beam, output)| {
            attend_beam(&self.steps, beam, queries.row(beam), heads, slice_mut(output));
        });
        into_tensor(output)
    }

    fn attend_stacked(
        &mut self,
        new: [Tensor<2>; 3],
        parents: &[usize],
        heads: usize,
    ) -> Tensor<2> {
        let [beams, width] = new[0].dims();
        let [queries, mut keys, mut values] =
            new.map(|x| x.reshape([beams, heads, 1, width / heads]));
        if let Some(earlier) = self.stacked.take() {
            let [earlier_keys, earlier_values] = earlier.map(|x| select_rows(x, parents.to_vec()));
            keys = Tensor::cat(vec![earlier_keys, keys], 2);
            values = Tensor::cat(vec![earlier_values, values], 2);
        }
        self.stacked = Some([keys.clone(), values.clone()]);
        super::padded::attend([queries, keys, values], None).reshape([beams, width])
    }
}

fn attend_beam(steps: &[Step], beam: usize, query: &[f32], heads: usize, output: &mut [f32]) {
    let lineage = steps.iter().rev().scan(beam, |next, step| {
        let row = std::mem::replace(next, step.parents[*next]);
        Some((step.keys.row(row), step.values.row(row)))
    });
    let lineage: Vec<(&[f32], &[f32])> = lineage.collect();
    let (size, length) = (query.len() / heads, lineage.len().next_multiple_of(LANES));
    let scale = scale(size);
    let (mut weights, mut products) = (vec![0.0; heads * length], vec![0.0; query.len()]);
    vectorized! {
        for (age, (key, _)) in lineage.iter().enumerate() {
            // A pass over the whole key first lets the processor fetch it all at once.
            for (product, (query, key)) in products.iter_mut().zip(query.iter().zip(*key)) {
                *product = query * key;
            }
            for (head, products) in products.chunks(size).enumerate() {
                weights[head * length + age] = sum(products) * scale;
            }
        }
        for weights in weights.chunks_mut(length) {
            softmax(weights, lineage.len());
        }
        for (age, (_, value)) in lineage.iter().enumerate() {
            for (head, (sum, value)) in output.chunks_mut(size).zip(value.chunks(size)).enumerate() {
                add_scaled(sum, weights[head * length + age], value);
            }
        }
    }
}
