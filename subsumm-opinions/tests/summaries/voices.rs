//! Whose words count, and how often.

use std::assert_matches;

use subsumm_core::{Error, Perspective, Review, Summarizer};
use subsumm_opinions::KeyPoints;

use crate::{all_rated, among_praise, point, points, rated, summarize};

#[test]
fn short_texts_are_separate_voices() {
    let reviews = [all_rated(&["Superb!"; 90], 5), all_rated(&["Too many pop-ups"; 8], 1)].concat();
    let summary = summarize(&reviews);
    assert_eq!(
        (summary.copies, summary.cons[0].support, &*summary.verdict[0].text),
        (0, 8, "It is well liked.")
    );
}

#[test]
fn a_long_text_with_small_changes_is_one_voice() {
    let spam = |word| {
        rated(
            &format!(
                "This fan is {word} quiet and it is easy to clean, so I tell all my friends to buy one"
            ),
            5,
        )
    };
    let mut reviews = ["very", "so", "VERY", "super", "100%", "really"].map(spam).to_vec();
    reviews.extend(all_rated(&["It rattles.", "The blades wobble."], 1));
    let summary = summarize(&reviews);
    assert_eq!((summary.reviews, summary.copies, summary.pros[0].support), (8, 5, 1));
    assert_eq!(summary.verdict[0].text, "Most reviewers dislike it.");
}

#[test]
fn the_opposite_review_is_no_copy() {
    let review = |verb, stars| {
        rated(
            &format!(
                "I {verb} recommend this hotel to anyone who is visiting the city with small children"
            ),
            stars,
        )
    };
    assert_eq!(summarize(&[review("would", 5), review("would not", 1)]).copies, 0);
}

#[test]
fn a_rating_without_text_counts_in_the_verdict() {
    let summary = summarize(&[all_rated(&[""; 30], 5), all_rated(&["It crashes."; 2], 1)].concat());
    assert_eq!(
        (&*summary.verdict[0].text, summary.verdict[0].support, summary.skipped),
        ("It is well liked.", 30, 30)
    );
}

#[test]
fn the_verdict_follows_the_balance() {
    for (unhappy, opening) in [
        (0, "It is well liked."),
        (5, "It is fairly well liked."),
        (10, "Opinions are mixed."),
        (17, "Most reviewers dislike it."),
    ] {
        let reviews = among_praise(vec![rated("The lid leaks.", 1); unhappy], 20);
        let unrated: Vec<Review> = reviews.iter().map(|review| Review::new(&review.text)).collect();
        assert_eq!(
            [&summarize(&reviews).verdict[0].text, &summarize(&unrated).verdict[0].text],
            [opening; 2]
        );
    }
}

#[test]
fn a_site_s_own_words_are_in_no_point_or_quote() {
    let texts = [
        "The media could not be loaded. The handle broke.",
        "The media could not be loaded. The handle brokeREAD MORE",
        "The handle broke off...Full Review",
        "---{ Faults }---\n☐ The lid leaks\n☑ The [b]handle[/b] broke",
        "(Translated by Google) The handle broke.\n\n(Original)\nSe rompió el asa a los dos días de usarla.",
        "Der Griff ist nach einer Woche abgebrochen.\n\n(Translated by Google)\nThe handle broke.",
    ];
    let summary = summarize(&all_rated(&texts, 1));
    assert_eq!((summary.cons.len(), summary.cons[0].support), (1, 6));
    for quote in points(&summary).flat_map(|point| &point.evidence) {
        assert!(
            !["media", "MORE", "Review", "Google"].iter().any(|word| quote.quote.contains(word)),
            "{quote:?}"
        );
    }
}

#[test]
fn messy_text_gives_the_same_points() {
    for text in [
        "THE SCREEN IS SHARP. THE BATTERY DRAINS QUICKLY.",
        "the screen is sharp the battery drains quickly",
        "The screen is sharpThe battery drains quickly",
        "Screen is sharp Battery drains quickly",
        "I carry it to work every day and use it on the train. The screen\nis sharp. The battery\ndrains quickly.",
        "It is 3.5 in. wide.<br />The screen is sharp<br />The battery drains quickly",
        "The screen is sharp 😍 The battery drains quickly 😡",
    ] {
        let summary = summarize(&[Review::new(text)]);
        assert!(point(&summary.pros, "sharp").text.contains("creen is"), "{text}");
        assert!(
            summary.text(Perspective::Cons).contains("attery drains") && summary.cons.len() == 1,
            "{text}"
        );
    }
}

#[test]
fn short_english_is_not_foreign() {
    let texts = [
        "Mildew",
        "Unhelpful concierge",
        "Laggy af",
        "Norovirus",
        "Pricey",
        "Touchpad unresponsive",
        "Soggy pasta",
    ];
    assert_eq!(summarize(&all_rated(&texts, 2)).skipped, 0);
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
        let refused = KeyPoints::new().summarize(&[Review::new(text)]);
        assert_matches!(refused, Err(Error::UnsupportedLanguage { found, .. }) if found == language);

        let summary = summarize(&[text, "", "The lid leaks."].map(Review::new));
        assert_eq!(
            (summary.reviews, summary.skipped, summary.other_languages[language]),
            (1, 2, 1)
        );
        assert_eq!(summary.cons[0].backers, [2]);
    }
}

#[test]
fn no_reviews_is_a_clear_error() {
    let error = |reviews: &[Review]| KeyPoints::new().summarize(reviews).unwrap_err().to_string();
    assert_eq!(error(&[]), "expected at least one review with text, found none");
    assert!(error(&[" ", "<br />", "..."].map(Review::new)).ends_with("found only 3 without any"));
}
