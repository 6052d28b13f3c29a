//! The statements that could be shown, each with its backers and a score.

use std::cmp::Reverse;

use ndarray::Array1;
use rustc_hash::FxHashMap;
use subsumm_core::Point;

use super::grammar::Shape;
use super::scoring::{Standing, score};
use super::statement::{self, Statement};
use super::wording;
use crate::model::{self, Class, Tag, Term, Word};
use crate::opinions::{Claim, Opinion, Opinions, Side};

/// How many statements of a side are checked against all reviews. It keeps the time linear.
const SHORTLIST: usize = 500;
/// How many of those may share an aspect, so that one favourite leaves room for the rest.
const PER_ASPECT: usize = 20;
/// A point is read without its review, so its own words must give its side this probability.
const LEAST_POLARITY: f32 = 0.6;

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

impl Candidate<'_> {
    pub fn point(&self, opinions: &Opinions<'_>) -> Point {
        Point {
            text: wording::sentence(&wording::phrase(self.statement.words, self.source)),
            aspect: self.claim.aspect_name(self.source),
            support: self.standing.support,
            evidence: opinions.quotes(self.side, self.statement.predicate(), &self.backers),
        }
    }
}

struct Draft<'a> {
    statement: Statement<'a>,
    claim: Claim<'a>,
    opinion: &'a Opinion,
    verbatim: usize,
}

/// The candidates of one side, best first.
pub(super) fn find<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Candidate<'a>> {
    let mut drafts = shortlist(opinions, side);
    let polarities = model::polarities(drafts.iter().map(|draft| draft.statement.words));
    let mut polarities: Vec<f32> =
        polarities.into_iter().map(|polarity| side.of(polarity)).collect();
    let mut is_clear = polarities.iter().map(|&polarity| polarity >= LEAST_POLARITY);
    drafts.retain(|_| is_clear.next() == Some(true));
    polarities.retain(|&polarity| polarity >= LEAST_POLARITY);

    let index = opinions.on(side);
    let backers = index.backers(&drafts.iter().map(|draft| &draft.claim).collect::<Vec<_>>());
    let candidate = |((draft, polarity), backers): ((Draft<'a>, f32), Vec<usize>)| {
        let echoes = index.count_reviews(&backers);
        if !is_credible(&draft, echoes, polarity, opinions) {
            return None;
        }
        let confidence: f32 = backers.iter().map(|&at| index.opinions[at].confidence).sum();
        let support = if echoes < 2 { echoes } else { support(&draft, &backers, opinions) };
        let standing =
            Standing { verbatim: draft.verbatim, echoes, support, certainty: polarity * confidence / backers.len() as f32 };
        let Draft { statement, claim, opinion, .. } = draft;
        let score = score(&statement, &claim, &standing, side, opinions);
                let gist = model::vector(claim.keys.iter().map(|key| key.0));
        Some(Candidate { statement, claim, gist,
            side,
            source: opinions.source(opinion),
            backers,
            standing,
            score,
        })
    };
    let mut candidates: Vec<_> =
        drafts.into_iter().zip(polarities).zip(backers).filter_map(candidate).collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

/// The distinct statements that are likeliest to have wide support.
fn shortlist<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Draft<'a>> {
    let index = opinions.on(side);
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    let mut positions: FxHashMap<Vec<Term>, usize> = FxHashMap::default();
    for opinion in &index.opinions {
        for statement in statement::find(&opinion.words, &opinions.subject) {
            let Some(draft) = draft(statement, opinion, opinions) else { continue };
            let telling = statement.predicate().iter().filter(|word| !word.is(Class::EMPHASIS));
            let at = *positions.entry(telling.map(|word| word.term).collect()).or_insert(drafts.len());
            let Some(same) = drafts.get_mut(at) else {
                drafts.push(draft);
                continue;
            };
            let verbatim = same.verbatim + usize::from(opinion.review != same.opinion.review);
            if !statement.is_cut && (same.statement.is_cut || opinion.confidence > same.opinion.confidence) {
                *same = draft;
            }
            same.verbatim = verbatim;
        }
    }

    drafts.sort_by_cached_key(|draft| {
        let rarest = draft.claim.keys.iter().map(|key| index.having(key.0.term).len()).min();
        Reverse((draft.verbatim, rarest))
    });
    let mut per_aspect: FxHashMap<Term, usize> = FxHashMap::default();
    let has_room = |draft: &Draft<'_>| {
        let count = per_aspect.entry(draft.claim.aspect().term).or_default();
        *count += 1;
        *count <= PER_ASPECT
    };
    drafts.into_iter().filter(has_room).take(SHORTLIST).collect()
}

fn draft<'a>(
    statement: Statement<'a>,
    opinion: &'a Opinion,
    opinions: &Opinions<'_>,
) -> Option<Draft<'a>> {
    // A word that the model does not know and nobody else uses is probably a typing error.
    let is_typo = |word: &Word| word.is(Class::UNKNOWN) && opinions.mentions(word) < 2;
    let claim = Claim::new(statement.predicate(), &opinions.subject)?;
    // "Yamaha is the best" praises no feature.
    let is_about_name = claim.is_bare() && !claim.aspect().entry.is_everyday();
    (!is_about_name && !statement.words.iter().any(is_typo)).then_some(Draft { statement, claim, opinion, verbatim: 1 })
}

/// Whether enough speaks for a statement that few reviews, or only its own, make.
fn is_credible(draft: &Draft<'_>, echoes: usize, polarity: f32, opinions: &Opinions<'_>) -> bool {
    let length = wording::length(draft.statement.predicate());
    let is_fragment = match draft.statement.shape {
 Shape::Sentence => false,
 Shape::NounPhrase => true,
 _ => length < 4,
 };
    match echoes {
        0 => false,
        _ if opinions.is_few() => true,
        1 => {
            length > 1
                && polarity >= 0.8
                && (!is_fragment || opinions.mentions(draft.claim.aspect()) > 1)
        }
        _ => draft.statement.words.len() > 1 || draft.verbatim > 2,
    }
}

/// The reviews that echo a statement, and those that agree with it about the feature it names.
///
/// All praise of the battery supports "The battery lasts for days". Faults differ more, so "The lid
/// leaks" gains from "The lid is awful" but not from "The lid is hard to open".
fn support(draft: &Draft<'_>, backers: &[usize], opinions: &Opinions<'_>) -> usize {
    let (aspect, side) = (draft.claim.aspect(), draft.opinion.side);
    let index = opinions.on(side);
    let mut all = backers.to_vec();
    if aspect.tag == Tag::Noun && draft.statement.shape != Shape::Description {
        let agrees = |at: &&usize| {
            let opinion = &index.opinions[**at];
            if side == Side::Praise { opinion.weighs(aspect) } else { opinion.is_general_about(aspect) }
        };
        all.extend(index.having(aspect.term).iter().filter(agrees));
        all.sort();
    }
    index.count_reviews(&all)
}
