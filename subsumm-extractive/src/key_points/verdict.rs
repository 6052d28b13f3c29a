//! One sentence on how reviewers feel and why, and one on what speaks against that.

use rustc_hash::FxHashSet;
use subsumm_core::{Evidence, Point};

use super::candidates::Candidate;
use super::mood::Mood;
use super::objection::Objection;
use super::reason::{Kind, Reason};
use super::selection::{repeats, shares_aspect, shares_word};
use super::wording::sentence;
use crate::opinions::{Opinions, Side};

/// The verdict, in at most `budget` words. Both lists of candidates have their best first.
pub(super) fn write(
    opinions: &Opinions<'_>,
    praise: &[Candidate<'_>],
    complaints: &[Candidate<'_>],
    budget: usize,
) -> Vec<Point> {
    let mood = Mood::of(&opinions.stars);
    let (main, counter) = match mood.side {
        Side::Praise => (praise, complaints),
        Side::Complaint => (complaints, praise),
    };
    let objection = Objection::find(counter, main, opinions);
    let reasons = reasons(main, objection.as_ref(), opinions);

    // From the fullest wording to the barest. The objection outlasts all reasons but one.
    let mut drafts = [(3, true), (2, true), (1, true), (1, false), (0, false)].into_iter().map(
        |(most, objects)| {
            // Mixed feelings need both of their sides, or neither.
            let most = if mood.is_mixed() && !objects { 0 } else { most };
            let reasons = &reasons[..reasons.len().min(most)];
            let objection = objection.as_ref().filter(|_| objects);
            let objection =
                objection.map(|objection| objection.point(&mood, !reasons.is_empty(), opinions));
            (judgement(opinions, &mood, reasons, objection.is_some()), reasons, objection)
        },
    );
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

/// Up to three widely held reasons that differ from each other, and that `objection` does not deny.
fn reasons<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    objection: Option<&Objection<'_, '_>>,
    opinions: &Opinions<'_>,
) -> Vec<Reason<'c, 'a>> {
    let widest = candidates.iter().map(|candidate| candidate.standing.echoes).max().unwrap_or(0);
    let mut reasons: Vec<Reason<'_, '_>> = Vec::new();
    for candidate in candidates.iter().filter(|candidate| candidate.standing.echoes * 10 >= widest)
    {
        let Some(reason) = Reason::new(candidate, opinions) else { continue };
        let is_denied =
            objection.is_some_and(|objection| shares_aspect(candidate, objection.candidate));
        let is_said = |other: &Reason<'_, '_>| {
            repeats(candidate, other.candidate) || shares_word(candidate, other.candidate)
        };
        let is_same_kind = |other: &&Reason<'_, '_>| other.kind() == reason.kind();
        let room = if reason.kind() == Kind::Predicate { 2 } else { 1 };
        if !is_denied
            && reasons.iter().filter(is_same_kind).count() < room
            && !reasons.iter().any(is_said)
        {
            reasons.push(reason);
        }
        if reasons.len() == 3 {
            break;
        }
    }
    reasons
}

/// "This is a well-liked kettle for camping that boils fast and is easy to clean"
fn judgement(
    opinions: &Opinions<'_>,
    mood: &Mood,
    reasons: &[Reason<'_, '_>],
    has_objection: bool,
) -> String {
    let mut text = mood.opening(&opinions.subject);
    let mut reasons: Vec<_> = reasons.iter().collect();
    reasons.sort_by_key(|reason| (reason.kind(), reason.text.len()));
    if mood.describes()
        && let Some(purpose) = reasons.first().and_then(|reason| reason.purpose())
    {
        text = format!("{text} {purpose}");
        reasons.remove(0);
    }
    reasons.sort_by_key(|reason| (reason.kind() == Kind::Sentence, reason.text.len()));
    reasons.truncate(if mood.describes() { 3 } else { 2 });

    let Some(first) = reasons.first() else { return text };
    text += &match first.kind() {
        Kind::Purpose | Kind::Predicate if mood.describes() => format!(" that {}", first.text),
        _ => format!(
            "{}{}",
            mood.lead_in(first.candidate.standing.support, has_objection),
            first.clause(opinions.subject.is_plural)
        ),
    };
    // "is light and easy to clean", with the verb said once.
    let is_one_word =
        |copula: &&str| first.text.strip_prefix(copula).is_some_and(|rest| !rest.contains(' '));
    let copula = ["is ", "are "].into_iter().find(is_one_word);
    for next in &reasons[1..] {
        let shortened = copula
            .and_then(|copula| next.text.strip_prefix(copula))
            .filter(|rest| !rest.starts_with("a ") && !rest.starts_with("an "));
        text += if next.kind() == Kind::Sentence { ", and " } else { " and " };
        text += shortened.unwrap_or(&next.text);
    }
    text
}

/// Quotes for the reasons, or else for the feeling itself, from reviews that share the mood.
fn evidence(opinions: &Opinions<'_>, mood: &Mood, reasons: &[Reason<'_, '_>]) -> Vec<Evidence> {
    let all = &opinions.on(mood.side).opinions;
    let is_holder = |at: &usize| mood.holders.binary_search(&all[*at].review).is_ok();
    let mut quotes = Vec::new();
    for Reason { candidate, .. } in reasons {
        let backers: Vec<usize> = candidate.backers.iter().copied().filter(is_holder).collect();
        quotes.extend(
            opinions
                .quotes(mood.side, candidate.statement.predicate(), &backers)
                .into_iter()
                .take(2),
        );
    }
    if quotes.is_empty() {
        let held: Vec<usize> = (0..all.len()).filter(is_holder).take(100).collect();
        quotes = opinions.quotes(mood.side, &[], &held);
    }
    let mut quoted = FxHashSet::default();
    quotes.retain(|quote| quoted.insert(quote.review));
    quotes
}
