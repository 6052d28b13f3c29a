//! Reads the opinions in reviews with a small learned model, and counts them by meaning.
//!
//! [`KeyPoints`] writes a whole summary: topics, points, requests, alerts and a verdict.
//! [`Opinions`] finds the reviews that back any statement, wherever it came from. Both stand on an
//! [`OpinionReader`], which is the [`Embedded`] one unless they are given another.

mod alerts;
mod candidates;
mod grounding;
mod key_points;
mod matching;
mod names;
mod opinions;
mod points;
mod reader;
mod reading;
mod topics;
mod verdict;
mod wording;

pub use key_points::KeyPoints;
pub use opinions::Opinions;
pub use reader::{Embedded, MULTILINGUAL_MODEL, Multilingual, OpinionReader};
