//! Sentences as the terms that they share, which is how LexRank and TextRank compare them.

use std::ops::Range;

use ndarray::Array2;
use rustc_hash::FxHashMap;

use super::sentences::Sentence;
use crate::model::{Term, Word};

/// LexRank links sentences whose cosine is above this.
const LEAST_COSINE: f32 = 0.1;

/// An inverted index of TF-IDF vectors of length one.
pub(super) struct Terms {
    numbers: FxHashMap<Term, usize>,
    /// For each sentence, its terms with their values.
    sentences: Vec<Vec<(usize, f32)>>,
    /// For each term, its sentences in order, with its values there.
    postings: Vec<Vec<(usize, f32)>>,
}

impl Terms {
    pub fn new(sentences: &[&Sentence<'_>]) -> Self {
        let (mut numbers, mut spread) = (FxHashMap::default(), Vec::new());
        let mut count = |sentence: &&Sentence<'_>| -> Vec<(usize, f32)> {
            let words = sentence.words.iter().filter(|word| !word.is_stop_word);
            let mut number = |word: &Word| {
                let next = numbers.len();
                *numbers.entry(word.term).or_insert(next)
            };
            let mut terms: Vec<usize> = words.map(&mut number).collect();
            terms.sort_unstable();
            spread.resize(numbers.len(), 0);
            let runs = terms.chunk_by(usize::eq).inspect(|run| spread[run[0]] += 1);
            runs.map(|run| (run[0], run.len() as f32)).collect()
        };
        let mut vectors: Vec<_> = sentences.iter().map(&mut count).collect();

        // Smoothed, so that a word of every sentence still counts a little.
        let idf = |&spread: &usize| ((1 + sentences.len()) as f32 / spread as f32).ln();
        let idfs: Vec<f32> = spread.iter().map(idf).collect();
        let mut postings: Vec<_> = spread.into_iter().map(Vec::with_capacity).collect();
        for (at, vector) in vectors.iter_mut().enumerate() {
            vector.iter_mut().for_each(|(term, value)| *value *= idfs[*term]);
            let length = vector.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
            for (term, value) in vector {
                *value /= length;
                postings[*term].push((at, *value));
            }
        }
        Self { numbers, sentences: vectors, postings }
    }

    /// How many sentences have `word`.
    pub fn mentions(&self, word: &Word) -> usize {
        self.numbers.get(&word.term).map_or(0, |&term| self.postings[term].len())
    }

    /// The cosine of one sentence with each.
    pub fn cosines(&self, sentence: usize) -> Vec<f32> {
        self.sums(sentence..sentence + 1, 0, |a, b| a * b).into_raw_vec_and_offset().0
    }

    /// LexRank's links, as `pagerank` asks for them.
    pub fn cosine_links(&self, rows: Range<usize>) -> Array2<f32> {
        let cosines = self.sums(rows.clone(), rows.start, |a, b| a * b);
        cosines.mapv_into(|cosine| f32::from(cosine > LEAST_COSINE))
    }

    /// TextRank's.
    pub fn overlap_links(&self, rows: Range<usize>) -> Array2<f32> {
        let later = &self.sentences[rows.start..];
        // Two sentences of one term each would divide by zero.
        let logs: ndarray::Array1<f32> =
            later.iter().map(|own| (own.len().max(2) as f32).ln()).collect();
        let mut shared = self.sums(rows.clone(), rows.start, |_, _| 1.0);
        for (mut row, own) in shared.outer_iter_mut().zip(&logs) {
            row.zip_mut_with(&logs, |shared, other| *shared /= own + other);
        }
        shared
    }

    /// For each of `rows` and each sentence from `first` on, `weigh` summed over their shared terms.
    fn sums(
        &self,
        rows: Range<usize>,
        first: usize,
        weigh: impl Fn(f32, f32) -> f32,
    ) -> Array2<f32> {
        let mut sums = Array2::zeros((rows.len(), self.sentences.len() - first));
        for (mut sums, terms) in sums.outer_iter_mut().zip(&self.sentences[rows]) {
            for &(term, value) in terms {
                let postings = &self.postings[term];
                for &(other, theirs) in &postings[postings.partition_point(|own| own.0 < first)..] {
                    sums[other - first] += weigh(value, theirs);
                }
            }
        }
        sums
    }
}
