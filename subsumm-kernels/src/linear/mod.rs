//! Linear layers. Weights are `[outputs, inputs]`, as in PyTorch.

mod blocks;
mod input;
mod int8;
mod panels;

use std::convert::identity;
use std::fmt;
use std::sync::Arc;

use burn::tensor::Tensor;
use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;

use crate::host::{Host, Operation, into_tensor};
use crate::product::{Right, wide_product};
use crate::{gelu, math};
pub use blocks::in_blocks;
pub use input::Input;
use input::Rows;
use panels::{Panels, TILE_ROWS};

/// How the CPU multiplies by weights that are not being trained.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// As the weights are stored.
    F32,
    /// With one scale for each output and one for each token: four times as fast, in a quarter of
    /// the memory.
    Int8,
}

impl std::str::FromStr for Precision {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match &*name.to_lowercase() {
            "f32" => Ok(Self::F32),
            "int8" => Ok(Self::Int8),
            _ => Err(format!("expected f32 or int8, found {name:?}")),
        }
    }
}

/// `x * weightᵀ + bias`, for weights that are being trained.
pub fn dense(x: Tensor<2>, weight: Tensor<2>, bias: Tensor<1>) -> Tensor<2> {
    x.matmul(weight.transpose()) + bias.unsqueeze()
}

/// A LoRA update, which adds `scale * up * down` to a weight.
#[derive(Debug, Clone)]
pub struct LowRank {
    /// `[rank, inputs]`.
    pub down: Tensor<2>,
    /// `[outputs, rank]`.
    pub up: Tensor<2>,
    /// LoRA's alpha over the rank.
    pub scale: f32,
}

/// A linear layer whose weights do not change. Clones share them.
#[derive(Clone)]
pub struct Frozen(Arc<Weights>);

#[expect(clippy::large_enum_variant, reason = "it is behind an `Arc`")]
enum Weights {
    Packed { forward: Panels, backward: Option<Panels> },
    Plain { weight: Tensor<2>, bias: Tensor<1> },
}

impl Frozen {
    /// A layer for inference. `precision` matters on the CPU back end alone.
    pub fn new(weight: Tensor<2>, bias: Tensor<1>, precision: Precision) -> Self {
        Self::pack(weight, bias, precision, None)
    }

    /// A layer that gradients can pass through, at the precision `backward`.
    pub fn with_backward(
        weight: Tensor<2>,
        bias: Tensor<1>,
        forward: Precision,
        backward: Precision,
    ) -> Self {
        Self::pack(weight, bias, forward, Some(backward))
    }

