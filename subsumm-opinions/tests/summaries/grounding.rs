//! The faults of generated summaries, none of which may reach a user.

use subsumm_core::{Rating, Review, Summary};
use subsumm_opinions::{KeyPoints, Opinions};

const REVIEWS: [(f32, &str); 6] = [
    (5.0, "The blanket is soft and warm. It is easy to wash."),
    (5.0, "So soft! I love the 2 big pockets."),
    (4.0, "It keeps me nice and warm. Very easy to wash."),
    (5.0, "I love how soft it is. The carrying case is handy."),
    (2.0, "The zipper broke after a week. The case ripped too."),
    (4.0, "Nice and soft, but the zipper broke."),
];

fn ground(reviews: &[(f32, &str)], sections: [&[&str]; 3]) -> Summary {
    let review =
        |&(stars, text): &(f32, &str)| Review::new(text).with_rating(Rating::new(stars).unwrap());
    let reviews: Vec<Review> = reviews.iter().map(review).collect();
    let statements = sections.map(|texts| texts.iter().map(|&text| text.to_owned()).collect());
    KeyPoints::new().ground(&Opinions::read(&reviews).unwrap(), &statements).unwrap()
}

fn has(summary: &Summary, text: &str) -> bool {
    [&summary.pros, &summary.cons, &summary.verdict]
        .into_iter()
        .flatten()
        .any(|point| point.text == text)
}

#[test]
fn each_claim_of_a_statement_gets_its_own_backers() {
    let summary = ground(
        &REVIEWS,
        [&["It is very soft and easy to wash."], &["The zipper just broke."], &[]],
    );
    assert_eq!(crate::point(&summary.pros, "easy to wash").backers, [0, 2]);
    assert!(has(&summary, "It is very soft."), "{:#?}", summary.pros);
    assert_eq!((&*summary.cons[0].text, summary.cons[0].support), ("The zipper just broke.", 2));
}

#[test]
fn what_no_review_says_is_replaced() {
    for text in [
        "Waterproof.",
        "Soft and waterproof.",
        "Has 3 big pockets.",
        "Soft Sherpa blanket.",
        "The best for washing.",
        "Has 2 small pockets.",
    ] {
        let summary = ground(&REVIEWS, [&[text], &[], &[text]]);
        assert!(!has(&summary, text) && !summary.pros.is_empty(), "{text}");
    }
    for text in ["Expensive.", "Very soft.", "Does not come with a case.", "Easy to wash."] {
        let summary = ground(&REVIEWS, [&[], &[text], &[]]);
        assert!(
            summary.cons.iter().all(|point| point.text != text) && !summary.cons.is_empty(),
            "{text}"
        );
    }
}

#[test]
fn the_backed_clause_of_an_inventive_sentence_is_kept() {
    let summary =
        ground(&REVIEWS, [&[], &["The zipper just broke, and the lining is scratchy."], &[]]);
    assert_eq!(summary.cons[0].text, "The zipper just broke.");
}

#[test]
fn a_point_is_made_once() {
    let summary = ground(&REVIEWS, [&["Feels soft.", "Soft and warm.", "Feels soft."], &[], &[]]);
    assert_eq!(
        summary.pros.iter().filter(|point| point.text.to_lowercase().contains("soft")).count(),
        1
    );
}

#[test]
fn reviews_without_complaints_get_no_cons() {
    assert_eq!(
        ground(&REVIEWS[..4], [&[], &["Some find it too thin.", "Not soft."], &[]]).cons,
        []
    );
}

#[test]
fn a_verdict_does_not_praise_what_reviewers_dislike() {
    let reviews = [
        (1.0, "The zipper broke."),
        (1.0, "It is soft, but the zipper broke."),
        (2.0, "It ripped."),
    ];
    assert_eq!(
        ground(&reviews, [&[], &[], &["A great choice."]]).verdict[0].text,
        "Most reviewers dislike it."
    );
}
