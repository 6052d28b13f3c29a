//! WGRA, LexRank and TextRank as summarisers, and word vector files.

use proptest::prelude::*;
use subsumm_classical::{GraphRank, WordVectors};
use subsumm_core::{Embedder, Perspective, Rating, Review, Summarizer, Summary};

fn rated(stars: f32, texts: &[&str]) -> Vec<Review> {
    texts.iter().map(|&text| Review::new(text).with_rating(Rating::new(stars).unwrap())).collect()
}

fn summaries(reviews: &[Review]) -> [Summary; 3] {
    let methods = [GraphRank::wgra(), GraphRank::lexrank(), GraphRank::textrank()];
    methods.map(|method| method.summarize(reviews).unwrap())
}

#[test]
fn the_sentence_that_shares_words_with_all_others_leads() {
    let centre = "The plot, the music and the cast shine.";
    let others = ["The plot twists twice.", "The music soars gently.", "The cast sings live."];
    let [_, lexrank, textrank] = summaries(&rated(5.0, &[&others[..], &[centre]].concat()));
    assert_eq!([&lexrank.pros[0].text, &textrank.pros[0].text], [centre; 2]);
}

#[test]
fn wgra_links_only_moderate_cosines_and_shows_one_of_two_duplicates() {
    let vectors = "east 1 0 0\ntwin 1 0.01 0\nnorth 0 1 0\nmiddle 0.45 0.45 0.77\n";
    let wgra = GraphRank::wgra_with(WordVectors::read(vectors.as_bytes()).unwrap());
    let summary = wgra
        .with_words(50)
        .unwrap()
        .summarize(&rated(5.0, &["east", "twin", "north", "middle"]))
        .unwrap();
    assert_eq!((&*summary.verdict[0].text, summary.verdict.len()), ("middle", 3));
}

#[test]
fn vectors_that_are_all_alike_do_not_make_every_sentence_a_duplicate() {
    let words = "red blue green black white brown pink grey gold silver orange purple".split(' ');
    let line = |(at, word)| {
        let own: Vec<&str> = (0..12).map(|place| if place == at { "3" } else { "1" }).collect();
        format!("{word} {}\n", own.join(" "))
    };
    let file: String = words.clone().enumerate().map(line).collect();
    let wgra =
        GraphRank::wgra_with(WordVectors::read(file.as_bytes()).unwrap()).with_words(50).unwrap();
    for count in [3, 12] {
        let reviews = rated(5.0, &words.clone().take(count).collect::<Vec<_>>());
        assert_eq!(wgra.summarize(&reviews).unwrap().verdict.len(), count);
    }
}

#[test]
fn identical_sentences_are_one_point_and_copies_count_once() {
    let pasted = "Oh no. The lid leaks a lot. So sad. Too bad. What now?";
    let texts = ["The lid leaks a lot. Sad.", pasted, pasted];
    for Summary { cons, pros, copies, .. } in summaries(&rated(1.0, &texts)) {
        assert_eq!((cons.len(), pros.len(), copies), (1, 0, 1));
        assert_eq!((&*cons[0].text, cons[0].support), ("The lid leaks a lot.", 2));
    }
}

#[test]
fn a_graph_without_links_or_known_words_keeps_the_order_of_the_input() {
    let reviews = rated(4.0, &["It is what it is.", "It was so and so."]);
    let unknown = GraphRank::wgra_with(WordVectors::read("lid 1 0".as_bytes()).unwrap());
    for method in [unknown, GraphRank::lexrank(), GraphRank::textrank()] {
        let summary = method.summarize(&reviews).unwrap();
        assert_eq!(summary.text(Perspective::Verdict), "It is what it is.\nIt was so and so.");
    }
}

#[test]
fn praise_in_a_bad_review_is_no_con() {
    for summary in
        summaries(&rated(1.0, &["My daughter loved this brush. The handle broke in a week."]))
    {
        assert_eq!(summary.text(Perspective::Cons), "The handle broke in a week.");
    }
}

#[test]
fn the_opposite_judgement_is_no_support() {
    let [good, bad] = ["excellent", "terrible"]
        .map(|word| format!("The battery life of this camera model is {word}."));
    let reviews = rated(4.0, &[&good, &bad, "It came on a Monday.", "The box was blue too."]);
    for summary in summaries(&reviews) {
        assert!(
            summary.pros.iter().all(|point| point.support == 1 && point.text != bad),
            "{summary:?}"
        );
    }
}

#[test]
fn every_format_of_vectors_reads_the_same() {
    let binary = |line_end: &[u8]| {
        let entry = |word: &str, values: [f32; 2]| {
            [word.as_bytes(), b" ", values.map(f32::to_le_bytes).as_flattened(), line_end].concat()
        };
        // The first value's bytes are a line feed and spaces.
        let odd = f32::from_le_bytes([b'\n', b' ', b' ', 0]);
        [b"2 2\n".to_vec(), entry("Dull", [odd, 3.0]), entry("plot", [4.0, 0.0])].concat()
    };
    let texts = [
        "dull 0 3\nplot 4 0",
        "\u{feff}2 2\r\ndull 0 3 \r\n\r\nplot 4e0 0 \r\n",
        "dull 0 3\n. . . 1 1\nplot 4 0\nPLOT 9 9\n",
    ];
    for file in texts.map(Vec::from).into_iter().chain([binary(b""), binary(b"\n")]) {
        let found = WordVectors::read(&*file).unwrap().embed(&["A dull plot."]).unwrap();
        assert!((found[[0, 0]] - 0.8).abs() + (found[[0, 1]] - 0.6).abs() < 1e-6, "{found}");
    }
    let cut = binary(b"");
    for file in [
        &cut[..cut.len() - 1],
        b"",
        b"a 1 2\nb 1",
        b"a 1 2\nb 1 2 3",
        b"a 1 NaN",
        b"lid_NOUN 1 2",
        b"3 2\na 1 2\n",
    ] {
        assert!(WordVectors::read(file).is_err(), "{file:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(5), ..Default::default()
    })]

    #[test]
    fn quotes_are_slices_and_budgets_hold(
        texts in prop::collection::vec("((the|lid|leaks|great|café|not|<br>|😀)[ .]){0,20}", 0..9),
        words in 5..30_usize,
    ) {
        let reviews: Vec<_> = texts.iter().map(Review::new).chain(["It works.".into()]).collect();
        for method in [GraphRank::wgra(), GraphRank::lexrank(), GraphRank::textrank()] {
            let summary = method.with_words(words).unwrap().summarize(&reviews).unwrap();
            for section in Perspective::ALL {
                prop_assert!(summary.text(section).split_whitespace().count() <= words);
                for point in summary.points(section) {
                    prop_assert!((1..=point.support).contains(&point.evidence.len()));
                    for quote in &point.evidence {
                        prop_assert_eq!(&reviews[quote.review].text[quote.start..quote.end], &quote.quote);
                    }
                }
            }
        }
    }
}
