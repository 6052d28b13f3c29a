//! LoRA adapters, in the format of Hugging Face's PEFT.

use std::collections::BTreeMap;

use ndarray::linalg::general_mat_mul;
use ndarray::{ArcArray, ArrayD, Ix2, IxDyn};
use serde_json::json;

use super::config::Config;
use super::names;
use super::weights::Weights;
use crate::error::{Error, Result};

/// What a checkpoint changes in its base model.
#[derive(Debug, Clone, Default)]
pub(crate) struct Adapter {
    /// What the product of two factors is multiplied by.
    pub scale: f32,
    /// LoRA factors, and whole tensors that stand in for the base model's.
    pub tensors: BTreeMap<String, ArcArray<f32, IxDyn>>,
}

impl Adapter {
    pub(super) fn read(config: &Config, file: &Weights, base: &Weights) -> Result<Self> {
        config.require("peft_type", json!("LORA"))?;
        for (key, usual) in [
            ("use_dora", json!(false)),
            ("alpha_pattern", json!({})),
            ("rank_pattern", json!({})),
            ("layer_replication", json!(null)),
            ("alora_invocation_tokens", json!(null)),
        ] {
            config.require(key, usual)?;
        }
        // PiSSA and its like also change the base model.
        if let Ok(Some(start)) = config.get::<String>("init_lora_weights")
            && !["gaussian", "eva", "orthogonal"].contains(&&*start)
        {
            return Err(config.wrong("init_lora_weights", "a start that keeps the base model"));
        }
        let rank = config.size("r")?;
        let alpha: f32 = config.get("lora_alpha")?.ok_or(config.wrong("lora_alpha", "a number"))?;
        let is_stabilized = config.get("use_rslora")? == Some(true);
        let scale = alpha / if is_stabilized { (rank as f32).sqrt() } else { rank as f32 };

        for name in file.names().filter(|name| names::is_factor(name)) {
            check_factor(name, rank, file, base)?;
        }
        let tensors =
            file.names().map(|name| Ok((name.to_owned(), file.read(name)?.into_shared())));
        let adapter = Self { scale, tensors: tensors.collect::<Result<_>>()? };
        adapter.check_targets(config, file, base)?;
        Ok(adapter)
    }

    /// A layer that the settings list and the file lacks would silently stay as it was.
    fn check_targets(&self, config: &Config, file: &Weights, base: &Weights) -> Result<()> {
        let is_narrowed = |key| config.values.get(key).is_some_and(|value| !value.is_null());
        let Ok(Some(targets)) = config.get::<Vec<String>>("target_modules") else { return Ok(()) };
        if is_narrowed("layers_to_transform") || is_narrowed("exclude_modules") {
            return Ok(());
        }
        for target in targets.iter().map(|target| format!(".{}.weight", names::short(target))) {
            let is_target =
                |name: &&str| name.starts_with("encoder.") || name.starts_with("decoder.");
            let mut layers =
                base.names().filter(is_target).filter(|name| format!(".{name}").ends_with(&target));
            if let Some(weight) = layers.find(|weight| self.factors(weight).is_none()) {
                return Err(Error::model(
                    file.name(),
                    format!("LoRA factors for {weight}"),
                    "none",
                ));
            }
        }
        Ok(())
    }

    /// The factors that update `weight`: down, then up.
    pub fn factors(&self, weight: &str) -> Option<[ArcArray<f32, Ix2>; 2]> {
        let factor = |name: String| self.tensors.get(&name)?.clone().into_dimensionality().ok();
        let [down, up] = names::factors(weight)?;
        Some([factor(down)?, factor(up)?])
    }

    pub fn merge_into(&self, name: &str, weight: &mut ArrayD<f32>) {
        if let (Some([down, up]), Ok(mut weight)) =
            (self.factors(name), weight.view_mut().into_dimensionality::<Ix2>())
        {
            general_mat_mul(self.scale, &up, &down, 1.0, &mut weight);
        }
    }
}

/// Checks that `name` is one of two factors that fit a matrix of the base model.
fn check_factor(name: &str, rank: usize, file: &Weights, base: &Weights) -> Result<()> {
    let weight = format!("{}.weight", name.split(".lora_").next().unwrap_or(name));
    let factors = names::factors(&weight).filter(|factors| factors.iter().any(|own| own == name));
    let (Some(factors), Some(&[outputs, inputs]), None) =
        (factors, base.shape(&weight), file.shape(&weight))
    else {
        let expected = format!("LoRA factors for the linear layers of {}", base.name());
        return Err(Error::model(file.name(), expected, name));
    };
    for (factor, shape) in factors.iter().zip([[rank, inputs], [outputs, rank]]) {
        if file.shape(factor) != Some(&shape) {
            let found = file.shape(factor).map_or("none".to_owned(), |shape| format!("{shape:?}"));
            return Err(Error::model(file.name(), format!("{factor} of shape {shape:?}"), found));
        }
    }
    Ok(())
}
