//! Burn's AdamW and schedules, as a stage's settings choose them.

use burn::lr_scheduler::composed::ComposedLrSchedulerConfig;
use burn::lr_scheduler::cosine::CosineAnnealingLrSchedulerConfig;
use burn::lr_scheduler::linear::LinearLrSchedulerConfig;
use burn::lr_scheduler::module_lr_scheduler::ModuleLrScheduler;
use burn::lr_scheduler::noam::NoamLrSchedulerConfig;
use burn::module::{Module, ModuleVisitor, Param};
use burn::optim::{AdamWConfig, GradientsParams, ModuleOptimizer};
use burn::tensor::Tensor;

use crate::error::{Error, Result};
use crate::settings::{Schedule, Stage};

/// Where the falling schedules end, as in the paper.
const LAST_RATE: f64 = 1e-8;

/// With PyTorch's epsilon, which is a thousandth of Burn's.
pub(super) fn adam(stage: &Stage) -> ModuleOptimizer {
    AdamWConfig::new().with_epsilon(1e-8).with_weight_decay(stage.weight_decay).init()
}

pub(super) fn schedule(stage: &Stage, steps: usize) -> Result<ModuleLrScheduler> {
    let (rate, warmup) = (stage.learning_rate, stage.warmup.max(1));
    let rising = LinearLrSchedulerConfig::new(1.0 / warmup as f64, 1.0, (warmup - 1).max(1));
    let rising = ComposedLrSchedulerConfig::new().linear(rising);
    let last = LAST_RATE.min(rate);
    match stage.schedule {
        Schedule::Constant => rising.constant(rate).init(),
        Schedule::Linear => rising.linear(LinearLrSchedulerConfig::new(rate, last, steps)).init(),
        Schedule::Cosine => rising
            .cosine(CosineAnnealingLrSchedulerConfig::new(rate, steps).with_min_lr(last))
            .init(),
        Schedule::InverseRoot => {
            NoamLrSchedulerConfig::new(rate).with_warmup_steps(warmup).with_model_size(1).init()
        }
    }
    .map_err(Error::Settings)
}

/// Divides `gradients` by `count`, and shortens them to `clip` unless that is 0. Returns their
/// length before that. Burn's own clipping takes each tensor alone, and the paper's all together.
pub(super) fn average_and_clip(
    model: &impl Module,
    gradients: &mut GradientsParams,
    count: usize,
    clip: f32,
) -> f32 {
    let mut scaler = Scaler { gradients, factor: 1.0 / count as f32, squares: Vec::new() };
    model.visit(&mut scaler);
    let length =
        Tensor::cat(std::mem::take(&mut scaler.squares), 0).sum().into_scalar::<f32>().sqrt();
    if clip > 0.0 && length > clip {
        scaler.factor = clip / length;
        model.visit(&mut scaler);
    }
    length
}

struct Scaler<'a> {
    gradients: &'a mut GradientsParams,
    factor: f32,
    /// Each scaled gradient's sum of squares.
    squares: Vec<Tensor<1>>,
}

impl ModuleVisitor for Scaler<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        if let Some(gradient) = self.gradients.remove::<D>(param.id) {
            let gradient = gradient * self.factor;
            self.squares.push(gradient.clone().square().sum());
            self.gradients.register(param.id, gradient);
        }
    }
}
