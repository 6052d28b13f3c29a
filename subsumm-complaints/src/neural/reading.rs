use rayon::prelude::*;
use subsumm_core::{Error, Result};
use subsumm_models::Bert;
use subsumm_models::complaints::Hints;
use subsumm_models::half::f16;
use subsumm_models::kernels::select_rows;

use super::{abridge, hints};
use crate::clauses::{self, Clause};
use crate::extract::Extraction;
use crate::folded::Span;
use crate::report::Report;
use crate::{Line, Recognizer};

/// A report as the networks see it.
pub struct Reading {
    pub(super) report: Report,
    pub(super) clauses: Vec<Clause>,
    pub(super) extraction: Extraction,
    pub(super) units: Vec<Span>,
    pub(super) hints: Vec<Hints>,
    /// A row for each unit.
    pub(super) states: Vec<f16>,
}

impl Reading {
    /// Keeps up to `length` units of each report. They have no states yet.
    pub fn all(
        reports: &[&str],
        recognizer: Option<&dyn Recognizer>,
        length: usize,
    ) -> Result<Vec<Self>> {
        Error::at_least("the length", 8, length)?;
        let read = |report: Report| {
            let (clauses, extraction) = (clauses::split(&report), Extraction::new(&report));
            let units = abridge::abridge(&report, &clauses, &extraction, length);
            let hints = hints::of_units(&report, &clauses, &extraction, &units);
            Self { report, clauses, extraction, units, hints, states: Vec::new() }
        };
        Ok(Report::all(reports, recognizer)?.into_par_iter().map(read).collect())
    }

    /// What the encoder reads: Chinese characters, marks, and Latin words and numbers.
    pub fn units(&self) -> Vec<&str> {
        self.units.iter().map(|unit| self.report.text.get(unit)).collect()
    }

    /// The states of each reading, with a row for each unit.
    pub fn encode(readings: &[Self], encoder: &Bert) -> Result<Vec<Vec<f16>>> {
        let (mut sequences, mut rows, mut count) = (Vec::new(), Vec::new(), 0);
        for reading in readings {
            for (tokens, starts) in windows(encoder, &reading.units())? {
                rows.extend(starts.iter().map(|start| count + start));
                count += tokens.len();
                sequences.push(tokens);
            }
        }
        if rows.is_empty() {
            return Ok(vec![Vec::new(); readings.len()]);
        }
        let states = select_rows(encoder.encode(&sequences)?, rows);
        let (width, states) = (states.dims()[1], states.into_data());
        let mut values = states.iter::<f32>().map(f16::from_f32);
        Ok(readings
            .iter()
            .map(|own| values.by_ref().take(own.units.len() * width).collect())
            .collect())
    }

    /// Takes its part of what [`encode`](Self::encode) gives, or gave in an earlier run.
    pub fn set_states(&mut self, states: Vec<f16>) {
        self.states = states;
    }

    /// How many values a unit's state has.
    pub fn width(&self) -> usize {
        self.states.len() / self.units.len().max(1)
    }

    /// The embedded method's line.
    pub fn extracted(&self) -> Line {
        self.extraction.line(&self.report)
    }
}

/// All of `words`, in sequences that `bert` can read, with where each word starts in its sequence.
pub(super) fn windows(bert: &Bert, mut words: &[&str]) -> Result<Vec<(Vec<u32>, Vec<usize>)>> {
    let mut windows = Vec::new();
    while !words.is_empty() {
        let window = bert.tokenizer().encode_words(words, bert.limit())?;
        words = &words[window.1.len()..];
        windows.push(window);
    }
    Ok(windows)
}

impl std::fmt::Debug for Reading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reading").field(&self.units().concat()).finish()
    }
}
