//! Rows of values under a header, in any format.

use std::io::{self, Write};

use serde_json::{Map, Value};
use subsumm_core::text::plain;
use unicode_width::UnicodeWidthStr;

use super::{Format, html, markdown, spreadsheet};

/// One long cell must not pad every other row.
const WIDEST: usize = 100;

/// A table of results. Its text cannot become markup, a formula or an escape code.
///
/// ```
/// use subsumm_data::{Format, Sheet};
///
/// let mut sheet = Sheet::new(["label", "probability"]);
/// sheet.push(["=pos".into(), 0.75.into()]);
/// let mut csv = Vec::new();
/// sheet.write(&mut csv, Format::Csv)?;
/// assert!(csv.ends_with(b"'=pos,0.75\r\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    header: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Sheet {
    /// A sheet with these columns, and no rows.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. Cells that it lacks are null, which JSON leaves out.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Value>) {
        let cells = cells.into_iter().chain(std::iter::repeat(Value::Null));
        self.rows.push(cells.take(self.header.len()).collect());
    }

    /// Adds a column on the right. If its name is taken, a number is put after it.
    pub fn add_column(&mut self, name: &str, cells: impl IntoIterator<Item = Value>) {
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        self.header.extend(names.find(|name| !self.header.contains(name)));
        let cells = cells.into_iter().chain(std::iter::repeat(Value::Null));
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }

    /// Adds the rows of `other`, with each of its columns under the one of that name or a new one.
    pub fn append(&mut self, other: Self) {
        let mut places = Vec::new();
        for name in other.header {
            let free =
                (0..self.header.len()).find(|at| self.header[*at] == name && !places.contains(at));
            places.push(free.unwrap_or(self.header.len()));
            self.header.extend(free.is_none().then_some(name));
        }
        self.rows.iter_mut().for_each(|row| row.resize(self.header.len(), Value::Null));
        for cells in other.rows {
            let mut row = vec![Value::Null; self.header.len()];
            places.iter().zip(cells).for_each(|(&at, cell)| row[at] = cell);
            self.rows.push(row);
        }
    }

    /// JSON has an object for each row. Text and Markdown round fractions to three places.
    pub fn write(&self, mut out: impl Write, format: Format) -> io::Result<()> {
        let objects = self.rows.iter().map(|row| -> Map<String, Value> {
            let cells = self.header.iter().cloned().zip(row.iter().cloned());
            cells.filter(|(_, value)| !value.is_null()).collect()
        });
        match format {
            Format::Json => writeln!(out, "{:#}", objects.collect::<Value>()),
            Format::JsonLines => {
                objects.map(Value::from).try_for_each(|row| writeln!(out, "{row}"))
            }
            Format::Csv => {
                spreadsheet::header(&mut out, &self.header)?;
                self.rows.iter().try_for_each(|row| spreadsheet::row(&mut out, row))
            }
            Format::Markdown => {
                let mut lines = self.shown(markdown::escape);
                lines.insert(1, vec!["---".to_owned(); self.header.len()]);
                lines.iter().try_for_each(|cells| writeln!(out, "| {} |", cells.join(" | ")))
            }
            Format::Html => html::write_table(&mut out, &self.shown(plain)),
            Format::Text => aligned(out, &self.shown(plain)),
        }
    }

    /// The header and the rows, as people read them.
    fn shown(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let show = |value: &Value| match value.as_f64() {
            Some(fraction) if value.is_f64() => format!("{fraction:.3}"),
            _ => escape(&text(value)),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(show).collect());
        [self.header.iter().map(|name| escape(name)).collect()].into_iter().chain(rows).collect()
    }
}

/// A value without JSON's quotes and brackets.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn aligned(mut out: impl Write, lines: &[Vec<String>]) -> io::Result<()> {
    let widest = |column: usize| {
        lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0).min(WIDEST)
    };
    let widths: Vec<usize> = (0..lines[0].len()).map(widest).collect();
    lines.iter().try_for_each(|cells| {
        let padded = cells.iter().zip(&widths);
        let line: String = padded
            .map(|(cell, width)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()) + 2))
            .collect();
        writeln!(out, "{}", line.trim_end())
    })
}
