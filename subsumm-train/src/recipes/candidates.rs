//! Stage I's generator writes several versions of each section, and ROUGE ranks them.

use std::path::PathBuf;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use subsumm_core::{Entity, Generator, Perspective, Prompt, Sampler};
use subsumm_models::{Bart, BartGenerator, Source};
use subsumm_sampling::WeightedSentimentInformation;

use super::generator::{Scorers, Writer, prompt};
use crate::corpus::references;
use crate::error::{Error, Result};
use crate::measures::{best_first, overlaps};
use crate::trainer::difference;
use crate::{Event, Training, files};

const NAME: &str = "candidates";
const VERSION: usize = 1;
/// So many validation products get candidates, to show how well a model ranks them.
const VALIDATION_PRODUCTS: usize = 30;

/// The candidates of one product, in a file of their own, so that a run can resume.
#[derive(Serialize, Deserialize)]
struct Record {
    version: usize,
    identity: Value,
    sections: Vec<Ranked>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ranked {
    pub section: Perspective,
    /// The reviews that stage II reads.
    pub reviews: Vec<String>,
    /// Distinct texts with their ROUGE, best first.
    pub candidates: Vec<(String, f64)>,
}

/// A product that gets candidates.
pub(super) struct Place<'a> {
    pub entity: &'a Entity,
    pub is_held_out: bool,
    pub position: usize,
    path: PathBuf,
}

impl Training {
    /// Writes stage II's candidates. The default sampler is `WeightedSentimentInformation`.
    pub fn candidates(&self) -> Result<()> {
        let (identity, mut places) = (&self.candidates_identity()?, Vec::new());
        for place in self.places() {
            if self.read_candidates(&place, identity)?.is_none() {
                places.push(place);
            }
        }
        if places.is_empty() {
            return Ok(());
        }
        let (scorers, sampler) =
            (self.scorers()?, self.sampler_or(WeightedSentimentInformation::new)?);
        let writers = self.writers("stage1", None)?.into_iter().map(|mut writer| {
            writer.styles.iter_mut().for_each(|style| style.beams = self.settings.contrast.beams);
            let bart = Bart::load(self.first_stage(&writer)?, &self.devices[0])?;
            Ok((writer.generator(&bart), writer))
        });
        let (writers, started): (Vec<_>, _) = (writers.collect::<Result<_>>()?, Instant::now());
        for (done, place) in (1..).zip(&places) {
            let sections = self.rank(place.entity, &scorers, &*sampler, &writers)?;
            let record = Record { version: VERSION, identity: identity.clone(), sections };
            files::write(&place.path, &files::json_lines([record]))?;
            let left = started.elapsed().mul_f64((places.len() - done) as f64 / done as f64);
            self.report(Event::Step { run: NAME, done, total: places.len(), loss: None, left });
        }
        Ok(())
    }

    fn rank(
        &self,
        entity: &Entity,
        scorers: &Scorers,
        sampler: &dyn Sampler,
        writers: &[(BartGenerator, Writer)],
    ) -> Result<Vec<Ranked>> {
        let (scored, seed, mut ranked) = (scorers.score(entity)?, self.settings.seed, Vec::new());
        for (generator, writer) in writers {
            for &section in
                writer.sections.iter().filter(|&&section| !references(entity, section).is_empty())
            {
                let draws = 0..self.settings.contrast.candidates as u64;
                let prompts: Vec<Prompt> = draws
                    .map(|draw| prompt(&scored, section, sampler, seed.wrapping_add(draw)))
                    .collect();
                // Where two draws give one text, the second takes its next best.
                let mut texts: Vec<String> = Vec::new();
                for versions in generator.write(&prompts)? {
                    let new = versions.into_iter().find(|version| !texts.contains(version));
                    texts.extend(new);
                }
                let overlaps =
                    overlaps(texts.iter().map(String::as_str), entity, section).unwrap_or_default();
                let candidates = best_first(&overlaps)
                    .into_iter()
                    .map(|at| (texts[at].clone(), overlaps[at]))
                    .collect();
                let reviews = prompt(&scored, section, &*self.ranking_sampler()?, seed).reviews;
                ranked.push(Ranked { section, reviews, candidates });
            }
        }
        Ok(ranked)
    }

    /// Stage I's model for the sections of `writer`: this run's, or else the one it started from.
    pub(super) fn first_stage(&self, writer: &Writer) -> Result<Source> {
        let own = self.folder.join(writer.name.replace("stage2", "stage1"));
        if own.is_dir() {
            return Ok(own.into());
        }
        let earlier = self.earlier_folder(|manifest| {
            Some(&manifest.sections()[writer.sections[0] as usize].generator)
        })?;
        earlier.ok_or_else(|| {
            Error::Lacking(format!(
                "stage I's model in {}, or a model to start from",
                own.display()
            ))
        })
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place<'_>> {
        let products =
            Some(self.settings.contrast.products).filter(|&count| count > 0).unwrap_or(usize::MAX);
        let training = self.corpus.with_references(&Perspective::ALL).into_iter().take(products);
        let held_out = self
            .corpus
            .first_validation(VALIDATION_PRODUCTS.min(self.settings.stage2.validation_products));
        let all = training.map(|at| (false, at)).chain((0..held_out.len()).map(|at| (true, at)));
        all.map(|(is_held_out, position)| {
            let (part, entities) = if is_held_out {
                ("validation", &self.corpus.validation)
            } else {
                ("training", &self.corpus.training)
            };
            let path = self.folder.join(format!("runs/{NAME}/{part}-{position}.json"));
            Place { entity: &entities[position], is_held_out, position, path }
        })
    }

    pub(super) fn read_candidates(
        &self,
        place: &Place<'_>,
        identity: &Value,
    ) -> Result<Option<Vec<Ranked>>> {
        let Some(bytes) = files::read(&place.path)? else { return Ok(None) };
        let reason = match serde_json::from_slice::<Record>(&bytes) {
            Ok(record) if record.version == VERSION => {
                match difference(&record.identity, identity) {
                    None => return Ok(Some(record.sections)),
                    Some(key) => format!("these candidates were written with another {key}"),
                }
            }
            _ => "these candidates are damaged, or from a later version of SubSumm".to_owned(),
        };
        Err(Error::State { path: place.path.clone(), reason })
    }

    pub(super) fn candidates_identity(&self) -> Result<Value> {
        let (settings, sampler) =
            (&self.settings, self.sampler_or(WeightedSentimentInformation::new)?);
        let writers = self.writers("stage1", None)?;
        let models = writers.iter().map(|writer| files::digest_of(&self.first_stage(writer)?));
        let scorers = [
            self.latest(|manifest| manifest.sentiment.as_deref())?,
            self.latest(|manifest| manifest.valuation.as_deref())?,
        ];
        let scorers = scorers.iter().flatten().map(files::digest_of);
        Ok(json!({
            "sentiment or valuation model": scorers.collect::<Result<Vec<_>>>()?,
            "seed": settings.seed,
            "k": settings.k,
            "set of data": self.corpus.digest,
            "number of candidates": settings.contrast.candidates,
            "number of beams": settings.contrast.beams,
            "sampler": self.fingerprint(&*sampler)?,
            "styles": settings.styles,
            "stage I model": models.collect::<Result<Vec<_>>>()?,
        }))
    }
}
