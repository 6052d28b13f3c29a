//! The loop that every recipe runs: steps, validation, early stopping and checkpoints.
//!
//! What a step reads and drops follows from the seed and its number, so a resumed run needs no
//! random state, and ends with the same weights as an unbroken one.

mod network;
mod optimizer;
mod report;
mod state;
mod workers;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use burn::tensor::Tensor;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use subsumm_models::{Checkpoint, Device, Dropout, Source, Tuning};

use crate::Event;
use crate::error::{Error, Result};
use crate::files::digest_of;
use crate::settings::Stage;
use network::Network;
use state::Progress;
pub(crate) use state::difference;
use workers::{Task, Workers};

/// The most work that a kill can lose.
const SAVE_EVERY: Duration = Duration::from_secs(120);
/// A loss this many times the first one has diverged.
const RUNAWAY: f32 = 20.0;

/// What is particular to one model's training.
pub(crate) trait Objective: Send + Sync + 'static {
    type Model: Network;

    /// How many items make an epoch.
    fn items(&self) -> usize;

    /// How many items go through the network together.
    fn items_at_once(&self) -> usize {
        1
    }

    fn loss(
        &self,
        model: &Self::Model,
        items: &[usize],
        seed: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>>;

    /// A score, for which higher is better, and its parts by name.
    fn validate(&self, model: Self::Model) -> Result<(f64, BTreeMap<String, f64>)>;
}

/// How a model did on the validation data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Validation {
    /// How many steps it had been trained for.
    pub step: usize,
    /// What picks the best model; higher is better.
    pub score: f64,
    /// The measures behind it, such as `"pros ROUGE-1"`.
    pub measures: BTreeMap<String, f64>,
}

pub(crate) type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// `source`, whose downloads `listener` hears of.
pub(crate) fn followed(source: Source, listener: &Listener) -> Source {
    let listener = listener.clone();
    source.on_download(move |download| listener(Event::Download(download)))
}

/// What the runs that make one model share.
pub(crate) struct Site<'a> {
    pub folder: &'a Path,
    pub seed: u64,
    /// Of the data.
    pub digest: &'a str,
    pub devices: Vec<Device>,
    pub start: Option<&'a Source>,
    pub listener: &'a Listener,
}

/// One model to fit, whose best version is saved in the folder `name`.
pub(crate) struct Run<'a, O> {
    pub site: Site<'a>,
    pub name: &'a str,
    pub stage: &'a Stage,
    pub objective: Arc<O>,
    /// Whatever else a resumed run must share.
    pub identity: Value,
}

