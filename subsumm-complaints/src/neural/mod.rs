//! The five steps of the paper, with trained networks.
//!
//! ```no_run
//! use subsumm_complaints::Condenser;
//! use subsumm_complaints::neural::Neural;
//! use subsumm_models::Device;
//!
//! let condenser = Neural::load("my-model", &Device::cpu())?;
//! println!("{}", condenser.condense("枫林小区的电梯经常故障，请尽快维修。")?.summary);
//! # Ok::<(), subsumm_core::Error>(())
//! ```
//!
//! [`Neural`] runs them all. The other items are its stages, which training needs one by one.

mod abridge;
mod check;
mod correction;
mod draft;
mod flaws;
mod graph;
mod hints;
mod reading;
mod recognizers;
mod writing;

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use subsumm_core::{Error, Result};
use subsumm_models::complaints::{Corrector, Pointer};
use subsumm_models::{Bert, Checkpoint, Device, Source, Tuning};

use crate::{Condenser, Line, Recognizer};
pub use correction::Swap;
pub use draft::Draft;
pub use reading::Reading;
pub use recognizers::{BertRecognizer, CrfRecognizer, spans_of_tags};
pub use writing::{Decoding, vocabulary};

/// So many reports' states are in memory at once.
const BATCH: usize = 64;

/// `complaints.json`: which networks make a model, and how it decodes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Of this format.
    pub version: usize,
    /// The folder or hub id of the BERT that the networks were trained on.
    pub encoder: String,
    /// The most characters, or Latin words, that it reads of a report.
    pub length: usize,
    /// What finds entities beside the embedded patterns.
    pub recognizer: Option<RecognizerAt>,
    /// The folder of the network that writes the line.
    pub summarizer: String,
    /// The folder of the network that checks its entities.
    pub corrector: Option<String>,
    /// How the line is written.
    pub decoding: Decoding,
}

/// Where a model's recogniser is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecognizerAt {
    /// A [`CrfRecognizer`], in this folder of the model.
    Crf(String),
    /// A [`BertRecognizer`], by its own folder or hub id.
    Bert(String),
}

impl Manifest {
    /// Its name in a model's folder.
    pub const FILE: &str = "complaints.json";
    /// The version that this release reads and writes.
    pub const VERSION: usize = 1;

    /// It is an error if `model` has none.
    pub fn read(model: &Source) -> Result<Self> {
        let expected = || {
            Error::invalid(
                "a model from `subsumm train complaints`",
                format!("no {} in {model}", Self::FILE),
            )
        };
        model.versioned(Self::FILE, Self::VERSION)?.ok_or_else(expected)
    }
}

impl RecognizerAt {
    /// Loads the recogniser of `model`.
    pub fn load(&self, model: &Source, device: &Device) -> Result<Arc<dyn Recognizer>> {
        Ok(match self {
            Self::Crf(folder) => Arc::new(CrfRecognizer::load(model.folder(folder))?),
            Self::Bert(name) => Arc::new(BertRecognizer::load(model.other(name), device)?),
        })
    }
}

/// Condenses reports with a trained model. A line that breaks the crate's promises gives way to
/// the next best, and at last to that of [`Extract`](crate::Extract).
#[derive(Clone)]
pub struct Neural {
    manifest: Manifest,
    encoder: Bert,
    recognizer: Option<Arc<dyn Recognizer>>,
    summarizer: Pointer,
    corrector: Option<Corrector>,
}

impl Neural {
    /// Loads a folder, a hub id or files in memory. The encoder runs on `device`.
    pub fn load(model: impl Into<Source>, device: &Device) -> Result<Self> {
        let model = model.into();
        Self::with_manifest(&model, Manifest::read(&model)?, device)
    }

    /// Loads the networks of `model` that `manifest` names.
    pub fn with_manifest(model: &Source, manifest: Manifest, device: &Device) -> Result<Self> {
        let open = |folder: &String| Checkpoint::open(model.folder(folder));
        let corrector = manifest
            .corrector
            .as_ref()
            .map(|folder| Corrector::new(&open(folder)?, Tuning::Frozen));
        Ok(Self {
            summarizer: Pointer::new(&open(&manifest.summarizer)?, Tuning::Frozen)?,
            corrector: corrector.transpose()?,
            recognizer: manifest
                .recognizer
                .as_ref()
                .map(|at| at.load(model, device))
                .transpose()?,
            encoder: Bert::load(model.other(&manifest.encoder), device)?,
            manifest,
        })
    }

    /// Finds the entities of `reports`, and encodes them.
    pub fn read(&self, reports: &[&str]) -> Result<Vec<Reading>> {
        let mut readings = Reading::all(reports, self.recognizer.as_deref(), self.manifest.length)?;
        let states = Reading::encode(&readings, &self.encoder)?;
        readings.iter_mut().zip(states).for_each(|(reading, states)| reading.set_states(states));
        Ok(readings)
    }

    /// The line of a report that has been read.
    pub fn line(&self, reading: &Reading) -> Result<Line> {
        for draft in reading.write(&self.summarizer, &self.manifest.decoding)? {
            if let Some(line) = reading.checked(&self.correct(reading, draft)?) {
                return Ok(line);
            }
        }
        Ok(reading.extracted())
    }

    /// `draft` after the corrector, if the model has one.
    pub fn correct(&self, reading: &Reading, draft: Draft) -> Result<Draft> {
        match &self.corrector {
            Some(corrector) => reading.correct(draft, corrector, self.manifest.decoding.certainty),
            None => Ok(draft),
        }
    }
}

impl Condenser for Neural {
    fn condense_all(&self, reports: &[&str]) -> Result<Vec<Line>> {
        let mut lines = Vec::with_capacity(reports.len());
        for reports in reports.chunks(BATCH) {
            lines.extend(
                self.read(reports)?
                    .par_iter()
                    .map(|reading| self.line(reading))
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(lines)
    }
}

impl std::fmt::Debug for Neural {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Neural").field(&self.manifest).finish()
    }
}
