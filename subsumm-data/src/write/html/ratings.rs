use subsumm_core::Review;

use super::percent;

/// How many reviews give each number of stars.
#[derive(Debug)]
pub(super) struct Spread {
    counts: [usize; 5],
    pub mean: f64,
}

impl Spread {
    /// `None` if no review has a rating.
    pub fn of(reviews: &[Review]) -> Option<Self> {
        let (mut counts, mut sum) = ([0; 5], 0.0);
        for rating in reviews.iter().filter_map(|review| review.rating) {
            counts[rating.stars().round() as usize - 1] += 1;
            sum += f64::from(rating.stars());
        }
        let mean = sum / counts.iter().sum::<usize>() as f64;
        mean.is_finite().then_some(Self { counts, mean })
    }

    /// From five stars down: the stars, their count, and its percentage.
    pub fn bars(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let all = self.counts.iter().sum();
        (1..=5)
            .rev()
            .map(move |stars| (stars, self.counts[stars - 1], percent(self.counts[stars - 1], all)))
    }
}
