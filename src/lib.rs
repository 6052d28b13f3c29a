//! Turns any number of customer reviews into pros, cons and a verdict. Each point says how many
//! reviews back it, and quotes them.
//!
//! ```
//! let reviews = subsumm::read("examples/kettle.csv")?;
//! let summary = subsumm::summarize(&reviews)?;
//! for point in &summary.cons {
//!     println!("{} ({} reviews)", point.text, point.support);
//! }
//! # Ok::<(), subsumm::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | set the length, or count topics of your own | [`KeyPoints`] |
//! | summarise reviews in other languages | `multilingual`, with the feature `neural` |
//! | name columns, or read many entities | [`data::Reader`] and [`summarize_each`] |
//! | write text, Markdown, HTML, JSON or CSV | [`data::Writer`] |
//! | count the reviews that back a statement of your own | [`Opinions`] |
//! | summarise in whole sentences, with WGRA, LexRank or TextRank | [`GraphRank`] |
//! | learn and predict labels | [`classify`], and [`Rated`] to summarise by them |
//! | condense Chinese complaint reports to one line | `complaints`, with the default feature of that name |
//! | pick a few reviews to stand for many | [`sampling`] |
//! | score summaries | [`Evaluation`], [`TopicEvaluation`] and [`rouge`] |
//! | have BART write the summary | `SubSumm` and `models`, with the feature `neural` |
//! | train that model on your own reviews | `train`, with the feature `train` |
//! | replace a stage | [`Summarizer`], [`OpinionReader`], [`Sampler`], [`Sentiment`], [`Valuation`], [`Embedder`], [`Generator`] |

mod batch;
mod evaluation;
mod rated;
mod topic_evaluation;

use std::path::Path;

pub use batch::summarize_each;
pub use evaluation::{Evaluation, SectionScores};
pub use rated::Rated;
pub use subsumm_classical::{English, GraphRank, WordVectors, classify};
#[cfg(feature = "complaints")]
pub use subsumm_complaints as complaints;
pub use subsumm_core::{
    Census, Date, Embedder, Entity, Error as SummaryError, Evidence, Field, Generator, Perspective,
    Point, Prompt, Rating, References, Review, Sampler, Scored, Sentiment, Side, Summarizer,
    Summary, Topic, Valuation, ndarray, rouge, text,
};
pub use subsumm_data as data;
#[cfg(feature = "neural")]
pub use subsumm_generative::SubSumm;
#[cfg(feature = "neural")]
pub use subsumm_models::{Bart, Device, Precision};
pub use subsumm_opinions::{
    Embedded, KeyPoints, MULTILINGUAL_MODEL, Multilingual, OpinionReader, Opinions,
};
pub use subsumm_sampling as sampling;
pub use topic_evaluation::{TopicEvaluation, TopicScores};
#[cfg(feature = "train")]
pub use {subsumm_losses as losses, subsumm_train as train};

/// BART, RoBERTa and BERT, and the summariser of the SubSumm paper that is built from them.
#[cfg(feature = "neural")]
pub mod models {
    pub use subsumm_generative::{Builder, SubSumm};
    pub use subsumm_models::*;
}

/// Anything that can go wrong between a file and its summary.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    Data(#[from] data::Error),
    /// Reviews could not be summarised.
    #[error(transparent)]
    Summary(#[from] SummaryError),
    /// A neural model could not be loaded, saved or run.
    #[cfg(feature = "neural")]
    #[error(transparent)]
    Model(#[from] models::Error),
    /// Training could not start or go on.
    #[cfg(feature = "train")]
    #[error(transparent)]
    Train(#[from] train::Error),
}

/// Reads the reviews of one entity from CSV, TSV, xlsx, Parquet, JSON, JSON Lines or plain text.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Review>, data::Error> {
    Ok(data::Reader::new().open(path)?.only()?.reviews)
}

/// Summarises the reviews of one entity with the embedded [`KeyPoints`] model.
pub fn summarize(reviews: &[Review]) -> Result<Summary, SummaryError> {
    KeyPoints::new().summarize(reviews)
}

/// Key points in Chinese, Spanish, French, German and some fifty other languages. Its first use
/// downloads [`MULTILINGUAL_MODEL`] (480 MB).
///
/// ```no_run
/// use subsumm::{Device, Review, Summarizer};
///
/// let summary = subsumm::multilingual(&Device::cpu())?.summarize(&[Review::new("送餐太慢了")])?;
/// # Ok::<(), subsumm::Error>(())
/// ```
#[cfg(feature = "neural")]
pub fn multilingual(device: &Device) -> Result<KeyPoints, models::Error> {
    Ok(KeyPoints::new().reader(Multilingual::load(MULTILINGUAL_MODEL, device)?))
}

/// The ready model, for [`SubSumm::load`]. It is for non-commercial and educational use only, and
/// its first use downloads `facebook/bart-base` (560 MB).
///
/// ```no_run
/// use subsumm::{Device, SubSumm, Summarizer};
///
/// let summarizer = SubSumm::load(subsumm::ready_model(), &Device::cpu())?;
/// let summary = summarizer.summarize(&subsumm::read("examples/kettle.csv")?)?;
/// # Ok::<(), subsumm::Error>(())
/// ```
#[cfg(feature = "checkpoints")]
pub fn ready_model() -> models::Source {
    models::Source::from_files(subsumm_checkpoints::FILES.iter().copied())
}

/// The ready model for complaint reports, for [`complaints::neural::Neural::load`]. It is for
/// research only, and its first use downloads `google-bert/bert-base-chinese` (410 MB).
#[cfg(feature = "checkpoints")]
pub fn ready_complaint_model() -> models::Source {
    models::Source::from_files(subsumm_complaints_checkpoints::FILES.iter().copied())
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
