//! Splitting text as customers type it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use subsumm_core::text::{self, plain};

fn sentences(text: &str) -> Vec<&str> {
    text::sentences(text).into_iter().map(|span| &text[span]).collect()
}

fn clauses(text: &str) -> Vec<&str> {
    text::clauses(text).into_iter().map(|span| &text[span]).collect()
}

#[test]
fn a_full_stop_needs_no_space() {
    assert_eq!(
        sentences("It broke in the end.Next time no"),
        ["It broke in the end.", "Next time no"]
    );
    assert_eq!(sentences("too loud.sent it back"), ["too loud.", "sent it back"]);
}

#[test]
fn numbers_and_abbreviations_end_no_sentence() {
    for text in [
        "The 3.5 in. screen is sharp.",
        "THE 3.5 IN. SCREEN IS SHARP.",
        "It cost $1,299.99 at shop.com last May.",
        "Good for soft food, e.g. bananas.",
        "Dr. Who would like it.",
        "Made in the U.S. and it shows.",
    ] {
        assert_eq!(sentences(text), [text]);
    }
    assert_eq!(sentences("It is 3.5 in. That is small."), ["It is 3.5 in.", "That is small."]);
    assert_eq!(sentences("I plugged it in. nothing"), ["I plugged it in.", "nothing"]);
}

#[test]
fn closing_marks_stay_with_their_sentence() {
    assert_eq!(sentences("Really?! (It leaks.) Bad..."), ["Really?!", "(It leaks.)", "Bad..."]);
}

#[test]
fn html_breaks_split_and_entities_do_not() {
    let text = "Salt &amp; pepper fit<br /><br />It doesn&#39;t <b>leak</b>";
    assert_eq!(sentences(text), ["Salt &amp; pepper fit", "It doesn&#39;t <b>leak"]);
    assert_eq!(plain(text), "Salt & pepper fit It doesn't leak");
    assert_eq!(plain("<a dollar, old > new <a href=x>here</a>"), "<a dollar, old > new here");
    assert_eq!(plain("I <3 it, and 2 < 3 > 1"), "I <3 it, and 2 < 3 > 1");
}

#[test]
fn wrapped_lines_join_and_list_lines_do_not() {
    let wrapped = "The battery lasts for days and days on a\r\nsingle charge, even in cold winter\r\nweather.\r\n\r\nGood buy";
    assert_eq!(sentences(wrapped).len(), 2);
    assert_eq!(
        sentences("great sound\nbad battery\n- heavy"),
        ["great sound", "bad battery", "- heavy"]
    );
}

#[test]
fn clauses_part_at_a_turn_or_a_new_subject() {
    assert_eq!(clauses("It is light but the lid leaks."), ["It is light", "the lid leaks"]);
    assert_eq!(clauses("It is light and the lid is tight."), ["It is light", "the lid is tight"]);
    assert_eq!(clauses("Great sound, poor battery."), ["Great sound", "poor battery"]);
    assert_eq!(clauses("It is soft, light and warm."), ["It is soft, light and warm"]);
    assert_eq!(clauses("Nothing but trouble."), ["Nothing but trouble"]);
}

#[test]
fn text_without_punctuation_is_split_in_any_case() {
    let text = "the battery lasts for days the screen is dim i love it";
    let expected = ["the battery lasts for days", "the screen is dim", "i love it"];
    assert_eq!(clauses(text), expected);
    assert_eq!(clauses(&text.to_uppercase()), expected.map(str::to_uppercase));
}

#[test]
fn emoji_and_other_scripts_are_kept_apart() {
    assert_eq!(clauses("great sound 😍👍 bad battery"), ["great sound", "bad battery"]);
    assert_eq!(
        sentences("很好吃。Fast delivery！Очень вкусно"),
        ["很好吃。", "Fast delivery！", "Очень вкусно"]
    );
}

fn messy_text() -> impl Strategy<Value = String> {
    let piece = r#"[a-zA-Z]{1,6}|[0-9]|[ .,!?'"()<>&;:\n\r-]|\PC| and | but | the | it is |<br />|&amp;|&#x27;"#;
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 2000, ..Default::default() })]

    #[test]
    fn spans_are_ordered_slices(text in messy_text()) {
        for spans in [text::sentences(&text), text::clauses(&text)] {
            prop_assert!(spans.iter().all(|span| text.get(span.clone()).is_some_and(|s| !s.is_empty())));
            prop_assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
        }
    }

    #[test]
    fn no_word_is_dropped(text in messy_text()) {
        let sentences = text::sentences(&text);
        for word in text::tokens(&text).iter().filter(|token| token.is_word()) {
            prop_assert!(sentences.iter().any(|span| span.contains(&word.span.start)));
        }
    }
}

#[test]
fn lost_line_breaks_and_bare_capitals_split_but_names_do_not() {
    assert_eq!(
        clauses("Great teaFriendly staffLong queue"),
        ["Great tea", "Friendly staff", "Long queue"]
    );
    assert_eq!(
        clauses("the bed was hard Staff were kind"),
        ["the bed was hard", "Staff were kind"]
    );
    for text in [
        "My iPhone has no WiFi or PayPal",
        "we stayed near Tower Bridge twice",
        "a long walk to London in rain",
    ] {
        assert_eq!(clauses(text), [text]);
    }
}

#[test]
fn personal_numbers_are_masked_and_other_numbers_are_not() {
    for secret in [
        "555-0142-778",
        "+44 20 7946 0958",
        "(555) 014.2778",
        "4000 1234 5678 9010",
        "a.b+c@mail.example.com",
        "josé@example.com",
        "１３８００１３８０００",
    ] {
        let text = format!("Use {secret} now");
        assert_eq!(text::masked(&text), "Use ••• now");
        assert_eq!(text::clauses(&text::own_words(&text)).len(), 1, "{secret}");
    }
    assert_eq!(
        text::masked("booking ref XK29PQ, card ending in 4417"),
        "booking ref •••, card ending in •••"
    );
    assert_eq!(text::masked("account: jo99@example.com"), "account: •••");
    for text in [
        "On 13/01/2024 or 2024-01-13",
        "It cost 1,250,000",
        "from 2019-2023",
        "open 09.00 - 17.30",
        "I order 2 or 3",
        "The order was 30-45 minutes late",
        "my account in 2019",
        "the ticket was 1200 euros",
        "$1500-2000",
        "13/01/24 10:30",
        "1920x1080 at 144 Hz",
    ] {
        assert_eq!(text::masked(text), text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 500, ..Default::default() })]

    #[test]
    fn a_reviewer_s_own_words_keep_their_offsets(text in r"(\PC|☐ |\n|555-0142-77|READ MORE|\(Original\)|\(Translated by Google\)|a@b\.co){0,12}") {
        let own = text::own_words(&text);
        prop_assert_eq!(own.len(), text.len());
        prop_assert!(text::clauses(&own).into_iter().all(|span| text.get(span).is_some()));
    }
}
