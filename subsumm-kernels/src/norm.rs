use burn::tensor::{Tensor, module};
use ndarray::{Array2, Axis};
use rten_simd::SimdOp;
use rten_vecmath::{Sum, SumSquareSub};

use crate::host::{Host, Operation};
use crate::simd::{by_row, dot, vectorized};

/// The layer norm of `x + residual`, row by row.
pub fn add_and_norm(
    x: Tensor<2>,
    residual: Tensor<2>,
    weight: Tensor<1>,
    bias: Tensor<1>,
    epsilon: f32,
) -> Tensor<2> {
    let rows = [weight.clone().unsqueeze(), bias.clone().unsqueeze()];
    let Some((operation, [x, residual, weight, bias])) =
        Operation::start([&x, &residual, &rows[0], &rows[1]])
    else {
        return module::layer_norm(x + residual, weight, Some(bias), epsilon.into());
    };
    let sum = Summands { x, residual, epsilon };
    let shape = sum.x.view().dim();
    let output = by_row(shape, |row, values| {
        sum.standardize(row, values);
        vectorized! {
            for ((value, weight), bias) in values.iter_mut().zip(weight.values()).zip(bias.values()) {
                *value = *value * weight + bias;
            }
        }
    });
    operation.finish(output, move |gradient, [wants_x, _, wants_weight, wants_bias]| {
        let of_sum = by_row(shape, |row, values| {
            sum.backward(row, gradient.row(row), weight.values(), values);
        });
        let column_sums = |matrix: Array2<f32>| matrix.sum_axis(Axis(0)).insert_axis(Axis(0));
        let standardized = || by_row(shape, |row, values| _ = sum.standardize(row, values));
        [
            wants_x.then(|| of_sum.clone()),
            Some(of_sum),
            wants_weight.then(|| column_sums(standardized() * gradient.view())),
            wants_bias.then(|| column_sums(gradient.view().to_owned())),
        ]
    })
}

struct Summands {
    x: Host,
    residual: Host,
    epsilon: f32,
}

impl Summands {
    /// Writes a row's sum with mean 0 and variance 1, and returns the factor that this took.
    fn standardize(&self, row: usize, values: &mut [f32]) -> f32 {
        vectorized! {
            let summands = self.x.row(row).iter().zip(self.residual.row(row));
            values.iter_mut().zip(summands).for_each(|(sum, (x, residual))| *sum = x + residual);
            let width = values.len() as f32;
            let mean = Sum::new(values).dispatch() / width;
            let variance = SumSquareSub::new(values, mean).dispatch() / width;
            let factor = 1.0 / (variance + self.epsilon).sqrt();
            values.iter_mut().for_each(|value| *value = (*value - mean) * factor);
            factor
        }
    }

    fn backward(&self, row: usize, gradient: &[f32], weight: &[f32], values: &mut [f32]) {
        let factor = self.standardize(row, values);
        vectorized! {
            let weighted: Vec<f32> = gradient.iter().zip(weight).map(|(a, b)| a * b).collect();
            let width = values.len() as f32;
            let (mean, along) = (dot(gradient, weight) / width, dot(&weighted, values) / width);
            for (value, weighted) in values.iter_mut().zip(&weighted) {
                *value = factor * (weighted - mean - *value * along);
            }
        }
    }
}
