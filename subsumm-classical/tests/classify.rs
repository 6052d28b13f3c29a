//! The classifiers, beside scikit-learn and on awkward input.

use proptest::prelude::*;
use serde_json::Value;
use subsumm_classical::classify::{
    Algorithm, ClassStars, Classifier, Features, Grams, Learner, StopWords, Weighting,
};
use subsumm_core::{Review, Sentiment};

fn labelled(rows: &[(&str, &str)]) -> Vec<Review> {
    rows.iter().map(|&(text, label)| Review::new(text).with_label(label)).collect()
}

fn learners() -> [Learner; 2] {
    [Learner::default(), Learner::naive_bayes()]
}

fn fit(labels: &[&str]) -> Classifier {
    let reviews: Vec<_> =
        labels.iter().zip(["a", "b", "c"]).map(|(&own, text)| (text, own)).collect();
    Learner::naive_bayes().fit(&labelled(&reviews)).unwrap()
}

/// `checks/classify_references.py` wrote the file, from seeded texts of three classes.
#[test]
fn naive_bayes_gives_the_probabilities_of_scikit_learn() {
    let file: Value = serde_json::from_str(include_str!("scikit-learn.json")).unwrap();
    let reviews = |key: &str| serde_json::from_value::<Vec<Review>>(file[key].clone()).unwrap();
    let cases: Vec<(Features, Vec<Vec<f64>>)> =
        serde_json::from_value(file["cases"].clone()).unwrap();
    assert_eq!(cases.len(), 18);
    for (features, expected) in cases {
        let learner = Learner { algorithm: Algorithm::NaiveBayes, features };
        let classifier = learner.fit(&reviews("train")).unwrap();
        for (review, expected) in reviews("test").iter().zip(expected) {
            let found = classifier.probabilities(review);
            let is_close = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-5);
            assert!(is_close, "{learner:?}: {found:?} is not {expected:?}");
        }
    }
}

#[test]
fn a_fold_learns_nothing_from_the_reviews_that_it_is_tested_on() {
    let file: Value = serde_json::from_str(include_str!("scikit-learn.json")).unwrap();
    let reviews: Vec<Review> = serde_json::from_value(file["train"].clone()).unwrap();
    let learner = Learner::naive_bayes();
    let mut expected = vec![vec![0; 3]; 3];
    for at in 0..reviews.len() {
        let mut others = reviews.clone();
        let (review, classifier) = (others.remove(at), learner.fit(&others).unwrap());
        let class = |label: &str| classifier.labels().iter().position(|own| own == label).unwrap();
        expected[class(review.label.as_ref().unwrap())]
            [class(classifier.predict(&review).label)] += 1;
    }
    assert_eq!(learner.cross_validate(&reviews, reviews.len(), 0).unwrap().counts(), expected);
}

#[test]
fn precision_and_recall_follow_from_the_confusion() {
    let mut reviews = labelled(&[("fine", "pos"), ("awful", "neg")].repeat(8));
    reviews.extend(labelled(&[("fine", "neg"), ("fine", "neg"), ("odd", "rare")]));
    let confusion = Learner::naive_bayes().cross_validate(&reviews, 2, 0).unwrap();
    assert_eq!(confusion.labels(), ["neg", "pos", "rare"]);
    assert_eq!(confusion.counts(), [[8, 2, 0], [0, 8, 0], [1, 0, 0]]);
    assert_eq!(confusion.precisions(), [8.0 / 9.0, 0.8, 0.0]);
    assert_eq!((confusion.recalls(), confusion.accuracy()), (vec![0.8, 1.0, 0.0], 16.0 / 19.0));
}

#[test]
fn each_of_many_classes_has_its_telling_words() {
    let rows = [
        ("it is late", "post"),
        ("it is dear", "price"),
        ("it is rude", "staff"),
        ("迟到", "快递"),
    ];
    for learner in learners() {
        let classifier = learner.fit(&labelled(&rows.repeat(5))).unwrap();
        for (text, label) in rows {
            let prediction = classifier.predict(&Review::new("").with_title(text.to_uppercase()));
            assert!(prediction.label == label && prediction.probability > 0.5, "{prediction:?}");
        }
        let telling = classifier.telling_features(2);
        assert!(telling[0].iter().all(|feature| feature.ends_with("late")), "{telling:?}");
    }
}

