//! Which points the verdict rests on.

use super::KeyPoints;
use super::candidates::Candidate;
use super::reason::{Form, Reason};
use super::selection::{select, shares_aspect, shares_word};
use crate::opinions::Opinions;

/// The prevailing side's reasons, best supported first, and the other side's main point.
pub(super) struct Case<'c, 'a> {
    pub reasons: Vec<Reason<'c, 'a>>,
    pub objection: Option<Reason<'c, 'a>>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(
        main: &'c [Candidate<'a>],
        counter: &'c [Candidate<'a>],
        opinions: &Opinions<'_>,
    ) -> Self {
        // A lesser point must not pass for the main one.
        let widest = counter.iter().map(|candidate| candidate.standing.support).max().unwrap_or(0);
        let objection = (leading(counter, 2, opinions).into_iter())
            .find(|objection| 3 * support(objection) >= opposition(objection, main))
            .filter(|objection| {
                3 * support(objection) >= 2 * widest && !is_split_on_size(objection, counter)
            });

        let is_objected_to = |reason: &Reason<'_, '_>| {
            objection
                .as_ref()
                .is_some_and(|objection| shares_aspect(reason.candidate, objection.candidate))
        };
        let mut reasons = leading(main, 6, opinions);
        reasons.retain(|reason| {
            support(reason) >= 3 * opposition(reason, counter) && !is_objected_to(reason)
        });
        Self { reasons, objection }
    }
}

/// "Too big" is no verdict where others say "too small".
fn is_split_on_size(objection: &Reason<'_, '_>, others: &[Candidate<'_>]) -> bool {
    let size = |candidate: &Candidate<'_>| {
        let aspect = candidate.claim.aspect();
        (aspect.meaning.aspect == Some("size")).then_some(aspect.term)
    };
    let rivals = others.iter().filter(|other| 3 * other.standing.support >= support(objection));
    size(objection.candidate).is_some_and(|own| rivals.filter_map(size).any(|other| other != own))
}

fn support(reason: &Reason<'_, '_>) -> usize {
    reason.candidate.standing.support
}

/// The widest support among `others` for a point on the same aspect.
fn opposition(reason: &Reason<'_, '_>, others: &[Candidate<'_>]) -> usize {
    let rivals = others.iter().filter(|other| shares_aspect(reason.candidate, other));
    rivals.map(|other| other.standing.support).max().unwrap_or(0)
}

/// The reasons that a side's `most` best supported points give.
fn leading<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    most: usize,
    opinions: &Opinions<'_>,
) -> Vec<Reason<'c, 'a>> {
    let Some(best) = candidates.first() else { return Vec::new() };
    // The points that a summary shows by default, so that a reader finds the reasons among them.
    let points = select(candidates, KeyPoints::new().budget(best.side));
    let widest = points.first().map_or(0, |point| point.standing.support);
    let least_support = if opinions.is_few() { 1 } else { 2.max(widest / 5) };
    let mut reasons: Vec<Reason<'_, '_>> = Vec::new();
    for point in
        points.into_iter().take(most).filter(|point| point.standing.support >= least_support)
    {
        let Some(reason) = Reason::for_point(point, candidates, opinions) else { continue };
        let is_clause = |reason: &Reason<'_, '_>| reason.form != Form::Feature;
        let mut alike = reasons.iter().filter(|other| is_clause(other) == is_clause(&reason));
        let is_said = |other: &Reason<'_, '_>| {
            is_clause(other) && shares_word(other.candidate, reason.candidate)
        };
        let is_named = |other: &Reason<'_, '_>| {
            other.text.rsplit(' ').next() == reason.text.rsplit(' ').next()
        };
        if alike.clone().count() < 2 && !alike.any(is_said) && !reasons.iter().any(is_named) {
            reasons.push(reason);
        }
    }
    reasons
}
