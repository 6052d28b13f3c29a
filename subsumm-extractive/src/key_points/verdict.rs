//! One sentence on how reviewers feel and why, and one on what speaks against that.

use subsumm_core::Point;

use super::candidates::Candidate;
use super::selection::select;
use super::wording::{phrase, sentence, subject_for};
use crate::opinions::{Opinions, Side};

/// The balance of the reviews.
struct Mood {
    /// The words before the name of the thing.
    opening: &'static str,
    /// The side whose reasons come first.
    side: Side,
    is_mixed: bool,
    /// The reviews that feel this way, in order.
    holders: Vec<usize>,
}

impl Mood {
    fn of(stars: &[(usize, f32)]) -> Self {
        let those = |test: fn(f32) -> bool| -> Vec<usize> {
            stars.iter().filter(|review| test(review.1)).map(|review| review.0).collect()
        };
        let (happy, unhappy) = (those(|stars| stars >= 3.5), those(|stars| stars <= 2.5));
        let percent = |some: &[usize]| some.len() * 100 / stars.len();
        let (opening, side, holders) = match (stars.len(), percent(&happy), percent(&unhappy)) {
            (1, 100, _) => ("the reviewer likes", Side::Praise, happy),
            (1, _, 100) => ("the reviewer dislikes", Side::Complaint, unhappy),
            (2, 100, _) => ("both reviewers like", Side::Praise, happy),
            (2, _, 100) => ("both reviewers dislike", Side::Complaint, unhappy),
            (_, 90.., _) => ("reviewers are happy with", Side::Praise, happy),
            (_, 62.., _) => ("most reviewers like", Side::Praise, happy),
            (_, _, 62..) => ("most reviewers dislike", Side::Complaint, unhappy),
            (count, for_it, against) => {
                let opening = match count {
                    1 => "the reviewer has mixed feelings about",
                    _ if for_it.min(against) >= 15 => "reviewers are divided on",
                    _ => "reviewers have mixed feelings about",
                };
                let side = if for_it >= against { Side::Praise } else { Side::Complaint };
                return Self { opening, side, is_mixed: true, holders: those(|_| true) };
            }
        };
        Self { opening, side, is_mixed: false, holders }
    }
}

pub(super) fn write(
    opinions: &Opinions<'_>,
    praise: &[Candidate<'_>],
    complaints: &[Candidate<'_>],
    budget: usize,
) -> Vec<Point> {
    let mood = Mood::of(&opinions.stars);
    let is_plural = opinions.subject.is_plural;
    let (main, counter) = match mood.side {
        Side::Praise => (praise, complaints),
        Side::Complaint => (complaints, praise),
    };
    let (reasons, objections) = (reasons(main, is_plural, 2), reasons(counter, is_plural, 1));

    let named = opinions
        .subject
        .name()
        .map(|name| format!("{} {name}", if is_plural { "these" } else { "this" }));
    let thing = named.as_deref().unwrap_or("it");
    // From the fullest wording to the barest. The objection outlasts the second reason.
    let drafts =
        [(2, 1), (1, 1), (1, 0), (0, 0)].into_iter().map(|(most_reasons, most_objections)| {
            let reasons = &reasons[..reasons.len().min(most_reasons)];
            let objection = objections.first().filter(|_| most_objections > 0);
            let reasons = if mood.is_mixed && objection.is_none() { &[] } else { reasons };
            let first = judgement(opinions, &mood, thing, reasons);
            [Some(first), objection.map(|objection| dissent(opinions, objection))]
                .into_iter()
                .flatten()
                .collect()
        });
    let fits = |points: &Vec<Point>| {
        points.iter().map(|point| point.text.split_whitespace().count()).sum::<usize>() <= budget
    };
    drafts.into_iter().find(fits).unwrap_or_else(|| {
        let mut point = judgement(opinions, &mood, "it", &[]);
        if mood.is_mixed {
            point.text = "Feelings are mixed.".to_owned();
        }
        vec![point]
    })
}

/// The best candidates that can be worded as clauses of a sentence.
fn reasons<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    is_plural: bool,
    most: usize,
) -> Vec<&'c Candidate<'a>> {
    let least_support = candidates.first().map_or(0, |best| best.support / 4);
    let fits = |candidate: &&Candidate<'_>| {
        candidate.support >= least_support
            && candidate.statement.words.len() <= 9
            && subject_for(&candidate.statement, is_plural).is_some()
    };
    select(candidates.iter().filter(fits), 18).into_iter().take(most).collect()
}

