//! The promises that a written line must keep.

use std::sync::LazyLock;

use regex::Regex;

use super::{Draft, Reading};
use crate::Line;
use crate::addresses::Level;
use crate::clauses::{self, Role};
use crate::folded::{length, pattern};
use crate::report::{Entity, Report};

pub(super) static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "[0-9]+(?:[.,:][0-9]+)*[十百千万亿]*|[零〇一二两三四五六七八九十百千万亿]{2,}|[二两三四五六七八九十百千万亿]",
    )
});

impl Reading {
    /// The line of `draft`, or `None` if it has a name or a number that the report lacks, or
    /// anything private, or is only a greeting.
    pub fn checked(&self, draft: &Draft) -> Option<Line> {
        let (report, own) = (&self.report, Report::new(&draft.intention, &[]));
        let text = &own.text.text;
        let found = |name: &str| report.find(name, Level::Town).is_some();
        let is_true = own.entities.iter().all(|entity| found(own.name(entity)))
            && NUMBER.find_iter(text).all(|number| {
                NUMBER.find_iter(&report.text.text).any(|known| known.as_str() == number.as_str())
            });
        let is_discreet = own.private.is_empty()
            && report.private.iter().all(|span| !text.contains(report.text.get(span)));
        let is_matter = clauses::split(&own).iter().any(|clause| clause.role == Role::Matter)
            && length(text) > 2;
        let named = draft
            .names
            .iter()
            .map(|name| report.find(&name.text, name.level).filter(|_| length(&name.text) > 1));
        let mut entities: Vec<Entity> =
            named.collect::<Option<_>>().filter(|_| is_true && is_discreet && is_matter)?;
        entities.dedup();
        // A person whom the rules cannot place may be the writer.
        entities.retain(|entity| entity.level != Level::Person || !self.is_chinese());
        if entities.is_empty() {
            entities.extend(
                self.extraction
                    .subject
                    .iter()
                    .filter(|entity| text.contains(report.name(entity)))
                    .cloned(),
            );
        }
        Some(Line::new(
            entities.iter().map(|entity| report.mention(entity)).collect(),
            &draft.intention,
        ))
    }
}
