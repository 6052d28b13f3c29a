//! The statements that could be shown, each with its backers and a score.

use ndarray::Array1;
use subsumm_core::Point;

use super::doubts::is_sound;
use super::drafts::{Draft, shortlist};
use super::grammar::Shape;
use super::scoring::{Standing, score};
use super::statement::Statement;
use super::wording;
use crate::model::{self, Class, Tag};
use crate::opinions::{Claim, Opinion, Opinions, Side};

pub(super) struct Candidate<'a> {
    pub statement: Statement<'a>,
    pub claim: Claim<'a>,
    /// The vector of the claim's specific words, with the aspect counted twice.
    pub gist: Array1<f32>,
    pub side: Side,
    /// "it is ", where the statement is too short or blunt without.
    opener: &'static str,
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
        if !is_sound(&draft, &backers, echoes, opinions) {
            return None;
        }
        let confidence: f32 = backers.iter().map(|&at| index.opinions[at].confidence).sum();
        let standing = Standing {
            verbatim: draft.verbatim,
            echoes,
            support: support(&draft, &backers, opinions),
            certainty: draft.polarity * confidence / backers.len() as f32,
        };
        let Statement { shape, lead, words, .. } = draft.statement;
        let is_blunt = shape == Shape::Description
            && lead == 0
            && (side == Side::Complaint || wording::length(words) <= 2);
        let opener = match (is_blunt, opinions.subject.is_plural) {
            (false, _) => "",
            (true, false) => "it is ",
            (true, true) => "they are ",
        };
        Some(Self {
            opener,
            score: score(&draft.statement, &draft.claim, &standing, side, opinions),
            gist: model::vector(draft.claim.specifics().chain([draft.claim.aspect()])),
            source: opinions.source(draft.opinion),
            statement: draft.statement,
            claim: draft.claim,
            side,
            backers,
            standing,
        })
    }

    /// How many words its point has.
    pub fn length(&self) -> usize {
        self.opener.matches(' ').count() + wording::length(self.statement.words)
    }

    pub fn point(&self, opinions: &Opinions<'_>) -> Point {
        Point {
            text: wording::sentence(&format!(
                "{}{}",
                self.opener,
                wording::phrase(self.statement.words, self.source)
            )),
            aspect: self.claim.aspect_name(self.source),
            support: self.standing.support,
            evidence: opinions.quotes(self.side, self.statement.predicate(), &self.backers),
        }
    }
}

/// The reviews that echo a statement, and those that agree with it about the feature it names.
///
/// All praise of the battery supports "The battery lasts for days". Faults differ more, so "The lid
/// leaks" gains from "The lid is awful" but not from "The lid is hard to open".
fn support(draft: &Draft<'_>, backers: &[usize], opinions: &Opinions<'_>) -> usize {
    let (aspect, shape) = (draft.claim.aspect(), draft.statement.shape);
    let index = opinions.on(draft.opinion.side);
    // "Easy to *clean*" is not about all cleaning.
    let has_aspect =
        aspect.is_specific() && shape != Shape::AsTyped && !draft.claim.is_about_infinitive;
    let agrees = |opinion: &Opinion| match (opinion.side, aspect.tag) {
        _ if !has_aspect => false,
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
