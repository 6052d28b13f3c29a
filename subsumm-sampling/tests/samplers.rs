//! The quotas, ranks and draws of the four strategies.

use ndarray::{Array2, array};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::Perspective::{self, Cons, Pros, Verdict};
use subsumm_core::{Embedder, Error, Rating, Result, Review, Sampler, Scored, Valuation};
use subsumm_sampling::*;

static REVIEW: std::sync::LazyLock<Review> = std::sync::LazyLock::new(Review::default);

fn scored(scores: &[(u8, f32)]) -> Vec<Scored<'static>> {
    let score = |&(stars, value): &(u8, f32)| Scored {
        review: &REVIEW,
        sentiment: Rating::new(stars.into()).unwrap(),
        value,
    };
    scores.iter().map(score).collect()
}

fn top(k: usize, scores: &[(u8, f32)], perspective: Perspective) -> Vec<usize> {
    SentimentInformation::new(k).unwrap().sample(&scored(scores), perspective, 0)
}

#[test]
fn three_stars_count_for_pros_and_for_cons() {
    let scores = [(5, 0.1), (3, 0.9), (1, 0.2)];
    assert_eq!(top(2, &scores, Pros), [1, 0]);
    assert_eq!(top(2, &scores, Cons), [1, 2]);
}

#[test]
fn the_verdict_takes_both_sides_in_proportion_rounding_down() {
    let scores = [(5, 0.5), (5, 0.4), (4, 0.3), (4, 0.2), (3, 0.1), (1, 0.0), (2, 0.9)];
    assert_eq!(top(4, &scores, Verdict), [0, 1, 6, 5]);
}

#[test]
fn a_short_side_is_filled_from_the_other() {
    assert_eq!(top(3, &[(5, 0.1), (1, 0.0), (5, 0.8), (4, 0.5)], Cons), [1, 2, 3]);
}

#[test]
fn a_value_that_is_not_a_number_ranks_last() {
    assert_eq!(top(1, &[(5, f32::NAN), (5, -1.0)], Pros), [1]);
}

#[test]
fn weighted_draws_follow_the_softmax() {
    let reviews = scored(&[(5, 1f32.ln()), (5, 2f32.ln()), (5, 7f32.ln()), (1, 9.0)]);
    let sampler = WeightedSentimentInformation::new(1).unwrap();
    let mut counts = [0_i32; 4];
    (0..10_000).for_each(|seed| counts[sampler.sample(&reviews, Pros, seed)[0]] += 1);
    assert!(
        counts.iter().zip([1000, 2000, 7000, 0]).all(|(n, expected)| (n - expected).abs() < 150),
        "{counts:?}"
    );
}

#[test]
fn random_draws_ignore_sentiment_and_value() {
    let reviews = scored(&[(5, 9.0), (1, 0.0)]);
    let first = |seed: &u64| Random::new(1).unwrap().sample(&reviews, Pros, *seed) == [0];
    assert!((450..550).contains(&(0..1000).filter(first).count()));
}

#[test]
fn picking_nothing_is_an_error() {
    assert!(matches!(Random::new(0), Err(Error::TooSmall { .. })));
}

struct Fixed(Array2<f32>);

impl Embedder for Fixed {
    fn embed(&self, _: &[&str]) -> Result<Array2<f32>> {
        Ok(self.0.clone())
    }
}

#[test]
fn centrality_is_the_product_with_the_mean_of_the_others() {
    let reviews = ["a", "b", "c"].map(Review::new);
    let three = Centrality(Fixed(array![[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]));
    assert_eq!(three.values(&reviews, Pros).unwrap(), [0.5, 0.5, 0.0]);
    let one = Centrality(Fixed(array![[1.0, 0.0]]));
    assert_eq!(one.values(&reviews[..1], Pros).unwrap(), [0.0]);
    assert!(matches!(
        score(&reviews, Pros, &Stars, &three),
        Err(Error::MissingRating { review: 0 })
    ));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn every_sampler_repeats_itself_and_picks_k_distinct_reviews(
        scores in prop::collection::vec((1..=5_u8, -3.0..3.0_f32), 0..30),
        k in 1..15_usize,
        seed: u64,
    ) {
        let samplers: [&dyn Sampler; 4] = [
            &Random::new(k)?,
            &SentimentRandom::new(k)?,
            &SentimentInformation::new(k)?,
            &WeightedSentimentInformation::new(k)?,
        ];
        let reviews = scored(&scores);
        for (sampler, perspective) in samplers.iter().flat_map(|s| Perspective::ALL.map(|p| (s, p))) {
            let mut picked = sampler.sample(&reviews, perspective, seed);
            prop_assert_eq!(&picked, &sampler.sample(&reviews, perspective, seed));
            picked.sort();
            picked.dedup();
            prop_assert_eq!(picked.len(), k.min(reviews.len()));
            prop_assert!(picked.iter().all(|&at| at < reviews.len()));
        }
    }
}
