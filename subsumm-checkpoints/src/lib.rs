//! A ready SubSumm model, for **non-commercial and educational use only**, as its training data is.
//!
//! Most programs get it from `subsumm::ready_model`, with the feature `checkpoints`.

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../model/", $name)))),*] };
}

/// The model's files, by their paths in its folder. They are adapters, which name their base model.
pub static FILES: &[(&str, &[u8])] = files![
    "subsumm.json",
    "sentiment/adapter_config.json",
    "sentiment/adapter_model.safetensors",
    "sentiment/config.json",
    "stage2/adapter_config.json",
    "stage2/adapter_model.safetensors",
    "stage2/config.json",
    "valuation/adapter_config.json",
    "valuation/adapter_model.safetensors",
    "valuation/config.json"
];
