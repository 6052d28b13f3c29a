//! What a summary must get right. All reviews here are model-written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::{Error, Perspective, Point, Rating, Review, Summarizer, Summary};
use subsumm_extractive::{KeyPoints, Opinions, Side};

fn summarize(reviews: &[Review]) -> Summary {
    KeyPoints::new().summarize(reviews).unwrap()
}

fn rated(text: &str, stars: u8) -> Review {
    Review::new(text).with_rating(Rating::new(stars.into()).unwrap())
}

fn point<'a>(points: &'a [Point], word: &str) -> &'a Point {
    let found = points.iter().find(|point| point.text.to_lowercase().contains(word));
    found.unwrap_or_else(|| panic!("no point has {word:?}: {points:#?}"))
}

/// Distinct, happy reviews.
fn praise(count: usize) -> Vec<Review> {
    let remarks = [
        "It is easy to clean.",
        "The handle is comfortable.",
        "The screen is bright.",
        "Great value for the price.",
    ];
    (0..count)
        .map(|at| rated(&format!("{} I bought it {at} days ago.", remarks[at % remarks.len()]), 5))
        .collect()
}

#[test]
fn praise_is_never_a_con_with_ratings_or_without() {
    for text in [
        "No leaks.",
        "There are no leaks at all.",
        "It isn't hard to clean.",
        "It doesn't leak.",
        "The lid never leaks.",
        "No odor escapes.",
        "I haven't had any problems with rust.",
        "It is not too heavy.",
        "You can't beat the price.",
        "It boils water quickly.",
        "It heats up fast.",
        "My old one broke.",
        "My old one broke. It leaked everywhere.",
        "My last mug leaked and the handle cracked, so I bought this.",
        "Other brands are flimsy.",
        "I was worried that it would leak.",
        "Some reviewers say the lid is hard to open.",
        "Does the lid leak?",
    ] {
        for review in [Review::new(text), rated(text, 5), rated(text, 1)] {
            assert_eq!(summarize(std::slice::from_ref(&review)).cons, [], "{review:?}");
        }
    }
}

#[test]
fn each_half_of_a_review_goes_to_its_own_side() {
    for stars in [1, 5] {
        let summary = summarize(&[rated(
            "The sound is excellent, but the battery died after a week.",
            stars,
        )]);
        assert_eq!(summary.text(Perspective::Pros), "The sound is excellent.");
        assert_eq!(summary.text(Perspective::Cons), "The battery died after a week.");
    }
}

#[test]
fn cons_is_empty_when_nobody_complains() {
    let summary = summarize(&praise(40));
    assert_eq!((summary.pros.len(), summary.cons.len(), summary.verdict.len()), (4, 0, 1));
    assert!(summary.pros.iter().all(|point| point.support == 10));
}

#[test]
fn two_reviews_give_a_short_true_summary() {
    let summary = summarize(&[
        rated("This lamp is very bright.", 5),
        rated("Very bright, but the cord is too short.", 4),
    ]);
    assert_eq!((summary.pros.len(), point(&summary.pros, "bright").support), (1, 2));
    assert_eq!(summary.text(Perspective::Cons), "The cord is too short.");
    assert_eq!(
        summary.text(Perspective::Verdict),
        "Both reviewers like this lamp: it is bright.\nBut one reviewer says the cord is too short."
    );
}

#[test]
fn no_reviews_is_a_clear_error() {
    let error = |reviews: &[Review]| KeyPoints::new().summarize(reviews).unwrap_err().to_string();
    assert_eq!(error(&[]), "expected at least one review with text, found none");
    assert!(error(&[" ", "<br />", "..."].map(Review::new)).ends_with("found only 3 without any"));
}

#[test]
fn three_complaints_in_two_hundred_are_heard() {
    let mut reviews = praise(197);
    reviews.extend([
        rated("The lid leaks.", 2),
        rated("Sadly the lid leaked in my bag.", 1),
        rated("Nice, but its lid leaks.", 4),
    ]);
    assert_eq!(point(&summarize(&reviews).cons, "lid leak").support, 3);
}

#[test]
fn a_pasted_review_counts_once() {
    let mut reviews = praise(10);
    reviews.extend((0..50).map(|at| rated(["The lid leaks.", "THE LID  LEAKS!!"][at % 2], 1)));
    let summary = summarize(&reviews);
    assert_eq!(
        (summary.reviews, summary.copies, point(&summary.cons, "leak").support),
        (60, 49, 1)
    );
    assert!(summary.verdict[0].text.contains("a well-liked"), "{:?}", summary.verdict);
}

#[test]
fn the_verdict_follows_the_balance() {
    for (happy, opening) in [
        (20, "This is a well-liked"),
        (15, "This is a fairly well-liked"),
        (10, "Opinions of this product are mixed"),
        (3, "Most reviewers dislike"),
    ] {
        let mut reviews = praise(happy);
        reviews.extend(
            (happy..20).map(|at| rated(&format!("The lid leaks. It broke after {at} days."), 1)),
        );
        let unrated: Vec<Review> = reviews.iter().map(|review| Review::new(&review.text)).collect();
        for summary in [summarize(&reviews), summarize(&unrated)] {
            assert!(summary.verdict[0].text.starts_with(opening), "{:?}", summary.verdict);
        }
    }
}

