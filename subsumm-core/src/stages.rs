//! One small trait for each stage that a user can replace.

use ndarray::Array2;

use crate::{Perspective, Rating, Result, Review, Summary};

/// Turns reviews into pros, cons and a verdict.
pub trait Summarizer: Send + Sync {
    /// Summarises the reviews of one entity.
    fn summarize(&self, reviews: &[Review]) -> Result<Summary>;
}

/// Picks the reviews from which one section is written.
pub trait Sampler: Send + Sync {
    /// The positions of the chosen reviews, each at most once. Equal seeds give equal choices.
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, seed: u64) -> Vec<usize>;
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
}

/// Maps texts to vectors that are close when the texts mean the same.
pub trait Embedder: Send + Sync {
    /// One row for each text: of unit length, or zero when the model knows none of its words.
    fn embed(&self, texts: &[&str]) -> Result<Array2<f32>>;
}
