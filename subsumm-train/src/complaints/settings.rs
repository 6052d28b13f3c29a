use serde::{Deserialize, Serialize};
use subsumm_complaints::neural::Decoding;

use crate::settings::Stage;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ComplaintSettings {
    pub encoder: String,
    pub recognizer: String,
    pub length: usize,
    pub sizes: Sizes,
    pub decoding: Decoding,
    pub entities: Stage,
    pub intention: Stage,
    pub summarizer: Stage,
    pub corrector: Stage,
}

/// The width of each network.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sizes {
    pub entities: usize,
    pub pointer: usize,
    pub corrector: usize,
}

impl ComplaintSettings {
    pub fn stages(&self) -> [(&'static str, &Stage); 4] {
        [
            ("complaints.entities", &self.entities),
            ("complaints.intention", &self.intention),
            ("complaints.summarizer", &self.summarizer),
            ("complaints.corrector", &self.corrector),
        ]
    }

    pub fn rules(&self) -> [(&'static str, bool); 3] {
        let Sizes { entities, pointer, corrector } = self.sizes;
        let is_size = |size: &usize| (4..=2048).contains(size) && size.is_multiple_of(4);
        [
            ("complaints.length from 48 to 4096", (48..=4096).contains(&self.length)),
            (
                "complaints.sizes that are multiples of 4, up to 2048",
                [entities, pointer, corrector].iter().all(is_size),
            ),
            (
                "no model or rank for a stage of complaints",
                self.stages().iter().all(|(_, own)| own.model.is_empty() && own.rank == 0),
            ),
        ]
    }
}

impl Default for ComplaintSettings {
    fn default() -> Self {
        toml::from_str(include_str!("../../presets/complaints.toml")).expect("a valid preset")
    }
}
