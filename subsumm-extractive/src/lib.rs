//! Summaries in the reviewers' own words, from a small embedded model: no download, no GPU.
//!
//! [`KeyPoints`] writes a whole summary. [`Opinions`] finds the reviews that back any statement,
//! wherever it came from. [`GraphRank`] picks whole sentences, and [`classify`] learns labels.

mod census;
pub mod classify;
mod graph;
mod key_points;
mod language;
mod model;
mod opinions;

pub use graph::{GraphRank, WordVectors};
pub use key_points::KeyPoints;
pub use model::English;
pub use opinions::{Opinions, Side};