fn clause(candidate: &Candidate<'_>, is_plural: bool) -> String {
    let subject = subject_for(&candidate.statement, is_plural).unwrap_or_default();
    format!("{subject}{}", phrase(candidate.statement.words, candidate.source))
}

/// "Most reviewers like this kettle, saying that it boils fast and is easy to clean."
fn judgement(
    opinions: &Opinions<'_>,
    mood: &Mood,
    thing: &str,
    reasons: &[&Candidate<'_>],
) -> Point {
    let clauses: Vec<String> =
        reasons.iter().map(|reason| clause(reason, opinions.subject.is_plural)).collect();
    let mut text = format!("{} {thing}", mood.opening);
    if let Some(first) = clauses.first() {
        text += match (mood.is_mixed, opinions.stars.len()) {
            (true, 2..) if reasons[0].support > 1 => ": some say that ",
            (true, 2..) => ": one says that ",
            _ => ", saying that ",
        };
        text += first;
    }
    if let [first, second] = &clauses[..] {
        let shared = ["it ", "they "].into_iter().find(|subject| first.starts_with(subject));
        text += &match shared.and_then(|subject| second.strip_prefix(subject)) {
            _ if first.contains(" and ") || second.contains(" and ") => {
                format!(", and that {second}")
            }
            Some(predicate) => format!(" and {predicate}"),
            None => format!(" and {second}"),
        };
    }

    let index = opinions.on(mood.side);
    let is_holder = |at: &usize| mood.holders.binary_search(&index.opinions[*at].review).is_ok();
    let mut evidence: Vec<_> = (reasons.iter())
        .flat_map(|reason| {
            let backers: Vec<usize> = reason.backers.iter().copied().filter(is_holder).collect();
            opinions.quotes(mood.side, reason.statement.words, &backers).into_iter().take(2)
        })
        .collect();
    if evidence.is_empty() {
        let held = (0..index.opinions.len()).filter(is_holder).take(100);
        evidence = opinions.quotes(mood.side, &[], &held.collect::<Vec<_>>());
    }
    let mut quoted = Vec::new();
    evidence.retain(|quote| {
        !quoted.contains(&quote.review) && {
            quoted.push(quote.review);
            true
        }
    });
    Point {
        text: sentence(&text),
        aspect: "overall".to_owned(),
        support: mood.holders.len(),
        evidence,
    }
}

/// "A few complain that the lid leaks."
fn dissent(opinions: &Opinions<'_>, objection: &Candidate<'_>) -> Point {
    let reviews = opinions.stars.len();
    let (who, ending) = match objection.support {
        1 if reviews == 1 => ("the reviewer also", "s"),
        1 => ("one", "s"),
        2 if reviews == 2 => ("both", ""),
        2 => ("two", ""),
        count if count * 3 >= reviews && count >= 5 => ("many", ""),
        count if count * 12 >= reviews || count > 8 => ("some", ""),
        _ => ("a few", ""),
    };
    let verb = match objection.side {
        Side::Praise => "note",
        Side::Complaint => "complain",
    };
    let clause = clause(objection, opinions.subject.is_plural);
    Point {
        text: sentence(&format!("{who} {verb}{ending} that {clause}")),
        ..objection.point(opinions)
    }
}
