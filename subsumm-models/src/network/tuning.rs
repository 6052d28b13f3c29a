//! Which weights of a network are trained, and their way back into a checkpoint.

use std::collections::HashMap;

use burn::module::{Module, ModuleVisitor, Param, ParamId};
use burn::tensor::Tensor;
use ndarray::{ArcArray, IxDyn};

use crate::checkpoint::{Checkpoint, names};

/// Which weights get gradients.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tuning {
    /// None: the network is for inference.
    Frozen,
    /// All of them, in f32.
    Full,
    /// Low-rank factors on every linear layer of the body, and any head that the adapter holds.
    /// Training goes on from the checkpoint's factors if it has them.
    Lora {
        /// The width of the factors.
        rank: usize,
        /// Their product is multiplied by `alpha / rank`.
        alpha: f32,
        /// What new factors are drawn from.
        seed: u64,
    },
}

/// A trained tensor's id is the FNV-1a hash of its name, so that an optimiser's saved state finds
/// it again in another process.
pub(crate) fn id_of(name: &str) -> ParamId {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    name.bytes().fold(0xcbf2_9ce4_8422_2325, step).into()
}

/// `origin`, from which `network` was built with `tuning`, with the values that it now has.
pub(crate) fn snapshot(network: &impl Module, origin: &Checkpoint, tuning: Tuning) -> Checkpoint {
    let factors = origin.names().filter_map(names::factors).flatten();
    let names = origin.names().map(str::to_owned).chain(factors);
    let names = names.map(|name| (id_of(&name), name)).collect();
    let mut collector = Collector { names, checkpoint: origin.clone() };
    let adapter = &mut collector.checkpoint.adapter;
    match tuning {
        Tuning::Frozen => {}
        // Its factors were merged when the network was built.
        Tuning::Full => adapter.tensors.retain(|name, _| !names::is_factor(name)),
        Tuning::Lora { rank, alpha, .. } => adapter.scale = alpha / rank as f32,
    }
    network.visit(&mut collector);
    collector.checkpoint
}

struct Collector {
    names: HashMap<ParamId, String>,
    checkpoint: Checkpoint,
}

impl ModuleVisitor for Collector {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let Some(name) = self.names.remove(&param.id) else { return };
        let values: Vec<f32> = param.val().into_data().iter().collect();
        let values = ArcArray::from_shape_vec(IxDyn(&param.dims()), values);
        self.checkpoint.adapter.tensors.insert(name, values.expect("one value for each place"));
    }
}
