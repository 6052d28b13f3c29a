use std::ops::Range;

use rayon::prelude::*;
use subsumm_core::{Error, Result};
use subsumm_models::complaints::{Sentence, Tagger};
use subsumm_models::kernels::most_likely;
use subsumm_models::{Bert, Checkpoint, Device, Dropout, Source, Task, Tuning};

use super::{abridge, hints, reading};
use crate::report::Report;
use crate::{Kind, Mention, Recognizer};

/// So many sentences go through the LSTM side by side.
const BATCH: usize = 32;
/// A longer sentence is cut.
const LONGEST: usize = 512;

/// Finds Chinese entities with a character BiLSTM-CRF.
#[derive(Debug, Clone)]
pub struct CrfRecognizer(Tagger);

impl CrfRecognizer {
    /// Loads the folder `entities` of a trained model.
    pub fn load(source: impl Into<Source>) -> Result<Self> {
        Ok(Self(Tagger::new(&Checkpoint::open(source)?, Tuning::Frozen)?))
    }

    /// What the network reads of `text`: simplified characters, with their words' parts of speech.
    pub fn sentence(text: &str) -> Sentence {
        sentence(&Report::new(text, &[]))
    }
}

fn sentence(report: &Report) -> Sentence {
    let hinted =
        |(at, c): (usize, char)| (c, hints::lexical(report, &(at..at + c.len_utf8())).done());
    report.text.text.char_indices().map(hinted).collect()
}

impl Recognizer for CrfRecognizer {
    fn recognize(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>> {
        let of_text = |text: &&str| {
            let report = Report::new(text, &[]);
            let (sentence, mut tags) = (sentence(&report), Vec::new());
            let pieces = sentence
                .split_inclusive(|(c, _)| "。!?\n".contains(*c))
                .flat_map(|own| own.chunks(LONGEST));
            for batch in pieces.collect::<Vec<_>>().chunks(BATCH) {
                tags.extend(
                    self.0.tag(batch)?.into_iter().flatten().map(|tag| &*self.0.tags()[tag]),
                );
            }
            let units = report
                .text
                .text
                .char_indices()
                .map(|(at, c)| report.text.origin(&(at..at + c.len_utf8())));
            Ok(mentions(text, &units.collect::<Vec<_>>(), tags))
        };
        texts.par_iter().map(of_text).collect()
    }
}

/// Finds entities with a BERT token classifier, such as `dslim/bert-base-NER` for English.
#[derive(Debug, Clone)]
pub struct BertRecognizer(Bert);

impl BertRecognizer {
    /// Loads a classifier with labels such as `B-LOC` and `I-ORG`.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        let bert = Bert::load(source, device)?;
        if bert.task() != Some(Task::Tokens) {
            return Err(Error::invalid("a model that labels each token", "another kind"));
        }
        Ok(Self(bert))
    }
}

impl Recognizer for BertRecognizer {
    fn recognize(&self, texts: &[&str]) -> Result<Vec<Vec<Mention>>> {
        let of_text = |text: &&str| {
            let units: Vec<_> = abridge::units(text).collect();
            let (words, mut tags): (Vec<&str>, _) =
                (units.iter().map(|unit| &text[unit.clone()]).collect(), Vec::new());
            for (tokens, starts) in reading::windows(&self.0, &words)? {
                let labels = most_likely(self.0.logits(&[tokens], &mut Dropout::off())?, 1);
                tags.extend(
                    starts.iter().map(|&start| &*self.0.labels()[labels[start][0].0 as usize]),
                );
            }
            Ok(mentions(text, &units, tags))
        };
        texts.par_iter().map(of_text).collect()
    }
}

fn mentions<'a>(
    text: &str,
    units: &[Range<usize>],
    tags: impl IntoIterator<Item = &'a str>,
) -> Vec<Mention> {
    let mention = |(span, kind): (Range<usize>, Kind)| {
        let (start, end) = (units[span.start].start, units[span.end - 1].end);
        Mention { text: text[start..end].to_owned(), kind, start, end }
    };
    spans_of_tags(tags).into_iter().map(mention).collect()
}

/// The runs of BIO tags that mark a `LOC`, an `ORG` or a `PER`.
///
/// ```
/// use subsumm_complaints::{Kind, neural::spans_of_tags};
///
/// let spans = spans_of_tags(["B-LOC", "I-LOC", "B-LOC", "O", "I-PER", "B-MISC"]);
/// assert_eq!(spans, [(0..2, Kind::Location), (2..3, Kind::Location), (4..5, Kind::Person)]);
/// ```
pub fn spans_of_tags<'a>(tags: impl IntoIterator<Item = &'a str>) -> Vec<(Range<usize>, Kind)> {
    let mut spans: Vec<(Range<usize>, Kind)> = Vec::new();
    for (at, tag) in tags.into_iter().enumerate() {
        let kind = match tag.get(2..) {
            Some("LOC") => Kind::Location,
            Some("ORG") => Kind::Organization,
            Some("PER") => Kind::Person,
            _ => continue,
        };
        match spans.last_mut() {
            Some((span, own)) if tag.starts_with('I') && span.end == at && *own == kind => {
                span.end += 1
            }
            _ => spans.push((at..at + 1, kind)),
        }
    }
    spans
}
