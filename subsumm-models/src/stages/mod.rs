//! The networks behind the traits of `subsumm-core`.

mod generator;
mod manifest;
mod sentences;
mod sentiment;
mod style;
mod valuation;

pub use generator::BartGenerator;
pub use manifest::{Manifest, Section};
pub use sentences::SentenceEncoder;
pub use sentiment::RobertaSentiment;
pub use style::{Form, Style};
pub use valuation::BartValuation;
pub(crate) use valuation::{PROJECTION, PROJECTION_SIZE};
