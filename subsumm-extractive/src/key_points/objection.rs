//! The verdict's second sentence: the main point of the other side.

use std::cmp::Reverse;

use subsumm_core::Point;

use super::candidates::Candidate;
use super::grammar::Shape;
use super::mood::Mood;
use super::reason::Reason;
use super::selection::shares_aspect;
use super::wording::sentence;
use crate::model::Tag;
use crate::opinions::{Opinions, Side};

/// "But some say the lid leaks", or "But some complain about the lid".
pub(super) struct Objection<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    verb: &'static str,
    object: String,
}

impl<'c, 'a> Objection<'c, 'a> {
    /// One of the most widely backed `candidates`. `main` are those of the prevailing side.
    pub fn find(
        candidates: &'c [Candidate<'a>],
        main: &[Candidate<'_>],
        opinions: &Opinions<'_>,
    ) -> Option<Self> {
        // It would be unfair to quote two against forty, and drop what the forty say.
        let is_outvoted = |candidate: &Candidate<'_>| {
            main.iter().any(|other| {
                other.standing.support > 4 * candidate.standing.support
                    && shares_aspect(other, candidate)
            })
        };
        let mut candidates: Vec<_> = candidates
            .iter()
            .filter(|candidate| candidate.standing.support >= 2 || opinions.is_few())
            .collect();
        candidates.sort_by_key(|candidate| {
            Reverse(candidate.standing.echoes + candidate.standing.support)
        });
        let mut candidates =
            candidates.into_iter().filter(|candidate| !is_outvoted(candidate)).peekable();
        let widest = candidates.peek()?.standing.support;
        let mut leading = candidates.filter(|candidate| candidate.standing.support * 2 >= widest);
        leading
            .clone()
            .find_map(|candidate| Self::quoting(candidate, opinions))
            .or_else(|| leading.find_map(Self::naming))
    }

    fn quoting(candidate: &'c Candidate<'a>, opinions: &Opinions<'_>) -> Option<Self> {
        let object = Reason::new(candidate, opinions)?.clause(opinions.subject.is_plural);
        Some(Self { candidate, verb: "say", object })
    }

    /// For a point that is too long or too personal to quote, but is about a feature.
    fn naming(candidate: &'c Candidate<'a>) -> Option<Self> {
        let aspect = candidate.claim.aspect();
        let is_subject = candidate
            .statement
            .words
            .iter()
            .take_while(|word| !word.tag.is_finite())
            .any(|word| word.span == aspect.span);
        let (verb, article) = match candidate.side {
            Side::Praise => ("like", "the"),
            Side::Complaint => ("complain", "about the"),
        };
        let object = format!("{article} {}", candidate.claim.aspect_name(candidate.source));
        (candidate.statement.shape == Shape::Sentence && aspect.tag == Tag::Noun && is_subject)
            .then_some(Self { candidate, verb, object })
    }

    pub fn point(&self, mood: &Mood, follows_reasons: bool, opinions: &Opinions<'_>) -> Point {
        let objectors = mood.objectors(self.candidate.standing.support, self.verb, follows_reasons);
        Point {
            text: sentence(&format!("{objectors} {}", self.object)),
            ..self.candidate.point(opinions)
        }
    }
}
