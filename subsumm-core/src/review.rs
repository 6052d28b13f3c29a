use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Date, Error, Perspective, Result, Topic, text};

/// One customer's review.
///
/// ```
/// use subsumm_core::{Rating, Review};
///
/// let review = Review::new("The lid leaks.").with_title("Soggy bag").with_rating(Rating::new(2.0)?);
/// assert_eq!(review.rating.map(Rating::stars), Some(2.0));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The body, exactly as it was read.
    pub text: String,
    /// The headline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The stars that the customer gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// The day on which it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// The caller's own id, which evidence repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The class that it is known to belong to, for training a classifier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Review {
    /// A review that has only a body.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Adds a headline.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Adds a rating.
    pub fn with_rating(self, rating: Rating) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Adds a date.
    pub fn with_date(self, date: Date) -> Self {
        Self { date: Some(date), ..self }
    }

    /// Adds an id.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Adds a label.
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// The review as neural models read it: without markup, and with its headline for a body if
    /// it has no other.
    pub fn plain(&self) -> Self {
        let mut texts =
            [Field::Text, Field::Title].into_iter().map(|field| text::plain(self.field(field)));
        Self { text: texts.find(|text| !text.is_empty()).unwrap_or_default(), ..self.clone() }
    }

    /// The body or the headline; empty when there is none.
    pub fn field(&self, field: Field) -> &str {
        match field {
            Field::Text => &self.text,
            Field::Title => self.title.as_deref().unwrap_or_default(),
        }
    }
}

impl From<&str> for Review {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Review {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

/// The part of a review that a quote comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Field {
    /// The body.
    #[default]
    Text,
    /// The headline.
    Title,
}

/// One to five stars, fractions included.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub struct Rating(f32);

impl Rating {
    /// The lowest and highest number of stars.
    pub const STARS: RangeInclusive<f32> = 1.0..=5.0;

    /// A rating of one to five stars.
    pub fn new(stars: f32) -> Result<Self> {
        Self::on_scale(stars, Self::STARS)
    }

    /// Converts a rating from another scale.
    ///
    /// ```
    /// # use subsumm_core::Rating;
    /// assert_eq!(Rating::on_scale(10.0, 1.0..=10.0)?.stars(), 5.0);
    /// assert!(Rating::on_scale(11.0, 1.0..=10.0).is_err());
    /// # Ok::<(), subsumm_core::Error>(())
    /// ```
    pub fn on_scale(value: f32, scale: RangeInclusive<f32>) -> Result<Self> {
        let stars = 1.0 + (value - scale.start()) * 4.0 / (scale.end() - scale.start());
        if Self::STARS.contains(&stars) {
            Ok(Self(stars))
        } else {
            Err(Error::Rating { scale, found: value })
        }
    }

    /// The number of stars.
    pub fn stars(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Rating {
    type Error = Error;

    fn try_from(stars: f32) -> Result<Self> {
        Self::new(stars)
    }
}

/// A product, hotel or anything else that has reviews.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entity {
    /// What identifies it in the input.
    pub id: String,
    /// Its name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its reviews, in input order.
    pub reviews: Vec<Review>,
    /// Summaries that people wrote, to evaluate against.
    pub references: References,
    /// Topics that people labelled, to evaluate against.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub topics: Vec<Topic>,
}

impl Entity {
    /// An entity with no name and no references.
    pub fn new(id: impl Into<String>, reviews: Vec<Review>) -> Self {
        Self { id: id.into(), reviews, ..Self::default() }
    }
}

/// Summaries that people wrote: one string for each writer, with one point a line.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct References {
    /// What is good.
    pub pros: Vec<String>,
    /// What is bad.
    pub cons: Vec<String>,
    /// The overall judgement.
    pub verdict: Vec<String>,
}

impl References {
    /// The references for one perspective.
    pub fn get(&self, perspective: Perspective) -> &[String] {
        match perspective {
            Perspective::Pros => &self.pros,
            Perspective::Cons => &self.cons,
            Perspective::Verdict => &self.verdict,
        }
    }
}
