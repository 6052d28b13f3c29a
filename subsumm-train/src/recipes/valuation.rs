//! BART's encoder learns to rank reviews as their ROUGE against the references does.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use rand::seq::IndexedRandom;
use serde_json::json;
use subsumm_classical::English;
use subsumm_core::{Perspective, Review};
use subsumm_losses::margin_ranking;
use subsumm_models::kernels::select_rows;
use subsumm_models::{BartValuation, Dropout};
use subsumm_sampling::Centrality;

use super::by_section;
use crate::error::{Error, Result};
use crate::measures::{best_first, overlaps, rank_correlations};
use crate::settings::Ranking;
use crate::trainer::{Objective, Run, generator};
use crate::{Corpus, Training};

const NAME: &str = "valuation";

struct Ranks {
    corpus: Corpus,
    /// Those with references, and reviews to compare.
    entities: Vec<usize>,
    ranking: Ranking,
    validation_products: usize,
}

impl Training {
    /// Trains the valuation model, for all sections at once. It joins the model once it beats the
    /// embedded one.
    pub fn valuation(&self) -> Result<()> {
        let (stage, ranking) = (&self.settings.valuation, self.settings.ranking.clone());
        let mut entities = self.corpus.with_references(&Perspective::ALL);
        entities.retain(|&at| self.corpus.training[at].reviews.len() > 1);
        if entities.is_empty() {
            return Err(Error::Lacking("products with references and at least two reviews".into()));
        }
        let start = match self.earlier(|manifest| manifest.valuation.as_deref())? {
            Some(earlier) => earlier,
            None => self.base(stage)?.with_projection(ranking.projection, self.settings.seed)?,
        };
        let identity = json!(ranking);
        let ranks = Ranks {
            corpus: self.corpus.clone(),
            entities,
            ranking,
            validation_products: stage.validation_products,
        };
        let run =
            Run { site: self.site(), name: NAME, stage, objective: Arc::new(ranks), identity };
        let held_out = self.corpus.first_validation(stage.validation_products);
        let (embedded, _) = by_section("", rank_correlations(&Centrality(English), held_out)?);
        run.fit(&start, |score| {
            self.update_manifest(|manifest| {
                manifest.valuation = (score > embedded).then(|| NAME.into())
            })
        })
    }
}

impl Objective for Ranks {
    type Model = BartValuation;

    fn items(&self) -> usize {
        self.entities.len()
    }

    fn loss(
        &self,
        model: &BartValuation,
        items: &[usize],
        seed: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let entity = &self.corpus.training[self.entities[items[0]]];
        let reviews: Vec<Review> =
            entity.reviews.sample(&mut generator(seed, 0), self.ranking.reviews).cloned().collect();
        let vectors = model.vectors(&reviews, dropout)?;
        let others = (vectors.clone().sum_dim(0) - vectors.clone()) / (reviews.len() - 1) as f32;
        let values = (vectors * others).sum_dim(2);
        let losses = Perspective::ALL.into_iter().filter_map(|section| {
            let overlaps = overlaps(reviews.iter().map(|review| &*review.text), entity, section)?;
            let values = values.clone().narrow(1, section as usize, 1).reshape([reviews.len()]);
            Some(margin_ranking(select_rows(values, best_first(&overlaps)), self.ranking.margin))
        });
        Ok(Tensor::cat(losses.collect(), 0).mean())
    }

    fn validate(&self, model: BartValuation) -> Result<(f64, BTreeMap<String, f64>)> {
        let entities = self.corpus.first_validation(self.validation_products);
        Ok(by_section("rank correlation", rank_correlations(&model, entities)?))
    }
}
