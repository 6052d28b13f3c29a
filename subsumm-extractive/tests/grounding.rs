//! The faults of generated summaries, none of which may reach a user. The reviews are model-written.

use subsumm_core::{Rating, Review, Summary};
use subsumm_extractive::{KeyPoints, Opinions};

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
    KeyPoints::new().ground(&Opinions::read(&reviews).unwrap(), &statements)
}

fn has(summary: &Summary, text: &str) -> bool {
    [&summary.pros, &summary.cons, &summary.verdict]
        .into_iter()
        .flatten()
        .any(|point| point.text == text)
}

#[test]
fn a_backed_point_gets_a_count_and_a_quote_for_each_part() {
    let summary = ground(&REVIEWS, [&["Warm and easy to wash."], &["Zipper can break."], &[]]);
    let pro = summary.pros.iter().find(|point| point.text == "Warm and easy to wash.").unwrap();
    assert_eq!(pro.support, 2);
    for word in ["warm", "wash"] {
        assert!(pro.evidence.iter().any(|evidence| evidence.quote.contains(word)), "{pro:?}");
    }
    assert_eq!((&*summary.cons[0].text, summary.cons[0].support), ("Zipper can break.", 2));
}

#[test]
fn what_no_review_says_is_replaced() {
    let pros = [
        "Waterproof.",
        "Soft and waterproof.",
        "Has 3 big pockets.",
        "Soft Sherpa blanket.",
        "Soft and soft.",
        "Soft and",
        "The best for washing.",
        "Has 2 small pockets.",
        "It is also soft.",
        "We find it soft.",
        "The case is handy and warm.",
        "Case and blanket are soft.",
    ];
    let cons = ["Expensive.", "Very soft.", "Does not come with a case.", "Easy to wash."];
    for text in pros {
        let summary = ground(&REVIEWS, [&[text], &[], &[text]]);
        assert!(!has(&summary, text) && !summary.pros.is_empty(), "{text}");
    }
    for text in cons {
        let summary = ground(&REVIEWS, [&[], &[text], &[]]);
        assert!(
            summary.cons.iter().all(|point| point.text != text) && !summary.cons.is_empty(),
            "{text}"
        );
    }
    assert!(has(&ground(&REVIEWS, [&["Has 2 big pockets."], &[], &[]]), "Has 2 big pockets."));
}

#[test]
fn the_backed_clause_of_an_inventive_sentence_is_kept() {
    let summary =
        ground(&REVIEWS, [&[], &["The zipper can break, and the lining is scratchy."], &[]]);
    assert_eq!(summary.cons[0].text, "The zipper can break.");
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
    assert!(!has(&ground(&reviews, [&[], &[], &["A soft choice."]]), "A soft choice."));
}
