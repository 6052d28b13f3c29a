//! One entity's part of the page.

use askama::Template;
use subsumm_core::text::plain;
use subsumm_core::{Evidence, Point, Review};

use super::percent;
use super::ratings::Spread;
use super::trend::Trend;
use crate::Report;
use crate::write::count_reviews;

/// So many characters are shown on each side of a quote.
const CONTEXT: usize = 120;
const MOST_ASPECTS: usize = 12;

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
    /// The best-backed pro about it, and the best-backed con.
    bars: [Option<Bar>; 2],
}

struct Bar {
    point: usize,
    support: usize,
    percent: usize,
}

impl Section {
    pub fn new(number: usize, report: &Report<'_>, reviews: &[Review]) -> Self {
        let shown = |point: &Point| Shown {
            text: plain(&point.text),
            support: count_reviews(point.support),
            quotes: point.evidence.iter().map(|evidence| Quote::new(evidence, reviews)).collect(),
        };
        let aspects = aspects([&report.summary.pros, &report.summary.cons]);
        Self {
            number,
            heading: plain(&report.heading()),
            counts: report.counts(),
            verdict: plain(&report.verdict()),
            sides: report
                .sections()
                .map(|(heading, points)| Side {
                    heading,
                    points: points.iter().map(shown).collect(),
                })
                .collect(),
            spread: Spread::of(reviews),
            trend: Trend::of(
                reviews,
                &aspects.iter().map(|aspect| &*aspect.name).collect::<Vec<_>>(),
            ),
            aspects,
        }
    }
}

fn aspects(sides: [&[Point]; 2]) -> Vec<Aspect> {
    let most = sides.into_iter().flatten().map(|point| point.support).max().unwrap_or(0);
    let mut names: Vec<(usize, String)> = sides
        .into_iter()
        .flatten()
        .map(|point| (point.support, point.aspect.to_lowercase()))
        .collect();
    names.sort_by_key(|own| std::cmp::Reverse(own.0));
    let names: indexmap::IndexSet<String> =
        names.into_iter().map(|own| own.1).filter(|name| !name.is_empty()).collect();
    let aspect = |name: String| {
        let bars = sides.map(|points| {
            let about =
                points.iter().enumerate().rev().filter(|own| own.1.aspect.to_lowercase() == name);
            let (point, Point { support, .. }) = about.max_by_key(|own| own.1.support)?;
            Some(Bar { point, support: *support, percent: percent(*support, most) })
        });
        Aspect { name: plain(&name), bars }
    };
    names.into_iter().take(MOST_ASPECTS).map(aspect).collect()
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
        let (opening, closing) = (plain(before), plain(after));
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
                plain(&evidence.quote),
                gap(after.starts_with(|c: char| c.is_whitespace() || c == '<')).to_owned()
                    + &closing,
            ],
            source: source.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        }
    }
}
