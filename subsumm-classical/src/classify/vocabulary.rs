//! Numbers the words and the pairs of words, from one count.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use subsumm_core::text::{Kind, Token, each_token, stem};
use subsumm_core::{Field, Review};

use super::{Features, Grams};

/// The features of one text, in order, each as often as it occurs.
pub(super) type Bag = Box<[u32]>;

/// What a token stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Sense {
    Term(u32),
    /// Its neighbours pair up across it.
    Stopped,
    /// It parts its neighbours.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Vocabulary {
    pub features: Features,
    /// Each token as it was typed, so that none is stemmed twice.
    words: Vec<(Box<str>, Sense)>,
    /// The same by their 64-bit hashes. Comparing the words would take a quarter of the time.
    #[serde(skip)]
    senses: FxHashMap<u64, Sense>,
    stems: FxHashMap<String, u32>,
    pairs: FxHashMap<(u32, u32), u32>,
    size: u32,
}

impl Vocabulary {
    /// The vocabulary of `reviews`, and the bag of each.
    pub fn learn(features: &Features, reviews: &[&Review]) -> (Self, Vec<Bag>) {
        let (words, senses, stems, pairs) = Default::default();
        let mut own = Self { features: features.clone(), words, senses, stems, pairs, size: 0 };
        let bag = |review: &&Review| {
            let terms =
                terms(review, |token| own.known(token).unwrap_or_else(|| own.learn_word(token)));
            let (pairs, size) = (&mut own.pairs, &mut own.size);
            bag(&terms, features.grams, |pair| {
                Some(*pairs.entry(pair).or_insert_with(|| next(size)))
            })
        };
        let bags = reviews.iter().map(bag).collect();
        (own, bags)
    }

    /// The features of `review` that are known.
    pub fn bag(&self, review: &Review) -> Bag {
        let terms =
            terms(review, |token| self.known(token).unwrap_or_else(|| self.new_sense(token)));
        bag(&terms, self.features.grams, |pair| self.pairs.get(&pair).copied())
    }

    /// One more than the highest feature.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// Hashes differ between versions and processors, so a file has none.
    pub fn indexed(self) -> Self {
        Self {
            senses: self.words.iter().map(|(word, sense)| (hash(word), *sense)).collect(),
            ..self
        }
    }

    /// Whether every feature is below [`size`](Self::size), as it is unless a file was damaged.
    pub fn is_sound(&self) -> bool {
        let paired = self.pairs.iter().flat_map(|(&(first, second), &id)| [first, second, id]);
        let words = self.words().map(|(id, _)| id).chain(self.stems.values().copied());
        words.chain(paired).all(|id| id < self.size)
    }

    /// The text of each of `features`. A stem is shown as its shortest word.
    pub fn names(&self, features: &[u32]) -> Vec<String> {
        let mut words: FxHashMap<u32, &str> = FxHashMap::default();
        for (id, word) in self.words() {
            let shortest = words.entry(id).or_insert(word);
            *shortest = std::cmp::min_by_key(*shortest, word, |word| (word.len(), *word));
        }
        let word = |id| words.get(id).copied().unwrap_or_default();
        let pairs: FxHashMap<u32, _> = self.pairs.iter().map(|(pair, &id)| (id, pair)).collect();
        let name = |id| match pairs.get(id) {
            Some((first, second)) => format!("{} {}", word(first), word(second)),
            None => word(id).to_owned(),
        };
        features.iter().map(name).collect()
    }

    fn words(&self) -> impl Iterator<Item = (u32, &str)> {
        self.words.iter().filter_map(|(word, sense)| Some((sense.term()?, &**word)))
    }

    fn known(&self, token: &Token<'_>) -> Option<Sense> {
        self.senses.get(&hash(&token.text)).copied()
    }

    #[cold]
    fn learn_word(&mut self, token: &Token<'_>) -> Sense {
        let mut sense = self.new_sense(token);
        if sense == Sense::Unknown {
            let id = next(&mut self.size);
            self.stems.extend(self.features.stems.then(|| (stem(&token.text), id)));
            sense = Sense::Term(id);
        }
        self.senses.insert(hash(&token.text), sense);
        self.words.push((token.text.as_ref().into(), sense));
        sense
    }

    fn new_sense(&self, token: &Token<'_>) -> Sense {
        match &self.features.stop_words {
            Some(list) if token.kind == Kind::Mark || list.contains(&token.text) => Sense::Stopped,
            _ if !self.features.stems => Sense::Unknown,
            _ => self.stems.get(&stem(&token.text)).map_or(Sense::Unknown, |&id| Sense::Term(id)),
        }
    }
}

impl Sense {
    fn term(self) -> Option<u32> {
        if let Self::Term(id) = self { Some(id) } else { None }
    }
}

fn hash(word: &str) -> u64 {
    FxBuildHasher.hash_one(word)
}

fn next(count: &mut u32) -> u32 {
    *count += 1;
    *count - 1
}

/// The terms of the title and the text, with `None` where no pair may form.
fn terms(review: &Review, mut sense: impl FnMut(&Token<'_>) -> Sense) -> Vec<Option<u32>> {
    let mut terms = Vec::with_capacity(review.text.len() / 4);
    for field in [Field::Title, Field::Text] {
        each_token(review.field(field), |token| match token.kind {
            Kind::Break => {}
            _ => terms
                .extend(Some(sense(&token)).filter(|&own| own != Sense::Stopped).map(Sense::term)),
        });
        terms.push(None);
    }
    terms
}

/// Pairs are looked up in a loop of their own, so that their cache misses overlap.
fn bag(terms: &[Option<u32>], grams: Grams, mut id: impl FnMut((u32, u32)) -> Option<u32>) -> Bag {
    let mut bag = Vec::with_capacity(2 * terms.len());
    if grams != Grams::Bigrams {
        bag.extend(terms.iter().flatten());
    }
    if grams != Grams::Unigrams {
        bag.extend(terms.windows(2).filter_map(|pair| id((pair[0]?, pair[1]?))));
    }
    bag.sort_unstable();
    bag.into()
}
