use burn::tensor::Tensor;
use ndarray::Axis;
use rayon::prelude::*;

use super::panels::TILE_ROWS;
use crate::host::{Host, into_tensor};

/// `layers(x, y)`, for frozen layers that treat each row by itself and keep the shape of `x`.
///
/// On the CPU, a few rows at a time go through all the layers, so that what lies between them stays
/// in the cache. The result takes the place of `x`.
pub fn in_blocks(
    x: Tensor<2>,
    y: Tensor<2>,
    layers: impl Fn(Tensor<2>, Tensor<2>) -> Tensor<2> + Sync,
) -> Tensor<2> {
    let (Some(host), Some(y)) = (Host::of(&x), Host::of(&y)) else { return layers(x, y) };
    drop(x);
    let mut x = host.into_array();
    let blocks = x.axis_chunks_iter_mut(Axis(0), TILE_ROWS).into_par_iter();
    blocks.zip(y.view().axis_chunks_iter(Axis(0), TILE_ROWS)).for_each(|(mut x, y)| {
        let result = layers(into_tensor(x.to_owned()), into_tensor(y.to_owned()));
        x.assign(&Host::of(&result).expect("frozen layers").view());
    });
    into_tensor(x)
}
