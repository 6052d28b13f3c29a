//! The SubSumm paper's pipeline: score every review, pick a few for each section, and generate.

mod builder;
mod points;

use rayon::prelude::*;
use subsumm_core::{
    Error, Generator, Perspective, Prompt, Result, Review, Sampler, Sentiment, Summarizer, Summary,
    Valuation,
};
use subsumm_models::{Device, Source};
use subsumm_opinions::{KeyPoints, Opinions};
use subsumm_sampling::score_all;

pub use builder::Builder;

/// Has a generator write pros, cons and a verdict, and checks each point against the reviews.
///
/// ```
/// use subsumm_core::{Review, Summarizer};
/// use subsumm_generative::SubSumm;
/// use subsumm_models::{Bart, Device};
/// use subsumm_sampling::SentimentInformation;
///
/// let summarizer = SubSumm::builder()
///     .sampler(SentimentInformation::new(10)?)
///     .generator(Bart::load("../subsumm-models/tests/models/bart", &Device::cpu())?)
///     .build()?;
/// let summary = summarizer.summarize(&[Review::new("The lid leaks.")])?;
/// assert_eq!(summary.cons[0].evidence[0].quote, "The lid leaks");
/// # Ok::<(), subsumm_core::Error>(())
/// ```
pub struct SubSumm {
    sentiment: Box<dyn Sentiment>,
    valuation: Box<dyn Valuation>,
    sampler: Box<dyn Sampler>,
    generator: Box<dyn Generator>,
    /// `None` for the generator's unchecked text.
    grounding: Option<KeyPoints>,
    seed: u64,
}

impl SubSumm {
    /// Starts from the defaults, which lack only a generator.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// The defaults, with the generator in `source`: see [`Builder::models`].
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self, subsumm_models::Error> {
        Self::builder().models(source, device)?.build()
    }

    /// The opinions of one entity, and a prompt for each section.
    fn prepare<'a>(&self, reviews: &'a [Review]) -> Result<(Opinions<'a>, [Prompt; 3])> {
        let opinions = self.grounding.clone().unwrap_or_default().read(reviews)?;
        let reviews: Vec<Review> = opinions.distinct().map(|at| reviews[at].plain()).collect();
        let scored = score_all(&reviews, &*self.sentiment, &*self.valuation)?;
        let prompts = Perspective::ALL.map(|section| {
            Prompt::sampled(&scored[section as usize], section, &*self.sampler, self.seed)
        });
        Ok((opinions, prompts))
    }

    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Vec<String>>> {
        let versions = self.generator.write(prompts)?;
        if versions.len() != prompts.len() {
            let expected = format!("{} sections from the generator", prompts.len());
            return Err(Error::invalid(expected, versions.len()));
        }
        Ok(versions)
    }
}

impl Summarizer for SubSumm {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        self.summarize_batch(&[reviews]).remove(0)
    }

    /// All sections of all entities are decoded together, so they share each pass over the weights.
    fn summarize_batch(&self, entities: &[&[Review]]) -> Vec<Result<Summary>> {
        let prepared: Vec<_> = entities.par_iter().map(|reviews| self.prepare(reviews)).collect();
        let prompts = prepared.iter().flatten().flat_map(|(_, prompts)| prompts.clone());
        // If the batch fails, each entity goes alone, and gets its own error if it has one.
        let together = self.write(&prompts.collect::<Vec<_>>()).unwrap_or_default();
        let mut together = together.chunks(Perspective::ALL.len());
        let summaries = prepared.into_iter().map(|prepared| {
            let (opinions, prompts) = prepared?;
            let sections =
                together.next().map_or_else(|| self.write(&prompts), |own| Ok(own.to_vec()))?;
            points::summary(&opinions, &sections, self.grounding.as_ref())
        });
        summaries.collect()
    }

    fn batch_reviews(&self) -> usize {
        256
    }
}
