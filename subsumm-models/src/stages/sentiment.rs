use subsumm_core::{Rating, Review, Sentiment};
use subsumm_kernels::{Dropout, most_likely};

use crate::error::{Error, Result};
use crate::{Bert, Device, Source, Task};

/// Predicts a review's stars from as much of its text as a RoBERTa or BERT classifier reads.
#[derive(Debug, Clone)]
pub struct RobertaSentiment(Bert);

impl RobertaSentiment {
    /// Loads a classifier whose five labels are one to five stars.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        Self::new(Bert::load(source, device)?)
    }

    /// It is an error unless `model` classifies texts into five labels.
    pub fn new(model: Bert) -> Result<Self> {
        let found = match (model.task(), model.labels().len()) {
            (Some(Task::Texts), 5) => return Ok(Self(model)),
            (Some(Task::Texts), labels) => format!("{labels} labels"),
            _ => "a model that does not classify texts".to_owned(),
        };
        Err(Error::model(&model.origin.checkpoint, "a classifier of one to five stars", found))
    }
}

impl Sentiment for RobertaSentiment {
    fn sentiment(&self, reviews: &[Review]) -> subsumm_core::Result<Vec<Rating>> {
        if reviews.is_empty() {
            return Ok(Vec::new());
        }
        let texts = reviews.iter().map(|review| &*review.text);
        let sequences = self.0.tokenizer().encode_all(texts, self.0.limit())?;
        let logits = self.0.logits(&sequences, &mut Dropout::off())?;
        most_likely(logits, 5).iter().map(|labels| Rating::new(stars(labels))).collect()
    }
}

/// The likeliest stars on the likelier side of three, unless three is likelier than all the rest.
/// The likeliest of all would often be three where a model only wavers between one star and two.
fn stars(labels: &[(u32, f32)]) -> f32 {
    let side = |label: u32| label.cmp(&2);
    let share = |own: u32| {
        let sum: f32 = labels
            .iter()
            .filter(|other| side(other.0) == side(own))
            .map(|other| other.1.exp())
            .sum();
        if side(own).is_eq() && sum <= 0.5 { 0.0 } else { sum }
    };
    let best = labels.iter().rev().max_by(|a, b| share(a.0).total_cmp(&share(b.0)));
    best.map_or(3.0, |best| best.0 as f32 + 1.0)
}

#[test]
fn the_side_is_chosen_before_the_stars() {
    let labels = [(2, 0.35_f32), (1, 0.3), (0, 0.25), (3, 0.06), (4, 0.04)];
    assert_eq!(stars(&labels.map(|(label, share)| (label, share.ln()))), 2.0);
}
