use std::collections::BTreeMap;

use serde::Serialize;

use crate::rouge::{Interval, Rouge, Score, Scores, Unit};
use crate::{Perspective, References, Summary};

/// Gathers the ROUGE of many summaries against their references.
///
/// ```
/// use subsumm::{Evaluation, Perspective, References, Review};
///
/// let summary = subsumm::summarize(&[Review::new("The lid leaks.")])?;
/// let references = References { cons: vec!["The lid leaks".into()], ..References::default() };
///
/// let mut evaluation = Evaluation::new();
/// evaluation.add(&summary, &references);
/// let [cons] = evaluation.scores(0)[..] else { panic!("only cons have a reference") };
/// assert_eq!((cons.section, cons.rouge1.mean), (Perspective::Cons, 1.0));
/// # Ok::<(), subsumm::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Evaluation {
    by_word: Rouge,
    by_character: Rouge,
    /// For each section, each entity's scores and length in words.
    sections: BTreeMap<Perspective, Vec<(Scores, usize)>>,
}

/// One section's mean F1 over all entities, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SectionScores {
    /// The section.
    pub section: Perspective,
    /// How many entities have a reference for it.
    pub entities: usize,
    /// The mean length of their summaries.
    pub words: f64,
    /// ROUGE-1.
    pub rouge1: Interval,
    /// ROUGE-2.
    pub rouge2: Interval,
    /// ROUGE-L.
    pub rouge_l: Interval,
    /// ROUGE-Lsum, which papers call R-L.
    pub rouge_lsum: Interval,
}

impl Evaluation {
    /// An evaluation with nothing in it yet.
    pub fn new() -> Self {
        Self {
            by_word: Rouge::new(Unit::Word),
            by_character: Rouge::new(Unit::Character),
            sections: BTreeMap::new(),
        }
    }

    /// Scores each section that has references: the mean over them, and Chinese by character.
    pub fn add(&mut self, summary: &Summary, references: &References) {
        for section in Perspective::ALL {
            self.add_text(section, &summary.text(section), references);
        }
    }

    /// Scores verdict, pros and cons together against the verdict's references, for corpora in
    /// which people wrote one general summary.
    pub fn add_joined(&mut self, summary: &Summary, references: &References) {
        let text = Perspective::ALL.map(|section| summary.text(section)).join("\n");
        self.add_text(Perspective::Verdict, &text, references);
    }

    fn add_text(&mut self, section: Perspective, text: &str, references: &References) {
        let references: Vec<&String> =
            references.get(section).iter().filter(|text| !text.trim().is_empty()).collect();
        let Some(first) = references.first() else { return };
        let rouge = match Unit::suited_to(first) {
            Unit::Word => &mut self.by_word,
            Unit::Character => &mut self.by_character,
        };
        let scored = (rouge.mean(text, &references), text.split_whitespace().count());
        self.sections.entry(section).or_default().push(scored);
    }

    /// The sections that had references. `seed` drives the bootstrap of the intervals.
    pub fn scores(&self, seed: u64) -> Vec<SectionScores> {
        let scores = |(&section, entities): (&Perspective, &Vec<(Scores, usize)>)| {
            let interval = |kind: fn(&Scores) -> Score| {
                let f1: Vec<f64> = entities.iter().map(|(scores, _)| kind(scores).f1).collect();
                Interval::bootstrap(&f1, seed)
            };
            let words: usize = entities.iter().map(|(_, words)| words).sum();
            Some(SectionScores {
                section,
                entities: entities.len(),
                words: words as f64 / entities.len() as f64,
                rouge1: interval(|scores| scores.rouge1)?,
                rouge2: interval(|scores| scores.rouge2)?,
                rouge_l: interval(|scores| scores.rouge_l)?,
                rouge_lsum: interval(|scores| scores.rouge_lsum)?,
            })
        };
        self.sections.iter().filter_map(scores).collect()
    }
}

impl Default for Evaluation {
    fn default() -> Self {
        Self::new()
    }
}
