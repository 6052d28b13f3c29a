//! Gradients for a batch, by Burn's data-parallel step.

use burn::data::dataloader::{DataLoaderIterator, Progress};
use burn::data::dataset::DatasetError;
use burn::module::Module;
use burn::optim::{GradientsAccumulator, GradientsParams};
use burn::tensor::{ExecutionError, Tensor};
use burn::train::train::MultiDevicesTrainStep;
use burn::train::{InferenceStep, ItemLazy, TrainOutput, TrainStep};
use subsumm_models::Device;

use super::Network;
use crate::error::{Error, Result};

/// Computes the loss of one item.
pub(super) type Task<M> = Box<dyn FnOnce(&M) -> Result<Tensor<1>> + Send>;

pub(super) struct Workers<M: Network> {
    step: MultiDevicesTrainStep<Trainee<M>>,
    devices: Vec<burn::tensor::Device>,
}

impl<M: Network> Workers<M> {
    pub fn new(devices: &[Device]) -> Result<Self> {
        let devices: Vec<_> = devices.iter().map(Device::open).collect::<Result<_, _>>()?;
        Ok(Self { step: MultiDevicesTrainStep::new(&devices), devices })
    }

    /// The sums of the tasks' losses and gradients. A device holds one task at a time, and they are
    /// summed in order, so the number of devices changes neither the memory nor the result.
    pub fn run(&self, model: &M, tasks: Vec<Task<M>>) -> Result<(f32, GradientsParams)> {
        let (trainee, mut tasks) =
            (Trainee { model: model.clone() }, tasks.into_iter().enumerate());
        let (mut loss, mut sum) = (0.0, GradientsAccumulator::new());
        while tasks.len() > 0 {
            let loader = |_| Box::new(Single(tasks.next())) as Box<dyn DataLoaderIterator<_>>;
            let mut loaders: Vec<_> = self.devices.iter().map(loader).collect();
            let round = self.step.step(&mut loaders, &trainee);
            let (mut outputs, _) = round.map_err(|error| Error::Worker(error.to_string()))?;
            outputs.sort_by_key(|output| output.output.item.0);
            for TrainOutput { grads, item } in outputs.into_iter().map(|output| output.output) {
                loss += item.1?;
                sum.accumulate(model, grads.to_device(&self.devices[0], model));
            }
        }
        Ok((loss, sum.grads()))
    }
}

#[derive(Module, Debug)]
struct Trainee<M> {
    model: M,
}

/// A task's position, and its loss.
struct Outcome(usize, Result<f32>);

impl<M: Network> TrainStep for Trainee<M> {
    type Input = (usize, Task<M>);
    type Output = Outcome;

    fn step(&self, (position, task): Self::Input) -> TrainOutput<Outcome> {
        // Inside the pool, the many small operations start without waking a thread each time.
        rayon::scope(|_| match task(&self.model) {
            Ok(loss) => {
                TrainOutput::new(self, loss.backward(), Outcome(position, Ok(loss.into_scalar())))
            }
            Err(error) => {
                TrainOutput { grads: GradientsParams::new(), item: Outcome(position, Err(error)) }
            }
        })
    }
}

/// Burn asks for this, but recipes validate the saved model instead.
impl<M> InferenceStep for Trainee<M> {
    type Input = ();
    type Output = ();

    fn step(&self, (): ()) {}
}

impl ItemLazy for Outcome {
    fn sync(self) -> Result<Self, ExecutionError> {
        Ok(self)
    }
}

/// A loader of one item, or none.
struct Single<T>(Option<T>);

impl<T> Iterator for Single<T> {
    type Item = Result<T, DatasetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().map(Ok)
    }
}

impl<T> DataLoaderIterator<T> for Single<T> {
    fn progress(&self) -> Progress {
        Progress::new(0, 1, None)
    }
}
