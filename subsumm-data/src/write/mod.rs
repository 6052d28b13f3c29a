mod file;
mod html;
mod markdown;
mod sheet;
mod spreadsheet;
mod text;

use std::io::{self, Write};

use serde::Serialize;
use subsumm_core::text::{masked, plain};
use subsumm_core::{Evidence, Perspective, Point, Review, Summary, Topic};

pub use file::OutputFile;
pub use sheet::Sheet;

/// How summaries are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For reading in a terminal.
    #[default]
    Text,
    /// Markdown, with the reviews' own markup escaped.
    Markdown,
    /// One JSON array of all entities.
    Json,
    /// One JSON object a line.
    JsonLines,
    /// For spreadsheets: a row for each point, in which no text can run as a formula.
    Csv,
    /// One page with charts, which loads nothing and runs no script.
    Html,
}

/// An entity's summary, under its id and name.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Report<'a> {
    /// The entity's id.
    pub id: &'a str,
    /// The entity's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// What its reviews say.
    #[serde(flatten)]
    pub summary: &'a Summary,
    /// Why the summary is empty, if summarising failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a str>,
}

impl<'a> Report<'a> {
    /// A report with no name and no error.
    pub fn new(id: &'a str, summary: &'a Summary) -> Self {
        Self { id, name: None, summary, error: None }
    }

    fn heading(&self) -> String {
        match self.name {
            Some(name) => format!("{name} ({})", self.id),
            None if self.id.is_empty() => "(no id)".to_owned(),
            None => self.id.to_owned(),
        }
    }

    /// "140 reviews (3 are copies, counted once); 2 skipped (1 in French)"
    fn counts(&self) -> String {
        let Summary { reviews, skipped, copies, other_languages, .. } = self.summary;
        let mut counts = count_reviews(*reviews);
        if *copies > 0 {
            counts += &format!(" ({copies} repeated, counted once)");
        }
        if *skipped > 0 {
            counts += &format!("; {skipped} skipped");
        }
        if !other_languages.is_empty() {
            let each = other_languages.iter().map(|(name, count)| format!("{count} in {name}"));
            counts += &format!(" ({})", each.collect::<Vec<_>>().join(", "));
        }
        counts
    }

    /// The verdict as one paragraph, or the error in its place.
    fn verdict(&self) -> String {
        self.error.map_or_else(
            || shown(&self.summary.text(Perspective::Verdict)),
            |error| format!("No summary: {error}."),
        )
    }

    /// Pros and cons, and alerts and requests if there are any.
    fn sections(&self) -> impl Iterator<Item = Section<'a>> {
        let Summary { pros, cons, requests, alerts, unhappy, explained, .. } = self.summary;
        let coverage = (*unhappy > 0 && !cons.is_empty()).then(|| {
            let share = (100.0 * *explained as f32 / *unhappy as f32).round();
            format!(
                "These cons explain {share}% of the unhappy reviews ({explained} of {unhappy})."
            )
        });
        let sections = [
            Section { heading: "Alerts", bullet: '!', points: alerts, note: None },
            Section { heading: "Pros", bullet: '+', points: pros, note: None },
            Section { heading: "Cons", bullet: '-', points: cons, note: coverage },
            Section { heading: "Requests", bullet: '?', points: requests, note: None },
        ];
        let is_summarized = self.error.is_none();
        sections.into_iter().filter(move |own| {
            is_summarized && (!own.points.is_empty() || matches!(own.bullet, '+' | '-'))
        })
    }

    /// A row for each topic, with its counts. `None` if there are no topics.
    fn topics(&self) -> Option<Sheet> {
        let mut sheet = Sheet::new(["topic", "praise", "complaints"]);
        for Topic { name, praise, complaints } in &self.summary.topics {
            sheet.push([name.as_str().into(), praise.len().into(), complaints.len().into()]);
        }
        (!self.summary.topics.is_empty()).then_some(sheet)
    }
}

struct Section<'a> {
    heading: &'static str,
    bullet: char,
    points: &'a [Point],
    note: Option<String>,
}

/// A reviewer's words as people are shown them: on one line, and without markup or personal data.
/// `plain` also drops control characters, so a review cannot send escape codes to a terminal.
fn shown(text: &str) -> String {
    masked(&plain(text)).into_owned()
}

/// A point that is a whole sentence of a review need not be shown twice.
fn quotes(point: &Point) -> impl Iterator<Item = &Evidence> {
    point.evidence.iter().filter(|evidence| plain(&evidence.quote) != point.text)
}

fn count_reviews(count: usize) -> String {
    format!("{count} review{}", if count == 1 { "" } else { "s" })
}

/// Writes reports one after another.
///
/// ```
/// use subsumm_core::Summary;
/// use subsumm_data::{Format, Report, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::JsonLines);
/// writer.write(&Report::new("mug", &Summary::default()))?;
/// assert!(writer.finish()?.starts_with(br#"{"id":"mug","reviews":0,"#));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    is_first: bool,
    page: html::Page,
}

impl<W: Write> Writer<W> {
    /// A writer of `format` to `out`.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, is_first: true, page: html::Page::default() }
    }

    /// Writes one entity's report.
    pub fn write(&mut self, report: &Report<'_>) -> io::Result<()> {
        self.write_with_reviews(report, &[])
    }

    /// The same, with the reviews that were summarised. HTML needs them for its charts of ratings
    /// and dates, and to show each quote in its place.
    pub fn write_with_reviews(
        &mut self,
        report: &Report<'_>,
        reviews: &[Review],
    ) -> io::Result<()> {
        let out = &mut self.out;
        match (self.format, std::mem::take(&mut self.is_first)) {
            (Format::Json, true) => writeln!(out, "[")?,
            (Format::Csv, true) => spreadsheet::header(out, &spreadsheet::REPORT_HEADER)?,
            (Format::Json, false) => writeln!(out, ",")?,
            (Format::Text | Format::Markdown, false) => writeln!(out)?,
            _ => {}
        }
        match self.format {
            Format::Text => text::write(out, report),
            Format::Markdown => markdown::write(out, report),
            Format::Html => self.page.add(report, reviews),
            Format::Csv => spreadsheet::write(out, report),
            Format::Json => Ok(serde_json::to_writer_pretty(out, report)?),
            Format::JsonLines => writeln!(out, "{}", serde_json::to_string(report)?),
        }
    }

    /// Ends the document, flushes it and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Json {
            writeln!(self.out, "{}", if self.is_first { "[]" } else { "\n]" })?;
        }
        if self.format == Format::Html {
            self.page.write(&mut self.out)?;
        }
        self.out.flush()?;
        Ok(self.out)
    }
}
