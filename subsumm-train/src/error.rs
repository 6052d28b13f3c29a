use std::io;
use std::path::PathBuf;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why training could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is unknown, or has a value that cannot work.
    #[error("in the settings: {0}")]
    Settings(String),

    /// The data lacks what a recipe learns from.
    #[error("expected {0}, found none")]
    Lacking(String),

    /// Nothing is left to train on, once some data is held out.
    #[error(
        "expected at least {0}, found too few; if a table has several products, --by names their column"
    )]
    TooLittle(String),

    /// What a folder holds is damaged, or belongs to another run.
    #[error("{}: {reason}; train into another folder", .path.display())]
    State {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },

    /// The loss ran away. The last good model and state are as they were.
    #[error(
        "the loss went to {loss} at step {step}; the best model so far is kept; start from it in another folder, with a lower learning rate"
    )]
    Diverged {
        /// The step, from 1.
        step: usize,
        /// Its loss.
        loss: f32,
    },

    /// A device failed during a step.
    #[error("{0}")]
    Worker(String),

    /// A file could not be read or written.
    #[error("{}: {reason}", .path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        reason: io::Error,
    },

    /// A model could not be loaded, saved or run.
    #[error(transparent)]
    Model(#[from] subsumm_models::Error),

    /// Reviews could not be scored or summarised.
    #[error(transparent)]
    Summary(#[from] subsumm_core::Error),
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |reason| Self::Io { path: path.into(), reason }
    }
}
