//! A classifier as a source of sentiment.

use rayon::prelude::*;
use subsumm_core::{Error, Rating, Result, Review, Sentiment};

use super::Classifier;
use super::labels::{key, number};

/// Rates a review with the stars of its likeliest class.
///
/// ```
/// use subsumm_core::{Review, Sentiment};
/// use subsumm_classical::classify::{ClassStars, Learner};
///
/// let reviews = [("A moving film", "pos"), ("Dull and long", "neg")]
///     .map(|(text, label)| Review::new(text).with_label(label));
/// let sentiment = ClassStars::new(Learner::default().fit(&reviews)?)?;
/// assert_eq!(sentiment.sentiment(&[Review::new("So dull.")])?[0].stars(), 1.0);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ClassStars {
    classifier: Classifier,
    /// One for each class.
    ratings: Vec<Rating>,
}

impl ClassStars {
    /// For labels such as "pos", "neutral" and "negative", and for numbers. Numbers from 1 up to
    /// 4 or 5 are stars. Of any others, or of only two, the lowest is one star and the highest five.
    pub fn new(classifier: Classifier) -> Result<Self> {
        let numbers: Option<Vec<f32>> = classifier.labels.iter().map(|own| number(own)).collect();
        let scale = match numbers.as_deref() {
            Some(&[low, _, .., high]) if low >= 1.0 && (4.0..=5.0).contains(&high) => Rating::STARS,
            Some(&[low, .., high]) => low..=high,
            _ => return Self::with(classifier, |label| Rating::new(named_stars(label)?).ok()),
        };
        Self::with(classifier, |label| Rating::on_scale(number(label)?, scale.clone()).ok())
    }

    /// For any labels. It is an error if `rating` has none for one of them.
    pub fn with(classifier: Classifier, rating: impl Fn(&str) -> Option<Rating>) -> Result<Self> {
        let ratings = classifier.labels.iter().map(|label| {
            let expected = r#"labels that are sentiments, such as "pos", "neg" or stars"#;
            rating(label).ok_or_else(|| Error::invalid(expected, format!("{label:?}")))
        });
        Ok(Self { ratings: ratings.collect::<Result<_>>()?, classifier })
    }
}

fn named_stars(label: &str) -> Option<f32> {
    match &*key(label) {
        "pos" | "positive" | "good" | "pro" | "pros" | "fresh" => Some(5.0),
        "neu" | "neutral" | "mixed" => Some(3.0),
        "neg" | "negative" | "bad" | "con" | "cons" | "rotten" => Some(1.0),
        _ => None,
    }
}

impl Sentiment for ClassStars {
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>> {
        Ok(reviews
            .par_iter()
            .map(|review| self.ratings[self.classifier.classify(review).0])
            .collect())
    }
}
