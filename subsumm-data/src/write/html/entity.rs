//! One entity's part of the page.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use askama::Template;
use indexmap::IndexSet;
use subsumm_core::text::plain;
use subsumm_core::{Evidence, Point, Review, Summary, Topic};

use super::percent;
use super::ratings::Spread;
use super::trend::Trend;
use crate::Report;
use crate::write::{count_reviews, shown};

/// So many characters are shown on each side of a quote.
const CONTEXT: usize = 120;
const MOST_ASPECTS: usize = 20;

#[derive(Template)]
#[template(path = "entity.html")]
pub(super) struct Section {
    number: usize,
    pub heading: String,
    counts: String,
    verdict: String,
    sides: Vec<Side>,
    aspects: Vec<Aspect>,
    pub spread: Option<Spread>,
    trend: Option<Trend>,
}

struct Side {
    heading: &'static str,
    points: Vec<Shown>,
    note: Option<String>,
}

struct Shown {
    text: String,
    support: String,
    quotes: Vec<Quote>,
}

struct Quote {
    /// The quote, between what comes before and after it.
    parts: [String; 3],
    source: String,
}

struct Aspect {
    name: String,
    /// Its praise and its complaints.
    bars: [Option<Bar>; 2],
}

struct Bar {
    /// The best-backed point about it on this side.
    point: Option<usize>,
    support: usize,
    percent: usize,
}

impl Section {
    pub fn new(number: usize, report: &Report<'_>, reviews: &[Review]) -> Self {
        let point = |point: &Point| Shown {
            text: shown(&point.text),
            support: count_reviews(point.support),
            quotes: point.evidence.iter().map(|evidence| Quote::new(evidence, reviews)).collect(),
        };
        let topics = topics(report.summary);
        Self {
            number,
            heading: plain(&report.heading()),
            counts: report.counts(),
            verdict: plain(&report.verdict()),
            sides: report
                .sections()
                .map(|section| Side {
                    heading: section.heading,
                    points: section.points.iter().map(point).collect(),
                    note: section.note,
                })
                .collect(),
            spread: Spread::of(reviews),
            trend: Trend::of(reviews, &topics),
            aspects: aspects(&topics, [&report.summary.pros, &report.summary.cons]),
        }
    }
}

/// The first topics. A summariser that finds none gets one for each aspect of its points.
fn topics(summary: &Summary) -> Vec<Topic> {
    let mut topics = summary.topics.clone();
    if topics.is_empty() {
        let points = || summary.pros.iter().chain(&summary.cons);
        let names: IndexSet<&str> =
            points().map(|point| &*point.aspect).filter(|name| !name.is_empty()).collect();
        topics.extend(names.into_iter().map(|name| {
            let [praise, complaints] = [&summary.pros, &summary.cons].map(|points| {
                let about = points.iter().filter(|point| point.aspect == name);
                about
                    .flat_map(|point| point.backers.clone())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect()
            });
            Topic { name: name.to_owned(), praise, complaints }
        }));
        topics.sort_by_key(|topic| Reverse(topic.praise.len() + topic.complaints.len()));
    }
    topics.truncate(MOST_ASPECTS);
    topics
}

fn aspects(topics: &[Topic], [pros, cons]: [&[Point]; 2]) -> Vec<Aspect> {
    let most = topics
        .iter()
        .map(|topic| topic.praise.len().max(topic.complaints.len()))
        .max()
        .unwrap_or(0);
    let aspect = |topic: &Topic| {
        let bars = [(pros, topic.praise.len()), (cons, topic.complaints.len())].map(
            |(points, support)| {
                let point = points.iter().position(|point| point.aspect == topic.name);
                (support > 0).then(|| Bar { point, support, percent: percent(support, most) })
            },
        );
        Aspect { name: shown(&topic.name), bars }
    };
    topics.iter().map(aspect).collect()
}

impl Quote {
    fn new(evidence: &Evidence, reviews: &[Review]) -> Self {
        let review = reviews.get(evidence.review);
        let text = review.map(|review| review.field(evidence.field));
        let around =
            text.filter(|text| text.get(evidence.start..evidence.end) == Some(&evidence.quote));
        let (before, after) =
            around.map_or(("", ""), |text| (&text[..evidence.start], &text[evidence.end..]));
        let gap = |is_spaced: bool| if is_spaced { " " } else { "" };
        let (opening, closing) = (shown(before), shown(after));
        let opening = match opening.char_indices().nth_back(CONTEXT) {
            Some((at, _)) => format!(
                "…{}",
                opening[at..].split_once(' ').map_or(&opening[at..], |parts| parts.1)
            ),
            None => opening,
        };
        let closing = match closing.char_indices().nth(CONTEXT) {
            Some((at, _)) => format!(
                "{}…",
                closing[..at].rsplit_once(' ').map_or(&closing[..at], |parts| parts.0)
            ),
            None => closing,
        };
        let source = [
            Some(
                evidence
                    .review_id
                    .as_ref()
                    .map_or(format!("Review {}", evidence.review + 1), |id| {
                        format!("Review {}", plain(id))
                    }),
            ),
            review
                .and_then(|review| review.rating)
                .map(|rating| format!("{} ★", (rating.stars() * 10.0).round() / 10.0)),
            review.and_then(|review| review.date).map(|date| date.to_string()),
        ];
        Self {
            parts: [
                opening + gap(before.ends_with(|c: char| c.is_whitespace() || c == '>')),
                shown(&evidence.quote),
                gap(after.starts_with(|c: char| c.is_whitespace() || c == '<')).to_owned()
                    + &closing,
            ],
            source: source.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        }
    }
}
