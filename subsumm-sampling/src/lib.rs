//! Picks a few reviews to stand for many, by the four strategies of the SubSumm paper.
//!
//! [`score`] gives each review a sentiment and a value, from any source. A
//! [`Sampler`](subsumm_core::Sampler) then chooses among the scored reviews.

mod samplers;
mod scoring;

pub use samplers::{Random, SentimentInformation, SentimentRandom, WeightedSentimentInformation};
pub use scoring::{Centrality, Stars, StarsOr, centrality, score, score_all};
