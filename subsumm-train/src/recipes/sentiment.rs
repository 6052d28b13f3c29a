//! RoBERTa learns to predict a review's stars.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use serde_json::Value;
use subsumm_classical::English;
use subsumm_core::Review;
use subsumm_losses::{cross_entropy, likelihoods};
use subsumm_models::{Bert, Dropout, RobertaSentiment};

use crate::error::{Error, Result};
use crate::measures::side_accuracy;
use crate::trainer::{Objective, Run};
use crate::{Corpus, Training};

const NAME: &str = "sentiment";
const LABELS: [&str; 5] = ["1 star", "2 stars", "3 stars", "4 stars", "5 stars"];

struct Stars {
    corpus: Corpus,
    /// Each rated review's entity, position and label.
    rated: Vec<(usize, usize, u32)>,
    validation_products: usize,
}

impl Training {
    /// Trains the sentiment model on the reviews that have ratings. It joins the model once it
    /// beats the embedded one.
    pub fn sentiment(&self) -> Result<()> {
        let (stage, mut rated) = (&self.settings.sentiment, Vec::new());
        for (at, entity) in self.corpus.training.iter().enumerate() {
            let label = |(position, review): (usize, &Review)| {
                Some((at, position, review.rating?.stars().round() as u32 - 1))
            };
            rated.extend(entity.reviews.iter().enumerate().filter_map(label));
        }
        if rated.is_empty() {
            return Err(Error::Lacking("reviews with ratings".into()));
        }
        let start = match self.earlier(|manifest| manifest.sentiment.as_deref())? {
            Some(earlier) => earlier,
            None => self.base(stage)?.with_classifier(&LABELS, self.settings.seed)?,
        };
        let stars = Stars {
            corpus: self.corpus.clone(),
            rated,
            validation_products: stage.validation_products,
        };
        let run = Run {
            site: self.site(),
            name: NAME,
            stage,
            objective: Arc::new(stars),
            identity: Value::Null,
        };
        let embedded =
            side_accuracy(&English, self.corpus.first_validation(stage.validation_products))?;
        run.fit(&start, |score| {
            self.update_manifest(|manifest| {
                manifest.sentiment = (score > embedded).then(|| NAME.into())
            })
        })
    }
}

impl Objective for Stars {
    type Model = Bert;

    fn items(&self) -> usize {
        self.rated.len()
    }

    fn items_at_once(&self) -> usize {
        8
    }

    fn loss(
        &self,
        model: &Bert,
        items: &[usize],
        _: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let rated = items.iter().map(|&item| self.rated[item]);
        let (texts, labels): (Vec<&str>, Vec<u32>) = rated
            .map(|(entity, at, label)| (&*self.corpus.training[entity].reviews[at].text, label))
            .unzip();
        let tokens = model.tokenizer().encode_all(texts, model.limit())?;
        Ok(cross_entropy(likelihoods(model.logits(&tokens, dropout)?, &labels), 0.0))
    }

    fn validate(&self, model: Bert) -> Result<(f64, BTreeMap<String, f64>)> {
        let accuracy = side_accuracy(
            &RobertaSentiment::new(model)?,
            self.corpus.first_validation(self.validation_products),
        )?;
        Ok((accuracy, [("right side".to_owned(), accuracy)].into()))
    }
}
