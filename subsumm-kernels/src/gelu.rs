use burn::tensor::{Tensor, activation};

use crate::host::Operation;
use crate::math;
use crate::simd::{by_row, vectorized};

/// The exact GELU, with the error function.
pub fn gelu(x: Tensor<2>) -> Tensor<2> {
    let Some((operation, [x])) = Operation::start([&x]) else { return activation::gelu(x) };
    let output = by_row(x.view().dim(), |row, values| {
        vectorized! {
            for (value, &x) in values.iter_mut().zip(x.row(row)) {
                *value = math::gelu(x);
            }
        }
    });
    operation.finish(output, move |gradient, _| {
        [Some(by_row(x.view().dim(), |row, values| {
            vectorized! {
                for ((value, &x), by) in values.iter_mut().zip(x.row(row)).zip(gradient.row(row)) {
                    let (share, density) = math::normal(x);
                    *value = x.mul_add(density, share) * by;
                }
            }
        }))]
    })
}
