//! A reader of other languages gets the whole pipeline. `checks/` runs the real multilingual model.

use ndarray::Array2;
use subsumm_core::{Embedder, Result, Review, Summarizer};
use subsumm_opinions::{Embedded, KeyPoints, Multilingual, OpinionReader};

/// Reads a few phrases through their English.
struct Phrasebook;

impl OpinionReader for Phrasebook {
    fn meanings(&self, texts: &[&str]) -> Result<Array2<f32>> {
        let book = [
            ("送餐太慢了", "Delivery is too slow"),
            ("la livraison est lente", "the delivery is slow"),
            ("菜很香", "The food is delicious"),
            ("C'est délicieux", "It is delicious"),
        ];
        let english =
            |text: &&str| book.iter().find(|entry| entry.0 == *text).map_or("the", |entry| entry.1);
        Embedded.meanings(&texts.iter().map(english).collect::<Vec<_>>())
    }

    fn is_english_only(&self) -> bool {
        false
    }
}

#[test]
fn clauses_of_any_language_back_one_point() {
    let reviews =
        ["菜很香，送餐太慢了", "送餐太慢了！", "", "C'est délicieux mais la livraison est lente."]
            .map(Review::new);
    let summary = KeyPoints::new().reader(Phrasebook).summarize(&reviews).unwrap();
    let [con] = &summary.cons[..] else { panic!("{summary:#?}") };
    assert_eq!((&*con.backers, &*summary.pros[0].backers), (&[0, 1, 3][..], &[0, 3][..]));
    assert!(["送餐太慢了。", "La livraison est lente."].contains(&&*con.text), "{con:?}");
    assert!(summary.verdict.iter().all(|sentence| sentence.text.is_ascii()));
}

#[test]
fn a_model_of_another_width_is_an_error() {
    struct Narrow;

    impl Embedder for Narrow {
        fn embed(&self, texts: &[&str]) -> Result<Array2<f32>> {
            Ok(Array2::ones((texts.len(), 8)))
        }
    }
    let refused =
        KeyPoints::new().reader(Multilingual::new(Narrow)).summarize(&[Review::new("菜很香")]);
    assert!(refused.unwrap_err().to_string().contains("384 values"));
}
