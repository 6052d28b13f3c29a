//! Rows of any format. Those of a large table wait in a temporary file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use positioned_io::ReadAt;

use super::limits;
use crate::Problem;

/// Rows stay in memory until they take this much.
const MEMORY_BYTES: usize = 128 << 20;
/// About so many rows, from all over the table, decide what a column is.
const SAMPLE: usize = 1000;

/// Cells, each after its length.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: usize,
    cells: Box<str>,
}

impl Row {
    pub fn new(line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut joined = String::new();
        for cell in cells {
            let cell = cell.as_ref();
            // Seven bits a byte keep it valid UTF-8.
            joined
                .extend([21, 14, 7, 0].map(|shift| char::from((cell.len() >> shift) as u8 & 0x7f)));
            joined.push_str(cell);
        }
        Self { line, cells: joined.into() }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let mut rest = &*self.cells;
        std::iter::from_fn(move || {
            let (length, after) = rest.split_at_checked(4)?;
            let cell;
            (cell, rest) = after.split_at_checked(
                length.bytes().fold(0, |sum, byte| sum << 7 | usize::from(byte)),
            )?;
            Some(cell)
        })
    }

    /// A short row is blank in its last columns.
    pub fn cell(&self, column: usize) -> &str {
        self.cells().nth(column).unwrap_or_default()
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.trim().is_empty()).count()
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub header: Vec<String>,
    /// Whether the rows will be shared out among entities.
    is_grouped: bool,
    kept: Vec<Row>,
    kept_bytes: usize,
    file: Option<BufWriter<File>>,
    /// The line of each row in the file, and where it ends.
    stored: Vec<(usize, u64)>,
    /// Evenly spaced rows of those in the file.
    sample: Vec<Row>,
}

impl Table {
    pub fn new(header: Vec<String>, is_grouped: bool) -> Self {
        Self { header, is_grouped, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.kept.len() + self.stored.len()
    }

    pub fn push(&mut self, row: Row) -> Result<(), Problem> {
        limits::check(row.cells.len(), limits::ROW_BYTES, "bytes in a row", Some(row.line))?;
        if !self.is_grouped {
            check_reviews(self.len() + 1)?;
        }
        if self.kept_bytes < MEMORY_BYTES {
            self.kept_bytes += row.cells.len() + size_of::<Row>();
            self.kept.push(row);
            return Ok(());
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(BufWriter::new(tempfile::tempfile()?)),
        };
        file.write_all(row.cells.as_bytes())?;
        let end = self.stored.last().map_or(0, |last| last.1) + row.cells.len() as u64;
        self.stored.push((row.line, end));
        if self.sample.len() < SAMPLE
            && self.stored.len().is_multiple_of(self.kept.len().div_ceil(SAMPLE / 8))
        {
            self.sample.push(row);
        }
        Ok(())
    }

    /// Must come between the last `push` and the first `row`.
    pub fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), Write::flush)
    }

    pub fn row(&self, at: usize) -> io::Result<Cow<'_, Row>> {
        let (Some(at), Some(file)) = (at.checked_sub(self.kept.len()), &self.file) else {
            return Ok(Cow::Borrowed(&self.kept[at]));
        };
        let (start, (line, end)) =
            (at.checked_sub(1).map_or(0, |before| self.stored[before].1), self.stored[at]);
        let mut bytes = vec![0; (end - start) as usize];
        file.get_ref().read_exact_at(start, &mut bytes)?;
        Ok(Cow::Owned(Row {
            line,
            cells: String::from_utf8(bytes).map_err(io::Error::other)?.into(),
        }))
    }

    pub fn rows(&self) -> impl Iterator<Item = io::Result<Cow<'_, Row>>> {
        (0..self.len()).map(|at| self.row(at))
    }

    /// A sample of the cells of a column that are not blank, trimmed.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let rows = self
            .kept
            .iter()
            .step_by(self.kept.len().div_ceil(SAMPLE).max(1) | 1)
            .chain(&self.sample);
        rows.map(move |row| row.cell(column).trim()).filter(|cell| !cell.is_empty())
    }
}

pub(super) fn check_reviews(count: usize) -> Result<(), Problem> {
    limits::check(count, limits::REVIEWS, "reviews of one entity", None)
}
