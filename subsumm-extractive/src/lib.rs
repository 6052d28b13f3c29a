//! Summaries in the reviewers' own words, from a small embedded model: no download, no GPU.
//!
//! [`KeyPoints`] writes a whole summary. [`Opinions`] finds the reviews that back any statement,
//! wherever it came from. [`GraphRank`] picks whole sentences, and [`classify`] learns labels.
//! [`Multilingual`] finds key points in other languages than English, with a model that it is given.

mod census;
pub mod classify;
mod graph;
mod key_points;
mod language;
mod model;
mod multilingual;
mod opinions;

pub use graph::{GraphRank, WordVectors};
pub use key_points::KeyPoints;
pub use model::English;
pub use multilingual::{MULTILINGUAL_MODEL, Multilingual};
pub use opinions::{Opinions, Side};
