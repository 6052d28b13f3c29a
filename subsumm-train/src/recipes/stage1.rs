//! Stage I: BART learns to write the references from reviews that are drawn anew each epoch.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use serde_json::json;
use subsumm_core::Sampler;
use subsumm_losses::cross_entropy;
use subsumm_models::{Bart, Dropout, Example};
use subsumm_sampling::SentimentRandom;

use super::generator::{Exam, Scorers, Writer, prompt, target};
use crate::corpus::references;
use crate::error::Result;
use crate::trainer::{Objective, Run};
use crate::{Corpus, Training};

struct Imitation {
    corpus: Corpus,
    entities: Vec<usize>,
    writer: Writer,
    sampler: Arc<dyn Sampler>,
    exam: Arc<Exam>,
}

impl Training {
    /// Trains the generator on references. The default sampler is `SentimentRandom`.
    pub fn stage1(&self) -> Result<()> {
        let (stage, writers) = (&self.settings.stage1, self.writers("stage1", None)?);
        let (sampler, exam) =
            (self.sampler_or(SentimentRandom::new)?, self.exam(stage, &Scorers::embedded())?);
        for writer in writers {
            let section = writer.sections[0] as usize;
            let earlier = self.earlier(|manifest| Some(&manifest.sections()[section].generator))?;
            let start = earlier.map_or_else(|| self.base(stage), Ok)?;
            let identity = json!({"k": self.settings.k, "styles": writer.styles, "sampler": self.fingerprint(&*sampler)?});
            let (corpus, entities) =
                (self.corpus.clone(), self.corpus.with_references(&writer.sections));
            let objective = Arc::new(Imitation {
                corpus,
                entities,
                writer,
                sampler: sampler.clone(),
                exam: exam.clone(),
            });
            let writer = &objective.writer;
            let run = Run {
                site: self.site(),
                name: &writer.name,
                stage,
                objective: objective.clone(),
                identity,
            };
            run.fit(&start, |_| self.adopt(writer))?;
        }
        Ok(())
    }
}

impl Objective for Imitation {
    type Model = Bart;

    fn items(&self) -> usize {
        self.entities.len()
    }

    /// The sections share a seed, so the verdict's reviews are among the others', and cost nothing
    /// more to encode.
    fn loss(
        &self,
        bart: &Bart,
        items: &[usize],
        seed: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let entity = &self.corpus.training[self.entities[items[0]]];
        let (scored, mut examples) = (Scorers::embedded().score(entity)?, Vec::new());
        for &section in &self.writer.sections {
            let style = &self.writer.styles[section as usize];
            if let Some(output) = target(bart, style, &references(entity, section), seed)? {
                let input =
                    style.input(bart, &prompt(&scored, section, &*self.sampler, seed).reviews)?;
                examples.push(Example { input, outputs: vec![output] });
            }
        }
        Ok(cross_entropy(bart.log_likelihoods(&examples, dropout)?, 0.0))
    }

    fn validate(&self, bart: Bart) -> Result<(f64, BTreeMap<String, f64>)> {
        self.exam.grade(&bart, &self.writer)
    }
}
