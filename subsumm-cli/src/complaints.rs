//! `subsumm complaints`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use subsumm::Review;
use subsumm::complaints::{Condenser, Extract, Line, hot_spots};
use subsumm::data::{Format, Note, Sheet};

use crate::args::{Input, Output, conflict};
use crate::progress::Progress;

/// So many reports are condensed between two moves of the bar.
const BATCH: usize = 512;

#[derive(Args)]
pub struct Complaints {
    /// How to condense
    #[arg(long, value_enum, default_value_t = Method::Extract)]
    method: Method,
    /// A folder or hub id from `subsumm train complaints` [default: ready, the one in a build with
    /// the feature `checkpoints`]
    #[arg(long, value_name = "DIR|HUB_ID")]
    model: Option<String>,
    /// List the places and problems that several reports share, instead of every report
    #[arg(long)]
    hot_spots: bool,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    hardware: crate::neural::Hardware,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// The report's own words, chosen by rules; needs no download
    Extract,
    /// Trained networks write the line, and check it against the report
    Neural,
}

pub fn run(args: &Complaints) -> Result<()> {
    args.input.columns.refuse_by()?;
    let progress = Progress::new(&[])?;
    let condenser = args.condenser(&progress)?;
    args.output.write(&args.input.files, |out| {
        let (reports, rows) = args.read(&progress)?;
        let texts: Vec<&str> = reports.iter().map(|report| &*report.text).collect();
        ensure!(
            args.method == Method::Neural
                || texts.iter().any(|text| text.contains(subsumm::text::is_ideograph)),
            "expected reports in Chinese, found none; --text-column names their column"
        );
        let mut lines = Vec::with_capacity(texts.len());
        for batch in texts.chunks(BATCH) {
            lines.extend(condenser.condense_all(batch)?);
            progress.move_to(lines.len(), texts.len());
        }
        let id = |(at, report): (usize, &Review)| {
            report.id.clone().unwrap_or_else(|| (at + 1).to_string())
        };
        let ids: Vec<String> = reports.iter().enumerate().map(id).collect();
        let empty: Vec<&String> = ids
            .iter()
            .zip(&lines)
            .filter(|own| own.1.summary.is_empty())
            .map(|own| own.0)
            .collect();
        if !empty.is_empty() {
            progress.say(&format!(
                "nothing to show for {} of the reports, such as {:?}",
                empty.len(),
                empty[0]
            ));
        }
        let format = args.output.format();
        let sheet = if args.hot_spots {
            spots(&texts, &lines, &ids, format)
        } else {
            each(rows, &lines, &ids, format)
        };
        Ok(progress.aside(|| sheet.write(out, format))?)
    })
}

fn each(mut rows: Sheet, lines: &[Line], ids: &[String], format: Format) -> Sheet {
    if format == Format::Csv {
        rows.add_column("summary", lines.iter().map(|line| json!(line.summary)));
        rows.add_column("intention", lines.iter().map(|line| json!(line.intention)));
        rows.add_column(
            "entities",
            lines.iter().map(|line| line.entities.iter().map(|own| &*own.text).collect()),
        );
        return rows;
    }
    let columns = if is_json(format) { 4 } else { 2 };
    let mut sheet =
        Sheet::new(["id", "summary", "intention", "entities"].into_iter().take(columns));
    for (id, line) in ids.iter().zip(lines) {
        sheet.push([json!(id), json!(line.summary), json!(line.intention), json!(line.entities)]);
    }
    sheet
}

fn spots(texts: &[&str], lines: &[Line], ids: &[String], format: Format) -> Sheet {
    let shown = if is_json(format) || format == Format::Csv { usize::MAX } else { 5 };
    let mut sheet = Sheet::new(["reports", "place", "summary", "ids"]);
    for spot in hot_spots(texts, lines).into_iter().filter(|spot| spot.reports.len() > 1) {
        let more = (spot.reports.len() > shown).then_some("…");
        let own: Value = spot.reports.iter().take(shown).map(|&at| &*ids[at]).chain(more).collect();
        sheet.push([json!(spot.reports.len()), json!(spot.place), json!(spot.summary), own]);
    }
    sheet
}

fn is_json(format: Format) -> bool {
    matches!(format, Format::Json | Format::JsonLines)
}

impl Complaints {
    #[cfg_attr(not(feature = "neural"), expect(unused_variables))]
    fn condenser(&self, progress: &Progress) -> Result<Box<dyn Condenser>> {
        match self.method {
            Method::Extract if self.model.is_some() => {
                Err(conflict("--model needs --method neural").into())
            }
            #[cfg(feature = "neural")]
            Method::Extract if self.hardware.is_given() => {
                Err(conflict("--device and --precision need --method neural").into())
            }
            Method::Extract => Ok(Box::new(Extract::new())),
            #[cfg(feature = "neural")]
            Method::Neural => {
                use crate::neural::{READY, complaint_model, download_reporter};
                let model = complaint_model(self.model.as_deref().unwrap_or(READY))?
                    .on_download(download_reporter(progress));
                Ok(Box::new(subsumm::complaints::neural::Neural::load(
                    model,
                    &self.hardware.device(),
                )?))
            }
            #[cfg(not(feature = "neural"))]
            Method::Neural => anyhow::bail!(crate::job::NO_NEURAL),
        }
    }

    fn read(&self, progress: &Progress) -> Result<(Vec<Review>, Sheet)> {
        let notes = progress.clone();
        let reader = self.input.columns.reader().on_note(move |file, note| match note {
            Note::Columns { text, .. } => notes.say(&format!("{file}: reports in {text:?}")),
            Note::SeveralEntities(_)
            | Note::UnclearDates(_)
            | Note::UnreadableDates(_)
            | Note::UnreadableRatings(_) => {}
            note => notes.say(&format!("{file}: {note}")),
        });
        let read = |path: &Path| {
            let (name, bytes) = crate::job::open(path)?;
            reader.read_rows(&name, bytes)
        };
        let (mut reports, mut rows) = (Vec::new(), Sheet::default());
        for file in self.input.files.iter().map(PathBuf::as_path).map(read) {
            let (own_reports, own_rows) = file?;
            reports.extend(own_reports);
            rows.append(own_rows);
        }
        Ok((reports, rows))
    }
}
