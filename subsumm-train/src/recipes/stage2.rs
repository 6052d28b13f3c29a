//! Stage II: BART learns to prefer its better candidates, and still to write the reference.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use serde_json::json;
use subsumm_losses::{MultiTask, normalized_likelihoods};
use subsumm_models::{Bart, Checkpoint, Dropout, Example};

use super::candidates::Ranked;
use super::generator::{Exam, Writer, target};
use crate::corpus::references;
use crate::error::{Error, Result};
use crate::measures::{mean, spearman};
use crate::settings::{Contrast, Stage};
use crate::trainer::{Objective, Run};
use crate::{Corpus, Training};

struct Preference {
    corpus: Corpus,
    /// Each with the position of its entity.
    items: Vec<(usize, Ranked)>,
    held_out: Vec<Ranked>,
    writer: Writer,
    contrast: Contrast,
    exam: Arc<Exam>,
}

impl Training {
    /// Trains stage I's generator on its ranked [`candidates`](Self::candidates).
    pub fn stage2(&self) -> Result<()> {
        let stage = &Stage { rank: self.settings.stage1.rank, ..self.settings.stage2.clone() };
        let (contrast, origin) = (&self.settings.contrast, &self.candidates_identity()?);
        let (mut items, mut held_out) = (Vec::new(), Vec::new());
        for place in self.places() {
            let missing =
                || Error::Lacking("candidates for every product; write them first".into());
            let sections = self.read_candidates(&place, origin)?.ok_or_else(missing)?;
            match place.is_held_out {
                true => held_out.extend(sections),
                false => items.extend(sections.into_iter().map(|ranked| (place.position, ranked))),
            }
        }
        let exam = self.exam(stage, &self.scorers()?)?;
        for writer in self.writers("stage2", Some(contrast.form))? {
            let start = Checkpoint::open(self.first_stage(&writer)?)?;
            let identity =
                json!({"styles": writer.styles, "contrast": contrast, "candidates": origin});
            let is_own = |ranked: &Ranked| writer.sections.contains(&ranked.section);
            let objective = Arc::new(Preference {
                corpus: self.corpus.clone(),
                items: items.iter().filter(|item| is_own(&item.1)).cloned().collect(),
                held_out: held_out.iter().filter(|ranked| is_own(ranked)).cloned().collect(),
                writer,
                contrast: contrast.clone(),
                exam: exam.clone(),
            });
            let writer = &objective.writer;
            if objective.items.is_empty() {
                return Err(Error::Lacking(format!("candidates for {}", writer.name)));
            }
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

impl Preference {
    /// The likelihoods of `first`, if given, and of the candidates; and the length of each.
    fn likelihoods(
        &self,
        bart: &Bart,
        ranked: &Ranked,
        first: Option<Vec<u32>>,
        dropout: &mut Dropout,
    ) -> Result<(Tensor<2>, Vec<usize>)> {
        let style = &self.writer.styles[ranked.section as usize];
        let candidates = ranked.candidates.iter().map(|(text, _)| style.output(bart, text));
        let outputs: Vec<Vec<u32>> =
            first.map(Ok).into_iter().chain(candidates).collect::<Result<_, _>>()?;
        let lengths = outputs.iter().map(Vec::len).collect();
        let example = Example { input: style.input(bart, &ranked.reviews)?, outputs };
        Ok((bart.log_likelihoods(&[example], dropout)?, lengths))
    }

    /// How well the model's order of the candidates agrees with ROUGE's.
    fn agreement(&self, bart: &Bart, ranked: &Ranked) -> Result<Option<f64>> {
        let (likelihoods, lengths) = self.likelihoods(bart, ranked, None, &mut Dropout::off())?;
        let scores = normalized_likelihoods(likelihoods, &lengths, self.contrast.length_penalty);
        let overlaps: Vec<f64> = ranked.candidates.iter().map(|candidate| candidate.1).collect();
        Ok(spearman(&scores.into_data().iter().collect::<Vec<f64>>(), &overlaps))
    }
}

impl Objective for Preference {
    type Model = Bart;

    fn items(&self) -> usize {
        self.items.len()
    }

    fn loss(
        &self,
        bart: &Bart,
        items: &[usize],
        seed: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let (entity, ranked) = &self.items[items[0]];
        let references = references(&self.corpus.training[*entity], ranked.section);
        let reference =
            target(bart, &self.writer.styles[ranked.section as usize], &references, seed)?;
        let (likelihoods, lengths) = self.likelihoods(bart, ranked, reference, dropout)?;
        let Contrast { smoothing, margin, length_penalty, .. } = self.contrast;
        let weight = self.contrast.weights[&ranked.section];
        Ok(MultiTask { smoothing, margin, length_penalty, weight }.loss(likelihoods, &lengths))
    }

    fn validate(&self, bart: Bart) -> Result<(f64, BTreeMap<String, f64>)> {
        let (score, mut measures) = self.exam.grade(&bart, &self.writer)?;
        let agreements = self.held_out.iter().map(|ranked| self.agreement(&bart, ranked));
        let agreements: Vec<Option<f64>> = agreements.collect::<Result<_>>()?;
        measures
            .insert("candidates' rank correlation".into(), mean(agreements.into_iter().flatten()));
        Ok((score, measures))
    }
}
