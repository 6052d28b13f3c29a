//! Builds a network's parts from a checkpoint. Every value comes from there, but new LoRA factors.

use burn::module::{Param, ParamId};
use burn::tensor::{Tensor, TensorData};
use ndarray::{Array, ArrayD, Dimension};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use subsumm_kernels::{Frozen, Precision};

use super::linear::{Factors, Linear};
use super::tuning::{Tuning, id_of};
use crate::checkpoint::{Checkpoint, names};
use crate::device::Device;
use crate::error::{Error, Result};

pub(crate) struct Loader<'a> {
    pub checkpoint: &'a Checkpoint,
    pub device: Device,
    tensors: burn::tensor::Device,
    pub tuning: Tuning,
}

impl<'a> Loader<'a> {
    pub fn new(checkpoint: &'a Checkpoint, device: &Device, tuning: Tuning) -> Result<Self> {
        if let Tuning::Lora { rank: 0, .. } = tuning {
            return Err(Error::input("a LoRA rank of at least 1", 0));
        }
        Ok(Self { checkpoint, device: *device, tensors: device.open()?, tuning })
    }

    pub fn is_trained(&self, name: &str) -> bool {
        match self.tuning {
            Tuning::Frozen => false,
            Tuning::Full => true,
            Tuning::Lora { .. } => self.checkpoint.adapter.tensors.contains_key(name),
        }
    }

    pub fn tensor<const D: usize>(&self, name: &str, shape: [usize; D]) -> Result<Tensor<D>> {
        Ok(self.upload(self.checkpoint.merged(name, &shape)?))
    }

    pub fn zeros(&self, length: usize) -> Tensor<1> {
        Tensor::zeros([length], &self.tensors)
    }

    pub fn param<const D: usize>(&self, name: &str, shape: [usize; D]) -> Result<Param<Tensor<D>>> {
        Ok(self.named(name, self.tensor(name, shape)?))
    }

    pub fn named<const D: usize>(&self, name: &str, tensor: Tensor<D>) -> Param<Tensor<D>> {
        if self.is_trained(name) {
            trained(name, tensor)
        } else {
            Param::initialized(ParamId::new(), tensor)
        }
    }

    /// A layer of the body: the kind that LoRA adapts and int8 speeds up.
    pub fn linear(&self, name: &str, [outputs, inputs]: [usize; 2]) -> Result<Linear> {
        let (weight, precision) = (format!("{name}.weight"), self.device.precision());
        match self.tuning {
            Tuning::Lora { rank, alpha, seed } if !self.is_trained(&weight) => {
                let base = self.upload(self.checkpoint.unmerged(&weight, &[outputs, inputs])?);
                let bias = self.tensor(&format!("{name}.bias"), [outputs])?;
                let factors = self.factors(&weight, [outputs, inputs], rank, alpha, seed)?;
                Ok(Linear::adapted(self.frozen(base, bias, [precision; 2]), Some(factors)))
            }
            _ => self.unadapted(name, [outputs, inputs], precision),
        }
    }

    /// A small layer at the end, where rounding would gain no time.
    pub fn head(&self, name: &str, shape: [usize; 2]) -> Result<Linear> {
        self.unadapted(name, shape, Precision::F32)
    }

    fn unadapted(&self, name: &str, shape: [usize; 2], precision: Precision) -> Result<Linear> {
        let (weight, bias) = (format!("{name}.weight"), format!("{name}.bias"));
        let is_trained = self.is_trained(&weight);
        let (weight, bias) = (self.param(&weight, shape)?, self.param(&bias, [shape[0]])?);
        Ok(if is_trained {
            Linear::trained(weight, bias)
        } else {
            Linear::adapted(self.frozen(weight.val(), bias.val(), [precision; 2]), None)
        })
    }

    pub fn frozen(&self, weight: Tensor<2>, bias: Tensor<1>, precision: [Precision; 2]) -> Frozen {
        match self.tuning {
            Tuning::Frozen => Frozen::new(weight, bias, precision[0]),
            _ => Frozen::with_backward(weight, bias, precision[0], precision[1]),
        }
    }

    /// The checkpoint's factors, or else new ones that change nothing yet, drawn as PEFT's are.
    fn factors(
        &self,
        weight: &str,
        [outputs, inputs]: [usize; 2],
        rank: usize,
        alpha: f32,
        seed: u64,
    ) -> Result<Factors> {
        let (adapter, scale) = (&self.checkpoint.adapter, alpha / rank as f32);
        let [down, up] = match adapter.factors(weight) {
            Some([down, _]) if down.nrows() != rank => {
                return Err(Error::model(
                    self.checkpoint,
                    format!("LoRA of rank {rank}"),
                    down.nrows(),
                ));
            }
            Some([down, up]) => [down.to_owned(), up.mapv(|value| value * (adapter.scale / scale))],
            None => {
                let mut random = ChaCha8Rng::seed_from_u64(seed ^ id_of(weight).val());
                let bound = (inputs as f32).powf(-0.5);
                let down = Array::from_shape_simple_fn((rank, inputs), || {
                    random.random_range(-bound..bound)
                });
                [down, Array::zeros((outputs, rank))]
            }
        };
        let names = names::factors(weight).expect("a weight's name");
        let (down, up) =
            (trained(&names[0], self.upload(down)), trained(&names[1], self.upload(up)));
        Ok(Factors { down, up, scale })
    }

    fn upload<const D: usize>(&self, values: Array<f32, impl Dimension>) -> Tensor<D> {
        let values: ArrayD<f32> = values.into_dyn();
        let shape = values.shape().to_vec();
        Tensor::from_data(TensorData::new(values.into_raw_vec_and_offset().0, shape), &self.tensors)
    }
}

fn trained<const D: usize>(name: &str, tensor: Tensor<D>) -> Param<Tensor<D>> {
    Param::initialized(id_of(name), tensor.autodiff().require_grad())
}
