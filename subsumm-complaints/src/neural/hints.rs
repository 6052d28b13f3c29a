//! What the rules know, for networks that have too little data to find it out.

use rustc_hash::FxHashMap;
use subsumm_models::complaints::Hints;

use crate::clauses::{Clause, Role};
use crate::extract::Extraction;
use crate::folded::Span;
use crate::report::Report;

/// Classes of jieba's tags. A word has the first that fits.
const TAGS: [&str; 14] = ["nr", "ns", "nt", "nz", "n", "v", "a", "m", "t", "p", "u", "d", "j", "x"];

/// Gives each fact the next free bits. Trained networks depend on the order.
#[derive(Default, Clone, Copy)]
pub(super) struct Facts {
    bits: Hints,
    used: usize,
}

impl Facts {
    pub fn flag(self, holds: bool) -> Self {
        self.one_of(1, holds.then_some(0))
    }

    /// A `choice` past the last is the last.
    pub fn one_of(self, count: usize, choice: Option<usize>) -> Self {
        debug_assert!(self.used + count <= Hints::BITS as usize);
        let bit = choice.map_or(0, |choice| 1 << (self.used + choice.min(count - 1)));
        Self { bits: self.bits | bit, used: self.used + count }
    }

    pub fn done(self) -> Hints {
        self.bits
    }
}

/// The word and the entity that `unit` is part of.
pub(super) fn lexical(report: &Report, unit: &Span) -> Facts {
    let (words, entities) = (&report.text.words, &report.entities);
    let word = words.get(words.partition_point(|word| word.span.end <= unit.start));
    let entity = entities.get(entities.partition_point(|entity| entity.span.end <= unit.start));
    let entity = entity.filter(|entity| entity.span.start < unit.end);
    let edges =
        |span: &Span| usize::from(span.start >= unit.start) + 2 * usize::from(span.end <= unit.end);
    Facts::default()
        .one_of(4, word.map(|word| edges(&word.span)))
        .one_of(TAGS.len(), word.and_then(|word| TAGS.iter().position(|tag| word.is(&[tag]))))
        .one_of(4, entity.map(|entity| edges(&entity.span)))
        .one_of(10, entity.map(|entity| entity.level as usize))
}

pub(super) fn of_units(
    report: &Report,
    clauses: &[Clause],
    extraction: &Extraction,
    units: &[Span],
) -> Vec<Hints> {
    let text = &report.text;
    let mut pairs = FxHashMap::<&str, usize>::default();
    let pair = |pair: &[Span]| &text.text[pair[0].start..pair[1].end];
    let all: Vec<Span> = super::abridge::units(&text.text).collect();
    all.windows(2).for_each(|own| *pairs.entry(pair(own)).or_default() += 1);
    let repeats = |at: Option<usize>| {
        let count = pairs.get(pair(units.get(at?..at? + 2)?))?;
        Some(count.ilog2() as usize)
    };
    let first = units
        .first()
        .map_or(0, |unit| clauses.partition_point(|clause| clause.span.end <= unit.start));
    let hints = |(at, unit): (usize, &Span)| {
        let number =
            clauses.partition_point(|clause| clause.span.start <= unit.start).saturating_sub(1);
        let clause = &clauses[number];
        lexical(report, unit)
            .flag(extraction.subject.iter().any(|entity| entity.span.contains(&unit.start)))
            .flag(extraction.intention.iter().any(|span| span.contains(&unit.start)))
            .one_of(4, repeats(Some(at)))
            .one_of(4, repeats(at.checked_sub(1)))
            .one_of(6, Some((number.saturating_sub(first) + 1).ilog2() as usize))
            .one_of(4, Some((clauses.len() - number).ilog2() as usize))
            .flag(clause.role == Role::Introduction)
            .flag(clause.is_last)
            .flag(unit.start == clause.span.start)
            .flag(unit.end == clause.span.end)
            .flag(text.text[clause.span.end..].starts_with('?'))
            .done()
    };
    units.iter().enumerate().map(hints).collect()
}
