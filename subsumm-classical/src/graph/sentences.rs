//! The sentences of the reviews that count, each with its review's class.

use std::ops::Range;

use rayon::prelude::*;
use subsumm_core::text::{own_words, span, split_sentences, tokens};
use subsumm_core::{Census, Field, Result, Review, Sentiment, Side, Summary};

use crate::English;
use crate::model::{self, Word};

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub review: usize,
    pub field: Field,
    pub span: Range<usize>,
    /// Its review's.
    pub side: Side,
    /// Without punctuation.
    pub words: Vec<Word>,
}

/// The counts of the reviews, and the sentences of the distinct English ones.
pub(super) fn read(reviews: &[Review]) -> Result<(Summary, Vec<Sentence<'_>>)> {
    let Census { summary, mut voices, .. } = Census::of_english(reviews)?;
    voices.sort_unstable();
    let split = |&position: &usize| {
        let review = &reviews[position];
        let guess = || English.sentiment(std::slice::from_ref(review)).ok()?.pop();
        let is_positive = review.rating.or_else(guess).is_some_and(|own| own.stars() >= 3.0);
        let side = if is_positive { Side::Praise } else { Side::Complaint };
        // A title stands in for a text that has no sentence.
        let mut fields = [Field::Text, Field::Title]
            .into_iter()
            .map(|field| split(review, position, field, side));
        fields.find(|sentences| !sentences.is_empty()).unwrap_or_default()
    };
    Ok((summary, voices.par_iter().with_min_len(16).flat_map_iter(split).collect()))
}

fn split(review: &Review, position: usize, field: Field, side: Side) -> Vec<Sentence<'_>> {
    let (source, own) = (review.field(field), own_words(review.field(field)));
    let tokens = tokens(&own);
    let sentence = |range: Range<usize>| {
        let span = span(&tokens[range.clone()]);
        let words = model::words(&tokens[range])
            .filter(|word| source[word.span.clone()].contains(char::is_alphanumeric));
        let text = &source[span.clone()];
        Sentence { text, review: position, field, span, side, words: words.collect() }
    };
    split_sentences(&own, &tokens).map(sentence).collect()
}
