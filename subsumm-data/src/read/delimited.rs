//! CSV and its relatives.

use std::collections::VecDeque;
use std::io::{self, Read};

use csv::{ByteRecord, ReaderBuilder, StringRecord};

use super::decode::{Text, not_utf8};
use super::header::{Layout, SAMPLE};
use super::table::{Row, Table};
use super::{Note, Source, limits, plain};
use crate::Problem;

/// Of two that fit equally well, the later wins.
const SEPARATORS: [u8; 5] = [NO_SEPARATOR, b',', b'|', b';', b'\t'];
/// The separator of a table with one column, whose commas are text.
const NO_SEPARATOR: u8 = 0x1f;

/// The table in `text`, which starts with `head`. Plain text is a table of one column.
pub(super) fn table(head: &str, text: Text<'_>, source: &Source) -> Result<Table, Problem> {
    let extension = source.path().extension().unwrap_or_default().to_ascii_lowercase();
    let layouts = SEPARATORS
        .into_iter()
        .filter_map(|separator| Some((layout(head, separator, source)?, separator)));
    let best = layouts.max_by_key(|(layout, _)| (layout.named_header.is_some(), layout.fit));
    let is_table = |(layout, separator): &(Layout, u8)| {
        layout.named_header.is_some()
            || extension == "csv"
            || extension == "tsv"
            || *separator == b'\t'
    };
    match best.filter(is_table) {
        Some((layout, separator)) => {
            let mut enclosing = Vec::new();
            let rows = rows(text, separator, true).inspect(|row| {
                enclosing.extend(
                    row.iter().filter(|row| encloses_rows(row, separator)).map(|row| row.line),
                )
            });
            let table = layout.table(rows, source)?;
            if !enclosing.is_empty() {
                source.note(Note::Enclosed(enclosing));
            }
            Ok(table)
        }
        None => plain::table(head, text, source),
    }
}

fn layout(head: &str, separator: u8, source: &Source) -> Option<Layout> {
    let sample: Vec<Row> = rows(head.as_bytes(), separator, false).flatten().take(SAMPLE).collect();
    if separator == NO_SEPARATOR {
        return Layout::of_one_column(&sample, &source.reader);
    }
    let layout = Layout::of(&sample, &source.reader)?;
    // Prose has a space after its commas.
    let is_prose = sample[layout.first].cells().skip(1).all(|cell| cell.starts_with(' '));
    (layout.named_header.is_some() || layout.fit >= 50 && !is_prose).then_some(layout)
}

/// The rows that are not blank. If it `is_strict`, one that swallows others is an error.
fn rows(
    text: impl Read,
    separator: u8,
    is_strict: bool,
) -> impl Iterator<Item = Result<Row, Problem>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = builder.from_reader(Recorder { text, unused: VecDeque::new() });
    let (mut start, mut next_line, mut record, mut raw) =
        (0, 1, Some(ByteRecord::new()), Vec::new());
    let mut has_line_feeds = false;
    let mut next = move || {
        let mut bytes = record.take().unwrap_or_default();
        let found = reader.read_byte_record(&mut bytes);
        let unused = reader.get_ref().unused.len();
        limits::check(
            unused,
            limits::ROW_BYTES,
            "bytes in a row, which may lack a closing quote",
            Some(next_line),
        )?;
        if !found.map_err(io::Error::from)? {
            return Ok(None);
        }
        let end = reader.position().byte();
        raw.resize((end - std::mem::replace(&mut start, end)) as usize, 0);
        reader.get_mut().unused.read_exact(&mut raw)?;
        // A row that ends in CR LF is cut between the two.
        has_line_feeds |= raw.contains(&b'\n') || reader.get_ref().unused.front() == Some(&b'\n');
        let breaks = |bytes: &[u8]| {
            memchr::memchr_iter(if has_line_feeds { b'\n' } else { b'\r' }, bytes).count()
        };
        let line = next_line
            + breaks(&raw[..raw.iter().take_while(|byte| b"\r\n".contains(byte)).count()]);
        next_line += breaks(&raw);
        let cells = StringRecord::from_byte_record(bytes).map_err(|_| not_utf8(line))?;
        if is_strict && raw.contains(&b'"') && runs_on(&cells, &String::from_utf8_lossy(&raw)) {
            let cause =
                "expected a closing quote, found a cell that runs on past its row".to_owned();
            return Err(Problem::Malformed { line, cause });
        }
        let row = Row::new(line, &cells);
        record = Some(cells.into_byte_record());
        Ok(Some(row))
    };
    std::iter::from_fn(move || next().transpose())
        .filter(|row| !row.as_ref().is_ok_and(|row| row.filled() == 0))
}

/// Keeps the bytes that a row was read from, and ends when one row has taken too many.
struct Recorder<R> {
    text: R,
    unused: VecDeque<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count =
            if self.unused.len() > limits::ROW_BYTES { 0 } else { self.text.read(buffer)? };
        self.unused.extend(&buffer[..count]);
        Ok(count)
    }
}

/// Two stray quotes make valid CSV of the rows between them. Prose has a space after its commas.
fn encloses_rows(row: &Row, separator: u8) -> bool {
    let cuts = |line: &str| {
        line.split(char::from(separator)).skip(1).filter(|cell| !cell.starts_with(' ')).count()
    };
    row.cells().enumerate().any(|(column, cell)| {
        cell.trim().contains('\n')
            && cell.trim().lines().skip(1).all(|line| cuts(line) >= column.max(1))
    })
}

/// Whether a quote that was never closed has taken in more than its cell.
fn runs_on(cells: &StringRecord, raw: &str) -> bool {
    let is_quoted = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    let last = cells.iter().next_back().unwrap_or_default();
    let is_cut_off = !last.is_empty()
        && raw.strip_suffix(last).is_some_and(|rest| rest.ends_with('"'))
        && raw.matches('"').count() % 2 == 1;
    is_cut_off
        || cells
            .iter()
            .take(limits::COLUMNS)
            .any(|cell| (cell.contains('\n') || cell.contains('\r')) && !is_quoted(cell))
}
