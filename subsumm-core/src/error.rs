use std::ops::RangeInclusive;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why reviews could not be scored, sampled or summarised.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There was nothing to summarise.
    #[error("expected at least one review with text, found {}", describe_blank(*.blank))]
    NoReviews {
        /// How many reviews were given, all without text.
        blank: usize,
    },

    /// Nearly all reviews are in a language that the model does not know.
    #[error(
        "expected reviews in {expected}, but {count} of {total} are in another language, \
         mostly {found}; key points in other languages need --multilingual"
    )]
    UnsupportedLanguage {
        /// The language that the model knows.
        expected: &'static str,
        /// The most frequent other language.
        found: String,
        /// The reviews in other languages.
        count: usize,
        /// All reviews.
        total: usize,
    },

    /// A number of stars outside the scale.
    #[error("expected a rating from {} to {}, found {found}", .scale.start(), .scale.end())]
    Rating {
        /// The lowest and highest rating.
        scale: RangeInclusive<f32>,
        /// The value given.
        found: f32,
    },

    /// A stage that relies on ratings met a review without one.
    #[error("expected a rating on every review, found none on review {review}")]
    MissingRating {
        /// The review's position, from 0.
        review: usize,
    },

    /// A setting that is too small to work with.
    #[error("expected {name} to be at least {least}, found {found}")]
    TooSmall {
        /// The setting.
        name: &'static str,
        /// Its smallest valid value.
        least: usize,
        /// The value given.
        found: usize,
    },

    /// A scorer did not give one score for each review.
    #[error("expected {expected} scores, one for each review, found {found}")]
    ScoreCount {
        /// The number of reviews.
        expected: usize,
        /// The number of scores.
        found: usize,
    },

    /// Labels, a saved classifier or word vectors that cannot be used.
    #[error("expected {expected}, found {found}")]
    Invalid {
        /// What would have worked.
        expected: String,
        /// What was given.
        found: String,
    },

    /// A failure in a neural model, or in a stage that is defined outside SubSumm.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// An [`Error::Invalid`].
    pub fn invalid(expected: impl ToString, found: impl ToString) -> Self {
        Self::Invalid { expected: expected.to_string(), found: found.to_string() }
    }

    /// An [`Error::TooSmall`], if `found` is.
    pub fn at_least(name: &'static str, least: usize, found: usize) -> Result<()> {
        if found < least { Err(Self::TooSmall { name, least, found }) } else { Ok(()) }
    }
}

fn describe_blank(count: usize) -> String {
    if count == 0 { "none".to_owned() } else { format!("only {count} without any") }
}
