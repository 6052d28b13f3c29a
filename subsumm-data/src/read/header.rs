//! Where a table's header is, under whatever title stands above it.

use super::columns::is_text_name;
use super::table::{Row, Table};
use super::{Note, Reader, Source, limits, ratings};
use crate::Problem;

/// The rows in which the header is looked for.
pub(super) const SAMPLE: usize = 50;

/// How a table's first rows look.
pub(super) struct Layout {
    pub width: usize,
    /// The percentage of rows that have this width.
    pub fit: usize,
    /// The first row that is full.
    pub first: usize,
    /// The first row of names, one of them a name for reviews.
    pub named_header: Option<usize>,
    /// The first full row, if it could be names.
    pub other_header: Option<usize>,
}

impl Layout {
    /// Further down, a review may read like a header: "No comment".
    pub fn of_one_column(sample: &[Row], reader: &Reader) -> Option<Self> {
        let named_header =
            sample.first()?.cells().any(|cell| is_text_name(cell, reader)).then_some(0);
        Some(Self { width: 1, fit: 0, first: 0, named_header, other_header: None })
    }

    /// `None` unless some rows have several cells.
    pub fn of(sample: &[Row], reader: &Reader) -> Option<Self> {
        let widths: Vec<usize> = sample.iter().map(Row::width).collect();
        let count = |width| widths.iter().filter(|&&own| own == width).count();
        let width = widths
            .iter()
            .copied()
            .filter(|&width| width > 1)
            .rev()
            .max_by_key(|&width| count(width))?;
        let fullest = sample.iter().filter(|row| row.width() == width).map(Row::filled).max()?;
        let is_full = |row: &Row| row.filled() >= 2.max(fullest / 2);
        let is_names = |row: &Row| {
            let is_name = |cell: &str| {
                !ratings::is_number(cell)
                    && !cell.ends_with(['.', '!', '。', '！'])
                    && cell.len() < 80
            };
            is_full(row) && row.cells().all(is_name)
        };
        let first = sample.iter().position(|row| is_full(row) && row.width() >= width)?;
        let named_header = sample
            .iter()
            .position(|row| is_names(row) && row.cells().any(|cell| is_text_name(cell, reader)));
        let named_header = named_header.filter(|&at| {
            sample[..at].iter().filter(|row| row.width() == width && is_full(row)).count() < 4
        });
        // A name does not come again in its column, as a label such as "bad" does.
        let recurs = |(column, cell): (usize, &str)| {
            !cell.is_empty()
                && sample[first + 1..]
                    .iter()
                    .any(|row| row.cell(column) == cell && !row.cells().eq(sample[first].cells()))
        };
        // A long name asks a question, or is set in capitals.
        let is_prose = |cell: &str| {
            cell.split(' ').count() > 3
                && !cell.contains(['?', ':', '('])
                && !cell.split(' ').skip(1).any(|word| word.starts_with(char::is_uppercase))
        };
        let is_header = is_names(&sample[first])
            && !sample[first].cells().any(is_prose)
            && !sample[first].cells().enumerate().any(recurs);
        Some(Self {
            width,
            fit: count(width) * 100 / sample.len(),
            first,
            named_header,
            other_header: is_header.then_some(first),
        })
    }

    /// The table of `rows`, which start with those of the sample.
    pub fn table(
        &self,
        mut rows: impl Iterator<Item = Result<Row, Problem>>,
        source: &Source,
    ) -> Result<Table, Problem> {
        let header = self.named_header.or(self.other_header);
        let mut above: Vec<Row> =
            rows.by_ref().take(header.map_or(0, |at| at + 1)).collect::<Result<_, _>>()?;
        let header: Vec<String> = match above.pop() {
            Some(row) => row.cells().map(|name| name.trim().to_owned()).collect(),
            None => (1..=self.width).map(|number| number.to_string()).collect(),
        };
        limits::check(header.len(), limits::COLUMNS, "columns", None)?;
        if !above.is_empty() {
            source.note(Note::AboveHeader(above.iter().map(|row| row.line).collect()));
        }
        let (mut table, mut short) = (source.table(header), Vec::new());
        for row in rows {
            let (row, width) = (row?, table.header.len());
            if row.cells().skip(width).any(|cell| !cell.trim().is_empty()) {
                let cause = format!(
                    "expected {width} cells, found {}; put quotes around text that holds the separator",
                    row.width()
                );
                return Err(Problem::Malformed { line: row.line, cause });
            }
            short.extend((row.width() < width).then_some(row.line));
            // Files that were joined repeat their header.
            if !row.cells().map(|cell| cell.trim().trim_start_matches('\u{feff}')).eq(&table.header)
            {
                table.push(row)?;
            }
        }
        if !short.is_empty() {
            source.note(Note::Short(short));
        }
        Ok(table)
    }
}
