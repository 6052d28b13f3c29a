//! The intention generator learns from titles, and the summariser from the pseudo-labels.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use rayon::prelude::*;
use serde_json::json;
use subsumm_complaints::neural::{Decoding, Draft, vocabulary};
use subsumm_core::rouge::{Rouge, Unit};
use subsumm_models::complaints::Pointer;
use subsumm_models::{Checkpoint, Dropout, Tuning};

use super::ComplaintTraining;
use super::lessons::{Lesson, Lessons};
use crate::error::Result;
use crate::measures::mean;
use crate::settings::Stage;
use crate::trainer::{Objective, Run};

const INTENTION: &str = "intention";
pub(super) const SUMMARIZER: &str = "summarizer";
/// Few titles are shown up to so many times an epoch, lest the stand-ins drown them.
const MOST_REPEATS: usize = 10;

struct Copying {
    lessons: Arc<Lessons>,
    /// One for each training lesson.
    labels: Vec<Draft>,
    items: Vec<usize>,
    /// For each validation lesson that is used, what it is scored against.
    references: Vec<String>,
    decoding: Decoding,
}

impl ComplaintTraining {
    /// Trains both networks, and gives the pseudo-labels.
    pub(super) fn writers(&self, lessons: &Arc<Lessons>) -> Result<Vec<Draft>> {
        let (settings, training) = (&self.settings, &lessons.training);
        let label = |lesson: &Lesson| lesson.reading.label(lesson.title.as_deref());
        let mut labels: Vec<Draft> = training.par_iter().map(label).collect();
        let start = match self.earlier(|manifest| Some(manifest.summarizer))? {
            Some(earlier) => earlier,
            None => {
                let words = vocabulary(training.iter().map(|lesson| &lesson.reading).zip(&labels));
                Pointer::blank(
                    &words,
                    [training[0].reading.width(), settings.sizes.pointer, settings.length],
                    self.seed,
                )?
            }
        };
        let fit = |name,
                   stage: &Stage,
                   start,
                   labels,
                   reference: &dyn Fn(&Lesson) -> String,
                   decoding| {
            let references =
                lessons.validation.iter().take(stage.validation_products).map(reference).collect();
            let objective = Arc::new(Copying {
                lessons: lessons.clone(),
                labels,
                items: items(training),
                references,
                decoding,
            });
            let identity = json!({"sizes": settings.sizes.pointer, "decoding": decoding});
            Run { site: self.site(&lessons.digest), name, stage, objective, identity }
                .fit(start, |_| Ok(()))?;
            Result::<_>::Ok(Checkpoint::open(self.folder.join(name))?)
        };

        let intentions = labels.iter().map(Draft::without_entities).collect();
        let brief = Decoding { shortest: settings.decoding.shortest / 2, ..settings.decoding };
        let intention = fit(
            INTENTION,
            &settings.intention,
            &start,
            intentions,
            &|own| label(own).without_entities().text(),
            brief,
        )?;
        if training.iter().any(|lesson| lesson.title.is_some()) {
            let generator = Pointer::new(&intention, Tuning::Frozen)?;
            let untitled =
                labels.par_iter_mut().zip(training).filter(|(_, lesson)| lesson.title.is_none());
            untitled.try_for_each(|(label, Lesson { reading, .. })| {
                let written = reading.write(&generator, &Decoding { beams: 1, ..brief })?;
                written.first().into_iter().for_each(|draft| *label = reading.combine(draft));
                Result::<_>::Ok(())
            })?;
        }
        // A trained summariser would forget its entities while it learned intentions.
        let start = if self.start.is_some() { &start } else { &intention };
        let reference = |own: &Lesson| own.title.clone().unwrap_or_else(|| label(own).text());
        fit(
            SUMMARIZER,
            &settings.summarizer,
            start,
            labels.clone(),
            &reference,
            settings.decoding,
        )?;
        Ok(labels)
    }
}

fn items(lessons: &[Lesson]) -> Vec<usize> {
    let titled = lessons.iter().filter(|lesson| lesson.title.is_some()).count();
    let repeats = ((lessons.len() - titled) / titled.max(1)).clamp(1, MOST_REPEATS);
    let times = |lesson: &Lesson| if lesson.title.is_some() { repeats } else { 1 };
    lessons
        .iter()
        .enumerate()
        .flat_map(|(at, lesson)| std::iter::repeat_n(at, times(lesson)))
        .collect()
}

impl Objective for Copying {
    type Model = Pointer;

    fn items(&self) -> usize {
        self.items.len()
    }

    fn items_at_once(&self) -> usize {
        8
    }

    fn loss(
        &self,
        pointer: &Pointer,
        items: &[usize],
        _: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let (passages, targets): (Vec<_>, Vec<_>) = items
            .iter()
            .filter_map(|&item| {
                let (at, words) = (self.items[item], pointer.vocabulary());
                let reading = &self.lessons.training[at].reading;
                Some((reading.passage(words)?, reading.target(&self.labels[at], words)))
            })
            .unzip();
        Ok(pointer.loss(&passages, &targets, dropout)?)
    }

    fn validate(&self, pointer: Pointer) -> Result<(f64, BTreeMap<String, f64>)> {
        let score = |(reference, lesson): (&String, &Lesson)| {
            let text = lesson
                .reading
                .write(&pointer, &self.decoding)?
                .first()
                .map(Draft::text)
                .unwrap_or_default();
            let scores = Rouge::new(Unit::suited_to(reference)).score(&text, reference);
            Ok([scores.rouge1.f1, scores.rouge2.f1, scores.rouge_l.f1])
        };
        let all: Vec<[f64; 3]> = self
            .references
            .par_iter()
            .zip(&self.lessons.validation)
            .map(score)
            .collect::<Result<_>>()?;
        let means = [0, 1, 2].map(|kind| 100.0 * mean(all.iter().map(|scores| scores[kind])));
        Ok((
            mean(means.into_iter()),
            ["ROUGE-1", "ROUGE-2", "ROUGE-L"].map(String::from).into_iter().zip(means).collect(),
        ))
    }
}
