//! ROUGE-1, -2, -L and -Lsum, equal to Google's `rouge-score` with stemming.
//!
//! ```
//! use subsumm_core::rouge::{Rouge, Unit};
//!
//! let mut rouge = Rouge::new(Unit::Word);
//! let scores = rouge.score("The lid leaks.", "Leaking lid");
//! assert_eq!(scores.rouge1.precision, 2.0 / 3.0);
//! assert_eq!(scores.rouge1.recall, 1.0);
//! ```

mod interval;
mod lcs;
mod vocabulary;

use std::cmp::Ordering;

use serde::Serialize;

pub use interval::Interval;
pub use vocabulary::Unit;
use vocabulary::{Tokenized, Vocabulary};

/// How far a candidate and a reference overlap, from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Score {
    /// The share of the candidate that the reference has.
    pub precision: f64,
    /// The share of the reference that the candidate has.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
}

impl Score {
    fn new(shared: usize, candidate: usize, reference: usize) -> Self {
        if shared == 0 {
            return Self::default();
        }
        let precision = shared as f64 / candidate as f64;
        let recall = shared as f64 / reference as f64;
        Self { precision, recall, f1: 2.0 * precision * recall / (precision + recall) }
    }
}

/// The four kinds of ROUGE.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Scores {
    /// Single tokens.
    pub rouge1: Score,
    /// Pairs of adjacent tokens.
    pub rouge2: Score,
    /// The longest common subsequence.
    pub rouge_l: Score,
    /// The longest common subsequences, line by line. Papers call this one R-L.
    pub rouge_lsum: Score,
}

/// A ROUGE scorer. It remembers the stems that it has seen, so keep one for each thread.
#[derive(Debug, Clone)]
pub struct Rouge {
    vocabulary: Vocabulary,
}

impl Rouge {
    /// A scorer that compares words or characters.
    pub fn new(unit: Unit) -> Self {
        Self { vocabulary: Vocabulary::new(unit) }
    }

    /// Scores `candidate` against one reference.
    pub fn score(&mut self, candidate: &str, reference: &str) -> Scores {
        let candidate = self.vocabulary.tokenize(candidate);
        compare(&candidate, &self.vocabulary.tokenize(reference))
    }

    /// The mean of the scores against each reference, or zero when there is none.
    pub fn mean(&mut self, candidate: &str, references: &[impl AsRef<str>]) -> Scores {
        let candidate = self.vocabulary.tokenize(candidate);
        let each: Vec<Scores> = references
            .iter()
            .map(|reference| compare(&candidate, &self.vocabulary.tokenize(reference.as_ref())))
            .collect();
        let count = each.len().max(1) as f64;
        let mean = |kind: fn(&Scores) -> Score| {
            each.iter().map(kind).fold(Score::default(), |mean, score| Score {
                precision: mean.precision + score.precision / count,
                recall: mean.recall + score.recall / count,
                f1: mean.f1 + score.f1 / count,
            })
        };
        Scores {
            rouge1: mean(|scores| scores.rouge1),
            rouge2: mean(|scores| scores.rouge2),
            rouge_l: mean(|scores| scores.rouge_l),
            rouge_lsum: mean(|scores| scores.rouge_lsum),
        }
    }
}

fn compare(candidate: &Tokenized, reference: &Tokenized) -> Scores {
    let (ours, theirs) = (&candidate.tokens, &reference.tokens);
    let score = |shared| Score::new(shared, ours.len(), theirs.len());
    let pairs = |tokens: &[u32]| {
        sorted(
            tokens.windows(2).map(|pair| u64::from(pair[0]) << 32 | u64::from(pair[1])).collect(),
        )
    };
    let (our_pairs, their_pairs) = (pairs(ours), pairs(theirs));
    let our_bag = sorted(ours.clone());

    let mut table = lcs::Table::default();
    let mut longest = 0;
    table.trace(ours, theirs, |_| longest += 1);

    let mut in_union = Vec::with_capacity(theirs.len());
    let mut is_matched = Vec::new();
    for line in reference.lines() {
        is_matched.clear();
        is_matched.resize(line.len(), false);
        for our_line in candidate.lines() {
            table.trace(our_line, line, |at| is_matched[at] = true);
        }
        in_union.extend(line.iter().zip(&is_matched).filter(|pair| *pair.1).map(|pair| pair.0));
    }

    Scores {
        rouge1: score(count_shared(&our_bag, &sorted(theirs.clone()))),
        rouge2: Score::new(
            count_shared(&our_pairs, &their_pairs),
            our_pairs.len(),
            their_pairs.len(),
        ),
        rouge_l: score(longest),
        rouge_lsum: score(count_shared(&our_bag, &sorted(in_union))),
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

/// The size of the intersection of two sorted multisets.
fn count_shared<T: Ord>(left: &[T], right: &[T]) -> usize {
    let (mut i, mut j, mut shared) = (0, 0, 0);
    while i < left.len() && j < right.len() {
        let order = left[i].cmp(&right[j]);
        shared += usize::from(order == Ordering::Equal);
        i += usize::from(order != Ordering::Greater);
        j += usize::from(order != Ordering::Less);
    }
    shared
}
