//! Key points in any language that a multilingual sentence model knows.

mod clauses;
mod remarks;
mod selection;
mod verdict;

use subsumm_core::{Embedder, Error, Result, Review, Summarizer, Summary};

use crate::Side;
use remarks::Remarks;

/// Shows the clauses that most reviewers agree with, in whatever language they wrote.
///
/// Its embedder must be [`MULTILINGUAL_MODEL`], in whose space it knows the direction of
/// praise. With the feature `neural`, `subsumm::multilingual` loads that.
#[derive(Debug, Clone)]
pub struct Multilingual<E> {
    embedder: E,
    words: usize,
}

/// The hub id of the model that [`Multilingual`] needs.
pub const MULTILINGUAL_MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

impl<E: Embedder> Multilingual<E> {
    /// At most 40 words of pros, and 40 of cons. Two Chinese characters count as a word.
    pub fn new(embedder: E) -> Self {
        Self { embedder, words: 40 }
    }

    /// At most `words` words of pros, and as many of cons.
    pub fn with_words(self, words: usize) -> Result<Self> {
        Error::at_least("the word budget", crate::KeyPoints::FEWEST_WORDS, words)?;
        Ok(Self { words, ..self })
    }
}

impl<E: Embedder> Summarizer for Multilingual<E> {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary> {
        let remarks = Remarks::read(reviews, &self.embedder)?;
        let [pros, cons] = [Side::Praise, Side::Complaint]
            .map(|side| selection::select(&remarks, side, self.words));
        Ok(Summary {
            verdict: verdict::write(&remarks, &pros, &cons),
            pros,
            cons,
            ..remarks.census
        })
    }

    fn batch_reviews(&self) -> usize {
        500
    }
}
