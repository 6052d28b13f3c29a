use burn::module::{Module, Param};
use burn::tensor::Tensor;
use subsumm_kernels::{Frozen, Input, LowRank, dense, gelu};

/// A linear layer, trained whole or frozen.
#[derive(Module, Debug)]
pub(crate) enum Linear {
    Trained(Trained),
    Adapted(Adapted),
}

#[derive(Module, Debug)]
pub(crate) struct Trained {
    weight: Param<Tensor<2>>,
    bias: Param<Tensor<1>>,
}

#[derive(Module, Debug)]
pub(crate) struct Adapted {
    #[module(skip)]
    base: Frozen,
    factors: Option<Factors>,
}

#[derive(Module, Debug)]
pub(crate) struct Factors {
    pub down: Param<Tensor<2>>,
    pub up: Param<Tensor<2>>,
    pub scale: f32,
}

impl Linear {
    pub fn trained(weight: Param<Tensor<2>>, bias: Param<Tensor<1>>) -> Self {
        Self::Trained(Trained { weight, bias })
    }

    pub fn adapted(base: Frozen, factors: Option<Factors>) -> Self {
        Self::Adapted(Adapted { base, factors })
    }

    pub fn forward(&self, x: &Input) -> Tensor<2> {
        match self {
            Self::Trained(layer) => dense(x.tensor(), layer.weight.val(), layer.bias.val()),
            Self::Adapted(layer) => layer.base.forward(x, layer.update()),
        }
    }

    pub fn forward_gelu(&self, x: &Input) -> Tensor<2> {
        match self {
            Self::Trained(_) => gelu(self.forward(x)),
            Self::Adapted(layer) => layer.base.forward_gelu(x, layer.update()),
        }
    }
}

impl Adapted {
    fn update(&self) -> Option<LowRank> {
        let Factors { down, up, scale } = self.factors.as_ref()?;
        Some(LowRank { down: down.val(), up: up.val(), scale: *scale })
    }
}
