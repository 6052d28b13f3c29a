//! Reasons not to believe a statement. The thresholds were set by reading validation summaries.

use subsumm_core::Rating;

use super::drafts::Draft;
use super::grammar::Shape;
use super::wording;
use crate::model::{Class, Tag, Word};
use crate::opinions::{Opinions, Side};

/// Whether a draft is safe to show, given the opinions that echo it and their number of reviews.
pub(super) fn is_sound(
    draft: &Draft<'_>,
    backers: &[usize],
    echoes: usize,
    opinions: &Opinions<'_>,
) -> bool {
    is_credible(draft, echoes, opinions)
        && is_on_its_side(draft, backers, echoes, opinions)
        && !is_contested(draft, echoes, opinions)
}

/// Whether enough speaks for a statement that few reviews, or only its own, make.
fn is_credible(draft: &Draft<'_>, echoes: usize, opinions: &Opinions<'_>) -> bool {
    let length = wording::length(draft.statement.predicate());
    let least_polarity = if draft.opinion.side == Side::Praise { 0.8 } else { 0.85 };
    let is_known_topic = || opinions.mentions(draft.claim.aspect()) > 1;
    match (draft.statement.shape, echoes) {
        (_, 0) => false,
        (_, 1) if opinions.is_few() && is_background(draft, opinions) => false,
        (Shape::AsTyped, _) => echoes >= 3 || opinions.is_few() && draft.polarity >= 0.85,
        _ if opinions.is_few() => true,
        (_, 2..) => draft.statement.words.len() > 1 || draft.verbatim > 2,
        _ if length < 2 || draft.claim.is_bare() || draft.polarity < least_polarity => false,
        (Shape::Sentence, _) => true,
        (Shape::NounPhrase, _) => is_known_topic(),
        _ => length >= 4 || is_known_topic(),
    }
}

/// "The flight was delayed" in a glowing review of a hotel, or "I have dry skin".
fn is_background(draft: &Draft<'_>, opinions: &Opinions<'_>) -> bool {
    let has = |test: fn(&Word) -> bool| draft.statement.words.iter().any(test);
    let stars = opinions.reviews[draft.opinion.review].rating.map(Rating::stars);
    let is_past = has(|word| word.tag == Tag::Past || matches!(word.text(), "was" | "were"));
    let is_story = is_past && stars >= Some(4.5) && !draft.opinion.is_turn;
    let is_about_writer = draft.statement.shape == Shape::AsTyped
        && has(|word| word.is(Class::PERSONAL))
        && stars.is_none_or(|stars| stars > 2.5);
    draft.opinion.side == Side::Complaint && (is_story || is_about_writer)
}

/// A point is read without its review, so either its own words or its backers' ratings must leave
/// little doubt of its side.
fn is_on_its_side(
    draft: &Draft<'_>,
    backers: &[usize],
    echoes: usize,
    opinions: &Opinions<'_>,
) -> bool {
    match (draft.opinion.side, draft.polarity) {
        (Side::Praise, polarity) => polarity >= 0.6,
        (Side::Complaint, 0.85..) => true,
        (_, 0.75..) if draft.opinion.is_turn || draft.statement.shape == Shape::Sentence => true,
        (side, 0.7..) => opinions.mean_stars(side, backers) <= 3.0,
        (side, _) => {
            echoes >= 3
                && opinions.mean_stars(side, backers) <= 2.0
                && draft.claim.specifics().count() >= 2
        }
    }
}

/// Whether more reviews use the same words for the other side. "It is heavy" cuts both ways,
/// and the model misreads "It boils quickly" in an angry review.
fn is_contested(draft: &Draft<'_>, echoes: usize, opinions: &Opinions<'_>) -> bool {
    let settles = |word: &Word| word.is(Class::NEGATION | Class::JUDGEMENT) || word.text() == "too";
    let other = opinions.on(draft.opinion.side.opposite());
    let keys = || draft.claim.keys.iter().map(|key| key.0);
    let says_same = |at: &&usize| {
        let words = &other.opinions[**at].words;
        let has = |key: &Word| words.iter().any(|word| word.text() == key.text());
        !words.iter().any(settles) && keys().all(has)
    };
    let having = keys().map(|key| other.having(key.term)).min_by_key(|having| having.len());
    !draft.statement.words.iter().any(settles)
        && having.unwrap_or_default().iter().filter(says_same).count() > echoes
}
