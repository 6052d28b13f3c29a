//! Plain text: one review a line or, where the lines are wrapped, a paragraph.

use std::io::{BufRead, Read};

use super::decode::{Text, not_utf8};
use super::table::{Row, Table};
use super::{Note, Source, limits};
use crate::Problem;

pub(super) fn table(head: &str, mut text: Text<'_>, source: &Source) -> Result<Table, Problem> {
    let line_end = if head.contains('\r') && !head.contains('\n') { b'\r' } else { b'\n' };
    let paragraphs = has_paragraphs(&head.split(char::from(line_end)).collect::<Vec<_>>());
    source.note(Note::PlainText { paragraphs });

    let (mut table, mut review, mut first) =
        (source.table(vec!["text".to_owned()]), String::new(), 0);
    for number in 1.. {
        let mut bytes = Vec::new();
        text.by_ref().take(limits::REVIEW_BYTES as u64 + 3).read_until(line_end, &mut bytes)?;
        let length = review.len() + bytes.trim_ascii_end().len().max(bytes.len().saturating_sub(2));
        limits::check(length, limits::REVIEW_BYTES, "bytes in a review", Some(number))?;
        let line =
            str::from_utf8(&bytes).map_err(|_| not_utf8(number))?.trim_end_matches(['\r', '\n']);
        let is_blank = line.trim().is_empty();
        if !is_blank {
            if review.is_empty() {
                first = number
            } else {
                review.push('\n')
            }
            review += line;
        }
        if !review.is_empty() && (is_blank || !paragraphs) {
            table.push(Row::new(first, [std::mem::take(&mut review)]))?;
        }
        if bytes.is_empty() {
            break;
        }
    }
    Ok(table)
}

fn has_paragraphs(lines: &[&str]) -> bool {
    let blocks: Vec<&[&str]> =
        lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty()).collect();
    let pairs = || blocks.iter().flat_map(|block| block.windows(2));
    blocks.len() > 1
        && pairs().filter(|pair| is_wrapped(pair[0].trim_end(), pair[1])).count() * 2
            > pairs().count()
}

/// Whether a sentence goes on from a long `line` to the `next`.
fn is_wrapped(line: &str, next: &str) -> bool {
    (30..=120).contains(&line.len())
        && !line.ends_with(['.', '!', '?', '。', '！', '？'])
        && !next.trim_start().starts_with(char::is_uppercase)
}
