//! A ready model for Chinese complaint reports, for **research and education only**, as its
//! training data is.
//!
//! Most programs get it from `subsumm::ready_complaint_model`, with the feature `checkpoints`.

/// The model's files, by their paths in its folder.
pub static FILES: &[(&str, &[u8])] = &[
    ("complaints.json", include_bytes!("../model/complaints.json")),
    ("corrector/config.json", include_bytes!("../model/corrector/config.json")),
    ("corrector/model.safetensors", include_bytes!("../model/corrector/model.safetensors")),
    ("entities/config.json", include_bytes!("../model/entities/config.json")),
    ("entities/model.safetensors", include_bytes!("../model/entities/model.safetensors")),
    ("summarizer/config.json", include_bytes!("../model/summarizer/config.json")),
    ("summarizer/model.safetensors", include_bytes!("../model/summarizer/model.safetensors")),
];