impl<O: Objective> Run<'_, O> {
    /// `adopt` gets the score whenever a better model has been saved.
    pub fn fit(&self, start: &Checkpoint, adopt: impl Fn(f64) -> Result<()>) -> Result<()> {
        let Self { site, name, stage, objective, .. } = self;
        let (seed, folder) = (site.seed, site.folder.join("runs").join(name));
        let per_epoch = objective.items() as f64 / stage.batch as f64;
        let steps = stage.steps.unwrap_or((stage.epochs * per_epoch).ceil() as usize);
        let mut schedule = optimizer::schedule(stage, steps)?;
        let identity = json!({
            "seed": seed, "set of data": site.digest, "stage": stage, "other": self.identity,
            "precision": format!("{:?}", site.devices[0].precision()),
            "model to start from": site.start.map(digest_of).transpose()?,
        });
        let model = O::Model::build(start, &site.devices[0], stage.tuning(seed))?;
        let path = &folder.join("state.safetensors");
        let (mut progress, mut model, mut adam) =
            state::resume(path, identity, model, optimizer::adam(stage))?;
        let own = site.folder.join(name);
        let conflict =
            |reason: &str| Err(Error::State { path: own.clone(), reason: reason.into() });
        match (path.exists(), own.exists()) {
            (false, true) => return conflict("a trained model is here already"),
            (false, false) => state::save(path, &progress, &model, &adam)?,
            (true, false) if !progress.validations.is_empty() => {
                return conflict("this run's model is gone");
            }
            _ => {}
        }
        let first = progress.losses.len();
        (0..first).for_each(|_| _ = schedule.step());

        let (workers, mut order) =
            (Workers::new(&site.devices)?, Order::new(objective.items(), seed));
        let (started, mut saved) = (Instant::now(), Instant::now());
        for step in first..=steps {
            // Step 0 shows what the start was worth, and keeps it if training does only harm.
            let is_due = step % stage.validate_every == 0 || step == steps;
            let is_new = is_due && progress.validations.last().is_none_or(|last| last.step < step);
            if is_new && let Some(score) = self.validate(&model, &mut progress)? {
                adopt(score)?;
            }
            let is_over = step == steps || stale(&progress) >= stage.patience;
            // A state is saved only once the step after it has proved sound.
            let next = (!is_over)
                .then(|| self.gradients(&workers, &model, &mut order, &progress))
                .transpose()?;
            if is_new || saved.elapsed() > SAVE_EVERY {
                report::write(&folder, &progress)?;
                state::save(path, &progress, &model, &adam)?;
                saved = Instant::now();
            }
            let Some((loss, gradients)) = next else { break };
            model = adam.step(schedule.step(), model, gradients);
            progress.losses.push(loss);
            let left =
                started.elapsed().mul_f64((steps - step - 1) as f64 / (step + 1 - first) as f64);
            (site.listener)(Event::Step {
                run: name,
                done: step + 1,
                total: steps,
                loss: Some(loss),
                left,
            });
        }
        Ok(())
    }

    fn gradients(
        &self,
        workers: &Workers<O::Model>,
        model: &O::Model,
        order: &mut Order,
        progress: &Progress,
    ) -> Result<(f32, burn::optim::GradientsParams)> {
        let (step, &Stage { batch, dropout, clip, .. }) = (progress.losses.len(), self.stage);
        let items: Vec<usize> =
            (step * batch..(step + 1) * batch).map(|at| order.item(at)).collect();
        let mut random = generator(self.site.seed, 2 * step);
        let tasks = items.chunks(self.objective.items_at_once()).map(|items| -> Task<O::Model> {
            let (objective, items, seed) =
                (self.objective.clone(), items.to_vec(), random.next_u64());
            Box::new(move |model| {
                Ok(objective.loss(model, &items, seed, &mut Dropout::new(dropout, seed))?
                    * items.len() as f32)
            })
        });
        let (loss, mut gradients) = workers.run(model, tasks.collect())?;
        let (loss, length) =
            (loss / batch as f32, optimizer::average_and_clip(model, &mut gradients, batch, clip));
        let limit = progress.losses.first().map_or(f32::MAX, |first| RUNAWAY * first.max(1.0));
        if loss < limit && length.is_finite() {
            Ok((loss, gradients))
        } else {
            Err(Error::Diverged { step: step + 1, loss })
        }
    }

    /// Scores the model as users would load it, and saves it and gives its score if it is the best
    /// so far, or within the tolerance of that.
    fn validate(&self, model: &O::Model, progress: &mut Progress) -> Result<Option<f64>> {
        let (checkpoint, step) = (model.snapshot(), progress.losses.len());
        let frozen = O::Model::build(&checkpoint, &self.site.devices[0], Tuning::Frozen)?;
        let (score, mut measures) = self.objective.validate(frozen)?;
        measures.retain(|_, value| value.is_finite());
        if !score.is_finite() {
            return Err(Error::Lacking(format!(
                "validation data that can score the {} model",
                self.name
            )));
        }
        let validation = Validation { step, score, measures };
        progress.validations.push(validation.clone());
        // A small validation set is noisy, and the later model has seen more.
        let is_close = |other: &Validation| score + self.stage.tolerance > other.score;
        let has_gained = score > progress.validations[0].score;
        let is_best =
            stale(progress) == 0 || has_gained && progress.validations.iter().all(is_close);
        let folder = self.site.folder.join(self.name);
        match self.stage.rank {
            _ if !is_best => {}
            0 => checkpoint.save(folder)?,
            _ => checkpoint.save_adapter(folder)?,
        }
        (self.site.listener)(Event::Validation {
            run: self.name,
            validation: &validation,
            is_best,
        });
        Ok(is_best.then_some(score))
    }
}

/// How many validations have passed since the best.
fn stale(progress: &Progress) -> usize {
    let since = progress.validations.iter().rev().enumerate();
    since.max_by(|a, b| a.1.score.total_cmp(&b.1.score)).map_or(0, |(count, _)| count)
}

/// One of many independent generators from one seed.
pub(crate) fn generator(seed: u64, stream: usize) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream as u64);
    random
}

/// The items, shuffled anew for each epoch.
struct Order {
    seed: u64,
    epoch: Option<usize>,
    items: Vec<usize>,
}

impl Order {
    fn new(count: usize, seed: u64) -> Self {
        Self { seed, epoch: None, items: (0..count).collect() }
    }

    fn item(&mut self, position: usize) -> usize {
        let epoch = position / self.items.len();
        if self.epoch.replace(epoch) != Some(epoch) {
            self.items.sort();
            self.items.shuffle(&mut generator(self.seed, 2 * epoch + 1));
        }
        self.items[position % self.items.len()]
    }
}
