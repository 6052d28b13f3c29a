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
        let best = most_likely(logits, 1).into_iter().flatten();
        best.map(|(label, _)| Rating::new(label as f32 + 1.0)).collect()
    }
}
