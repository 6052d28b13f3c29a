//! CSV and its relatives.

use csv::ReaderBuilder;

use super::columns::is_text_name;
use super::table::{Row, Table};
use super::{Note, Source, ratings};
use crate::Problem;

const SEPARATORS: [u8; 4] = *b"\t;|,";
/// The separator of a table with one column, whose commas are text.
const NO_SEPARATOR: u8 = 0x1f;
/// The rows in which the separator and the header are looked for.
const SAMPLE: usize = 50;

/// The table in `text`, or `None` if it is plain text.
pub(super) fn table(text: &str, source: &Source) -> Result<Option<Table>, Problem> {
    let extension = source.path().extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_as_table = extension == "csv" || extension == "tsv";
    let (separator, width) = separator(text).unwrap_or((NO_SEPARATOR, 1));

    let sample: Vec<Row> = rows(text, separator).take(SAMPLE).map(|(row, _)| row).collect();
    let is_full = |row: &Row| {
        let filled = row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        row.cells.len() >= width && filled >= width.min(2)
    };
    let is_names = |row: &Row| {
        let is_name = |cell: &str| !ratings::is_number(cell) && !cell.ends_with(['.', '!']);
        is_full(row) && row.cells.iter().all(is_name)
    };
    let names_text = |row: &Row| row.cells.iter().any(|cell| is_text_name(cell, &source.reader));
    let first_full = sample.iter().position(is_full).unwrap_or(0);
    // In a single column, a review further down may read like a header: "No comment".
    let searched = if width == 1 { 1 } else { SAMPLE };
    let header = (sample.iter().take(searched).position(|row| is_names(row) && names_text(row)))
        .or((width > 1 && is_names(&sample[first_full]))
            .then_some(first_full)
            .filter(|_| is_named_as_table || separator == b'\t'));
    if header.is_none() && !is_named_as_table && separator != b'\t' {
        return Ok(None);
    }

    let mut table = Table::default();
    match header {
        Some(at) => table.header.extend(sample[at].cells.iter().map(|name| name.trim().to_owned())),
        None => table.header.extend((1..=width).map(|number| number.to_string())),
    }
    if let Some(at @ 1..) = header {
        source.note(Note::AboveHeader(sample[..at].iter().map(|row| row.line).collect()));
    }
    for (row, raw) in rows(text, separator).skip(header.map_or(0, |at| at + 1)) {
        check(&row, raw, table.header.len())?;
        // Files that were joined repeat their header.
        if !row.cells.iter().map(str::trim).eq(&table.header) {
            table.rows.push(row);
        }
    }
    Ok(Some(table))
}

/// The separator that gives the most rows the same number of columns, and that number.
fn separator(text: &str) -> Option<(u8, usize)> {
    let candidates = SEPARATORS.iter().rev().filter_map(|&separator| {
        let sample: Vec<Row> = rows(text, separator).take(SAMPLE).map(|(row, _)| row).collect();
        let agreeing = |width| sample.iter().filter(|row| row.cells.len() == width).count();
        let widths = sample.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
        let width = widths.max_by_key(|&width| agreeing(width))?;
        // Prose has a space after its commas, and so looks like no header of a table.
        let first = sample.iter().find(|row| row.cells.len() == width)?;
        let is_prose = first.cells.iter().skip(1).all(|cell| cell.starts_with(' '))
            && first.cells.iter().any(|cell| cell.split_whitespace().count() > 3);
        (agreeing(width) * 2 >= sample.len() && !is_prose).then_some((
            agreeing(width),
            separator,
            width,
        ))
    });
    candidates.max_by_key(|candidate| candidate.0).map(|(_, separator, width)| (separator, width))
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
    let cause = if row.cells.iter().any(|cell| cell.contains(['\n', '\r']) && !is_quoted(cell)) {
        "expected a closing quote, found a cell that runs on into the next rows".to_owned()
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
