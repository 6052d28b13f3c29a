//! The part of a report that the encoder reads.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::addresses::Level;
use crate::clauses::{Clause, Role};
use crate::cues::REQUEST;
use crate::extract::Extraction;
use crate::folded::{Span, pattern, touches};
use crate::report::Report;

/// A number or a Latin word is one unit, so that it is copied whole.
static UNIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[0-9]\.[0-9]|[\p{Latin}0-9]['’][a-zA-Z]|[\p{Latin}0-9])+|\S"));

pub(super) fn units(text: &str) -> impl Iterator<Item = Span> {
    UNIT.find_iter(text).map(|found| found.range())
}

/// Up to `most` units, in order. Greetings and what is private are left out. A long report keeps
/// its opening, and then its later places and requests, with the last request first.
pub(super) fn abridge(
    report: &Report,
    clauses: &[Clause],
    extraction: &Extraction,
    most: usize,
) -> Vec<Span> {
    let text = &report.text.text;
    let units_of = |clause: &Clause| -> Vec<Span> {
        let mark = text[clause.span.end..].chars().next().filter(|&c| ",。.;!?:".contains(c));
        let end = clause.span.end + mark.map_or(0, char::len_utf8);
        let own = units(&text[clause.span.start..end])
            .map(|unit| clause.span.start + unit.start..clause.span.start + unit.end);
        own.filter(|unit| !touches(&report.private, unit)).take(most / 2).collect()
    };
    let (mut seen, mut before) = (FxHashSet::default(), 0);
    let kept = clauses.iter().filter(|clause| clause.role != Role::Courtesy).map(|clause| {
        let places =
            report.entities_in(&clause.span).iter().filter(|entity| entity.level > Level::Office);
        let has_new_place = places.filter(|entity| seen.insert(report.name(entity))).count() > 0;
        let chosen =
            extraction.intention.iter().chain(extraction.subject.iter().map(|entity| &entity.span));
        let is_chosen = chosen.into_iter().any(|span| clause.span.contains(&span.start));
        let (units, start) = (units_of(clause), clause.span.start);
        let rank = match (has_new_place, REQUEST.is_match(report.text.get(&clause.span))) {
            _ if is_chosen => (0, start),
            _ if before < most * 2 / 5 => (1, start),
            (true, true) => (2, start),
            // The first places and the last requests take turns.
            (true, false) => (3, start),
            (false, true) => (3, text.len() - start),
            (false, false) => (4, start),
        };
        before += units.len();
        (rank, units)
    });
    let (mut ranked, mut units): (Vec<_>, Vec<Span>) = (kept.collect(), Vec::new());
    ranked.sort_by_key(|clause| clause.0);
    for (_, own) in ranked {
        if units.len() + own.len() <= most {
            units.extend(own);
        }
    }
    units.sort_by_key(|unit| unit.start);
    units
}
