use std::path::Path;

use serde::{Deserialize, Serialize};
use subsumm_core::Perspective;

use super::Style;
use crate::Source;
use crate::checkpoint::save;
use crate::error::Result;

/// `subsumm.json`: which folders of a SubSumm model hold which stages, and how each section is
/// decoded. The default describes a folder that is one BART.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    version: usize,
    /// The folder of a [`RobertaSentiment`](super::RobertaSentiment).
    #[serde(default)]
    pub sentiment: Option<String>,
    /// The folder of a [`BartValuation`](super::BartValuation).
    #[serde(default)]
    pub valuation: Option<String>,
    /// What is good.
    pub pros: Section,
    /// What is bad.
    pub cons: Section,
    /// The overall judgement.
    pub verdict: Section,
}

/// Who writes one section, and how.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// The folder of a BART, or empty for the model's own. Sections may share one.
    pub generator: String,
    /// Its input and its decoding.
    pub style: Style,
}

const FILE: &str = "subsumm.json";
const VERSION: usize = 1;

impl Manifest {
    /// `None` if `source` has no manifest.
    pub fn read(source: &Source) -> Result<Option<Self>> {
        source.versioned(FILE, VERSION)
    }

    /// Writes it into `folder`, atomically.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let json = serde_json::to_string_pretty(self).expect("plain data");
        save::write(&folder.as_ref().join(FILE), (json + "\n").as_bytes())
    }

    /// The sections, in the order of [`Perspective::ALL`].
    pub fn sections(&self) -> [&Section; 3] {
        [&self.pros, &self.cons, &self.verdict]
    }

    /// The sections, to change.
    pub fn sections_mut(&mut self) -> [&mut Section; 3] {
        [&mut self.pros, &mut self.cons, &mut self.verdict]
    }
}

impl Default for Manifest {
    fn default() -> Self {
        let section =
            |perspective| Section { generator: String::new(), style: Style::paper(perspective) };
        let [pros, cons, verdict] = Perspective::ALL.map(section);
        Self { version: VERSION, sentiment: None, valuation: None, pros, cons, verdict }
    }
}
