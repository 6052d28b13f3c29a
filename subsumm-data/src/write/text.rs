use std::io::{self, Write};

use subsumm_core::text::plain;

use super::{Format, Report, Section, count_reviews, quotes, shown};

pub(super) fn write(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    writeln!(out, "{}\n{}", plain(&report.heading()), report.counts())?;
    writeln!(out, "\n{}", plain(&report.verdict()))?;
    for Section { heading, bullet, points, note } in report.sections() {
        writeln!(out, "\n{heading}")?;
        if points.is_empty() {
            writeln!(out, "  None found.")?;
        }
        for point in points {
            writeln!(out, "  {bullet} {} ({})", shown(&point.text), count_reviews(point.support))?;
            for evidence in quotes(point) {
                writeln!(out, "      \"{}\"", shown(&evidence.quote))?;
            }
        }
        note.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
    }
    if let Some(topics) = report.topics() {
        writeln!(out)?;
        topics.write(out, Format::Text)?;
    }
    Ok(())
}
