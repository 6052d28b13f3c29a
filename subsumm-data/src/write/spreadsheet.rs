//! CSV as spreadsheets read it.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::Value;
use subsumm_core::text::{masked, plain};
use subsumm_core::{Side, Summary};

use super::{Report, sheet};

pub(super) const REPORT_HEADER: [&str; 10] = [
    "id", "name", "reviews", "section", "point", "aspect", "support", "quote 1", "quote 2",
    "quote 3",
];

/// A row for each point and for each side of a topic, or one that says why there is none.
pub(super) fn write(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    let mut write = |section: &str, mut cells: Vec<Value>| {
        let Report { id, name, summary, .. } = *report;
        cells.splice(..0, [id.into(), name.into(), summary.reviews.into(), section.into()]);
        cells.resize(REPORT_HEADER.len(), Value::Null);
        row(out, &cells)
    };
    if let Some(error) = report.error {
        return write("error", vec![error.into()]);
    }
    let Summary { verdict, pros, cons, requests, alerts, topics, .. } = report.summary;
    let sections = [
        ("verdict", verdict),
        ("pros", pros),
        ("cons", cons),
        ("requests", requests),
        ("alerts", alerts),
    ];
    if sections.iter().all(|(_, points)| points.is_empty()) {
        return write("none", Vec::new());
    }
    for (section, points) in sections {
        for point in points {
            let own =
                [without_personal_data(&point.text), (&*point.aspect).into(), point.support.into()];
            let quotes =
                point.evidence.iter().map(|evidence| without_personal_data(&evidence.quote));
            write(section, own.into_iter().chain(quotes).collect())?;
        }
    }
    for topic in topics {
        for (section, side) in
            [("topic praise", Side::Praise), ("topic complaints", Side::Complaint)]
        {
            write(
                section,
                vec![Value::Null, (&*topic.name).into(), topic.side(side).len().into()],
            )?;
        }
    }
    Ok(())
}

/// `text` as it is, unless it has personal data, which entities and markup could hide.
fn without_personal_data(text: &str) -> Value {
    match masked(&plain(text)) {
        Cow::Owned(masked) => masked.into(),
        Cow::Borrowed(_) => text.into(),
    }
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