    fn pack(
        weight: Tensor<2>,
        bias: Tensor<1>,
        forward: Precision,
        backward: Option<Precision>,
    ) -> Self {
        Self(Arc::new(match (Host::of(&weight), Host::of(&bias.clone().unsqueeze())) {
            (Some(weight), Some(bias)) => Weights::Packed {
                forward: Panels::new(weight.view(), bias.values(), forward),
                backward: backward.map(|precision| {
                    Panels::new(weight.view().t(), &vec![0.0; weight.width()], precision)
                }),
            },
            _ => Weights::Plain { weight, bias },
        }))
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    ///
    /// # Panics
    ///
    /// If `x` is on another back end than the weights, or in the backward pass of a layer that was
    /// made for inference.
    pub fn forward(&self, x: &Input, update: Option<LowRank>) -> Tensor<2> {
        match (&*self.0, update) {
            (Weights::Plain { weight, bias }, None) => {
                // Data-parallel training brings inputs from other GPUs.
                let device = &x.tensor.device();
                dense(x.tensor(), weight.clone().to_device(device), bias.clone().to_device(device))
            }
            (Weights::Plain { .. }, Some(LowRank { down, up, scale })) => {
                let narrow = x.tensor().matmul(down.transpose()) * scale;
                self.forward(x, None) + narrow.matmul(up.transpose())
            }
            (Weights::Packed { forward, .. }, None) => {
                let (operation, [host]) = Operation::start([&x.tensor]).expect("f32 on the CPU");
                let layer = self.clone();
                let output = forward.apply(x.rows(&host), identity, |_, _| {});
                operation.finish(output, move |gradient, _| {
                    [Some(layer.transposed().apply(&Rows::new(gradient), identity, |_, _| {}))]
                })
            }
            (Weights::Packed { forward, .. }, Some(update)) => self.updated(forward, x, update),
        }
    }

    /// The GELU of [`forward`](Self::forward), in one pass over memory where that is possible.
    #[expect(clippy::redundant_closure, reason = "only a closure can be told to inline")]
    pub fn forward_gelu(&self, x: &Input, update: Option<LowRank>) -> Tensor<2> {
        match (&*self.0, Host::of(&x.tensor), update) {
            (Weights::Packed { forward, .. }, Some(host), None) if forward.is_int8() => {
                into_tensor(forward.apply(
                    x.rows(&host),
                    #[inline(always)]
                    |x| math::rough_gelu(x),
                    |_, _| {},
                ))
            }
            (Weights::Packed { forward, .. }, Some(host), None) => into_tensor(forward.apply(
                x.rows(&host),
                #[inline(always)]
                |x| math::gelu(x),
                |_, _| {},
            )),
            (_, _, update) => gelu(self.forward(x, update)),
        }
    }

    /// Burn's own LoRA builds the whole updated weight and its gradient, which costs more than
    /// full fine-tuning. This stays at the low rank.
    fn updated(&self, forward: &Panels, input: &Input, update: LowRank) -> Tensor<2> {
        let (operation, [x, down, up]) =
            Operation::start([&input.tensor, &update.down, &update.up]).expect("f32 on the CPU");
        let narrow = narrowed(x.view(), down.view().t(), update.scale);
        let output = with_update(forward, input.rows(&x), narrow.view(), up.view().t());
        let layer = self.clone();
        operation.finish(output, move |gradient, [wants_x, ..]| {
            let of_narrow = narrowed(gradient.view(), up.view(), update.scale);
            let of_x = || {
                with_update(layer.transposed(), &Rows::new(gradient), of_narrow.view(), down.view())
            };
            let of_up =
                wide_product(narrow.t(), gradient.view()).t().as_standard_layout().into_owned();
            [wants_x.then(of_x), Some(wide_product(of_narrow.t(), x.view())), Some(of_up)]
        })
    }

    fn transposed(&self) -> &Panels {
        match &*self.0 {
            Weights::Packed { backward: Some(panels), .. } => panels,
            _ => panic!("a layer that gradients pass through needs `Frozen::with_backward`"),
        }
    }
}

/// `scale * x * factor`, for a factor of few columns.
fn narrowed(x: ArrayView2<'_, f32>, factor: ArrayView2<'_, f32>, scale: f32) -> Array2<f32> {
    let (mut narrow, factor) = (Array2::zeros((x.nrows(), factor.ncols())), Right::new(factor));
    let blocks = narrow.axis_chunks_iter_mut(Axis(0), TILE_ROWS).into_par_iter();
    blocks
        .zip(x.axis_chunks_iter(Axis(0), TILE_ROWS))
        .for_each(|(sum, x)| factor.add_to(sum, x, scale));
    narrow
}

/// What `panels` make of `x`, plus `narrow * factor`.
fn with_update(
    panels: &Panels,
    x: &Rows,
    narrow: ArrayView2<'_, f32>,
    factor: ArrayView2<'_, f32>,
) -> Array2<f32> {
    let blocks: Vec<_> = narrow.axis_chunks_iter(Axis(0), TILE_ROWS).collect();
    let factor = Right::new(factor);
    panels.apply(x, identity, |block, sum| factor.add_to(sum, blocks[block], 1.0))
}

impl fmt::Debug for Frozen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frozen").finish_non_exhaustive()
    }
}
