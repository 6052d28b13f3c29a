//! The layers of SubSumm's embedded reader, which `subsumm-opinions` runs.
//!
//! The reader is in two crates because a published crate may hold only 10 MB.

/// The files, by their names.
pub static FILES: &[(&str, &[u8])] = &[
    ("config.json", include_bytes!("../model/config.json")),
    ("model.safetensors.index.json", include_bytes!("../model/model.safetensors.index.json")),
    ("layers.safetensors", include_bytes!("../model/layers.safetensors")),
    ("heads.safetensors", include_bytes!("../model/heads.safetensors")),
    ("multilingual.safetensors", include_bytes!("../model/multilingual.safetensors")),
];