#[test]
fn four_reviews_do_not_make_nbsvm_certain() {
    let rows =
        [("great fun", "pos"), ("really great", "pos"), ("dull bore", "neg"), ("so dull", "neg")];
    let classifier = Learner::default().fit(&labelled(&rows)).unwrap();
    assert!(classifier.predict(&"really awful".into()).probability < 0.8);
}

#[test]
fn stems_and_stop_words_apply_to_new_reviews() {
    let stop_words = Some(StopWords::english());
    let features =
        Features { grams: Grams::Bigrams, weighting: Weighting::Counts, stems: true, stop_words };
    let reviews = labelled(&[("lid leaks", "b"), ("leaks lid", "a"), ("no leaks", "a")]);
    let classifier = Learner { algorithm: Algorithm::NaiveBayes, features }.fit(&reviews).unwrap();
    let label = |text: &str| classifier.predict(&text.into()).label;
    assert_eq!((label("The lids, they are leaking"), label("lid xyzzy leaks")), ("b", "a"));
}

#[test]
fn labels_match_in_any_spelling_and_need_a_text() {
    let mut reviews = labelled(&[
        ("a", "Pos"),
        ("b", "pos. "),
        ("c", "10"),
        ("d", "2"),
        ("e", "2.0"),
        ("g", "N/A"),
    ]);
    reviews.extend([Review::new("f"), Review::new(" ").with_label("blank")]);
    assert_eq!(Learner::default().fit(&reviews).unwrap().labels(), ["2", "10", "Pos"]);
    let error = Learner::default().fit(&reviews[..2]).unwrap_err().to_string();
    assert_eq!(error, r#"expected reviews with at least two different labels, found only "Pos""#);
    assert!(Learner::default().cross_validate(&reviews, 6, 0).is_err());
}

#[test]
fn labels_become_stars() {
    let stars = |labels: &[&str]| -> subsumm_core::Result<Vec<f32>> {
        let reviews = &["a", "b", "c"].map(Review::new)[..labels.len()];
        let ratings = ClassStars::new(fit(labels))?.sentiment(reviews)?;
        Ok(ratings.iter().map(|rating| rating.stars()).collect())
    };
    assert_eq!(stars(&["Positive", "neg", "neutral"]).unwrap(), [5.0, 1.0, 3.0]);
    assert_eq!(stars(&["2", "1"]).unwrap(), [5.0, 1.0]);
    assert_eq!(stars(&["2", "3", "5"]).unwrap(), [2.0, 3.0, 5.0]);
    assert_eq!(stars(&["1", "2", "3"]).unwrap(), [1.0, 3.0, 5.0]);
    assert_eq!(stars(&["-1", "0", "1"]).unwrap(), [1.0, 3.0, 5.0]);
    assert!(stars(&["billing", "pos"]).unwrap_err().to_string().ends_with(r#"found "billing""#));
}

#[test]
fn a_file_of_version_1_opens() {
    let classifier = Classifier::from_bytes(include_bytes!("films-1.classifier")).unwrap();
    let prediction = classifier.predict(&"It dragged, and the plots were silly".into());
    assert!(prediction.label == "neg" && prediction.probability > 0.6, "{prediction:?}");
}

#[test]
fn a_damaged_or_later_file_is_refused() {
    let (classifier, error) =
        (fit(&["x", "y"]), |bytes: &[u8]| Classifier::from_bytes(bytes).unwrap_err());
    let bytes = classifier.to_bytes();
    assert_eq!(Classifier::from_bytes(&bytes).unwrap(), classifier);
    (0..bytes.len()).for_each(|length| drop(error(&bytes[..length])));
    assert!(error(b"SubSumm classifier 2\n").to_string().ends_with("update SubSumm"));
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        error(&changed);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(5), ..Default::default()
    })]

    #[test]
    fn probabilities_sum_to_one(texts in prop::collection::vec("[a-c!好 ]{0,9}", 1..9)) {
        let mut reviews = labelled(&[("\u{200b}", "x"), ("\u{200b}", "y")]);
        reviews.extend(texts.iter().zip(["x", "y", "z"].iter().cycle()).map(|(text, &label)| {
            Review::new(text).with_label(label)
        }));
        for learner in learners() {
            let classifier = learner.fit(&reviews).unwrap();
            for text in [&texts[0], "", "unheard of"] {
                let total: f64 = classifier.probabilities(&text.into()).iter().sum();
                prop_assert!((total - 1.0).abs() < 1e-9);
            }
        }
    }
}
