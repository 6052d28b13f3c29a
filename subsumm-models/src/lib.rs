//! BART, RoBERTa and BERT in Burn.
//!
//! The models load Hugging Face folders and, with the feature `hub`, hub ids, and agree with `transformers`.
//!
//! | To | Use |
//! |---|---|
//! | generate text | [`Bart`] and [`Search`] |
//! | classify or encode text | [`Bert`], [`SentenceEncoder`] |
//! | choose a back end or a precision | [`Device`] |
//! | load from memory, or follow a download | [`Source`] |
//! | merge an adapter, or save | [`Checkpoint`] |
//! | tag, copy from or correct a complaint report | [`complaints`] |
//! | get gradients | [`Tuning`] |

mod bart;
mod bert;
mod checkpoint;
pub mod complaints;
mod device;
mod error;
mod heads;
mod network;
mod origin;
mod search;
mod stages;
mod tokenizer;

pub use bart::{Bart, Example, Input};
pub use bert::{Bert, Task};
/// The version of Burn whose tensors the models speak.
pub use burn;
pub use checkpoint::{Checkpoint, Download, Source};
pub use device::Device;
pub use error::Error;
/// The version of `half` in which states are kept.
pub use half;
pub use network::Tuning;
pub use search::{Hypothesis, Penalties, Request, Search, Stopping};
pub use stages::{
    BartGenerator, BartValuation, Form, Manifest, RobertaSentiment, Section, SentenceEncoder, Style,
};
pub use subsumm_kernels::{self as kernels, Dropout, Precision};
pub use tokenizer::Tokenizer;
