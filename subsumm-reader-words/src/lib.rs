//! The vocabulary of SubSumm's embedded reader, which `subsumm-opinions` runs.
//!
//! The reader is in two crates because a published crate may hold only 10 MB.

/// The files, by their names.
pub static FILES: &[(&str, &[u8])] = &[
    ("words.safetensors", include_bytes!("../model/words.safetensors")),
    ("vocab.txt", include_bytes!("../model/vocab.txt")),
    ("stock.safetensors", include_bytes!("../model/stock.safetensors")),
    ("general.txt", include_bytes!("../model/general.txt")),
    ("stock.txt", include_bytes!("../model/stock.txt")),
];
