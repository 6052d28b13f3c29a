use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use subsumm_core::{Entity, Perspective, Sampler};
use subsumm_models::{Checkpoint, Device, Download, Manifest, Source};
use subsumm_sampling::{SentimentInformation, StarsOr, score};

use crate::error::{Error, Result};
use crate::settings::Stage;
use crate::trainer::{Listener, Site, followed};
use crate::{Corpus, Settings, Validation};

/// Trains the stages of a SubSumm model into one folder, which `SubSumm::load` then opens.
///
/// Each recipe saves as it goes. Called again with the same folder, data and settings, it goes on
/// from where it was, or changes nothing if it had finished.
pub struct Training {
    pub(crate) folder: PathBuf,
    pub(crate) corpus: Corpus,
    pub(crate) settings: Settings,
    pub(crate) devices: Vec<Device>,
    sampler: Option<Arc<dyn Sampler>>,
    pub(crate) start: Option<Source>,
    listener: Listener,
}

/// What a recipe has just done.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Part of a base model has arrived.
    Download(Download<'a>),
    /// A step, or one product's candidates.
    Step {
        /// The folder that is being trained, such as `stage1`.
        run: &'a str,
        /// The steps so far.
        done: usize,
        /// The steps in all, unless the run stops early.
        total: usize,
        /// This step's.
        loss: Option<f32>,
        /// At the pace so far.
        left: Duration,
    },
    /// A validation.
    Validation {
        /// The folder that is being trained.
        run: &'a str,
        /// Its result.
        validation: &'a Validation,
        /// Whether this model was saved: it is the best so far, or within the tolerance of that.
        is_best: bool,
    },
}

impl Training {
    /// Trains on the CPU, two items at a time.
    pub fn new(folder: impl Into<PathBuf>, corpus: Corpus, settings: Settings) -> Self {
        let (folder, devices) = (folder.into(), vec![Device::cpu(); 2]);
        Self {
            folder,
            corpus,
            settings,
            devices,
            sampler: None,
            start: None,
            listener: Arc::new(|_| {}),
        }
    }

    /// Shares each batch among `devices`, which are of one kind. The result does not depend on how
    /// many there are.
    pub fn devices(self, devices: &[Device]) -> Result<Self> {
        let opened: Vec<_> = devices.iter().map(Device::open).collect::<Result<_, _>>()?;
        if opened.is_empty() || devices.iter().any(|device| !device.is_like(&devices[0])) {
            return Err(Error::Settings("expected one or more devices of one kind".into()));
        }
        Ok(Self { devices: devices.to_vec(), ..self })
    }

    /// Picks the reviews with `sampler`, in place of the one that the paper has for each recipe.
    pub fn sampler(self, sampler: impl Sampler + 'static) -> Self {
        Self { sampler: Some(Arc::new(sampler)), ..self }
    }

    /// Goes on from a trained SubSumm model's weights, instead of from the base models.
    pub fn start_from(self, model: impl Into<Source>) -> Self {
        Self { start: Some(model.into()), ..self }
    }

    /// Calls `listener` with each [`Event`].
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Runs every recipe in order. Sentiment is left out if there are no ratings to learn or to
    /// validate on.
    pub fn all(&self) -> Result<()> {
        let has_sides = |entities: &[Entity]| {
            let mut ratings = entities
                .iter()
                .flat_map(|entity| &entity.reviews)
                .filter_map(|review| review.rating);
            ratings.any(|rating| rating.stars().round() != 3.0)
        };
        let held_out = self.corpus.first_validation(self.settings.sentiment.validation_products);
        if has_sides(&self.corpus.training) && has_sides(held_out) {
            self.sentiment()?;
        }
        self.valuation()?;
        self.stage1()?;
        self.candidates()?;
        self.stage2()
    }

    pub(crate) fn report(&self, event: Event<'_>) {
        (self.listener)(event);
    }

    pub(crate) fn sampler_or<S: Sampler + 'static>(
        &self,
        usual: fn(usize) -> subsumm_core::Result<S>,
    ) -> Result<Arc<dyn Sampler>> {
        let usual = Arc::new(usual(self.settings.k)?);
        Ok(self.sampler.clone().unwrap_or(usual))
    }

    /// What picks the reviews for stage II and for validation.
    pub(crate) fn ranking_sampler(&self) -> Result<Arc<dyn Sampler>> {
        self.sampler_or(SentimentInformation::new)
    }

    /// A sampler has no name, so its picks for one product tell a resumed run whether it changed.
    pub(crate) fn fingerprint(&self, sampler: &dyn Sampler) -> Result<Vec<usize>> {
        let (reviews, english) = (&self.corpus.training[0].reviews, subsumm_classical::English);
        let scored = score(
            reviews,
            Perspective::Cons,
            &StarsOr(english),
            &subsumm_sampling::Centrality(english),
        )?;
        Ok(sampler.sample(&scored, Perspective::Cons, 0))
    }

    pub(crate) fn site(&self) -> Site<'_> {
        let Self { folder, corpus, settings, devices, start, listener, .. } = self;
        Site {
            folder,
            seed: settings.seed,
            digest: &corpus.digest,
            devices: devices.clone(),
            start: start.as_ref(),
            listener,
        }
    }

    fn followed(&self, source: Source) -> Source {
        followed(source, &self.listener)
    }

    pub(crate) fn base(&self, stage: &Stage) -> Result<Checkpoint> {
        Ok(Checkpoint::open(self.followed(Source::from(&stage.model)))?)
    }

    /// A stage of the model that this run starts from.
    pub(crate) fn earlier_folder(
        &self,
        pick: impl Fn(&Manifest) -> Option<&str>,
    ) -> Result<Option<Source>> {
        let Some(start) = &self.start else { return Ok(None) };
        let start = self.followed(start.clone());
        let manifest = Manifest::read(&start)?.unwrap_or_default();
        Ok(pick(&manifest).map(|folder| start.folder(folder)))
    }

    pub(crate) fn earlier(
        &self,
        pick: impl Fn(&Manifest) -> Option<&str>,
    ) -> Result<Option<Checkpoint>> {
        Ok(self.earlier_folder(pick)?.map(Checkpoint::open).transpose()?)
    }

    /// A stage that this folder has, or else the model that it starts from.
    pub(crate) fn latest(
        &self,
        pick: impl Fn(&Manifest) -> Option<&str>,
    ) -> Result<Option<Source>> {
        match pick(&self.manifest()?) {
            Some(folder) => Ok(Some(self.followed(self.folder.join(folder).into()))),
            None => self.earlier_folder(pick),
        }
    }

    fn manifest(&self) -> Result<Manifest> {
        std::fs::create_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
        Ok(Manifest::read(&Source::from(&self.folder))?.unwrap_or_default())
    }

    pub(crate) fn update_manifest(&self, update: impl FnOnce(&mut Manifest)) -> Result<()> {
        let mut manifest = self.manifest()?;
        update(&mut manifest);
        Ok(manifest.save(&self.folder)?)
    }
}
