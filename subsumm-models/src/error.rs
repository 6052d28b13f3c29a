use std::io;
use std::path::PathBuf;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be loaded, saved or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name is neither a folder nor a hub id.
    #[error(
        "expected a model's folder or a hub id such as facebook/bart-base, found no folder {0:?}"
    )]
    NotFound(String),

    /// A file could not be fetched from the Hugging Face hub.
    #[error("{model} is not a folder, and its {file} could not be fetched from the hub: {reason}")]
    Download {
        /// The hub id.
        model: String,
        /// The file.
        file: String,
        /// What the hub or the network said.
        reason: String,
    },

    /// A file could not be read or written.
    #[error("{}: {reason}", .path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        reason: io::Error,
    },

    /// A model's files are damaged or incomplete, or describe something else than was asked for.
    #[error("{place}: expected {expected}, found {found}")]
    Model {
        /// The model, or one of its files.
        place: String,
        /// What should be there.
        expected: String,
        /// What is there.
        found: String,
    },

    /// The device cannot be used.
    #[error("cannot use {device}: {advice}")]
    Device {
        /// The device.
        device: String,
        /// What is missing, and what to do.
        advice: String,
    },

    /// Tokens or settings that the model cannot work with.
    #[error("expected {expected}, found {found}")]
    Input {
        /// What the model accepts.
        expected: String,
        /// What it was given.
        found: String,
    },
}

impl Error {
    pub(crate) fn model(
        place: impl ToString,
        expected: impl ToString,
        found: impl ToString,
    ) -> Self {
        let (place, expected, found) = (place.to_string(), expected.to_string(), found.to_string());
        Self::Model { place, expected, found }
    }

    /// An [`Error::Input`].
    pub fn input(expected: impl ToString, found: impl ToString) -> Self {
        Self::Input { expected: expected.to_string(), found: found.to_string() }
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |reason| Self::Io { path: path.into(), reason }
    }
}

impl From<Error> for subsumm_core::Error {
    fn from(error: Error) -> Self {
        Self::Other(Box::new(error))
    }
}
