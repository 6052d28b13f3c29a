//! Sentences as vectors, which is how WGRA compares them.

use std::ops::Range;

use ndarray::{Array2, s};
use subsumm_core::{Embedder, Error, Result};

use super::sentences::Sentence;

/// Above this cosine, the paper takes two sentences for duplicates.
const PAPER_CEILING: f32 = 0.5;
/// That suits its vectors. With others most pairs may exceed it, so the ceiling rises until only
/// this share of them does,
const MOST_DUPLICATES: f32 = 0.05;
/// but leaves true copies above it.
const HIGHEST_CEILING: f32 = 0.98;
/// The share is measured on about this many sentences. A few cannot show it, and of
/// those only true copies are left out.
const SAMPLE: Range<usize> = 10..100;

pub(super) struct Meanings {
    vectors: Array2<f32>,
    ceiling: f32,
}

impl Meanings {
    pub fn new(embedder: &dyn Embedder, sentences: &[&Sentence<'_>]) -> Result<Self> {
        let vectors = embedder.embed(&sentences.iter().map(|own| own.text).collect::<Vec<_>>())?;
        if vectors.nrows() != sentences.len() {
            return Err(Error::invalid(format!("{} vectors", sentences.len()), vectors.nrows()));
        }
        let sample = vectors.slice(s![..;sentences.len().div_ceil(SAMPLE.end).max(1), ..]);
        let cosines = sample.dot(&sample.t());
        let pairs = cosines.indexed_iter().filter(|((a, b), _)| a < b);
        let mut cosines: Vec<f32> = pairs.map(|(_, &cosine)| cosine).collect();
        let mut ceiling = PAPER_CEILING;
        if sentences.len() >= SAMPLE.start {
            let rank = (cosines.len() as f32 * MOST_DUPLICATES) as usize;
            let (_, high, _) = cosines.select_nth_unstable_by(rank, |a, b| b.total_cmp(a));
            ceiling = ceiling.max(high.min(HIGHEST_CEILING));
        }
        Ok(Self { vectors, ceiling })
    }

    /// WGRA's links, as `pagerank` asks for them.
    pub fn links(&self, rows: Range<usize>) -> Array2<f32> {
        let later = self.vectors.slice(s![rows.start.., ..]);
        let cosines = self.vectors.slice(s![rows, ..]).dot(&later.t());
        cosines.mapv_into(|cosine| if cosine <= self.ceiling { cosine.max(0.0) } else { 0.0 })
    }

    pub fn are_duplicates(&self, one: usize, other: usize) -> bool {
        let is_measured = self.vectors.nrows() >= SAMPLE.start;
        let ceiling = if is_measured { self.ceiling } else { HIGHEST_CEILING };
        self.vectors.row(one).dot(&self.vectors.row(other)) > ceiling
    }
}
