use std::sync::Arc;

use burn::module::Module;

use crate::checkpoint::Checkpoint;
use crate::error::Result;
use crate::network::{Loader, Tuning, snapshot};
use crate::tokenizer::Tokenizer;

/// What a model keeps beside its network: where it came from, and its tokenizer.
#[derive(Debug)]
pub(crate) struct Origin {
    pub checkpoint: Checkpoint,
    pub tokenizer: Tokenizer,
    tuning: Tuning,
}

impl Origin {
    /// Reads the tokenizer while `build` reads the weights.
    pub fn load<T: Send>(
        loader: &Loader<'_>,
        build: impl FnOnce() -> Result<T> + Send,
    ) -> Result<(T, Arc<Self>)> {
        let checkpoint = loader.checkpoint.clone();
        let (tokenizer, network) = rayon::join(|| Tokenizer::new(&checkpoint), build);
        Ok((network?, Arc::new(Self { checkpoint, tokenizer: tokenizer?, tuning: loader.tuning })))
    }

    /// The checkpoint with the values that `model` now has.
    pub fn snapshot(&self, model: &impl Module) -> Checkpoint {
        snapshot(model, &self.checkpoint, self.tuning)
    }
}
