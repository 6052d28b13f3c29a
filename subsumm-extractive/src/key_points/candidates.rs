//! The statements that could be shown, each with its backers and a score.

use ndarray::Array1;
use subsumm_core::{Point, Rating};

use super::drafts::{Draft, shortlist};
use super::grammar::Shape;
use super::scoring::{Standing, score};
use super::statement::Statement;
use super::wording;
use crate::model::{self, Class, Tag, Word};
use crate::opinions::{Claim, Opinion, Opinions, Side};

pub(super) struct Candidate<'a> {
    pub statement: Statement<'a>,
    pub claim: Claim<'a>,
    /// The vector of the claim's key words.
    pub gist: Array1<f32>,
    pub side: Side,
    /// The text that the statement's words point into.
    pub source: &'a str,
    /// The opinions that echo the claim.
    pub backers: Vec<usize>,
    pub standing: Standing,
    pub score: f32,
}

/// The candidates of one side, best first.
pub(super) fn find<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Candidate<'a>> {
    let drafts = shortlist(opinions, side);
    let backers =
        opinions.on(side).backers(&drafts.iter().map(|draft| &draft.claim).collect::<Vec<_>>());
    let checked = drafts.into_iter().zip(backers);
    let mut candidates: Vec<_> =
        checked.filter_map(|(draft, backers)| Candidate::new(draft, backers, opinions)).collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

impl<'a> Candidate<'a> {
    fn new(draft: Draft<'a>, backers: Vec<usize>, opinions: &Opinions<'a>) -> Option<Self> {
        let side = draft.opinion.side;
        let index = opinions.on(side);
        let echoes = index.count_reviews(&backers);
        if !is_credible(&draft, echoes, opinions)
            || !is_on_its_side(&draft, &backers, echoes, opinions)
            || is_contested(&draft, echoes, opinions)
        {
            return None;
        }
        let confidence: f32 = backers.iter().map(|&at| index.opinions[at].confidence).sum();
        let standing = Standing {
            verbatim: draft.verbatim,
            echoes,
            support: support(&draft, &backers, opinions),
            certainty: draft.polarity * confidence / backers.len() as f32,
        };
        Some(Self {
            score: score(&draft.statement, &draft.claim, &standing, side, opinions),
            gist: model::vector(draft.claim.keys.iter().map(|key| key.0)),
            source: opinions.source(draft.opinion),
            statement: draft.statement,
            claim: draft.claim,
            side,
            backers,
            standing,
        })
    }

    pub fn point(&self, opinions: &Opinions<'_>) -> Point {
        Point {
            text: wording::sentence(&wording::phrase(self.statement.words, self.source)),
            aspect: self.claim.aspect_name(self.source),
            support: self.standing.support,
            evidence: opinions.quotes(self.side, self.statement.predicate(), &self.backers),
        }
    }
}

/// Whether enough speaks for a statement that few reviews, or only its own, make.
fn is_credible(draft: &Draft<'_>, echoes: usize, opinions: &Opinions<'_>) -> bool {
    let length = wording::length(draft.statement.predicate());
    let least_polarity = if draft.opinion.side == Side::Praise { 0.8 } else { 0.9 };
    let is_known_topic = || opinions.mentions(draft.claim.aspect()) > 1;
    let has = |test: fn(&Word) -> bool| draft.statement.words.iter().any(test);
    let stars = opinions.reviews[draft.opinion.review].rating.map(Rating::stars);
    // "The flight was delayed" in a glowing review of a hotel, or "I have dry skin".
    let is_background = draft.opinion.side == Side::Complaint
        && (stars >= Some(4.5)
            && !draft.opinion.is_turn
            && has(|word| word.tag == Tag::Past || matches!(word.text(), "was" | "were"))
            || draft.statement.shape == Shape::AsTyped
                && stars.is_none_or(|stars| stars > 2.5)
                && has(|word| word.is(Class::PERSONAL)));
    match (draft.statement.shape, echoes) {
        (_, 0) => false,
        (_, 1) if is_background => false,
        (Shape::AsTyped, _) => echoes >= 3 || opinions.is_few() && draft.polarity >= 0.85,
        _ if opinions.is_few() => true,
        (_, 2..) => draft.statement.words.len() > 1 || draft.verbatim > 2,
        _ if length < 2 || draft.claim.is_bare() || draft.polarity < least_polarity => false,
        (Shape::Sentence, _) => true,
        (Shape::NounPhrase, _) => is_known_topic(),
        _ => length >= 4 || is_known_topic(),
    }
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
    let says_same = |at: &&usize| {
        let words = &other.opinions[**at].words;
        !words.iter().any(settles)
            && draft
                .claim
                .keys
                .iter()
                .all(|(key, _)| words.iter().any(|word| word.text() == key.text()))
    };
    let having = draft
        .claim
        .keys
        .iter()
        .map(|(key, _)| other.having(key.term))
        .min_by_key(|having| having.len());
    !draft.statement.words.iter().any(settles)
        && having.unwrap_or_default().iter().filter(says_same).count() > echoes
}

/// The reviews that echo a statement, and those that agree with it about the feature it names.
///
/// All praise of the battery supports "The battery lasts for days". Faults differ more, so "The lid
/// leaks" gains from "The lid is awful" but not from "The lid is hard to open".
fn support(draft: &Draft<'_>, backers: &[usize], opinions: &Opinions<'_>) -> usize {
    let (aspect, shape) = (draft.claim.aspect(), draft.statement.shape);
    let index = opinions.on(draft.opinion.side);
    let agrees = |opinion: &Opinion| match (opinion.side, aspect.tag) {
        // "Easy to *clean*" is not about all cleaning.
        _ if !aspect.is_specific()
            || shape == Shape::AsTyped
            || draft.claim.is_about_infinitive =>
        {
            false
        }
        (Side::Praise, Tag::Noun) => opinion.weighs(aspect),
        (Side::Praise, _) => true,
        (Side::Complaint, tag) => {
            tag == Tag::Noun
                && !aspect.is(Class::USER)
                && shape != Shape::Description
                && opinion.is_general_about(aspect)
        }
    };
    let mut all = backers.to_vec();
    all.extend(index.having(aspect.term).iter().filter(|&&at| agrees(&index.opinions[at])));
    all.sort();
    index.count_reviews(&all)
}
