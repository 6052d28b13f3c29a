use subsumm_classical::English;
use subsumm_core::{Generator, Sampler, Sentiment, Valuation};
use subsumm_models::{
    BartGenerator, BartValuation, Device, Error, Manifest, RobertaSentiment, Source,
};
use subsumm_opinions::KeyPoints;
use subsumm_sampling::{Centrality, SentimentInformation, StarsOr};

use crate::SubSumm;

type Result<T> = std::result::Result<T, Error>;

/// Puts a [`SubSumm`] together. Every stage can be replaced.
pub struct Builder {
    sentiment: Box<dyn Sentiment>,
    valuation: Box<dyn Valuation>,
    sampler: Box<dyn Sampler>,
    generator: Option<Box<dyn Generator>>,
    grounding: Option<KeyPoints>,
    seed: u64,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            sentiment: Box::new(StarsOr(English)),
            valuation: Box::new(Centrality(English)),
            sampler: Box::new(SentimentInformation::new(Self::K).expect("K is above zero")),
            generator: None,
            grounding: Some(KeyPoints::new()),
            seed: 0,
        }
    }
}

impl Builder {
    /// How many reviews the default sampler picks for a section, as in the paper.
    pub const K: usize = 10;

    /// Takes the generator that `source` has: the one that its [`Manifest`] lists, or else one BART.
    pub fn models(self, source: impl Into<Source>, device: &Device) -> Result<Self> {
        device.open()?;
        let source = source.into();
        let manifest = Manifest::read(&source)?.unwrap_or_default();
        Ok(self.generator(BartGenerator::load(&source, &manifest, device)?))
    }

    /// Takes the sentiment and valuation models that the [`Manifest`] of `source` lists, as the
    /// paper does. They read every review, which takes longer than all the rest. It is an error if
    /// there are none.
    pub fn scorers(mut self, source: impl Into<Source>, device: &Device) -> Result<Self> {
        let source = source.into();
        let Manifest { sentiment, valuation, .. } = Manifest::read(&source)?.unwrap_or_default();
        if sentiment.is_none() && valuation.is_none() {
            return Err(Error::input("a model with a trained sentiment or valuation", "neither"));
        }
        if let Some(name) = sentiment {
            self = self.sentiment(StarsOr(RobertaSentiment::load(source.folder(&name), device)?));
        }
        if let Some(name) = valuation {
            self = self.valuation(BartValuation::load(source.folder(&name), device)?);
        }
        Ok(self)
    }

    /// What judges each review. The default is its rating, or else the embedded model.
    pub fn sentiment(self, sentiment: impl Sentiment + 'static) -> Self {
        Self { sentiment: Box::new(sentiment), ..self }
    }

    /// What values each review. The default is its centrality in the embedded model.
    pub fn valuation(self, valuation: impl Valuation + 'static) -> Self {
        Self { valuation: Box::new(valuation), ..self }
    }

    /// What picks the reviews. The default is `SentimentInformation`, with [`K`](Self::K).
    pub fn sampler(self, sampler: impl Sampler + 'static) -> Self {
        Self { sampler: Box::new(sampler), ..self }
    }

    /// What writes the sections, such as a [`Bart`](subsumm_models::Bart) or a [`BartGenerator`].
    pub fn generator(self, generator: impl Generator + 'static) -> Self {
        Self { generator: Some(Box::new(generator)), ..self }
    }

    /// The key points that replace what the reviews do not back, and their word budgets.
    pub fn grounding(self, key_points: KeyPoints) -> Self {
        Self { grounding: Some(key_points), ..self }
    }

    /// Keeps all that the generator writes, as the paper does, whether reviews back it or not.
    pub fn raw(self) -> Self {
        Self { grounding: None, ..self }
    }

    /// The sampler's seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// It is an error if no generator was given.
    pub fn build(self) -> Result<SubSumm> {
        let Self { sentiment, valuation, sampler, generator, grounding, seed } = self;
        let missing = || Error::input("a generator, from `generator` or `models`", "none");
        let generator = generator.ok_or_else(missing)?;
        Ok(SubSumm { sentiment, valuation, sampler, generator, grounding, seed })
    }
}
