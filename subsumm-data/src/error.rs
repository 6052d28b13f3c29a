use std::io;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    /// The file's path or name.
    pub file: String,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What can be wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system could not open, read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// It holds nothing.
    #[error("expected reviews, found none")]
    Empty,

    /// It is not text.
    #[error("expected CSV, TSV, xlsx, Parquet, JSON, JSON Lines or plain text, found {0}")]
    NotText(&'static str),

    /// A workbook or a Parquet file cannot be read.
    #[error("{0}")]
    Damaged(String),

    /// It is past a limit.
    #[error("{}expected at most {most} {what}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    TooLarge {
        /// The limit.
        most: usize,
        /// What it counts.
        what: &'static str,
        /// The line, from 1.
        line: Option<usize>,
    },

    /// A sheet that the caller named is not there.
    #[error("expected a sheet named {name:?}, found {sheets:?}")]
    UnknownSheet {
        /// The name given.
        name: String,
        /// The sheets that the workbook has.
        sheets: Vec<String>,
    },

    /// A line is not what its format allows.
    #[error("line {line}: {cause}")]
    Malformed {
        /// The line, from 1.
        line: usize,
        /// What was expected there, and what was found.
        cause: String,
    },

    /// A column that the caller named is not there.
    #[error("expected a column named {name:?}, found {columns:?}")]
    UnknownColumn {
        /// The name given.
        name: String,
        /// The columns that the file has.
        columns: Vec<String>,
    },

    /// No column stands out as the one with the reviews, the ratings or the labels.
    #[error(
        "cannot tell which of {candidates:?} is the {role} column; name it with --{role}-column"
    )]
    UnclearColumn {
        /// "text", "rating" or "label".
        role: &'static str,
        /// The columns that might be it.
        candidates: Vec<String>,
    },

    /// Labels were asked for, and the file has nothing but texts.
    #[error("expected a column of labels beside the texts, found none")]
    NoLabels,

    /// The column that the caller named holds something else.
    #[error("expected {expected} in column {column:?}, found {found:?}")]
    WrongColumn {
        /// "ratings" or "dates".
        expected: &'static str,
        /// The column.
        column: String,
        /// One of its values.
        found: String,
    },

    /// One entity was asked for, and the file has more.
    #[error("expected the reviews of one entity, found several; read them with `Reader`")]
    SeveralEntities,

    /// Writing there would destroy an input.
    #[error("the output would overwrite an input")]
    OutputIsInput,
}

impl Problem {
    /// This problem, as found in `file`.
    pub fn in_file(self, file: impl ToString) -> Error {
        Error { file: file.to_string(), problem: self }
    }
}
