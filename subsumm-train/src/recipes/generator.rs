//! What the generator's recipes share.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use subsumm_classical::English;
use subsumm_core::rouge::{Rouge, Unit};
use subsumm_core::{Entity, Generator, Perspective, Prompt, Sampler, Scored, Sentiment, Valuation};
use subsumm_models::{Bart, BartGenerator, BartValuation, Form, RobertaSentiment, Section, Style};
use subsumm_sampling::{Centrality, StarsOr, score_all};

use super::by_section;
use crate::Training;
use crate::corpus::{joined, references};
use crate::error::{Error, Result};
use crate::measures::mean;
use crate::settings::Stage;
use crate::trainer::generator;

/// One generator, and the sections that it writes.
pub(super) struct Writer {
    /// Its folder.
    pub name: String,
    pub sections: Vec<Perspective>,
    /// In the order of [`Perspective::ALL`].
    pub styles: [Style; 3],
}

/// Each review's scores, by the best models that a run has.
pub(super) struct Scorers {
    sentiment: Box<dyn Sentiment>,
    valuation: Box<dyn Valuation>,
}

impl Training {
    /// The generators of `stage`: one for all sections that have references, or one for each.
    pub(super) fn writers(&self, stage: &str, form: Option<Form>) -> Result<Vec<Writer>> {
        let styles = Perspective::ALL.map(|section| self.settings.styles[&section].clone());
        let styles = styles.map(|style| Style { form: form.unwrap_or(style.form), ..style });
        let mut sections = Perspective::ALL.to_vec();
        sections.retain(|&section| !self.corpus.with_references(&[section]).is_empty());
        let writer = |name, sections| Writer { name, sections, styles: styles.clone() };
        match self.settings.shared_generator {
            _ if sections.is_empty() => Err(Error::Lacking("products with references".into())),
            true => Ok(vec![writer(stage.to_owned(), sections)]),
            false => Ok(sections
                .into_iter()
                .map(|own| writer(format!("{stage}-{own}"), vec![own]))
                .collect()),
        }
    }

    /// Makes `writer` the model's generator for its sections, and for any that has none yet.
    pub(super) fn adopt(&self, writer: &Writer) -> Result<()> {
        self.update_manifest(|manifest| {
            for (own, section) in Perspective::ALL.into_iter().zip(manifest.sections_mut()) {
                let is_idle =
                    section.generator.is_empty() || self.corpus.with_references(&[own]).is_empty();
                if writer.sections.contains(&own) || is_idle {
                    let style = writer.styles[own as usize].clone();
                    *section = Section { generator: writer.name.clone(), style };
                }
            }
        })
    }

    pub(super) fn scorers(&self) -> Result<Scorers> {
        let (mut scorers, device) = (Scorers::embedded(), &self.devices[0]);
        if let Some(folder) = self.latest(|manifest| manifest.sentiment.as_deref())? {
            scorers.sentiment = Box::new(StarsOr(RobertaSentiment::load(folder, device)?));
        }
        if let Some(folder) = self.latest(|manifest| manifest.valuation.as_deref())? {
            scorers.valuation = Box::new(BartValuation::load(folder, device)?);
        }
        Ok(scorers)
    }

    /// What the validation products' sections are written from.
    pub(super) fn exam(&self, stage: &Stage, scorers: &Scorers) -> Result<Arc<Exam>> {
        let sampler = self.ranking_sampler()?;
        let entities = self.corpus.first_validation(stage.validation_products).to_vec();
        let prompts = entities.iter().map(|entity| {
            let scored = scorers.score(entity)?;
            Ok(Perspective::ALL
                .map(|section| prompt(&scored, section, &*sampler, self.settings.seed)))
        });
        Ok(Arc::new(Exam { prompts: prompts.collect::<Result<_>>()?, entities }))
    }
}

impl Scorers {
    pub fn embedded() -> Self {
        Self { sentiment: Box::new(StarsOr(English)), valuation: Box::new(Centrality(English)) }
    }

    pub fn score<'a>(&self, entity: &'a Entity) -> Result<[Vec<Scored<'a>>; 3]> {
        Ok(score_all(&entity.reviews, &*self.sentiment, &*self.valuation)?)
    }
}

pub(super) fn prompt(
    scored: &[Vec<Scored<'_>>; 3],
    section: Perspective,
    sampler: &dyn Sampler,
    seed: u64,
) -> Prompt {
    Prompt::sampled(&scored[section as usize], section, sampler, seed)
}

/// One of the section's references as `bart` should write it, or `None` if it has none.
pub(super) fn target(
    bart: &Bart,
    style: &Style,
    references: &[&str],
    seed: u64,
) -> Result<Option<Vec<u32>>> {
    let reference = references.choose(&mut generator(seed, 0));
    Ok(reference.map(|reference| style.output(bart, &joined(reference))).transpose()?)
}

pub(super) struct Exam {
    entities: Vec<Entity>,
    prompts: Vec<[Prompt; 3]>,
}

impl Exam {
    /// The ROUGE-1 of what `bart` writes for the sections of `writer`, unchecked.
    pub fn grade(&self, bart: &Bart, writer: &Writer) -> Result<(f64, BTreeMap<String, f64>)> {
        let (mut prompts, mut wanted) = (Vec::new(), Vec::new());
        for (entity, own) in self.entities.iter().zip(&self.prompts) {
            for &section in
                writer.sections.iter().filter(|&&section| !references(entity, section).is_empty())
            {
                prompts.push(own[section as usize].clone());
                wanted.push((section, references(entity, section)));
            }
        }
        let written = writer.generator(bart).write(&prompts)?;
        let mut rouge = Rouge::new(Unit::Word);
        let scores = Perspective::ALL.map(|section| {
            let own = written.iter().zip(&wanted).filter(|(_, wanted)| wanted.0 == section);
            100.0
                * mean(own.map(|(versions, wanted)| rouge.mean(&versions[0], &wanted.1).rouge1.f1))
        });
        Ok(by_section("ROUGE-1", scores))
    }
}

impl Writer {
    pub fn generator(&self, bart: &Bart) -> BartGenerator {
        BartGenerator::new(self.styles.clone().map(|style| (bart.clone(), style)))
    }
}
