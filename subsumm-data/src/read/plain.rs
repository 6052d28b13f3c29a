//! Plain text: one review a line or, where the lines are wrapped, a paragraph.

use super::table::{Row, Table};
use super::{Note, Source};

pub(super) fn table(text: &str, source: &Source) -> Table {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.split(line_end).map(|line| line.trim_end_matches('\r'))).collect();
    let blocks: Vec<&[(usize, &str)]> =
        lines.split(|(_, line)| line.trim().is_empty()).filter(|block| !block.is_empty()).collect();

    let pairs = || blocks.iter().flat_map(|block| block.windows(2));
    let wrapped = pairs().filter(|pair| is_wrapped(pair[0].1, pair[1].1)).count();
    let paragraphs = blocks.len() > 1 && wrapped * 2 > pairs().count();
    source.note(Note::PlainText { paragraphs });

    let row = |lines: &[(usize, &str)]| {
        let texts: Vec<&str> = lines.iter().map(|line| line.1).collect();
        Row { line: lines[0].0, cells: vec![texts.join("\n")].into() }
    };
    let lines_per_review = if paragraphs { usize::MAX } else { 1 };
    let rows = blocks.iter().flat_map(|block| block.chunks(lines_per_review)).map(row).collect();
    Table { header: vec!["text".to_owned()], rows }
}

/// Whether a sentence goes on from a long `line` to the `next`.
fn is_wrapped(line: &str, next: &str) -> bool {
    (30..=120).contains(&line.len())
        && !line.trim_end().ends_with(['.', '!', '?'])
        && !next.trim_start().starts_with(char::is_uppercase)
}
