use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Field, Review};

/// A section of a summary.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Perspective {
    /// What is good.
    Pros,
    /// What is bad.
    Cons,
    /// The overall judgement.
    Verdict,
}

impl Perspective {
    /// Pros, cons and verdict.
    pub const ALL: [Self; 3] = [Self::Pros, Self::Cons, Self::Verdict];
}

impl fmt::Display for Perspective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pros => "pros",
            Self::Cons => "cons",
            Self::Verdict => "verdict",
        })
    }
}

/// Whether an opinion is for or against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// It belongs under pros.
    Praise,
    /// It belongs under cons.
    Complaint,
}

impl Side {
    /// The other side.
    pub fn opposite(self) -> Self {
        match self {
            Self::Praise => Self::Complaint,
            Self::Complaint => Self::Praise,
        }
    }
}

/// What a set of reviews says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// How many reviews were used, copies included.
    pub reviews: usize,
    /// How many reviews had no usable text: blank, or in another language.
    pub skipped: usize,
    /// How many of the used reviews are copies of another, and so back no point.
    pub copies: usize,
    /// How many of the skipped reviews are in each language that the model does not know.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_languages: BTreeMap<String, usize>,
    /// How many of the used reviews are unhappy, not counting copies.
    pub unhappy: usize,
    /// How many of the unhappy reviews back one of the cons.
    pub explained: usize,
    /// The overall judgement, one sentence a point.
    pub verdict: Vec<Point>,
    /// What reviewers praise, best first.
    pub pros: Vec<Point>,
    /// What reviewers complain of, best first.
    pub cons: Vec<Point>,
    /// What reviewers ask for, best first.
    pub requests: Vec<Point>,
    /// Reports of fire, shock, injury, illness or fraud, one point for each.
    pub alerts: Vec<Point>,
    /// What reviewers talk about, most discussed first.
    pub topics: Vec<Topic>,
}

/// Something that reviewers talk about, with both sides counted by one rule.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Topic {
    /// A short noun phrase, such as "battery life".
    pub name: String,
    /// The positions of the reviews that praise it, in order.
    pub praise: Vec<usize>,
    /// The positions of the reviews that complain of it, in order.
    pub complaints: Vec<usize>,
}

impl Topic {
    /// The reviews on one side.
    pub fn side(&self, side: Side) -> &[usize] {
        match side {
            Side::Praise => &self.praise,
            Side::Complaint => &self.complaints,
        }
    }
}

impl Summary {
    /// The smallest word budget of a section, which leaves room for one short point.
    pub const FEWEST_WORDS: usize = 5;

    /// The points of one section.
    pub fn points(&self, perspective: Perspective) -> &[Point] {
        match perspective {
            Perspective::Pros => &self.pros,
            Perspective::Cons => &self.cons,
            Perspective::Verdict => &self.verdict,
        }
    }

    /// One section with one point a line, which is the form that ROUGE-Lsum expects.
    pub fn text(&self, perspective: Perspective) -> String {
        let lines: Vec<&str> = self.points(perspective).iter().map(|point| &*point.text).collect();
        lines.join("\n")
    }
}

/// One statement, and the reviews that back it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The statement, such as "The battery lasts for days."
    pub text: String,
    /// The name of its topic, such as "battery life".
    #[serde(default)]
    pub aspect: String,
    /// How many distinct reviews back it.
    #[serde(default)]
    pub support: usize,
    /// The positions of those reviews, in order.
    #[serde(default)]
    pub backers: Vec<usize>,
    /// Quotes from some of those reviews, closest first.
    #[serde(default)]
    pub evidence: Vec<Evidence>,
}

/// An exact slice of a review.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The review's position in the input, from 0, skipped reviews included.
    pub review: usize,
    /// The byte offset at which the quote starts.
    pub start: usize,
    /// The byte offset at which the quote ends.
    pub end: usize,
    /// The text from `start` to `end`.
    pub quote: String,
    /// The part of the review that the offsets point into.
    #[serde(default, skip_serializing_if = "is_body")]
    pub field: Field,
    /// The review's own id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review_id: Option<String>,
}

impl Evidence {
    /// Quotes the bytes `span` of `reviews[review]`, or gives `None` if there is no such slice.
    ///
    /// ```
    /// use subsumm_core::{Evidence, Field, Review};
    ///
    /// let reviews = [Review::new("Nice, but the lid leaks.")];
    /// let evidence = Evidence::quote(&reviews, 0, Field::Text, 10..23).unwrap();
    /// assert_eq!(evidence.quote, "the lid leaks");
    /// ```
    pub fn quote(
        reviews: &[Review],
        review: usize,
        field: Field,
        span: Range<usize>,
    ) -> Option<Self> {
        let source = reviews.get(review)?;
        Some(Self {
            review,
            start: span.start,
            end: span.end,
            quote: source.field(field).get(span)?.to_owned(),
            field,
            review_id: source.id.clone(),
        })
    }
}

fn is_body(field: &Field) -> bool {
    *field == Field::Text
}
