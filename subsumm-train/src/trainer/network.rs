use burn::module::{Module, ModuleDisplay};
use subsumm_models::{Bart, BartValuation, Bert, Checkpoint, Device, Tuning};

use crate::error::Result;

/// A model that is built from a checkpoint, and gives one back.
pub(crate) trait Network: Module + ModuleDisplay + Sync + 'static {
    fn build(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self>;

    fn snapshot(&self) -> Checkpoint;
}

macro_rules! networks {
    ($($model:ty),*) => {$(
        impl Network for $model {
            fn build(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self> {
                Ok(Self::new(checkpoint, device, tuning)?)
            }

            fn snapshot(&self) -> Checkpoint {
                self.checkpoint()
            }
        }
    )*};
}

networks!(Bart, BartValuation, Bert);
