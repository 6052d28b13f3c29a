//! One sentence on how reviewers feel and why, and one on what speaks against that.

use rustc_hash::FxHashSet;
use subsumm_core::{Evidence, Point};

use super::candidates::Candidate;
use super::case::Case;
use super::mood::Mood;
use super::reason::{Form, Reason};
use super::wording::sentence;
use crate::opinions::{Opinions, Side};

/// The verdict, in at most `budget` words.
pub(super) fn write(
    opinions: &Opinions<'_>,
    praise: &[Candidate<'_>],
    complaints: &[Candidate<'_>],
    budget: usize,
) -> Vec<Point> {
    let mood = Mood::of(opinions);
    let Case { reasons, objection } = match mood.side {
        Side::Praise => Case::new(praise, complaints, opinions),
        Side::Complaint => Case::new(complaints, praise, opinions),
    };
    let objection = objection.as_ref();

    // From the fullest wording to the barest. The objection outlasts all reasons but one.
    let mut drafts = [(4, true), (3, true), (2, true), (1, true), (1, false), (0, false)]
        .into_iter()
        .map(|(most, objects)| {
            // Mixed feelings need both of their sides, or neither.
            let most = if mood.is_mixed() && (!objects || objection.is_none()) { 0 } else { most };
            let reasons = &reasons[..reasons.len().min(most)];
            let objection = objection
                .filter(|_| objects)
                .map(|objection| dissent(objection, &mood, !reasons.is_empty(), opinions));
            (judgement(opinions, &mood, reasons), reasons, objection)
        });
    let count = |text: &str| text.split_whitespace().count();
    let (text, reasons, objection) = drafts
        .find(|(text, _, objection)| {
            count(text) + objection.as_ref().map_or(0, |point| count(&point.text)) <= budget
        })
        .unwrap_or_else(|| (mood.shortest(), &[], None));
    let judgement = Point {
        text: sentence(&text),
        aspect: "overall".to_owned(),
        support: mood.holders.len(),
        evidence: evidence(opinions, &mood, reasons),
    };
    [judgement].into_iter().chain(objection).collect()
}

/// "This is a well-liked kettle that is quiet and easy to clean, with praise for the handle"
fn judgement(opinions: &Opinions<'_>, mood: &Mood, reasons: &[Reason<'_, '_>]) -> String {
    let opening = mood.opening(&opinions.subject);
    let (features, mut clauses): (Vec<_>, Vec<_>) =
        reasons.iter().partition(|reason| reason.form == Form::Feature);
    clauses.sort_by_key(|reason| (reason.form == Form::Sentence, reason.text.len()));
    let features = features.iter().map(|reason| &*reason.text).collect::<Vec<_>>().join(" and ");
    let is_plural = opinions.subject.is_plural;
    // Two long clauses are a full sentence already.
    let is_full = clauses.iter().map(|reason| reason.text.split(' ').count()).sum::<usize>() > 7;

    let Some(first) = reasons.first() else { return format!("{opening}{}", mood.tally()) };
    if mood.is_mixed() {
        let who = |verb| mood.some(first.candidate.standing.support, verb);
        return match first.form {
            Form::Feature => format!("{opening}: {} {features}", who("like")),
            _ => format!("{opening}: {} {}", who("say"), joined(&clauses, Some(is_plural))),
        };
    }
    let clauses = match clauses[..] {
        [] => String::new(),
        // Not "a well-liked watch that is beautiful".
        [only]
            if features.is_empty()
                && mood.describes()
                && let Some(adjective) = only.adjective() =>
        {
            let it = if is_plural { "them" } else { "it" };
            return format!("{opening}{}, and reviewers find {it} {adjective}", mood.tally());
        }
        _ if mood.describes() => format!(" that {}", joined(&clauses, None)),
        _ => format!(": {}", joined(&clauses, Some(is_plural))),
    };
    match mood.side {
        _ if is_full => format!("{opening}{clauses}"),
        _ if features.is_empty() && mood.describes() => {
            format!("{opening}{clauses}{}", mood.tally())
        }
        _ if features.is_empty() => format!("{opening}{clauses}"),
        Side::Praise => format!("{opening}{clauses}, with praise for {features}"),
        Side::Complaint => format!("{opening}{clauses}, with complaints about {features}"),
    }
}

/// One or two clauses, led by "it" or "they" if `is_plural` is given.
fn joined(clauses: &[&Reason<'_, '_>], is_plural: Option<bool>) -> String {
    let first =
        is_plural.map_or_else(|| clauses[0].text.clone(), |is_plural| clauses[0].clause(is_plural));
    let Some(second) = clauses.get(1) else { return first };
    // "is light and easy to clean", with the verb said once.
    let copula =
        clauses[0].adjective().and_then(|adjective| clauses[0].text.strip_suffix(adjective));
    let shortened = copula.and_then(|copula| second.text.strip_prefix(copula));
    let shortened = shortened.filter(|rest| !rest.starts_with("a ") && !rest.starts_with("an "));
    format!("{first} and {}", shortened.unwrap_or(&second.text))
}

/// "But some say the lid leaks", or "But some complain about the lid"
fn dissent(
    objection: &Reason<'_, '_>,
    mood: &Mood,
    follows_reasons: bool,
    opinions: &Opinions<'_>,
) -> Point {
    let (verb, preposition) = match (objection.form, objection.candidate.side) {
        (Form::Feature, Side::Praise) => ("like", ""),
        (Form::Feature, Side::Complaint) => ("complain", " about"),
        _ => ("say", ""),
    };
    let objectors = mood.objectors(objection.candidate.standing.support, verb, follows_reasons);
    let text = sentence(&format!(
        "{objectors}{preposition} {}",
        objection.clause(opinions.subject.is_plural)
    ));
    Point { text, ..objection.candidate.point(opinions) }
}

/// Quotes for the reasons, or else for the feeling itself, from reviews that share the mood.
fn evidence(opinions: &Opinions<'_>, mood: &Mood, reasons: &[Reason<'_, '_>]) -> Vec<Evidence> {
    let all = &opinions.on(mood.side).opinions;
    let is_holder = |at: &usize| mood.holders.binary_search(&all[*at].review).is_ok();
    let mut quotes = Vec::new();
    for Reason { candidate, .. } in reasons {
        let backers: Vec<usize> = candidate.backers.iter().copied().filter(is_holder).collect();
        let closest = opinions.quotes(mood.side, candidate.statement.predicate(), &backers);
        quotes.extend(closest.into_iter().take(1));
    }
    if quotes.is_empty() {
        let held: Vec<usize> = (0..all.len()).filter(is_holder).take(100).collect();
        quotes = opinions.quotes(mood.side, &[], &held);
    }
    let mut quoted = FxHashSet::default();
    quotes.retain(|quote| quoted.insert(quote.review));
    quotes
}
