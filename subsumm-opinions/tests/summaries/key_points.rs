//! The settings, and what holds for every summary.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::{Perspective, Review, Sampler, Scored, Summarizer, Summary};
use subsumm_opinions::KeyPoints;

use crate::{all_rated, among_praise, points, rated, summarize};

fn faults() -> Vec<Review> {
    all_rated(
        &[
            "It is too loud.",
            "Very noisy.",
            "The noise is unbearable.",
            "The lid leaks.",
            "The lid leaked on me.",
            "Support was rude.",
        ],
        2,
    )
}

#[test]
fn a_larger_point_never_gives_way_to_a_smaller_one() {
    for count in 1..=3 {
        let cons = KeyPoints::new().points(count).unwrap().summarize(&faults()).unwrap().cons;
        assert_eq!(cons.iter().map(|point| point.support).collect::<Vec<_>>(), [3, 2, 1][..count]);
    }
}

#[test]
fn every_backer_can_be_quoted() {
    let reviews = among_praise(Vec::new(), 40);
    assert_eq!(summarize(&reviews).pros[0].evidence.len(), 3);
    let summary = KeyPoints::new().quotes(usize::MAX).summarize(&reviews).unwrap();
    assert!(summary.cons.is_empty() && summary.pros.len() == 4);
    assert!(summary.pros.iter().all(|point| (point.support, point.evidence.len()) == (10, 10)));
}

#[test]
fn named_topics_come_in_their_order_even_when_nobody_speaks_of_them() {
    let summary =
        KeyPoints::new().topics(["Parking", " noise"]).unwrap().summarize(&faults()).unwrap();
    let topics: Vec<_> =
        summary.topics.iter().map(|topic| (&*topic.name, &*topic.complaints)).collect();
    assert_eq!(topics, [("Parking", &[][..]), ("noise", &[0, 1, 2])]);
    for names in [&[][..], &["price", ""], &["price", "Price"]] {
        assert!(KeyPoints::new().topics(names).is_err(), "{names:?}");
    }
}

#[test]
fn neither_a_brand_nor_the_product_is_a_topic() {
    let texts = [
        "This kettle boils fast.",
        "My Zorblat kettle is loud.",
        "I like how quiet this kettle is.",
        "The lid of the Zorblat leaks.",
        "This kettle has a bad lid.",
    ];
    let names: Vec<String> =
        summarize(&texts.map(Review::new)).topics.into_iter().map(|topic| topic.name).collect();
    assert!(
        names.contains(&"noise".to_owned())
            && !names.iter().any(|name| name.contains("kettle") || name.contains("zorblat")),
        "{names:?}"
    );
}

#[test]
fn a_sampler_chooses_the_points_and_all_reviews_count_them() {
    struct Leaks;

    impl Sampler for Leaks {
        fn sample(&self, reviews: &[Scored<'_>], _: Perspective, _: u64) -> Vec<usize> {
            reviews.iter().position(|own| own.review.text == "The lid leaks.").into_iter().collect()
        }
    }
    let cons = KeyPoints::new().sampler(Leaks, 0).summarize(&faults()).unwrap().cons;
    assert_eq!(cons.iter().map(|point| &*point.backers).collect::<Vec<_>>(), [[3, 4]]);
}

fn any_review() -> impl Strategy<Value = Review> {
    let piece = r"( the lid| it| this mug| is| leaks| not| very sturdy| easy to clean| and| but| wish| too loud| no| a bit| caught fire){1,5}|[.,!\n]|<br>|&amp;|\[b\]|READ MORE|555-0142-77|a@b.co|\PC";
    let text = || prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat());
    (text(), text(), 1..=5_u8)
        .prop_map(|(title, text, stars)| rated(&text, stars).with_title(title))
}

fn any_reviews(most: usize) -> impl Strategy<Value = Vec<Review>> {
    prop::collection::vec(any_review(), 0..most).prop_map(|mut reviews| {
        reviews.push(Review::new("It is a mug."));
        reviews
    })
}

/// All of a summary but the positions of reviews.
fn counts(summary: &Summary) -> String {
    let points = points(summary).map(|own| {
        format!(
            "{} {} {} {:?}",
            own.text,
            own.aspect,
            own.support,
            own.evidence.iter().map(|own| &own.quote).collect::<Vec<_>>()
        )
    });
    let topics = summary
        .topics
        .iter()
        .map(|own| format!("{} {} {}", own.name, own.praise.len(), own.complaints.len()));
    points.chain(topics).collect::<Vec<_>>().join("\n")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn quotes_are_slices_of_backers_and_sections_keep_their_budget(reviews in any_reviews(8), budget in KeyPoints::FEWEST_WORDS..40) {
        let summary = KeyPoints::with_words(budget)?.summarize(&reviews)?;
        prop_assert_eq!(summary.reviews + summary.skipped, reviews.len());
        for section in Perspective::ALL {
            prop_assert!(summary.text(section).split_whitespace().count() <= budget);
        }
        for point in points(&summary) {
            prop_assert!(point.support == point.backers.len() && point.backers.is_sorted_by(|a, b| a < b));
            for quote in &point.evidence {
                prop_assert!(point.backers.contains(&quote.review));
                prop_assert_eq!(&reviews[quote.review].field(quote.field)[quote.start..quote.end], &quote.quote);
            }
        }
    }

    #[test]
    fn neither_the_order_of_rows_nor_the_threads_change_a_count(
        (reviews, shuffled) in any_reviews(60).prop_flat_map(|own| (Just(own.clone()), Just(own).prop_shuffle())),
        threads in 1..6_usize,
    ) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        prop_assert_eq!(counts(&pool.install(|| summarize(&shuffled))), counts(&summarize(&reviews)));
    }
}
