//! The types and traits that SubSumm's crates share, with text splitting and ROUGE.
//!
//! Most programs use these through the `subsumm` crate.

mod census;
mod error;
mod review;
pub mod rouge;
mod stages;
mod summary;
pub mod text;

/// A day, without a time or a zone.
pub use chrono::NaiveDate as Date;
/// The version of `ndarray` that [`Embedder`] speaks.
pub use ndarray;

pub use census::Census;
pub use error::{Error, Result};
pub use review::{Entity, Field, Rating, References, Review};
pub use stages::{Embedder, Generator, Prompt, Sampler, Scored, Sentiment, Summarizer, Valuation};
pub use summary::{Evidence, Perspective, Point, Side, Summary, Topic};
