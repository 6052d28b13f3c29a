use ndarray::Axis;
use subsumm_core::{
    Embedder, Error, Perspective, Rating, Result, Review, Scored, Sentiment, Valuation,
};

/// Scores `reviews` for one perspective, ready for a sampler.
pub fn score<'a>(
    reviews: &'a [Review],
    perspective: Perspective,
    sentiment: &dyn Sentiment,
    valuation: &dyn Valuation,
) -> Result<Vec<Scored<'a>>> {
    let sentiments = sentiment.sentiment(reviews)?;
    let values = valuation.values(reviews, perspective)?;
    if let Some(found) = [sentiments.len(), values.len()].into_iter().find(|&n| n != reviews.len())
    {
        return Err(Error::ScoreCount { expected: reviews.len(), found });
    }
    let scores = sentiments.into_iter().zip(values);
    Ok(reviews
        .iter()
        .zip(scores)
        .map(|(review, (sentiment, value))| Scored { review, sentiment, value })
        .collect())
}

/// Takes each review's own rating as its sentiment. A review without one is an error.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stars;

impl Sentiment for Stars {
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>> {
        let ratings = reviews.iter().map(|review| review.rating).enumerate();
        ratings.map(|(review, rating)| rating.ok_or(Error::MissingRating { review })).collect()
    }
}

/// Values a review by how close it is to the mean of the others: the paper's `Corr`.
///
/// A lone review has no others, and gets zero.
#[derive(Debug, Clone, Copy, Default)]
pub struct Centrality<E>(pub E);

impl<E: Embedder> Valuation for Centrality<E> {
    fn values(&self, reviews: &[Review], _: Perspective) -> Result<Vec<f32>> {
        let texts: Vec<&str> = reviews.iter().map(|review| &*review.text).collect();
        let vectors = self.0.embed(&texts)?;
        let sum = vectors.sum_axis(Axis(0));
        let others = reviews.len().saturating_sub(1).max(1) as f32;
        Ok(vectors.outer_iter().map(|own| (own.dot(&sum) - own.dot(&own)) / others).collect())
    }
}
