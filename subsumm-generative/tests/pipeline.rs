//! From reviews to a summary, with tiny models of random weights.

use subsumm_core::{Error, Review, Summarizer};
use subsumm_generative::SubSumm;
use subsumm_models::{Device, Form, Manifest, Precision};

const TEXTS: [&str; 4] =
    ["The lid leaks.", "It boils water fast, but the handle gets hot.", "", "Quiet!"];

/// A model folder with all three stages, and both forms of input.
fn whole_model() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["bart", "roberta-stars"] {
        subsumm_models::Checkpoint::open(format!("../subsumm-models/tests/models/{name}"))
            .unwrap()
            .save(folder.path().join(name))
            .unwrap();
    }
    let mut manifest = Manifest::default();
    (manifest.sentiment, manifest.valuation) = (Some("roberta-stars".into()), Some("bart".into()));
    for section in manifest.sections_mut() {
        (section.generator, section.style.max_tokens) = ("bart".into(), 12);
    }
    (manifest.cons.style.form, manifest.cons.style.prompt) = (Form::Separate, "Cons:".into());
    manifest.save(&folder).unwrap();
    folder
}

#[test]
fn one_review_is_enough() {
    let folder = whole_model();
    for device in [Device::cpu().with_precision(Precision::F32), Device::cpu()] {
        let builder = SubSumm::builder().models(&folder, &device).unwrap();
        let summarizer = builder.scorers(&folder, &device).unwrap().build().unwrap();
        let summary = summarizer.summarize(&[Review::new("The lid leaks.")]).unwrap();
        assert_eq!((summary.reviews, summary.cons[0].support), (1, 1));
    }
}

#[test]
fn each_entity_of_a_batch_gets_its_own_result() {
    let folder = whole_model();
    let builder = SubSumm::builder().models(&folder, &Device::cpu()).unwrap();
    let builder = builder.scorers(&folder, &Device::cpu()).unwrap();
    let (summarizer, reviews) = (builder.raw().build().unwrap(), TEXTS.map(Review::new));
    let batch = summarizer.summarize_batch(&[&reviews[..1], &reviews[2..3], &reviews]);
    assert_eq!(batch[0].as_ref().unwrap(), &summarizer.summarize(&reviews[..1]).unwrap());
    assert!(matches!(batch[1], Err(Error::NoReviews { blank: 1 })));
    assert_eq!(batch[2].as_ref().unwrap(), &summarizer.summarize(&reviews).unwrap());
    assert!(!batch[2].as_ref().unwrap().pros.is_empty());
}
