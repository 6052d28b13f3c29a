//! Finds the opinions that echo a claim, in its own words or in synonyms.

use rustc_hash::FxHashMap;

use super::{Claim, Opinion};
use crate::model::{self, Class, Entry, Term, Word};

/// The cosine from which two words count as the same: "smell" and "odor", "price" and "cost".
const SYNONYMS: f32 = 0.74;

/// The opinions of one side, in the order of their reviews.
#[derive(Debug)]
pub(crate) struct Index {
    pub opinions: Vec<Opinion>,
    slots: FxHashMap<Term, usize>,
    /// For each slot, the term's first form and the opinions that have the term.
    postings: Vec<(&'static Entry, Vec<usize>)>,
}

impl Index {
    pub(super) fn new(opinions: Vec<Opinion>) -> Self {
        let mut slots = FxHashMap::default();
        let mut postings: Vec<(&Entry, Vec<usize>)> = Vec::new();
        for (at, opinion) in opinions.iter().enumerate() {
            for word in opinion.words.iter().filter(|word| !word.is(Class::EMPTY)) {
                let slot = *slots.entry(word.term).or_insert_with(|| {
                    postings.push((word.meaning, Vec::new()));
                    postings.len() - 1
                });
                if postings[slot].1.last() != Some(&at) {
                    postings[slot].1.push(at);
                }
            }
        }
        Self { opinions, slots, postings }
    }

    /// Whether more than one opinion has these two terms side by side.
    pub fn is_common_pair(&self, first: Term, second: Term) -> bool {
        let rarer =
            std::cmp::min_by_key(self.having(first), self.having(second), |having| having.len());
        let has_pair = |at: &&usize| {
            self.opinions[**at]
                .words
                .windows(2)
                .any(|pair| (pair[0].term, pair[1].term) == (first, second))
        };
        rarer.iter().take(200).filter(has_pair).nth(1).is_some()
    }

    /// The opinions that have `term`.
    pub fn having(&self, term: Term) -> &[usize] {
        self.slots.get(&term).map_or(&[], |&slot| &self.postings[slot].1)
    }

    /// For each claim, the opinions that back it, in order.
    pub fn backers(&self, claims: &[&Claim<'_>]) -> Vec<Vec<usize>> {
        let echoes = self.echoes(claims.iter().flat_map(|claim| &claim.keys).map(|key| key.0));
        let backers = |claim: &&Claim<'_>| {
            let keys: Vec<_> =
                claim.keys.iter().map(|(word, weight)| (&echoes[&word.term], weight)).collect();
            let needed = claim.needed();
            let echoed = |at: &usize| -> f32 {
                keys.iter()
                    .filter(|(echoes, _)| echoes.binary_search(at).is_ok())
                    .map(|key| key.1)
                    .sum()
            };
            keys[0].0.iter().copied().filter(|at| echoed(at) >= needed).collect()
        };
        claims.iter().map(backers).collect()
    }

    /// The backers of `claim` that have every one of its specific words. Synonyms will not do, as
    /// the vectors put "indoors" next to "outdoors", and "small" next to "large".
    pub fn full_backers(&self, claim: &Claim<'_>) -> Vec<usize> {
        let mut backers = self.backers(&[claim]).concat();
        backers.retain(|at| {
            claim.specifics().all(|word| self.having(word.term).binary_search(at).is_ok())
        });
        backers
    }

    /// How many reviews a sorted list of opinions comes from.
    pub fn count_reviews(&self, opinions: &[usize]) -> usize {
        opinions.chunk_by(|&a, &b| self.opinions[a].review == self.opinions[b].review).count()
    }

    /// For the term of each word, the opinions that have it or a synonym.
    fn echoes<'a>(&self, words: impl Iterator<Item = &'a Word>) -> FxHashMap<Term, Vec<usize>> {
        let mut words: Vec<&Word> = words.collect();
        words.sort_by_key(|word| word.term);
        words.dedup_by_key(|word| word.term);
        let known = model::vectors(self.postings.iter().map(|posting| posting.0));
        let cosines = model::vectors(words.iter().map(|word| word.meaning)).dot(&known.t());
        let echoes = words.iter().zip(cosines.outer_iter()).map(|(word, cosines)| {
            let mut echoes = self.having(word.term).to_vec();
            for (slot, _) in cosines.iter().enumerate().filter(|(_, cosine)| **cosine >= SYNONYMS) {
                echoes.extend(&self.postings[slot].1);
            }
            echoes.sort();
            echoes.dedup();
            (word.term, echoes)
        });
        echoes.collect()
    }
}
