//! Condenses a Chinese complaint report to one line: where, who, and what is wrong.
//!
//! ```
//! use subsumm_complaints::{Condenser, Extract};
//!
//! let report = "尊敬的领导，您好！我是长沙市岳麓区枫林小区的业主，小区电梯经常故障，请尽快维修。谢谢！";
//! let line = Extract::new().condense(report)?;
//! assert_eq!(line.summary, "长沙市岳麓区枫林小区：小区电梯经常故障");
//! assert_eq!(line.entities[2].text, "枫林小区");
//! # Ok::<(), subsumm_core::Error>(())
//! ```
//!
//! Every place, organisation, name and number in a line occurs in its report. Phone and identity
//! numbers and the complainant's own name never do.
//!
//! | To | Use |
//! |---|---|
//! | condense reports with no download | [`Extract`] |
//! | have trained networks write the line | `neural`, with the feature of that name |
//! | count the reports about one place and problem | [`hot_spots`], or [`HotSpots`] as a `Summarizer` |
//! | find places, organisations and people | [`Patterns`], or a [`Recognizer`] of your own |

mod addresses;
mod clauses;
mod cues;
mod extract;
mod folded;
mod hot_spots;
mod line;
mod names;
#[cfg(feature = "neural")]
pub mod neural;
mod private;
mod report;
mod subject;
mod writer;

pub use addresses::Patterns;
pub use extract::Extract;
pub use hot_spots::{HotSpot, HotSpots, hot_spots};
pub use line::{Condenser, Kind, Line, Mention, Recognizer};
