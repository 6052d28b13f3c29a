//! The corrector learns to undo the swap of an entity for another of its kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use rand::Rng;
use rayon::prelude::*;
use serde_json::json;
use subsumm_complaints::neural::{Draft, Reading, Swap};
use subsumm_models::Dropout;
use subsumm_models::complaints::Corrector;

use super::ComplaintTraining;
use super::lessons::Lessons;
use crate::error::Result;
use crate::measures::mean;
use crate::trainer::{Objective, Run, generator};

const NAME: &str = "corrector";
/// Each label is spoiled so many times, to measure repairs.
const TRIALS: usize = 3;

/// How a corrector treats right and wrong drafts, as shares from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Repairs {
    /// Drafts with an entity from another report that it makes exactly right again.
    pub foreign: f64,
    /// The same, for an entity from their own report.
    pub own: f64,
    /// Right drafts with entities that it changes.
    pub spoiled: f64,
}

impl Repairs {
    /// Swaps entities in each label, and sees what `correct` makes of that.
    pub fn measure(
        labels: &[(&Reading, Draft)],
        correct: impl Fn(&Reading, Draft) -> subsumm_core::Result<Draft> + Sync,
    ) -> subsumm_core::Result<Self> {
        let share = |kind: usize| {
            let trials = (0..labels.len() * TRIALS).into_par_iter().filter_map(|trial| {
                let ((reading, label), seed) =
                    (&labels[trial / TRIALS], generator(0, trial).next_u64());
                let other = labels[(seed >> 32) as usize % labels.len()].0;
                let (draft, _) = reading.swapped(
                    label,
                    [Swap::From(other), Swap::Within, Swap::None][kind],
                    seed,
                )?;
                Some(correct(reading, draft).map(|draft| f64::from(draft.text() == label.text())))
            });
            trials.collect::<subsumm_core::Result<Vec<f64>>>().map(|all| mean(all.into_iter()))
        };
        Ok(Self { foreign: share(0)?, own: share(1)?, spoiled: 1.0 - share(2)? })
    }
}

struct Denoising {
    lessons: Arc<Lessons>,
    labels: Arc<Vec<Draft>>,
    /// The lessons whose labels have entities.
    items: Vec<usize>,
    validation: usize,
    certainty: f32,
}

impl ComplaintTraining {
    /// The corrector's folder, or `None` if the reports have no entities to learn from.
    pub(super) fn corrector(
        &self,
        lessons: &Arc<Lessons>,
        labels: &Arc<Vec<Draft>>,
    ) -> Result<Option<String>> {
        let (stage, size) = (&self.settings.corrector, self.settings.sizes.corrector);
        let is_lesson =
            |&at: &usize| lessons.training[at].reading.lesson(&labels[at], Swap::None, 0).is_some();
        let objective = Denoising {
            items: (0..labels.len()).into_par_iter().filter(is_lesson).collect(),
            lessons: lessons.clone(),
            labels: labels.clone(),
            validation: stage.validation_products,
            certainty: self.settings.decoding.certainty,
        };
        if objective.items.is_empty()
            || objective.held_out().iter().all(|own| !own.1.has_entities())
        {
            return Ok(None);
        }
        let start = match self.earlier(|manifest| manifest.corrector)? {
            Some(earlier) => earlier,
            None => Corrector::blank(lessons.training[0].reading.width(), size, self.seed)?,
        };
        let (site, objective, identity) =
            (self.site(&lessons.digest), Arc::new(objective), json!({"sizes": size}));
        Run { site, name: NAME, stage, objective, identity }.fit(&start, |_| Ok(()))?;
        Ok(Some(NAME.to_owned()))
    }
}

impl Denoising {
    fn held_out(&self) -> Vec<(&Reading, Draft)> {
        let lessons = self.lessons.validation.iter().take(self.validation);
        lessons
            .map(|lesson| (&lesson.reading, lesson.reading.label(lesson.title.as_deref())))
            .collect()
    }
}

impl Objective for Denoising {
    type Model = Corrector;

    fn items(&self) -> usize {
        self.items.len()
    }

    fn items_at_once(&self) -> usize {
        8
    }

    fn loss(
        &self,
        corrector: &Corrector,
        items: &[usize],
        seed: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let (random, training, mut losses) =
            (&mut generator(seed, 0), &self.lessons.training, Vec::new());
        for at in items.iter().map(|&item| self.items[item]) {
            let (reading, label) = (&training[at].reading, &self.labels[at]);
            let other = &training[random.next_u32() as usize % training.len()].reading;
            let swap = [Swap::None, Swap::Within, Swap::Within, Swap::From(other)]
                [random.next_u32() as usize % 4];
            let lesson = reading
                .lesson(label, swap, random.next_u64())
                .or_else(|| reading.lesson(label, Swap::None, 0));
            let (graph, right) = lesson.expect("every item has this lesson");
            losses.push(-corrector.likelihoods(&graph, dropout)?.narrow(0, right, 1));
        }
        Ok(Tensor::cat(losses, 0).mean())
    }

    fn validate(&self, corrector: Corrector) -> Result<(f64, BTreeMap<String, f64>)> {
        let correct = |reading: &Reading, draft| reading.correct(draft, &corrector, self.certainty);
        let Repairs { foreign, own, spoiled } = Repairs::measure(&self.held_out(), correct)?;
        let repaired = [foreign, own].into_iter().filter(|share| share.is_finite()).sum::<f64>();
        let measures =
            [("foreign repaired", foreign), ("own repaired", own), ("right changed", spoiled)];
        Ok((
            repaired - 2.0 * spoiled,
            measures.map(|(name, share)| (name.to_owned(), share)).into(),
        ))
    }
}
