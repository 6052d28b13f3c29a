use burn::module::{Module, ModuleDisplay};
use subsumm_models::complaints::{Corrector, Pointer, Tagger};
use subsumm_models::{Bart, BartValuation, Bert, Checkpoint, Device, Tuning};

use crate::error::Result;

/// A model that is built from a checkpoint, and gives one back.
pub(crate) trait Network: Module + ModuleDisplay + Sync + 'static {
    fn build(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self>;

    fn snapshot(&self) -> Checkpoint;
}

macro_rules! networks {
    ($($model:ty),*: |$checkpoint:ident, $device:pat_param, $tuning:ident| $build:expr) => {$(
        impl Network for $model {
            fn build($checkpoint: &Checkpoint, $device: &Device, $tuning: Tuning) -> Result<Self> {
                Ok($build?)
            }

            fn snapshot(&self) -> Checkpoint {
                self.checkpoint()
            }
        }
    )*};
}

networks!(Bart, BartValuation, Bert: |checkpoint, device, tuning| Self::new(checkpoint, device, tuning));
networks!(Corrector, Pointer, Tagger: |checkpoint, _, tuning| Self::new(checkpoint, tuning));
