//! Excel's xlsx.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use calamine::{DataRef, Reader as _, SheetType, SheetVisible, Xlsx};

use super::header::{Layout, SAMPLE};
use super::names::key;
use super::table::{Row, Table};
use super::{Note, Source, limits};
use crate::Problem;

type Book = Xlsx<BufReader<File>>;

/// The sheet that was asked for, or the first that has a column of reviews, or the first of all.
pub(super) fn table(mut file: File, source: &Source) -> Result<Table, Problem> {
    check_size(&mut file)?;
    let mut book = Book::new(BufReader::new(file)).map_err(damaged)?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let (mut names, mut hidden) = (Vec::new(), Vec::new());
    sheets.for_each(|sheet| {
        if sheet.visible == SheetVisible::Visible { &mut names } else { &mut hidden }
            .push(sheet.name.clone())
    });
    if let Some(name) = &source.reader.sheet {
        names.append(&mut hidden);
        let own = names.iter().find(|own| key(own) == key(name)).cloned();
        names =
            vec![own.ok_or_else(|| Problem::UnknownSheet { name: name.clone(), sheets: names })?];
    }
    let mut layouts = Vec::new();
    for name in &names {
        let sample: Vec<Row> = rows(&mut book, name)?.take(SAMPLE).collect::<Result<_, _>>()?;
        // A sheet leaves out the blank cells at the end of a row.
        let width = sample.iter().map(Row::width).max().unwrap_or(0);
        let padded =
            |row: &Row| Row::new(row.line, row.cells().chain(std::iter::repeat("")).take(width));
        let sample: Vec<Row> = sample.iter().map(padded).collect();
        let layout = Layout::of(&sample, &source.reader)
            .or_else(|| Layout::of_one_column(&sample, &source.reader));
        layouts.extend(layout.map(|layout| (name, Layout { width, ..layout })));
    }
    let chosen = layouts.iter().position(|own| own.1.named_header.is_some()).unwrap_or(0);
    if layouts.len() > 1 {
        let others =
            layouts.iter().enumerate().filter(|own| own.0 != chosen).map(|own| own.1.0.clone());
        source.note(Note::Sheet { read: layouts[chosen].0.clone(), ignored: others.collect() });
    }
    let (name, layout) = layouts.get(chosen).ok_or(Problem::Empty)?;
    let mut merged = book.merge_cells_by_sheet_name(name).map_err(damaged)?;
    merged.retain(|cells| cells.start.0 < cells.end.0);
    let mut merged = Merged {
        ends: merged.iter().map(|cells| (cells.start, cells.end.0)).collect(),
        open: HashMap::new(),
    };
    // A remark beside the table is in no column.
    let fitted =
        |row: Row| Row::new(row.line, row.cells().chain(std::iter::repeat("")).take(layout.width));
    layout.table(rows(&mut book, name)?.map(|row| row.map(|row| merged.fill(fitted(row)))), source)
}

/// Cells that span several rows. Only the first of them holds the value.
struct Merged {
    /// By the first row and the column, the last row.
    ends: HashMap<(u32, u32), u32>,
    /// By the column, the last row and the value.
    open: HashMap<u32, (u32, String)>,
}

impl Merged {
    fn fill(&mut self, row: Row) -> Row {
        let number = row.line as u32 - 1;
        let cells = row.cells().zip(0..).map(|(cell, column)| {
            self.open.extend(
                self.ends.get(&(number, column)).map(|&end| (column, (end, cell.to_owned()))),
            );
            self.open
                .get(&column)
                .filter(|open| number <= open.0)
                .map_or(cell, |open| &open.1)
                .to_owned()
        });
        Row::new(row.line, cells)
    }
}

/// An archive may claim to be smaller than it is, so its parts are unpacked once to see.
fn check_size(file: &mut File) -> Result<(), Problem> {
    let packed = file.metadata()?.len();
    let mut archive = zip::ZipArchive::new(BufReader::new(&mut *file)).map_err(damaged)?;
    let mut sizes = (0..archive.len()).map(|at| archive.by_index_raw(at).map(|part| part.size()));
    let claimed = sizes
        .try_fold(0_u64, |sum, size| size.map(|size| sum.saturating_add(size)))
        .map_err(damaged)?;
    limits::check(claimed as usize, limits::UNPACKED_BYTES, "bytes in an unpacked workbook", None)?;
    limits::check_growth(packed, claimed)?;
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(damaged)?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? > size {
            return Err(damaged("a part that is larger than it claims"));
        }
    }
    Ok(file.rewind()?)
}

/// Cell by cell, since a stray one far from the rest would make the whole grid enormous.
fn rows<'a>(
    book: &'a mut Book,
    sheet: &str,
) -> Result<impl Iterator<Item = Result<Row, Problem>> + use<'a>, Problem> {
    let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let cells = std::iter::from_fn(move || reader.next_cell().transpose()).fuse();
    let cells = cells.map(|cell| cell.map(|cell| (cell.get_position(), text(cell.get_value()))));
    let mut cells = cells
        .filter(|cell| !cell.as_ref().is_ok_and(|(_, text)| text.trim().is_empty()))
        .peekable();
    let mut next = move || {
        let (mut own, mut line, mut bytes) = (Vec::new(), None, 0);
        while let Some(cell) = cells.next_if(|cell| {
            !cell.as_ref().is_ok_and(|((row, _), _)| line.is_some_and(|line| line != *row))
        }) {
            let ((row, column), text) = cell.map_err(damaged)?;
            (line, bytes) = (Some(row), bytes + text.len());
            limits::check(column as usize, limits::COLUMNS, "columns", Some(row as usize + 1))?;
            limits::check(bytes, limits::ROW_BYTES, "bytes in a row", Some(row as usize + 1))?;
            own.resize(own.len().max(column as usize + 1), String::new());
            own[column as usize] = text;
        }
        Ok(line.map(|line| Row::new(line as usize + 1, own)))
    };
    Ok(std::iter::from_fn(move || next().transpose()))
}

fn text(cell: &DataRef<'_>) -> String {
    match cell {
        DataRef::DateTime(time)
            if let Some(time) = time.as_datetime().filter(|_| time.is_datetime()) =>
        {
            time.to_string().trim_end_matches(" 00:00:00").to_owned()
        }
        DataRef::Error(_) => String::new(),
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::Damaged(format!(
        "expected an xlsx workbook, found another or a damaged archive: {}",
        cause.to_string()
    ))
}
