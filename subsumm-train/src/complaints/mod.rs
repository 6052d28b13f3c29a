//! The recipes for complaint reports.

mod corrector;
mod entities;
mod lessons;
mod settings;
mod writer;

use std::path::PathBuf;
use std::sync::Arc;

use subsumm_complaints::neural::{Manifest, RecognizerAt};
use subsumm_core::Review;
use subsumm_models::{Checkpoint, Device, Source};

use crate::error::Result;
use crate::trainer::{Listener, Site};
use crate::{Event, Settings, files};
pub use corrector::Repairs;
pub use entities::{Tagged, entity_f1};
pub(crate) use settings::ComplaintSettings;

/// Trains a model that condenses complaint reports, into a folder that `Neural::load` then opens.
///
/// Like [`Training`](crate::Training), it saves as it goes, and resumes when it is called again.
///
/// ```no_run
/// use subsumm_core::Review;
/// use subsumm_train::{ComplaintTraining, Settings};
///
/// let reports = [Review::new("枫林小区的电梯经常故障。").with_title("枫林小区电梯故障")];
/// ComplaintTraining::new("my-model", Settings::default()).reports(&reports, &[])?;
/// # Ok::<(), subsumm_train::Error>(())
/// ```
pub struct ComplaintTraining {
    folder: PathBuf,
    seed: u64,
    settings: ComplaintSettings,
    device: Device,
    start: Option<Source>,
    listener: Listener,
}

impl ComplaintTraining {
    /// Trains with the `complaints` part of `settings`.
    pub fn new(folder: impl Into<PathBuf>, settings: Settings) -> Self {
        let Settings { seed, complaints: settings, .. } = settings;
        Self {
            folder: folder.into(),
            seed,
            settings,
            device: Device::cpu(),
            start: None,
            listener: Arc::new(|_| {}),
        }
    }

    /// Runs the encoder on `device`. The small networks learn on the CPU.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Goes on from a trained model's networks, with its encoder and its recogniser.
    pub fn start_from(self, model: impl Into<Source>) -> Self {
        Self { start: Some(model.into()), ..self }
    }

    /// Calls `listener` with each [`Event`].
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Trains the intention generator, the summariser and the corrector. Any of the reports may
    /// have a title. Without `validation`, every tenth is held out.
    pub fn reports(&self, reports: &[Review], validation: &[Review]) -> Result<()> {
        let mut manifest = self.manifest()?;
        let lessons = Arc::new(self.lessons(&manifest, reports, validation)?);
        let labels = Arc::new(self.writers(&lessons)?);
        let path = self.folder.join(Manifest::FILE);
        let save = |manifest: &Manifest| {
            files::write(&path, &serde_json::to_vec_pretty(manifest).expect("plain data"))
        };
        if !path.exists() {
            save(&manifest)?;
        }
        manifest.corrector = self.corrector(&lessons, &labels)?;
        save(&manifest)
    }

    fn manifest(&self) -> Result<Manifest> {
        let ComplaintSettings { encoder, length, recognizer, decoding, .. } = self.settings.clone();
        let own = self.folder.join(entities::NAME);
        let mut manifest = Manifest {
            version: Manifest::VERSION,
            encoder,
            length,
            recognizer: Some(recognizer).filter(|name| !name.is_empty()).map(RecognizerAt::Bert),
            summarizer: writer::SUMMARIZER.to_owned(),
            corrector: None,
            decoding,
        };
        if let Some(start) = &self.start {
            let earlier = Manifest::read(start)?;
            if let Some(RecognizerAt::Crf(folder)) =
                earlier.recognizer.as_ref().filter(|_| !own.exists())
            {
                Checkpoint::open(start.folder(folder))?.save(&own)?;
            }
            manifest.recognizer = manifest.recognizer.or(earlier.recognizer);
            (manifest.encoder, manifest.length) = (earlier.encoder, earlier.length);
        }
        if own.exists() && self.settings.recognizer.is_empty() {
            manifest.recognizer = Some(RecognizerAt::Crf(entities::NAME.to_owned()));
        }
        // The model must find a local encoder from any working directory.
        if let Ok(folder) = std::fs::canonicalize(&manifest.encoder) {
            manifest.encoder = folder.display().to_string();
        }
        Ok(manifest)
    }

    /// A network of the model that this run starts from.
    fn earlier(&self, pick: fn(Manifest) -> Option<String>) -> Result<Option<Checkpoint>> {
        let Some(start) = &self.start else { return Ok(None) };
        Ok(pick(Manifest::read(start)?)
            .map(|folder| Checkpoint::open(start.folder(&folder)))
            .transpose()?)
    }

    fn site<'a>(&'a self, digest: &'a str) -> Site<'a> {
        let (folder, start, listener) = (&self.folder, self.start.as_ref(), &self.listener);
        Site { folder, seed: self.seed, digest, devices: vec![Device::cpu(); 2], start, listener }
    }
}
