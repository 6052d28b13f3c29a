//! One self-contained page. The templates escape every text, and the page's policy bars scripts.

mod entity;
mod ratings;
mod trend;

use std::io::{self, BufWriter, Seek, Write};

use askama::Template;
use subsumm_core::Review;
use tempfile::SpooledTempFile;

use super::{Report, shown};
use entity::Section;
use ratings::Spread;

/// The sections wait in memory until they take this much, and then in a temporary file.
const MEMORY_BYTES: usize = 16 << 20;
const END: &str = "</main>\n</body>\n</html>\n";

/// The overview comes first, so nothing is written until the last entity is known.
#[derive(Debug)]
pub(super) struct Page {
    rows: Vec<Row>,
    sections: BufWriter<SpooledTempFile>,
}

/// An entity in the overview.
#[derive(Debug)]
struct Row {
    heading: String,
    reviews: usize,
    spread: Option<Spread>,
    /// The first of each, with its support.
    leads: [Option<(String, usize)>; 2],
}

#[derive(Template)]
#[template(path = "start.html")]
struct Start<'a> {
    title: &'a str,
    /// Each with the number of its section.
    overview: Vec<(usize, &'a Row)>,
    table: &'a [Vec<String>],
}

impl Default for Page {
    fn default() -> Self {
        Self { rows: Vec::new(), sections: BufWriter::new(SpooledTempFile::new(MEMORY_BYTES)) }
    }
}

impl Page {
    pub fn add(&mut self, report: &Report<'_>, reviews: &[Review]) -> io::Result<()> {
        let section = Section::new(self.rows.len(), report, reviews);
        section.write_into(&mut self.sections)?;
        let summary = report.summary;
        let leads = [&summary.pros, &summary.cons]
            .map(|points| points.first().map(|point| (shown(&point.text), point.support)));
        self.rows.push(Row {
            heading: section.heading,
            reviews: summary.reviews,
            spread: section.spread,
            leads,
        });
        Ok(())
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        let (title, mut overview) = match &self.rows[..] {
            [only] => (&*only.heading, Vec::new()),
            all => ("What reviewers say", all.iter().enumerate().collect()),
        };
        overview.sort_by_key(|(_, row)| std::cmp::Reverse(row.reviews));
        Start { title, overview, table: &[] }.write_into(out)?;
        let mut sections = self.sections.into_inner()?;
        sections.rewind()?;
        io::copy(&mut sections, out)?;
        out.write_all(END.as_bytes())
    }
}

/// A page with one table, whose first row is its header.
pub(super) fn write_table(out: &mut impl Write, table: &[Vec<String>]) -> io::Result<()> {
    Start { title: "SubSumm", overview: Vec::new(), table }.write_into(out)?;
    out.write_all(END.as_bytes())
}

/// The length of a bar. Only a count of zero has none.
fn percent(count: usize, most: usize) -> usize {
    (100 * count).div_ceil(most.max(1))
}
