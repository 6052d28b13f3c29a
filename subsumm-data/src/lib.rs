//! Reads reviews from the files that people have, and writes summaries.
//!
//! ```
//! use subsumm_data::Reader;
//!
//! let csv = "Stars;Review\n2;The lid leaks.\n5;Keeps coffee hot.\n";
//! let entity = Reader::new().read("mug.csv", csv.as_bytes())?.next().unwrap()?;
//! assert_eq!(entity.id, "mug");
//! assert_eq!(entity.reviews[0].text, "The lid leaks.");
//! # Ok::<(), subsumm_data::Error>(())
//! ```

#![cfg_attr(not(all(feature = "xlsx", feature = "parquet")), allow(unused))]

mod error;
mod read;
mod write;

/// The version of `encoding_rs` that [`Reader::encoding`] speaks.
pub use encoding_rs;
pub use error::{Error, Problem};
pub use read::{DateOrder, Entities, Note, Reader, read_summaries, read_text};
pub use write::{Format, OutputFile, Report, Sheet, Writer};
