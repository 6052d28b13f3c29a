use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Something that a [`Reader`](crate::Reader) detected or ignored.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The columns that were used.
    Columns {
        /// The reviews.
        text: String,
        /// The headlines.
        title: Option<String>,
        /// The ratings, and their scale.
        rating: Option<(String, RangeInclusive<f32>)>,
        /// The dates.
        date: Option<String>,
    },
    /// This column seems to say which of several products a review is of.
    SeveralEntities(String),
    /// A workbook has several sheets with rows.
    Sheet {
        /// The one that was read.
        read: String,
        /// The others.
        ignored: Vec<String>,
    },
    /// The file is not UTF-8, and seems to be in this encoding.
    Encoding(&'static str),
    /// The texts on these lines have characters that could not be decoded.
    Garbled(Vec<usize>),
    /// The rows on these lines have fewer cells than the header.
    Short(Vec<usize>),
    /// On these lines, quotes enclose what looks like further rows.
    Enclosed(Vec<usize>),
    /// The rows on these lines have no text.
    Blank(Vec<usize>),
    /// The reviews on these lines were kept without their dates.
    UnreadableDates(Vec<usize>),
    /// The dates in this column were ignored, as day and month cannot be told apart.
    UnclearDates(String),
    /// The column that labels were read from.
    Labels(String),
    /// The rows on these lines lack a label or a text, so a classifier cannot learn from them.
    Unlabelled(Vec<usize>),
    /// This file or folder, inside a folder of reviews, was not read.
    Ignored(PathBuf),
    /// The file is plain text.
    PlainText {
        /// Whether blank lines separate the reviews; otherwise each line is one.
        paragraphs: bool,
    },
    /// These lines stand above the header, and are not reviews.
    AboveHeader(Vec<usize>),
    /// The reviews on these lines were kept without their ratings, which are not on the scale.
    UnreadableRatings(Vec<usize>),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Columns { text, title, rating, date } => {
                write!(f, "reviews in {text:?}")?;
                if let Some(title) = title {
                    write!(f, ", titles in {title:?}")?;
                }
                if let Some(date) = date {
                    write!(f, ", dates in {date:?}")?;
                }
                match rating {
                    Some((name, scale)) => {
                        write!(f, ", ratings from {} to {} in {name:?}", scale.start(), scale.end())
                    }
                    None => write!(f, ", no ratings"),
                }
            }
            Self::SeveralEntities(name) => {
                write!(f, "this seems to hold several products; --by {name:?} summarises each")
            }
            Self::Sheet { read, ignored } => {
                write!(f, "read the sheet {read:?} and ignored {ignored:?}; --sheet names another")
            }
            Self::Encoding(name) => write!(f, "read as {name}; --encoding names another"),
            Self::Garbled(lines) => write!(f, "unreadable characters on {}", list(lines)),
            Self::Short(lines) => write!(
                f,
                "too few cells on {}; a line break in a text needs quotes around it",
                list(lines)
            ),
            Self::Enclosed(lines) => write!(
                f,
                "a quote on {} encloses what looks like further rows; they were read as one text",
                list(lines)
            ),
            Self::Blank(lines) => write!(f, "no text on {}", list(lines)),
            Self::UnreadableDates(lines) => {
                write!(f, "ignored the date on {}: not a date", list(lines))
            }
            Self::UnclearDates(name) => write!(
                f,
                "ignored the dates in {name:?}: say which comes first with --dates day-first, month-first or year-first"
            ),
            Self::Ignored(path) => write!(f, "ignored {}", path.display()),
            Self::Labels(name) => write!(f, "labels in {name:?}"),
            Self::Unlabelled(lines) => write!(f, "ignored {}: no label, or no text", list(lines)),
            Self::PlainText { paragraphs: true } => write!(f, "plain text, one review a paragraph"),
            Self::PlainText { paragraphs: false } => write!(f, "plain text, one review a line"),
            Self::AboveHeader(lines) => write!(f, "ignored {} above the header", list(lines)),
            Self::UnreadableRatings(lines) => {
                write!(f, "ignored the rating on {}: not a number on the scale", list(lines))
            }
        }
    }
}

fn list(lines: &[usize]) -> String {
    const SHOWN: usize = 5;
    let numbers: Vec<String> = lines.iter().take(SHOWN).map(usize::to_string).collect();
    match lines.len() {
        1 => format!("line {}", numbers[0]),
        ..=SHOWN => format!("lines {}", numbers.join(", ")),
        count => format!("lines {} and {} more", numbers.join(", "), count - SHOWN),
    }
}
