use ndarray::{ArrayView2, Axis};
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
    scored(reviews, &sentiment.sentiment(reviews)?, valuation.values(reviews, perspective)?)
}

/// Scores `reviews` for each of [`Perspective::ALL`], and runs each model once.
pub fn score_all<'a>(
    reviews: &'a [Review],
    sentiment: &dyn Sentiment,
    valuation: &dyn Valuation,
) -> Result<[Vec<Scored<'a>>; 3]> {
    let sentiments = sentiment.sentiment(reviews)?;
    let [pros, cons, verdict] =
        valuation.all_values(reviews)?.map(|values| scored(reviews, &sentiments, values));
    Ok([pros?, cons?, verdict?])
}

fn scored<'a>(
    reviews: &'a [Review],
    sentiments: &[Rating],
    values: Vec<f32>,
) -> Result<Vec<Scored<'a>>> {
    if let Some(found) = [sentiments.len(), values.len()].into_iter().find(|&n| n != reviews.len())
    {
        return Err(Error::ScoreCount { expected: reviews.len(), found });
    }
    let scores = sentiments.iter().copied().zip(values);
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

/// Takes each review's own rating, and asks another source only about reviews without one.
#[derive(Debug, Clone, Copy, Default)]
pub struct StarsOr<S>(pub S);

impl<S: Sentiment> Sentiment for StarsOr<S> {
    fn sentiment(&self, reviews: &[Review]) -> Result<Vec<Rating>> {
        let unrated: Vec<Review> =
            reviews.iter().filter(|review| review.rating.is_none()).cloned().collect();
        let mut judged = self.0.sentiment(&unrated)?.into_iter();
        Ok(reviews.iter().filter_map(|review| review.rating.or_else(|| judged.next())).collect())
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
        Ok(centrality(self.0.embed(&texts)?.view()))
    }

    fn all_values(&self, reviews: &[Review]) -> Result<[Vec<f32>; 3]> {
        let values = self.values(reviews, Perspective::Verdict)?;
        Ok([values.clone(), values.clone(), values])
    }
}

/// Each row's dot product with the mean of the other rows, from one sum; zero for a lone row.
pub fn centrality(vectors: ArrayView2<'_, f32>) -> Vec<f32> {
    let sum = vectors.sum_axis(Axis(0));
    let others = vectors.nrows().saturating_sub(1).max(1) as f32;
    vectors.outer_iter().map(|own| own.dot(&(&sum - &own)) / others).collect()
}
