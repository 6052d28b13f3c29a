//! What a summary must get right. All reviews here are model-written, and none is in the lessons.
//! One program holds all the tests, since each link of Burn takes a while.

mod grounding;
mod key_points;
mod meaning;
mod multilingual;
mod voices;

use subsumm_core::{Point, Rating, Review, Summarizer, Summary};
use subsumm_opinions::KeyPoints;

fn summarize(reviews: &[Review]) -> Summary {
    KeyPoints::new().summarize(reviews).unwrap()
}

fn rated(text: &str, stars: u8) -> Review {
    Review::new(text).with_rating(Rating::new(stars.into()).unwrap())
}

fn all_rated(texts: &[&str], stars: u8) -> Vec<Review> {
    texts.iter().map(|text| rated(text, stars)).collect()
}

fn point<'a>(points: &'a [Point], word: &str) -> &'a Point {
    let found = points.iter().find(|point| point.text.to_lowercase().contains(word));
    found.unwrap_or_else(|| panic!("no point has {word:?}: {points:#?}"))
}

fn points(summary: &Summary) -> impl Iterator<Item = &Point> {
    [&summary.verdict, &summary.pros, &summary.cons, &summary.requests, &summary.alerts]
        .into_iter()
        .flatten()
}

/// `first`, and then happy reviews up to `count` in all.
fn among_praise(first: Vec<Review>, count: usize) -> Vec<Review> {
    let remarks = [
        "It is easy to clean.",
        "The handle is comfortable.",
        "The screen is bright.",
        "Great value for the price.",
    ];
    first
        .into_iter()
        .chain(remarks.into_iter().cycle().map(|text| rated(text, 5)))
        .take(count)
        .collect()
}
