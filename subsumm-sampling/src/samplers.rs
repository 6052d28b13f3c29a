//! Every strategy gives each review a key and keeps the highest keys; they differ in the key, and
//! in whether positive and negative reviews have separate quotas.

use rand::distr::Open01;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use subsumm_core::{Error, Perspective, Result, Sampler, Scored};

macro_rules! sampler {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub struct $name {
            k: usize,
        }

        impl $name {
            /// A sampler that picks `k` reviews, or all when there are no more than that.
            pub fn new(k: usize) -> Result<Self> {
                Error::at_least("k", 1, k)?;
                Ok(Self { k })
            }
        }
    };
}

sampler! {
    /// Any `k` reviews, whatever they say.
    Random
}

sampler! {
    /// Random reviews of the sentiment that suits the perspective.
    ///
    /// Pros come from reviews of three stars and up, and cons from three and below. The verdict
    /// takes both sides in proportion. A side that runs short is filled from the other.
    SentimentRandom
}

sampler! {
    /// The most valuable reviews, within the quotas of [`SentimentRandom`]. It ignores the seed.
    ///
    /// ```
    /// use subsumm_core::{Perspective, Rating, Review, Sampler, Scored};
    /// use subsumm_sampling::SentimentInformation;
    ///
    /// let review = &Review::default();
    /// let scored = [(5.0, 0.9), (1.0, 0.2), (2.0, 0.7)]
    ///     .map(|(stars, value)| Scored { review, sentiment: Rating::new(stars).unwrap(), value });
    /// assert_eq!(SentimentInformation::new(1)?.sample(&scored, Perspective::Cons, 0), [2]);
    /// # Ok::<(), subsumm_core::Error>(())
    /// ```
    SentimentInformation
}

sampler! {
    /// Draws without replacement from the softmax of the values, within the quotas of
    /// [`SentimentRandom`].
    WeightedSentimentInformation
}

impl Sampler for Random {
    fn sample(&self, reviews: &[Scored<'_>], _: Perspective, seed: u64) -> Vec<usize> {
        ranked(gumbel_noise(seed).take(reviews.len())).into_iter().take(self.k).collect()
    }
}

impl Sampler for SentimentRandom {
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, seed: u64) -> Vec<usize> {
        fill_quotas(reviews, perspective, self.k, gumbel_noise(seed).take(reviews.len()))
    }
}

impl Sampler for SentimentInformation {
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, _: u64) -> Vec<usize> {
        fill_quotas(reviews, perspective, self.k, values(reviews))
    }
}

impl Sampler for WeightedSentimentInformation {
    fn sample(&self, reviews: &[Scored<'_>], perspective: Perspective, seed: u64) -> Vec<usize> {
        let keys = values(reviews).zip(gumbel_noise(seed)).map(|(value, noise)| value + noise);
        fill_quotas(reviews, perspective, self.k, keys)
    }
}

fn values(reviews: &[Scored<'_>]) -> impl Iterator<Item = f64> {
    // NaN would otherwise sort above every number.
    reviews.iter().map(|review| f64::from(review.value).max(f64::NEG_INFINITY))
}

/// Added to logits, this noise makes the top k a draw from their softmax without replacement.
fn gumbel_noise(seed: u64) -> impl Iterator<Item = f64> {
    ChaCha8Rng::seed_from_u64(seed).sample_iter(Open01).map(|uniform: f64| -(-uniform.ln()).ln())
}

/// Positions from the highest key to the lowest; ties keep their order.
fn ranked(keys: impl Iterator<Item = f64>) -> Vec<usize> {
    let mut keyed: Vec<(usize, f64)> = keys.enumerate().collect();
    keyed.sort_by(|a, b| b.1.total_cmp(&a.1));
    keyed.into_iter().map(|(position, _)| position).collect()
}

fn fill_quotas(
    reviews: &[Scored<'_>],
    perspective: Perspective,
    k: usize,
    keys: impl Iterator<Item = f64>,
) -> Vec<usize> {
    let k = k.min(reviews.len());
    let least_positive_stars = if perspective == Perspective::Cons { 4.0 } else { 3.0 };
    let (positive, negative): (Vec<usize>, Vec<usize>) = ranked(keys)
        .into_iter()
        .partition(|&at| reviews[at].sentiment.stars().round() >= least_positive_stars);
    let quota = match perspective {
        Perspective::Pros => k,
        Perspective::Cons => 0,
        Perspective::Verdict => k * positive.len() / reviews.len().max(1),
    };
    let positives = quota.clamp(k.saturating_sub(negative.len()), positive.len());
    let (positive, negative) = (&positive[..positives], &negative[..k - positives]);
    // The side that was asked for comes first, in case a generator has to cut its input short.
    if perspective == Perspective::Cons { [negative, positive] } else { [positive, negative] }
        .concat()
}
