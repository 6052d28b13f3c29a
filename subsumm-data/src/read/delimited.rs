//! CSV and its relatives.

use csv::ReaderBuilder;

use super::columns::is_text_name;
use super::table::{Row, Table};
use super::{Note, Source, ratings};
use crate::Problem;

/// Of two that fit equally well, the later wins.
const SEPARATORS: [u8; 5] = [NO_SEPARATOR, b',', b'|', b';', b'\t'];
/// The separator of a table with one column, whose commas are text.
const NO_SEPARATOR: u8 = 0x1f;
/// The rows in which the separator and the header are looked for.
const SAMPLE: usize = 50;

/// The table in `text`, or `None` if it is plain text.
pub(super) fn table(text: &str, source: &Source) -> Result<Option<Table>, Problem> {
    let extension = source.path().extension().unwrap_or_default().to_ascii_lowercase();
    let layouts =
        SEPARATORS.into_iter().filter_map(|separator| Layout::try_on(text, separator, source));
    let Some(layout) = layouts.max_by_key(|layout| (layout.named_header.is_some(), layout.fit))
    else {
        return Ok(None);
    };
    let is_surely_table = extension == "csv" || extension == "tsv" || layout.separator == b'\t';
    if layout.named_header.is_none() && !is_surely_table {
        return Ok(None);
    }

    let header = layout.named_header.or(layout.other_header);
    let mut rows = rows(text, layout.separator);
    let mut above: Vec<Row> =
        rows.by_ref().take(header.map_or(0, |at| at + 1)).map(|row| row.0).collect();
    let header: Vec<String> = match above.pop() {
        Some(row) => row.cells.iter().map(|name| name.trim().to_owned()).collect(),
        None => (1..=layout.width).map(|number| number.to_string()).collect(),
    };
    if !above.is_empty() {
        source.note(Note::AboveHeader(above.iter().map(|row| row.line).collect()));
    }
    let mut table = Table { header, rows: Vec::new() };
    for (row, raw) in rows {
        check(&row, raw, table.header.len())?;
        // Files that were joined repeat their header.
        if !row.cells.iter().map(str::trim).eq(&table.header) {
            table.rows.push(row);
        }
    }
    Ok(Some(table))
}

/// How the first rows look under one separator.
struct Layout {
    separator: u8,
    width: usize,
    /// The percentage of rows that have this width.
    fit: usize,
    /// The first row of names, one of them a name for reviews.
    named_header: Option<usize>,
    /// The first full row, if it could be names.
    other_header: Option<usize>,
}

impl Layout {
    fn try_on(text: &str, separator: u8, source: &Source) -> Option<Self> {
        let sample: Vec<Row> = rows(text, separator).take(SAMPLE).map(|(row, _)| row).collect();
        let narrowest = if separator == NO_SEPARATOR { 1 } else { 2 };
        let count = |width| sample.iter().filter(|row| row.cells.len() == width).count();
        let widths = sample.iter().map(|row| row.cells.len()).filter(|&width| width >= narrowest);
        let width = widths.rev().max_by_key(|&width| count(width))?;

        let is_full = |row: &Row| {
            row.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
                >= narrowest.max(width / 2)
        };
        let is_names = |row: &Row| {
            let is_name = |cell: &str| {
                !ratings::is_number(cell) && !cell.ends_with(['.', '!']) && cell.len() < 80
            };
            is_full(row) && row.cells.iter().all(is_name)
        };
        let names_text =
            |row: &Row| row.cells.iter().any(|cell| is_text_name(cell, &source.reader));
        if separator == NO_SEPARATOR {
            // Further down, a review may read like a header: "No comment".
            let named_header = names_text(&sample[0]).then_some(0);
            return Some(Self { separator, width, fit: 0, named_header, other_header: None });
        }

        let first = sample.iter().position(|row| is_full(row) && row.cells.len() >= width)?;
        let named_header =
            sample.iter().position(|row| is_names(row) && names_text(row)).filter(|&at| {
                sample[..at].iter().filter(|row| row.cells.len() == width && is_full(row)).count()
                    < 4
            });
        let fit = count(width) * 100 / sample.len();
        // Prose has a space after its commas.
        let is_prose = sample[first].cells.iter().skip(1).all(|cell| cell.starts_with(' '));
        // A name does not come again in its column, as a label such as "bad" does.
        let recurs =
            |(column, cell)| sample[first + 1..].iter().any(|row| row.cell(column) == cell);
        let is_header =
            is_names(&sample[first]) && !sample[first].cells.iter().enumerate().any(recurs);
        let other_header = is_header.then_some(first);
        (named_header.is_some() || fit >= 50 && !is_prose).then_some(Self {
            separator,
            width,
            fit,
            named_header,
            other_header,
        })
    }
}

/// The rows that are not blank, each with the text that it was read from.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (Row, &str)> {
    let mut builder = ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut start, mut line) = (0, 1);
    let rows = std::iter::from_fn(move || {
        let mut cells = csv::StringRecord::new();
        // Valid UTF-8 in memory, with rows of any length, cannot fail to parse.
        reader.read_record(&mut cells).ok().filter(|&found| found)?;
        let end = reader.position().byte() as usize;
        let raw = text.get(std::mem::replace(&mut start, end)..end)?;
        let blank = raw.bytes().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let row = Row { line: line + blank.filter(|&byte| byte == b'\n').count(), cells };
        line += raw.matches('\n').count();
        Some((row, raw))
    });
    rows.filter(|(row, _)| !row.is_blank())
}

/// Refuses a row that would lose text or swallow the rows after it.
fn check(row: &Row, raw: &str, width: usize) -> Result<(), Problem> {
    let is_quoted = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    let runs_on = |cell: &str| cell.contains(['\n', '\r']) && !is_quoted(cell);
    let last = row.cells.iter().next_back().unwrap_or_default();
    let is_cut_off = !last.is_empty()
        && raw.strip_suffix(last).is_some_and(|rest| rest.ends_with('"'))
        && raw.matches('"').count() % 2 == 1;
    let cause = if is_cut_off || row.cells.iter().any(runs_on) {
        "expected a closing quote, found a cell that runs on past its row".to_owned()
    } else if row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
        let found = row.cells.len();
        format!(
            "expected {width} cells, found {found}; put quotes around text that holds the separator"
        )
    } else {
        return Ok(());
    };
    Err(Problem::Malformed { line: row.line, cause })
}
