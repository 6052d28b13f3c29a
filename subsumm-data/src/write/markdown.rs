use std::io::{self, Write};

use subsumm_core::text::plain;

use super::{Format, Report, Section, count_reviews, quotes, shown};

pub(super) fn write(out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
    writeln!(out, "# {}\n\n{}", escape(&report.heading()), report.counts())?;
    writeln!(out, "\n{}", escape(&report.verdict()))?;
    for Section { heading, points, note, .. } in report.sections() {
        writeln!(out, "\n## {heading}\n")?;
        if points.is_empty() {
            writeln!(out, "None found.")?;
        }
        for point in points {
            writeln!(
                out,
                "- **{}** ({})",
                escape(&shown(&point.text)),
                count_reviews(point.support)
            )?;
            for evidence in quotes(point) {
                writeln!(out, "  - “{}”", escape(&shown(&evidence.quote)))?;
            }
        }
        note.iter().try_for_each(|note| writeln!(out, "\n{note}"))?;
    }
    if let Some(topics) = report.topics() {
        writeln!(out, "\n## Topics\n")?;
        topics.write(out, Format::Markdown)?;
    }
    Ok(())
}

/// `text` on one line, with nothing left that Markdown would take for markup.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in plain(text).chars() {
        if "\\`*_[]<>&#|~$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
