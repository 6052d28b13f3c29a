//! The blocks of every layer. Each ends by adding its input and normalising.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use subsumm_kernels::{Attention, Dropout, Input, Spans, add_and_norm};

use super::architecture::Layout;
use super::linear::Linear;
use super::loader::Loader;
use crate::error::Result;

#[derive(Module, Debug)]
pub(crate) struct Norm {
    weight: Param<Tensor<1>>,
    bias: Param<Tensor<1>>,
    epsilon: f32,
}

impl Norm {
    pub fn load(loader: &Loader<'_>, layout: &Layout, name: &str) -> Result<Self> {
        let part = |part| loader.param(&format!("{name}.{part}"), [layout.width]);
        Ok(Self { weight: part("weight")?, bias: part("bias")?, epsilon: layout.epsilon })
    }

    pub fn of_sum(&self, x: Tensor<2>, residual: Tensor<2>) -> Tensor<2> {
        add_and_norm(x, residual, self.weight.val(), self.bias.val(), self.epsilon)
    }
}

#[derive(Module, Debug)]
pub(crate) struct AttentionBlock {
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    norm: Norm,
    pub heads: usize,
}

impl AttentionBlock {
    pub fn load(loader: &Loader<'_>, layout: &Layout, names: [String; 5]) -> Result<Self> {
        let linear = |at: usize| loader.linear(&names[at], [layout.width; 2]);
        Ok(Self {
            query: linear(0)?,
            key: linear(1)?,
            value: linear(2)?,
            output: linear(3)?,
            norm: Norm::load(loader, layout, &names[4])?,
            heads: layout.heads,
        })
    }

    pub fn keys_and_values(&self, x: &Input) -> [Tensor<2>; 2] {
        [self.key.forward(x), self.value.forward(x)]
    }

    pub fn queries(&self, x: &Input) -> Tensor<2> {
        self.query.forward(x)
    }

    /// What each sequence of `x` finds in its counterpart in `source`.
    pub fn attend(
        &self,
        (x, queries): (&Input, &Spans),
        (source, keys): (&Input, &Spans),
        is_causal: bool,
    ) -> Tensor<2> {
        let attention = Attention { heads: self.heads, queries, keys, is_causal };
        let [keys, values] = self.keys_and_values(source);
        attention.apply(self.queries(x), keys, values)
    }

    /// Adds to `x` what its queries have `found`.
    pub fn finish(&self, found: Tensor<2>, x: Tensor<2>, dropout: &mut Dropout) -> Tensor<2> {
        self.norm.of_sum(dropout.apply(self.output.forward(&found.into())), x)
    }
}

#[derive(Module, Debug)]
pub(crate) struct FeedForward {
    up: Linear,
    down: Linear,
    norm: Norm,
}

impl FeedForward {
    pub fn load(loader: &Loader<'_>, layout: &Layout, layer: usize) -> Result<Self> {
        let [up, down, norm] = layout.in_layer(layer, layout.names.feed_forward);
        Ok(Self {
            up: loader.linear(&up, [layout.hidden, layout.width])?,
            down: loader.linear(&down, [layout.width, layout.hidden])?,
            norm: Norm::load(loader, layout, &norm)?,
        })
    }

    pub fn forward(&self, x: Tensor<2>, dropout: &mut Dropout) -> Tensor<2> {
        let change = self.down.forward(&self.up.forward_gelu(&x.clone().into()).into());
        self.norm.of_sum(dropout.apply(change), x)
    }
}