#[test]
fn messy_text_gives_the_same_points() {
    for text in [
        "THE SCREEN IS SHARP. THE BATTERY DRAINS QUICKLY.",
        "the screen is sharp the battery drains quickly",
        "After a few weeks I can say that I like it. The screen\nis sharp. I carry it to work every day. The battery\ndrains quickly.",
        "The screen is sharp.The battery drains quickly.",
        "It is 3.5 in. wide.<br />The screen is sharp<br />The battery drains quickly",
        "The screen is sharp &amp; the battery drains quickly",
        "The screen is sharp 😍 The battery drains quickly 😡",
        "屏幕很好。The screen is sharp. Батарея плохая. The battery drains quickly.",
    ] {
        let summary = summarize(&[Review::new(text)]);
        assert_eq!(summary.text(Perspective::Pros), "The screen is sharp.", "{text}");
        assert_eq!(summary.text(Perspective::Cons), "The battery drains quickly.", "{text}");
    }
}

#[test]
fn other_languages_are_reported_and_not_summarised() {
    for (text, language) in [
        (
            "La batería dura muy poco y la pantalla se rompió después de una semana de uso.",
            "Spanish",
        ),
        ("La batterie ne tient pas la charge et le son est vraiment très mauvais.", "French"),
        ("Der Akku ist nach einer Woche kaputt gegangen, ich bin sehr enttäuscht.", "German"),
        ("送餐太慢了，菜都凉了，KFC 也比这个好", "Chinese"),
    ] {
        let error = KeyPoints::new().summarize(&[Review::new(text)]).unwrap_err();
        assert!(
            matches!(&error, Error::UnsupportedLanguage { found, .. } if found == language),
            "{error}"
        );

        let summary = summarize(&[text, "", "The lid leaks."].map(Review::new));
        assert_eq!(
            (summary.reviews, summary.skipped, summary.other_languages[language]),
            (1, 2, 1)
        );
        assert_eq!(summary.cons[0].evidence[0].review, 2);
    }
}

#[test]
fn one_thing_said_in_other_words_is_one_point() {
    let summary = summarize(
        &["It has a bad smell.", "The odor is terrible.", "It smells awful."].map(Review::new),
    );
    assert_eq!((summary.cons.len(), summary.cons[0].support), (1, 3));
}

#[test]
fn a_statement_is_backed_only_by_reviews_that_say_it() {
    let reviews = ["The lid leaks.", "The lid is ugly.", "It is easy to clean.", "Great product."]
        .map(Review::new);
    let opinions = Opinions::read(&reviews).unwrap();
    let support = |statement, side| opinions.back(statement, side).map(|point| point.support);
    assert_eq!(support("The lid is leaking.", Side::Complaint), Some(1));
    assert_eq!(support("Easy to clean", Side::Praise), Some(1));
    for (statement, side) in [
        ("The lid is hard to open.", Side::Complaint),
        ("Easy to clean", Side::Complaint),
        ("Hard to clean", Side::Praise),
        ("Great product.", Side::Praise),
        ("", Side::Praise),
    ] {
        assert_eq!(support(statement, side), None, "{statement}");
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let reviews = praise(500);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| summarize(&reviews))).unwrap()
    };
    assert_eq!(on(1), on(5));
}

fn any_review() -> impl Strategy<Value = Review> {
    let piece = r"( the lid| it| this mug| is| leaks| not| very sturdy| easy to clean| and| but| wish| too loud| no| a bit){1,5}|[.,!\n]|<br>|&amp;|\PC";
    let text = || prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat());
    (text(), text(), 1..=5_u8)
        .prop_map(|(title, text, stars)| rated(&text, stars).with_title(title))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..Default::default() })]

    #[test]
    fn quotes_are_slices_and_sections_keep_their_budget(
        mut reviews in prop::collection::vec(any_review(), 0..8),
        budget in KeyPoints::FEWEST_WORDS..40,
    ) {
        reviews.push(Review::new("It is a mug."));
        let summary = KeyPoints::with_words(budget)?.summarize(&reviews)?;
        prop_assert_eq!(summary.reviews + summary.skipped, reviews.len());
        for section in Perspective::ALL {
            prop_assert!(summary.text(section).split_whitespace().count() <= budget);
            for point in summary.points(section) {
                prop_assert!((point.evidence.len().max(1)..=summary.reviews).contains(&point.support));
                for quote in &point.evidence {
                    prop_assert_eq!(&reviews[quote.review].field(quote.field)[quote.start..quote.end], &quote.quote);
                }
            }
        }
    }
}

#[test]
fn a_complaint_told_only_as_a_story_is_still_heard() {
    let mut reviews = praise(197);
    let stories = [
        "I can't get the zipper to close.",
        "I had to throw it out over the stuck zipper that won't close.",
        "We could not make the zipper close properly.",
    ];
    reviews.extend(stories.map(|text| rated(text, 2)));
    assert_eq!(point(&summarize(&reviews).cons, "zipper").support, 3);
}

#[test]
fn one_fault_in_different_words_is_counted_together() {
    for (word, complaints) in [
        (
            "leak",
            [
                "It leaks from the base after a month.",
                "It's leaking from the bottom.",
                "Started to leak at the seam.",
            ],
        ),
        (
            "fire",
            [
                "It caught fire on my counter.",
                "Mine caught fire after a week.",
                "The base caught fire, very dangerous.",
            ],
        ),
    ] {
        let mut reviews = praise(197);
        reviews.extend(complaints.map(|text| rated(text, 1)));
        assert_eq!(point(&summarize(&reviews).cons, word).support, 3);
    }
}

#[test]
fn what_comes_before_a_but_is_not_the_complaint() {
    let summary = summarize(&[rated("The case is tiny, but the battery drains quickly.", 1)]);
    assert_eq!(summary.text(Perspective::Cons), "The battery drains quickly.");
}
