use crate::{Review, Sentiment, Summarizer, Summary, SummaryError};

/// A summariser that goes by another source of sentiment than the reviews' own ratings.
///
/// To keep the ratings that reviews have, wrap the source in [`StarsOr`](crate::sampling::StarsOr).
///
/// ```
/// use subsumm::classify::{ClassStars, Learner};
/// use subsumm::{GraphRank, Rated, Review, Summarizer};
///
/// let labelled = [("It is set in Lisbon", "pos"), ("It is set in space", "neg")]
///     .map(|(text, label)| Review::new(text).with_label(label));
/// let sentiment = ClassStars::new(Learner::default().fit(&labelled)?)?;
///
/// let summarizer = Rated::new(GraphRank::wgra(), sentiment);
/// let summary = summarizer.summarize(&[Review::new("The story moves to Lisbon.")])?;
/// assert_eq!((summary.pros.len(), summary.cons.len()), (1, 0));
/// # Ok::<(), subsumm::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Rated<S, T> {
    summarizer: S,
    sentiment: T,
}

impl<S: Summarizer, T: Sentiment> Rated<S, T> {
    /// Has `sentiment` rate every review before `summarizer` reads it.
    pub fn new(summarizer: S, sentiment: T) -> Self {
        Self { summarizer, sentiment }
    }

    fn rate(&self, reviews: &[Review]) -> Result<Vec<Review>, SummaryError> {
        let ratings = self.sentiment.sentiment(reviews)?;
        if ratings.len() != reviews.len() {
            return Err(SummaryError::ScoreCount { expected: reviews.len(), found: ratings.len() });
        }
        Ok(reviews
            .iter()
            .zip(ratings)
            .map(|(own, rating)| own.clone().with_rating(rating))
            .collect())
    }
}

impl<S: Summarizer, T: Sentiment> Summarizer for Rated<S, T> {
    fn summarize(&self, reviews: &[Review]) -> Result<Summary, SummaryError> {
        self.summarizer.summarize(&self.rate(reviews)?)
    }

    fn summarize_batch(&self, entities: &[&[Review]]) -> Vec<Result<Summary, SummaryError>> {
        let rated: Vec<_> = entities.iter().map(|reviews| self.rate(reviews)).collect();
        let batch: Vec<&[Review]> = rated.iter().map(|own| own.as_deref().unwrap_or(&[])).collect();
        let summaries = self.summarizer.summarize_batch(&batch);
        rated.into_iter().zip(summaries).map(|(rated, summary)| rated.and(summary)).collect()
    }

    fn batch_reviews(&self) -> usize {
        self.summarizer.batch_reviews()
    }
}
