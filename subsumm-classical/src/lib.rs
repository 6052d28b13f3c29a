//! Naive Bayes and NBSVM classifiers, and summaries of whole sentences by WGRA, LexRank or TextRank.
//!
//! [`GraphRank`] picks the sentences, and [`classify`] learns labels. [`English`] has the small
//! embedded word vectors that the graphs use.

pub mod classify;
mod graph;
mod model;

pub use graph::{GraphRank, WordVectors};
pub use model::English;
