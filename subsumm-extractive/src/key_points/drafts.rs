//! The statements that are worth checking against all reviews.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::grammar::Shape;
use super::statement::{self, Statement};
use crate::model::{self, Class, Term, Word};
use crate::opinions::{Claim, Opinion, Opinions, Side};

/// How many statements of a side are checked. It keeps the time linear in the number of reviews.
const SHORTLIST: usize = 500;
/// How many of those may share an aspect, so that one favourite leaves room for the rest.
const PER_ASPECT: usize = 20;

pub(super) struct Draft<'a> {
    pub statement: Statement<'a>,
    pub claim: Claim<'a>,
    /// The surest opinion that says it.
    pub opinion: &'a Opinion,
    /// How often it is said word for word.
    pub verbatim: usize,
    /// The probability of its side, from its own words.
    pub polarity: f32,
}

/// The distinct statements of one side that are likeliest to have wide support.
pub(super) fn shortlist<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Draft<'a>> {
    let mut drafts = distinct(opinions, side);
    drafts.sort_by_cached_key(|draft| {
        let mentions =
            draft.claim.keys.iter().map(|(key, _)| opinions.on(side).having(key.term).len());
        (draft.statement.shape == Shape::AsTyped, Reverse((draft.verbatim, mentions.min())))
    });
    let mut per_aspect: FxHashMap<Term, usize> = FxHashMap::default();
    drafts.retain(|draft| {
        let count = per_aspect.entry(draft.claim.aspect().term).or_default();
        *count += 1;
        *count <= PER_ASPECT
    });
    drafts.truncate(SHORTLIST);

    let polarities = model::polarities(drafts.iter().map(|draft| draft.statement.words));
    for (draft, polarity) in drafts.iter_mut().zip(polarities) {
        if side.of(polarity) > side.opposite().of(polarity) {
            draft.polarity = side.of(polarity);
        }
    }
    drafts.retain(|draft| draft.polarity > 0.0);
    drafts
}

fn distinct<'a>(opinions: &'a Opinions<'_>, side: Side) -> Vec<Draft<'a>> {
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    let mut positions: FxHashMap<Vec<Term>, usize> = FxHashMap::default();
    for opinion in &opinions.on(side).opinions {
        let mut statements = statement::find(&opinion.words, &opinions.subject).peekable();
        // Praise is plentiful, but a complaint must not be lost for the way it was put.
        let is_judging = || opinion.words.iter().any(|word| matches!(word.text(), "love" | "like"));
        let needs_fallback = statements.peek().is_none()
            && (side == Side::Complaint || opinions.is_few() && is_judging());
        let fallback = needs_fallback.then(|| statement::as_typed(&opinion.words)).flatten();
        for draft in statements
            .chain(fallback)
            .filter_map(|statement| Draft::new(statement, opinion, opinions))
        {
            let telling =
                draft.statement.predicate().iter().filter(|word| !word.is(Class::EMPHASIS));
            let at =
                *positions.entry(telling.map(|word| word.term).collect()).or_insert(drafts.len());
            match drafts.get_mut(at) {
                Some(same) => same.absorb(draft),
                None => drafts.push(draft),
            }
        }
    }
    drafts
}

impl<'a> Draft<'a> {
    fn new(
        statement: Statement<'a>,
        opinion: &'a Opinion,
        opinions: &Opinions<'_>,
    ) -> Option<Self> {
        let mut claim = Claim::new(statement.predicate(), &opinions.subject)?;
        if statement.shape == Shape::AsTyped {
            claim = claim.narrowed(|word| opinions.on(opinion.side).having(word.term).len());
        }
        let is_denied = statement.words.iter().any(|word| word.is(Class::NEGATION));
        if opinion.side == Side::Complaint && !is_denied {
            claim = claim.reduced_to_fault();
        }
        // A word that the model does not know and nobody else uses is probably a typing error.
        let is_typo = |word: &Word| word.is(Class::UNKNOWN) && opinions.mentions(word) < 2;
        // "Yamaha is the best" and "Nokia makes a great phone" praise no feature.
        let is_about_name = claim.is_bare()
            && (!claim.aspect().entry.is_everyday()
                || statement.shape == Shape::Sentence
                    && statement
                        .words
                        .last()
                        .is_some_and(|word| opinions.subject.is_named_by(word)));
        let stutters = statement
            .words
            .windows(2)
            .any(|pair| pair[0].term == pair[1].term && pair[0].is_specific());
        let is_usable = !is_about_name && !stutters && !statement.words.iter().any(is_typo);
        is_usable.then_some(Self { statement, claim, opinion, verbatim: 1, polarity: 0.0 })
    }

    /// Counts another use of the same words, and keeps the better of the two.
    fn absorb(&mut self, other: Self) {
        let verbatim = self.verbatim + usize::from(other.opinion.review != self.opinion.review);
        let merit = |draft: &Self| (!draft.statement.is_cut, draft.opinion.confidence);
        if merit(&other) > merit(self) {
            *self = other;
        }
        self.verbatim = verbatim;
    }
}
