//! CSV as spreadsheets read it.

use std::io::{self, Write};

use serde_json::Value;
use subsumm_core::Perspective;

use super::{Report, sheet};

pub(super) const REPORT_HEADER: [&str; 10] = [
    "id", "name", "reviews", "section", "point", "aspect", "support", "quote 1", "quote 2",
    "quote 3",
];

/// A row for each point, or one that says why there is none.
pub(super) fn write(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let mut write = |section: String, mut cells: Vec<Value>| {
        let Report { id, name, summary, .. } = *report;
        cells.splice(..0, [id.into(), name.into(), summary.reviews.into(), section.into()]);
        cells.resize(REPORT_HEADER.len(), Value::Null);
        row(out, &cells)
    };
    if let Some(error) = report.error {
        return write("error".to_owned(), vec![error.into()]);
    }
    if Perspective::ALL.iter().all(|&section| report.summary.points(section).is_empty()) {
        return write("none".to_owned(), Vec::new());
    }
    for section in [Perspective::Verdict, Perspective::Pros, Perspective::Cons] {
        for point in report.summary.points(section) {
            let own = [(&*point.text).into(), (&*point.aspect).into(), point.support.into()];
            let quotes = point.evidence.iter().map(|evidence| (&*evidence.quote).into());
            write(section.to_string(), own.into_iter().chain(quotes).collect())?;
        }
    }
    Ok(())
}

/// Excel needs the byte-order mark to read UTF-8.
pub(super) fn header(out: &mut impl Write, names: &[impl AsRef<str>]) -> io::Result<()> {
    out.write_all("\u{feff}".as_bytes())?;
    row(out, &names.iter().map(|name| name.as_ref().into()).collect::<Vec<_>>())
}

/// An apostrophe goes before text that a spreadsheet would run as a formula.
pub(super) fn row(out: &mut impl Write, cells: &[Value]) -> io::Result<()> {
    let guarded = |value: &Value| {
        let text = sheet::text(value).replace(|c: char| c.is_control() && !c.is_whitespace(), "");
        let is_formula =
            text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula && text.parse::<f64>().is_err() { format!("'{text}") } else { text }
    };
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(vec![]);
    writer.write_record(cells.iter().map(guarded))?;
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
