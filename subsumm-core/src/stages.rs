//! One small trait for each stage that a user can replace.

use ndarray::Array2;
use rayon::prelude::*;

use crate::{Perspective, Rating, Result, Review, Summary};

/// Turns reviews into pros, cons and a verdict.
pub trait Summarizer: Send + Sync {
    /// Summarises the reviews of one entity.
    fn summarize(&self, reviews: &[Review]) -> Result<Summary>;

    /// Summarises several entities on all cores, each as [`summarize`](Self::summarize) would.
    fn summarize_batch(&self, entities: &[&[Review]]) -> Vec<Result<Summary>> {
        entities.par_iter().map(|reviews| self.summarize(reviews)).collect()
    }

    /// About how many reviews make a good batch. More take memory, and delay the first result.
    fn batch_reviews(&self) -> usize {
        2000 * rayon::current_num_threads()
    }
}

impl<S: Summarizer + ?Sized> Summarizer for Box<S> {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        S::summarize(self, reviews)
    }

    fn summarize_batch(&self, entities: &[&[Review]]) -> Vec<Result<Summary>> {
        S::summarize_batch(self, entities)
    }

    fn batch_reviews(&self) -> usize {
        S::batch_reviews(self)
    }
}

/// Picks the reviews from which one section is written.
pub trait Sampler: Send + Sync {
    /// The positions of the chosen reviews, each at most once. Equal seeds give equal choices.
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, seed: u64) -> Vec<usize>;
}

impl<S: Sampler + ?Sized> Sampler for Box<S> {
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, seed: u64) -> Vec<usize> {
        S::sample(self, reviews, perspective, seed)
    }
}

/// A review with what a [`Sampler`] needs to know of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scored<'a> {
    /// The review.
    pub review: &'a Review,
    /// How favourable it is.
    pub sentiment: Rating,
    /// How much it says that belongs in the section; higher is better.
    pub value: f32,
}

/// Judges how favourable reviews are.
pub trait Sentiment: Send + Sync {
    /// One rating for each review.
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>>;
}

/// Judges how informative each review is, among the reviews of one entity.
pub trait Valuation: Send + Sync {
    /// One value for each review; higher is better.
    fn values(&self, reviews: &[Review], perspective: Perspective) -> Result<Vec<f32>>;

    /// The values for each of [`Perspective::ALL`], for a model that finds them in one pass.
    fn all_values(&self, reviews: &[Review]) -> Result<[Vec<f32>; 3]> {
        let [pros, cons, verdict] = Perspective::ALL.map(|section| self.values(reviews, section));
        Ok([pros?, cons?, verdict?])
    }
}

/// Writes sections of summaries in its own words.
pub trait Generator: Send + Sync {
    /// For each prompt, one or more versions of the section, best first.
    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Vec<String>>>;
}

/// What a [`Generator`] is asked for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt {
    /// The section to write.
    pub perspective: Perspective,
    /// The texts of the reviews to write it from.
    pub reviews: Vec<String>,
}

impl Prompt {
    /// The prompt with the reviews that `sampler` picks.
    pub fn sampled(
        reviews: &[Scored<'_>],
        perspective: Perspective,
        sampler: &dyn Sampler,
        seed: u64,
    ) -> Self {
        let picks = sampler.sample(reviews, perspective, seed).into_iter();
        let texts = picks.filter_map(|pick| Some(reviews.get(pick)?.review.text.clone()));
        Self { perspective, reviews: texts.collect() }
    }
}

/// Maps texts to vectors that are close when the texts mean the same.
pub trait Embedder: Send + Sync {
    /// One row for each text: of unit length, or zero when the model knows none of its words.
    fn embed(&self, texts: &[&str]) -> Result<Array2<f32>>;
}
