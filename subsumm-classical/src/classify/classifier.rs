//! A trained classifier, and its file.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use subsumm_core::{Error, Result, Review};

use super::linear::{Linear, best, probabilities};
use super::vocabulary::Vocabulary;

/// A file starts with this and its version on one line. Then come [`Saved`] in Postcard, and the
/// CRC-32 of all before it.
const SIGNATURE: &str = "SubSumm classifier ";
const VERSION: &str = "1";

/// What a [`Learner`](super::Learner) has learned.
///
/// ```
/// use subsumm_core::Review;
/// use subsumm_classical::classify::{Classifier, Learner};
///
/// let reviews = [("Late again", "delivery"), ("Charged twice", "billing")]
///     .map(|(text, label)| Review::new(text).with_label(label));
/// let bytes = Learner::default().fit(&reviews)?.to_bytes();
///
/// let classifier = Classifier::from_bytes(&bytes)?;
/// assert_eq!(classifier.predict(&Review::new("It came late")).label, "delivery");
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Classifier {
    pub(super) labels: Vec<String>,
    pub(super) vocabulary: Vocabulary,
    pub(super) linear: Linear,
    /// Scores times this are logits.
    pub(super) sharpness: f64,
}

/// A review's likeliest class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Prediction<'a> {
    /// The class's label.
    pub label: &'a str,
    /// How likely it is, from 0 to 1.
    pub probability: f64,
}

#[derive(Deserialize)]
struct Saved(Vec<String>, Vocabulary, Linear, f64);

impl Classifier {
    /// The label of each class.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The likeliest class. Words that it was not trained on count for nothing.
    pub fn predict(&self, review: &Review) -> Prediction<'_> {
        let (class, probabilities) = self.classify(review);
        Prediction { label: &self.labels[class], probability: probabilities[class] }
    }

    /// [`predict`](Self::predict) for each review, on all cores.
    pub fn predict_all(&self, reviews: &[Review]) -> Vec<Prediction<'_>> {
        reviews.par_iter().map(|review| self.predict(review)).collect()
    }

    /// How likely each of [`labels`](Self::labels) is.
    pub fn probabilities(&self, review: &Review) -> Vec<f64> {
        self.classify(review).1
    }

    /// The likeliest class, and the probability of each.
    pub(super) fn classify(&self, review: &Review) -> (usize, Vec<f64>) {
        let scores = self.linear.scores(&self.vocabulary.bag(review));
        (best(&scores), probabilities(&scores, self.sharpness))
    }

    /// For each class, up to `count` words or pairs that most favour it over its nearest rival.
    pub fn telling_features(&self, count: usize) -> Vec<Vec<String>> {
        let mut leads: Vec<Vec<(f32, u32)>> = vec![Vec::new(); self.labels.len()];
        let mut weights = Vec::new();
        for at in (0..self.vocabulary.size()).filter(|&at| self.linear.scaling.is_known(at)) {
            let others = self.linear.planes.iter().map(|plane| plane.weights[at]);
            weights.splice(.., [0.0].into_iter().chain(others).zip(0_usize..));
            let (top, second, _) = weights.select_nth_unstable_by(1, |a, b| b.0.total_cmp(&a.0));
            leads[top[0].1].push((top[0].0 - second.0, at as u32));
        }
        for own in &mut leads {
            own.retain(|lead| lead.0 > 0.0);
            own.sort_by(|a, b| b.0.total_cmp(&a.0));
            own.truncate(count);
        }
        let features: Vec<u32> = leads.iter().flatten().map(|lead| lead.1).collect();
        let mut names = self.vocabulary.names(&features).into_iter();
        leads.iter().map(|own| names.by_ref().take(own.len()).collect()).collect()
    }

    /// The content of a file that [`from_bytes`](Self::from_bytes) reads, in every later release.
    /// It has every word and pair of words of the training reviews.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { labels, vocabulary, linear, sharpness } = self;
        let bytes = format!("{SIGNATURE}{VERSION}\n").into_bytes();
        let parts = (labels, vocabulary, linear, sharpness);
        let mut bytes = postcard::to_extend(&parts, bytes).expect("plain data");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// It is an error if `bytes` are something else, are damaged, or come from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refused = |found: &str| Error::invalid("a SubSumm classifier", found);
        let rest = bytes.strip_prefix(SIGNATURE.as_bytes());
        let rest = rest.ok_or_else(|| refused("another kind of file"))?;
        let rest = rest.strip_prefix(format!("{VERSION}\n").as_bytes());
        let rest = rest.ok_or_else(|| refused("one of a later version: update SubSumm"))?;
        let is_sound = |Saved(labels, vocabulary, linear, sharpness): &Saved| {
            labels.len() > 1
                && sharpness.is_finite()
                && vocabulary.is_sound()
                && linear.is_sound(vocabulary.size(), labels.len())
        };
        let is_whole = |(body, sum): (&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == *sum;
        let rest = bytes.split_last_chunk().is_some_and(is_whole).then_some(rest);
        let saved = rest.and_then(|rest| postcard::from_bytes(rest).ok()).filter(is_sound);
        let Saved(labels, vocabulary, linear, sharpness) =
            saved.ok_or_else(|| refused("one that is cut short or damaged"))?;
        Ok(Self { labels, vocabulary: vocabulary.indexed(), linear, sharpness })
    }
}

impl std::fmt::Debug for Classifier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Classifier").field("labels", &self.labels).finish_non_exhaustive()
    }
}
