//! Trains the models of the SubSumm paper: sentiment, valuation, and the generator in two stages.
//! [`ComplaintTraining`] trains the networks that condense complaint reports.
//!
//! ```no_run
//! use subsumm_train::{Corpus, Settings, Training};
//!
//! # let entities = Vec::new();
//! let corpus = Corpus::new(entities, Vec::new())?;
//! let settings = Settings::preset("laptop")?.with("stage1.steps = 200")?;
//! Training::new("my-model", corpus, settings).stage1()?;
//! # Ok::<(), subsumm_train::Error>(())
//! ```

mod complaints;
mod corpus;
mod error;
mod files;
mod measures;
mod recipes;
mod settings;
mod trainer;
mod training;

pub use complaints::{ComplaintTraining, Repairs, Tagged, entity_f1};
pub use corpus::Corpus;
pub use error::Error;
pub use measures::{rank_correlations, side_accuracy};
pub use settings::Settings;
pub use trainer::Validation;
pub use training::{Event, Training};
