//! The statements that could be shown, each with its backers and a score.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use subsumm_core::Point;

use super::statement::{self, Shape, Statement};
use super::wording;
use crate::model::{self, Class, Tag, Term, Word};
use crate::opinions::{Claim, Opinion, Opinions, Side};

/// How many statements of a side are checked against all reviews. It keeps the time linear.
const SHORTLIST: usize = 400;
/// How many of those may share an aspect, so that one favourite leaves room for the rest.
const PER_ASPECT: usize = 12;
/// A point is read without its review, so its own words must leave little doubt of its side.
const LEAST_POLARITY: f32 = 0.75;

pub(super) struct Candidate<'a> {
    pub statement: Statement<'a>,
    pub claim: Claim<'a>,
    pub side: Side,
    /// The text that the statement's words point into.
    pub source: &'a str,
    pub backers: Vec<usize>,
    pub support: usize,
    pub score: f32,
}

impl Candidate<'_> {
    pub fn point(&self, opinions: &Opinions<'_>) -> Point {
        Point {
            text: wording::sentence(&wording::phrase(self.statement.words, self.source)),
            aspect: self.claim.aspect(self.source),
            support: self.support,
            evidence: opinions.quotes(self.side, self.statement.words, &self.backers),
        }
    }
}

struct Draft<'a> {
    statement: Statement<'a>,
    claim: Claim<'a>,
    opinion: &'a Opinion,
    /// How many times it was said in just these words.
    repeats: usize,
}

/// The candidates of one side, best first.
pub(super) fn find<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Candidate<'a>> {
    let index = opinions.on(side);
    let drafts = shortlist(opinions, side);

    let (mut words, mut ranges) = (Vec::new(), Vec::new());
    for draft in &drafts {
        ranges.push(words.len()..words.len() + draft.statement.words.len());
        words.extend_from_slice(draft.statement.words);
    }
    let polarities = model::read(&mut words, &ranges).into_iter().map(|polarity| side.of(polarity));
    let drafts: Vec<(Draft<'_>, f32)> = drafts
        .into_iter()
        .zip(polarities)
        .filter(|(_, polarity)| *polarity >= LEAST_POLARITY)
        .collect();

    let backers = index.backers(&drafts.iter().map(|(draft, _)| &draft.claim).collect::<Vec<_>>());
    let mut candidates: Vec<Candidate<'_>> = (drafts.into_iter().zip(backers))
        .map(|((draft, polarity), backers)| {
            let support = index.count_reviews(&backers);
            let certainty = (polarity * draft.opinion.confidence).powi(2);
            let score = (support as f32).powf(0.8) * certainty * quality(&draft);
            let Draft { statement, claim, opinion, .. } = draft;
            Candidate {
                statement,
                claim,
                side,
                source: opinions.source(opinion),
                backers,
                support,
                score,
            }
        })
        .collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

/// The distinct statements that are likeliest to have wide support.
fn shortlist<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Draft<'a>> {
    let index = opinions.on(side);
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    let mut seen: FxHashMap<Vec<Term>, usize> = FxHashMap::default();
    // A word that the model does not know and nobody else uses is probably a typing error.
    let is_typo = |word: &Word| word.is(Class::UNKNOWN) && index.having(word.term).len() < 2;
    for opinion in &index.opinions {
        for statement in statement::find(&opinion.words) {
            if statement.words.iter().any(is_typo) {
                continue;
            }
            let Some(claim) = Claim::new(statement.words, &opinions.subject) else { continue };
            let terms = statement.words.iter().map(|word| word.term).collect();
            let at = *seen.entry(terms).or_insert(drafts.len());
            if at == drafts.len() {
                drafts.push(Draft { statement, claim, opinion, repeats: 0 });
            }
            drafts[at].repeats += 1;
            if opinion.confidence > drafts[at].opinion.confidence
                && opinion.words.len() == statement.words.len()
            {
                let Some(claim) = Claim::new(statement.words, &opinions.subject) else { continue };
                drafts[at] = Draft { statement, claim, opinion, repeats: drafts[at].repeats };
            }
        }
    }

    drafts.sort_by_cached_key(|draft| {
        let rarest = draft.claim.keys.iter().map(|key| index.having(key.0.term).len()).min();
        Reverse((draft.repeats, rarest))
    });
    let mut per_aspect: FxHashMap<Term, usize> = FxHashMap::default();
    drafts.retain(|draft| {
        let count = per_aspect.entry(draft.claim.keys[0].0.term).or_default();
        *count += 1;
        *count <= PER_ASPECT
    });
    drafts.truncate(SHORTLIST);
    drafts
}

/// How well a statement serves as a point, whatever its support. About 1 for a plain one.
fn quality(draft: &Draft<'_>) -> f32 {
    let Statement { words, shape, is_cut } = draft.statement;
    let has = |test: &dyn Fn(&Word) -> bool| words.iter().any(test);
    let length = match words.len() {
        1 => 0.45,
        2 => 0.7,
        3 => 0.9,
        4..=8 => 1.0,
        _ => 0.85,
    };
    let detail = match draft.claim.specific_terms().count() {
        0 => 0.7,
        1 => 1.0,
        _ => 1.5,
    };
    let faults = [
        (is_cut, 0.85),
        (shape != Shape::Sentence && draft.opinion.continues, 0.85),
        (shape == Shape::Wish, 0.8),
        (has(&|word| word.tag == Tag::Past || matches!(word.text(), "was" | "were")), 0.85),
        (has(&|word| word.is(Class::NUMBER | Class::UNKNOWN)), 0.8),
        (has(&|word| word.is(Class::FILLER) && !matches!(word.text(), "and" | ",")), 0.75),
        (has(&|word| word.tag == Tag::Comparative) && shape != Shape::Wish, 0.7),
        (
            words[1..]
                .iter()
                .any(|word| word.tag == Tag::Pronoun || matches!(word.text(), "this" | "these")),
            0.6,
        ),
    ];
    let penalty: f32 = faults.iter().filter(|fault| fault.0).map(|fault| fault.1).product();
    length * detail * penalty * (draft.repeats as f32).powf(0.1)
}
