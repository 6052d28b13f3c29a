use std::io::{self, Write};

// `plain` also drops control characters, so a review cannot send escape codes to the terminal.
use subsumm_core::text::plain;

use super::{Report, count_reviews, quotes};

pub(super) fn write(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    writeln!(out, "{}\n{}", plain(&report.heading()), report.counts())?;
    writeln!(out, "\n{}", plain(&report.verdict()))?;
    for ((heading, points), bullet) in report.sections().zip(['+', '-']) {
        writeln!(out, "\n{heading}")?;
        if points.is_empty() {
            writeln!(out, "  None found.")?;
        }
        for point in points {
            writeln!(out, "  {bullet} {} ({})", plain(&point.text), count_reviews(point.support))?;
            for evidence in quotes(point) {
                writeln!(out, "      \"{}\"", plain(&evidence.quote))?;
            }
        }
    }
    Ok(())
}
