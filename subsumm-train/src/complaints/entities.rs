//! The BiLSTM-CRF learns entities from tagged sentences.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Tensor;
use rayon::prelude::*;
use serde_json::json;
use subsumm_complaints::neural::{CrfRecognizer, spans_of_tags};
use subsumm_models::Dropout;
use subsumm_models::complaints::{Sentence, Tagger};

use super::ComplaintTraining;
use crate::error::{Error, Result};
use crate::files::digest;
use crate::trainer::{Objective, Run};

pub(super) const NAME: &str = "entities";
const TAGS: [&str; 7] = ["O", "B-LOC", "I-LOC", "B-ORG", "I-ORG", "B-PER", "I-PER"];
const HELD_OUT: usize = 20;

/// A sentence with a tag for each character.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tagged {
    sentence: Sentence,
    tags: Vec<usize>,
}

impl Tagged {
    /// Reads lines of a character and its BIO tag, with a blank line after each sentence. Tags of
    /// other kinds than `LOC`, `ORG` and `PER` count as `O`.
    ///
    /// ```
    /// assert_eq!(subsumm_train::Tagged::parse("长\tB-LOC\n沙\tI-LOC\n\n好 O\n")?.len(), 2);
    /// # Ok::<(), subsumm_train::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Vec<Self>> {
        let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
        let sentence = |lines: &[(usize, &str)]| {
            let (mut text, mut tags) = (String::new(), Vec::new());
            for (number, line) in lines {
                let (unit, tag) = line.trim_end().rsplit_once([' ', '\t']).unwrap_or_default();
                let tag = tag.to_uppercase();
                if unit.trim().chars().count() > 1
                    || tag != "O" && !tag.starts_with("B-") && !tag.starts_with("I-")
                {
                    let found =
                        format!("{:?} on line {number}", line.chars().take(40).collect::<String>());
                    return Err(
                        subsumm_core::Error::invalid("one character and a BIO tag", found).into()
                    );
                }
                // Markup would be folded away, and lose its tags.
                text.push(unit.trim().chars().next().filter(|c| !"<&".contains(*c)).unwrap_or(' '));
                tags.push(TAGS.iter().position(|own| *own == tag).unwrap_or(0));
            }
            Ok(Self { sentence: CrfRecognizer::sentence(&text), tags })
        };
        lines
            .par_split(|(_, line)| line.trim().is_empty())
            .filter(|lines| !lines.is_empty())
            .map(sentence)
            .collect()
    }
}

/// The F1 of whole entities, from 0 to 1: each must have the right kind, start and end.
pub fn entity_f1(tagger: &Tagger, sentences: &[Tagged]) -> Result<f64> {
    let count = |sentences: &[Tagged]| {
        let (paths, mut counts) =
            (tagger.tag(&sentences.iter().map(|own| &*own.sentence).collect::<Vec<_>>())?, [0; 2]);
        for (path, own) in paths.iter().zip(sentences) {
            let found = spans_of_tags(path.iter().map(|&tag| &*tagger.tags()[tag]));
            let right = spans_of_tags(own.tags.iter().map(|&tag| TAGS[tag]));
            counts[0] += 2 * found.iter().filter(|span| right.contains(span)).count();
            counts[1] += found.len() + right.len();
        }
        Ok(counts)
    };
    let counts: Vec<[usize; 2]> = sentences.par_chunks(64).map(count).collect::<Result<_>>()?;
    let [shared, all] =
        [0, 1].map(|at| counts.iter().map(|counts| counts[at]).sum::<usize>() as f64);
    Ok(shared / all)
}

struct Tagging {
    training: Vec<Tagged>,
    validation: Vec<Tagged>,
}

impl ComplaintTraining {
    /// Trains the recogniser, which [`reports`](Self::reports) then finds in the folder. Without
    /// `validation`, every twentieth sentence is held out.
    pub fn entities(&self, mut training: Vec<Tagged>, mut validation: Vec<Tagged>) -> Result<()> {
        let (stage, size) = (&self.settings.entities, self.settings.sizes.entities);
        if validation.is_empty() {
            let mut turns = (1..=HELD_OUT).cycle();
            validation = training.extract_if(.., |_| turns.next() == Some(HELD_OUT)).collect();
        }
        if training.is_empty() || validation.is_empty() {
            return Err(Error::Lacking(format!("a set of at least {HELD_OUT} tagged sentences")));
        }
        validation.truncate(stage.validation_products);
        let mut counts = BTreeMap::<char, usize>::new();
        training
            .iter()
            .flat_map(|own| &own.sentence)
            .for_each(|(c, _)| *counts.entry(*c).or_default() += 1);
        // The rarest characters teach it what to do with unknown ones.
        let characters: String =
            counts.into_iter().filter(|own| own.1 > 2).map(|own| own.0).collect();
        let digest = digest(
            training
                .iter()
                .chain(&validation)
                .map(|own| serde_json::to_vec(&(&own.sentence, &own.tags)).expect("plain data")),
        );
        let objective = Arc::new(Tagging { training, validation });
        let run = Run {
            site: self.site(&digest),
            name: NAME,
            stage,
            objective,
            identity: json!({"sizes": size}),
        };
        run.fit(&Tagger::blank(&characters, &TAGS, size, self.seed)?, |_| Ok(()))
    }
}

impl Objective for Tagging {
    type Model = Tagger;

    fn items(&self) -> usize {
        self.training.len()
    }

    fn items_at_once(&self) -> usize {
        32
    }

    fn loss(
        &self,
        tagger: &Tagger,
        items: &[usize],
        _: u64,
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let sentences: Vec<_> = items.iter().map(|&item| &*self.training[item].sentence).collect();
        let tags: Vec<usize> =
            items.iter().flat_map(|&item| self.training[item].tags.iter().copied()).collect();
        Ok(tagger.loss(&sentences, &tags, dropout)?)
    }

    fn validate(&self, tagger: Tagger) -> Result<(f64, BTreeMap<String, f64>)> {
        let f1 = entity_f1(&tagger, &self.validation)?;
        Ok((f1, [("entity F1".to_owned(), f1)].into()))
    }
}
