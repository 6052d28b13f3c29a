//! The first weights of a network that has no pretrained ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use ndarray::{ArcArray, ArrayD, IxDyn};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::{CONFIG, Checkpoint, Source, WEIGHTS};
use crate::error::Result;
use crate::network::id_of;

/// Draws each tensor that a network asks for, and remembers it.
pub(super) struct Blank {
    seed: u64,
    drawn: Mutex<BTreeMap<String, ArcArray<f32, IxDyn>>>,
}

impl Checkpoint {
    /// A checkpoint of `config`, with a new value for every tensor that `build` reads.
    pub(crate) fn drawn<T>(
        config: &Value,
        seed: u64,
        build: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Self> {
        let no_tensors = [&2_u64.to_le_bytes()[..], b"{}"].concat();
        let mut empty = Self::open(Source::from_files([
            (CONFIG, config.to_string().into_bytes()),
            (WEIGHTS, no_tensors),
        ]))?;
        let blank = Arc::new(Blank { seed, drawn: Mutex::default() });
        build(&Self { blank: Some(blank.clone()), ..empty.clone() })?;
        empty.adapter.tensors.extend(blank.drawn.lock().expect("no thread panics with it").clone());
        Ok(empty)
    }
}

impl Blank {
    /// Matrices are drawn as PyTorch's linear layers are.
    pub fn draw(&self, name: &str, shape: &[usize]) -> ArrayD<f32> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed ^ id_of(name).val());
        let tensor = match *shape {
            [_, inputs] => {
                let bound = (inputs as f32).powf(-0.5);
                ArrayD::from_shape_simple_fn(shape, || random.random_range(-bound..bound))
            }
            _ => ArrayD::from_elem(shape, f32::from(name.ends_with("weight"))),
        };
        self.drawn
            .lock()
            .expect("no thread panics with it")
            .insert(name.to_owned(), tensor.to_shared());
        tensor
    }
}
