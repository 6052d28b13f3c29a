//! The small networks that condense complaint reports. `subsumm-complaints` gives them their input.
//!
//! They start from no pretrained weights, and always run on the CPU in f32. What they know of
//! language comes from the states of a frozen BERT, which runs on any device.

mod corrector;
mod cursor;
mod pointer;
mod tagger;

use burn::tensor::{Tensor, TensorData};
use half::f16;
use half::slice::HalfFloatSliceExt;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::network::{Architecture, COMPLAINTS, Loader};
use crate::{Checkpoint, Device, Precision, Tuning};
pub use corrector::{Corrector, Graph};
pub use pointer::{Passage, Pointer};
pub use tagger::{Sentence, Tagger};

const VERSION: usize = 1;
/// The facts that rules know of a row, one a bit.
pub type Hints = u64;
/// A lone bit must be heard beside hundreds of states.
const HINT_SIZE: f32 = 3.0;

/// `settings`, marked as those of `network`.
fn config(network: &str, mut settings: Value) -> Value {
    settings["model_type"] = json!(COMPLAINTS.name);
    settings["network"] = json!(network);
    settings["version"] = json!(VERSION);
    settings
}

fn loader<'a>(checkpoint: &'a Checkpoint, network: &str, tuning: Tuning) -> Result<Loader<'a>> {
    let config = &checkpoint.config;
    Architecture::among(&[&COMPLAINTS], config)?;
    config.require("network", json!(network))?;
    if config.size("version")? != VERSION {
        return Err(Error::model(
            &config.name,
            format!("version {VERSION}"),
            "a later one: update SubSumm",
        ));
    }
    Loader::new(checkpoint, &Device::cpu().with_precision(Precision::F32), tuning)
}

fn matrix(values: Vec<f32>, width: usize) -> Tensor<2> {
    let shape = [values.len() / width, width];
    Tensor::from_data(TensorData::new(values, shape), &burn::tensor::Device::flex())
}

/// Rows of `width` states, each followed by its hints.
fn features<'a>(
    parts: impl Iterator<Item = (&'a [f16], &'a [Hints])>,
    width: usize,
) -> Result<Tensor<2>> {
    let mut values = Vec::new();
    for (states, hints) in parts {
        if states.len() != hints.len() * width || hints.is_empty() {
            let expected = format!(
                "{width} values for each of {} rows, as the encoder that it was trained with gives",
                hints.len()
            );
            return Err(Error::input(expected, states.len()));
        }
        for (row, hints) in hints.iter().enumerate() {
            let start = values.len();
            values.resize(start + width, 0.0);
            states[row * width..][..width].convert_to_f32_slice(&mut values[start..]);
            values.extend((0..Hints::BITS).map(|bit| (hints >> bit & 1) as f32 * HINT_SIZE));
        }
    }
    Ok(matrix(values, width + Hints::BITS as usize))
}
