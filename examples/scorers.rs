//! Compares a trained model's sentiment and valuation with simpler ones, on rated reviews that
//! have references.
//!
//! ```sh
//! cargo run --release --features train --example scorers -- my-model valid.jsonl 100
//! ```

use std::error::Error;

use subsumm::data::Reader;
use subsumm::models::{BartValuation, RobertaSentiment, Source};
use subsumm::sampling::Centrality;
use subsumm::train::{rank_correlations, side_accuracy};
use subsumm::{Device, English, Entity, Perspective, Review, Sentiment, SummaryError, Valuation};

/// Values a review by its number of words, times this.
struct Length(f32);

impl Valuation for Length {
    fn values(&self, reviews: &[Review], _: Perspective) -> Result<Vec<f32>, SummaryError> {
        Ok(reviews
            .iter()
            .map(|review| self.0 * review.text.split_whitespace().count() as f32)
            .collect())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, file, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: scorers MODEL FILE PRODUCTS".into());
    };
    let entities: Vec<Entity> =
        Reader::new().open(file)?.take(count.parse()?).collect::<Result<_, _>>()?;
    let (model, device) = (Source::from(model), &Device::cpu());

    let roberta = RobertaSentiment::load(model.folder("sentiment"), device)?;
    for (name, sentiment) in [("trained", &roberta as &dyn Sentiment), ("embedded", &English)] {
        println!(
            "{name} sentiment: {:.1}% on the right side",
            100.0 * side_accuracy(sentiment, &entities)?
        );
    }
    let valuations: [(&str, &dyn Valuation); 5] = [
        ("trained", &BartValuation::load(model.folder("valuation"), device)?),
        ("untrained", &BartValuation::load("facebook/bart-base", device)?),
        ("embedded", &Centrality(English)),
        ("longest first", &Length(1.0)),
        ("shortest first", &Length(-1.0)),
    ];
    for (name, valuation) in valuations {
        let correlations = rank_correlations(valuation, &entities)?;
        println!(
            "{name} valuation: rank correlation {correlations:.3?} for pros, cons and verdict"
        );
    }
    Ok(())
}
