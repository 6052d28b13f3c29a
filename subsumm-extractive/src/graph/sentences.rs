//! The sentences of the reviews that count, each with its review's class.

use std::ops::Range;

use rayon::prelude::*;
use subsumm_core::text::{span, split_sentences, tokens};
use subsumm_core::{Field, Result, Review, Sentiment, Summary};

use crate::census::{Census, Content};
use crate::model::{self, Word};
use crate::{English, Side};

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
    let (mut census, mut kept) = (Census::default(), Vec::new());
    let split: Vec<_> = reviews.par_iter().enumerate().with_min_len(16).map(split).collect();
    for (review, (content, sentences)) in reviews.iter().zip(split) {
        kept.extend(census.admits(content).then_some((review, sentences)));
    }
    let unrated = kept.iter().map(|own| own.0).filter(|review| review.rating.is_none());
    let mut guesses = English.sentiment(&unrated.cloned().collect::<Vec<_>>())?.into_iter();
    let sentences = kept.into_iter().flat_map(|(review, sentences)| {
        let rating = review.rating.or_else(|| guesses.next());
        let is_positive = rating.is_some_and(|rating| rating.stars() >= 3.0);
        let side = if is_positive { Side::Praise } else { Side::Complaint };
        sentences.into_iter().map(move |sentence| Sentence { side, ..sentence })
    });
    Ok((census.finish()?, sentences.collect()))
}

/// A title stands in for a text that has no sentence.
fn split((position, review): (usize, &Review)) -> (Content, Vec<Sentence<'_>>) {
    let fields = [Field::Title, Field::Text].map(|field| (field, tokens(review.field(field))));
    let [title, text] = fields.each_ref().map(|&(field, ref tokens)| -> Vec<_> {
        let source = review.field(field);
        let sentence = |range: Range<usize>| {
            let span = span(&tokens[range.clone()]);
            let words = model::words(&tokens[range])
                .filter(|word| source[word.span.clone()].contains(char::is_alphanumeric));
            let text = &source[span.clone()];
            Sentence {
                text,
                review: position,
                field,
                span,
                side: Side::Praise,
                words: words.collect(),
            }
        };
        split_sentences(source, tokens).map(sentence).collect()
    });
    let words = title.iter().chain(&text).flat_map(|sentence| &sentence.words);
    let content = Content::of(review, [&fields[0].1, &fields[1].1], words);
    (content, if text.is_empty() { title } else { text })
}
