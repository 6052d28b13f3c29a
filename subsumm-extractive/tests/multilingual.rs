//! Multilingual key points, with an embedder that knows a few topics and sides by their words.

use ndarray::Array2;
use subsumm_core::{Embedder, Rating, Result, Review, Summarizer};
use subsumm_extractive::Multilingual;

struct Toy;

impl Embedder for Toy {
    fn embed(&self, texts: &[&str]) -> Result<Array2<f32>> {
        let fitted: serde_json::Value =
            serde_json::from_str(include_str!("../weights/multilingual.json")).unwrap();
        let praise: Vec<f32> = serde_json::from_value(fitted["weights"].clone()).unwrap();
        let length = praise.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
        let topics = [(["慢", "lente"], -1.0), (["香", "délicieu"], 1.0), (["凉", "froid"], -1.0)];
        Ok(Array2::from_shape_fn((texts.len(), praise.len()), |(row, column)| {
            let topic = topics
                .iter()
                .position(|topic| topic.0.iter().any(|word| texts[row].contains(word)));
            topic.map_or(0.0, |at| {
                0.4 * topics[at].1 * praise[column] / length + 0.9 * f32::from(column == at)
            })
        }))
    }
}

#[test]
fn clauses_of_any_language_back_one_point() {
    let reviews = [
        "菜很香，但是送餐太慢了",
        "送餐太慢了！",
        "",
        "C'est délicieux mais la livraison est lente.",
        "送餐太慢了",
        "会不会凉了？",
    ];
    let summary = Multilingual::new(Toy).summarize(&reviews.map(Review::new)).unwrap();
    assert_eq!((summary.reviews, summary.skipped, summary.copies), (5, 1, 1));
    let [con] = &summary.cons[..] else { panic!("{summary:?}") };
    assert_eq!((&*con.text, con.support, summary.pros[0].support), ("送餐太慢了。", 3, 2));
    assert!(con.evidence.iter().any(|quote| quote.quote == "la livraison est lente"));
    assert!(
        con.evidence
            .iter()
            .all(|quote| reviews[quote.review][quote.start..quote.end] == quote.quote)
    );
}

#[test]
fn ratings_decide_the_verdict_but_turn_no_clause_round() {
    let review = Review::new("菜很香").with_rating(Rating::new(1.0).unwrap());
    let summary = Multilingual::new(Toy).summarize(&[review]).unwrap();
    assert_eq!(
        (&*summary.verdict[0].text, summary.cons.len()),
        ("Most reviewers are unhappy: 1 of 1.", 0)
    );
    assert!(Multilingual::new(Toy).summarize(&[Review::new(" ")]).is_err());
}
