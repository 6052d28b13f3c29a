//! Summaries in the reviewers' own words, from a small embedded model: no download, no GPU.
//!
//! [`KeyPoints`] writes a whole summary. [`Opinions`] finds the reviews that back any statement,
//! wherever it came from.

mod key_points;
mod model;
mod opinions;

pub use key_points::KeyPoints;
pub use model::English;
pub use opinions::{Opinions, Side};
