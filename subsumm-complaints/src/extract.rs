//! The embedded method: the report's own clause that best says what is wrong.

use std::sync::Arc;

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use subsumm_core::Result;
use subsumm_core::text::is_ideograph;

use crate::clauses::{self, Clause, Role};
use crate::cues::{BACKGROUND, FILLER, REQUEST, TROUBLE};
use crate::folded::{Span, length};
use crate::line::{Condenser, Line, Recognizer};
use crate::report::{Entity, Report};
use crate::subject;

/// An intention of fewer characters takes the next clause too.
const SHORTEST: usize = 6;
const LONGEST: usize = 40;
/// A second clause must be among so many of the best.
const RIVALS: usize = 6;
/// Past this many clauses, a later one is no less likely to be the point.
const FAR: usize = 15;

/// Condenses reports with rules and jieba's dictionary. It needs no download.
#[derive(Clone, Default)]
pub struct Extract {
    recognizer: Option<Arc<dyn Recognizer>>,
}

impl Extract {
    /// Finds entities with [`Patterns`](crate::Patterns) alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also uses the entities of `recognizer`, where the patterns find none.
    pub fn with_recognizer(recognizer: impl Recognizer + 'static) -> Self {
        Self { recognizer: Some(Arc::new(recognizer)) }
    }
}

impl Condenser for Extract {
    fn condense_all(&self, reports: &[&str]) -> Result<Vec<Line>> {
        let reports = Report::all(reports, self.recognizer.as_deref())?;
        Ok(reports.par_iter().map(|report| Extraction::new(report).line(report)).collect())
    }
}

impl std::fmt::Debug for Extract {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Extract").finish_non_exhaustive()
    }
}

/// The parts of a report that make its line.
#[derive(Default)]
pub(crate) struct Extraction {
    pub subject: Vec<Entity>,
    pub intention: Vec<Span>,
}

impl Extraction {
    pub fn new(report: &Report) -> Self {
        let clauses = clauses::split(report);
        let ranked = most_telling(report, &clauses);
        let Some(&best) = ranked.first() else { return Self::default() };
        let subject = subject::choose(report, &clauses, &clauses[best].span);
        let shown = |at: usize| trimmed(report, &clauses[at].span, &subject);
        let (size, own) = (|span: &Span| length(report.text.get(span)), shown(best));
        let fits = |at: &usize| {
            *at != best
                && clauses[*at].role == Role::Matter
                && size(&own) + size(&shown(*at)) <= LONGEST - 4
        };
        let has_cue = |at: &usize| {
            [&TROUBLE, &REQUEST].iter().any(|cue| cue.is_match(report.text.get(&clauses[*at].span)))
        };
        // A clause that only names a topic gets the one that comes to the point.
        let point = ranked
            .iter()
            .copied()
            .take(RIVALS)
            .filter(has_cue)
            .find(fits)
            .filter(|_| !has_cue(&best));
        let is_brief = size(&own) < SHORTEST && !clauses[best].is_last || size(&own) < 3;
        let next = Some(best + 1).filter(|&next| is_brief && next < clauses.len()).filter(fits);
        let mut chosen: Vec<usize> = [best].into_iter().chain(point.or(next)).collect();
        chosen.sort_unstable();
        Self {
            intention: chosen.into_iter().map(shown).filter(|span| !span.is_empty()).collect(),
            subject,
        }
    }

    pub fn line(&self, report: &Report) -> Line {
        let shown = |span: &Span| {
            let typed: String = report.public(span).map(|part| report.text.typed(&part)).collect();
            let is_cut = length(report.text.get(span)) > LONGEST - 8
                && report.text.text[span.end..].starts_with(char::is_alphanumeric);
            typed.replace("（）", "").replace("()", "") + if is_cut { "…" } else { "" }
        };
        let clauses: Vec<String> = self.intention.iter().map(shown).collect();
        let comma = if clauses.concat().contains(is_ideograph) { "，" } else { ", " };
        Line::new(
            self.subject.iter().map(|entity| report.mention(entity)).collect(),
            clauses.join(comma),
        )
    }
}

/// The positions of the clauses that could be the intention, from the best.
fn most_telling(report: &Report, clauses: &[Clause]) -> Vec<usize> {
    let topical = |span: &Span| {
        let words = report.text.words_in(span).iter().filter(|word| word.is(&["n", "v", "j", "l"]));
        words.map(|word| report.text.get(&word.span)).filter(|word| length(word) > 1)
    };
    let mut counts = FxHashMap::<&str, usize>::default();
    let mut said = FxHashSet::default();
    clauses
        .iter()
        .filter(|clause| said.insert(report.text.get(&clause.span)))
        .flat_map(|clause| topical(&clause.span))
        .for_each(|word| *counts.entry(word).or_default() += 1);
    let score = |rank: usize, clause: &Clause| {
        let own = report.text.get(&clause.span);
        let named: usize =
            report.entities_in(&clause.span).iter().map(|entity| length(report.name(entity))).sum();
        let size = length(own).saturating_sub(named) as f32;
        let echoes: f32 = topical(&clause.span)
            .map(|word| (counts.get(word).map_or(1, |count| *count).min(5) as f32).ln())
            .sum();
        let count = |pattern: &Regex| pattern.find_iter(own).take(2).count() as f32;
        1.3 * count(&TROUBLE).sqrt() + 1.1 * count(&REQUEST).min(1.0)
            - 0.5 * count(&FILLER)
            - 0.9 * count(&BACKGROUND).sqrt()
            + 0.7 * echoes.sqrt()
            + 0.7 * f32::from(named > 0)
            - 1.1 * (1.0 + rank.min(FAR) as f32).ln()
            - 0.25 * (8.0 - size).max(0.0)
            - 0.03 * (size - 22.0).max(0.0)
            - 3.0 * f32::from(clause.role == Role::Introduction)
    };
    let mut rank = 0;
    let candidates = clauses.iter().enumerate().filter(|(_, clause)| clause.role != Role::Courtesy);
    let scored = candidates.map(|(at, clause)| {
        let score = score(rank, clause);
        rank += usize::from(clause.role == Role::Matter);
        (score, at)
    });
    let mut ranked: Vec<(f32, usize)> = scored.collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|clause| clause.1).collect()
}

/// A clause without its lead-in and the address that the line opens with, cut between words.
fn trimmed(report: &Report, clause: &Span, subject: &[Entity]) -> Span {
    let text = &report.text;
    let past_lead_in = |start: usize| {
        let rests = report
            .public(&(start..clause.end))
            .map(|part| part.start + clauses::lead_in(text.get(&part))..part.end);
        let end =
            rests.into_iter().find(|rest| !rest.is_empty()).map_or(clause.end, |rest| rest.start);
        // "也门路" starts with no "也".
        let inside =
            report.entities_in(&(start..end)).last().filter(|entity| entity.span.end > end);
        inside.map_or(end, |entity| entity.span.start)
    };
    let mut start = past_lead_in(clause.start);
    let is_subject = |entity: &Entity| {
        subject
            .iter()
            .any(|own| subject::stem(report.name(own)) == subject::stem(report.name(entity)))
    };
    let mut within =
        report.entities_in(&(start..clause.end)).chunk_by(|a, b| a.span.end == b.span.start);
    if let Some(address) = within.next().filter(|address| address.iter().any(is_subject)) {
        let before = &text.text[start..address[0].span.start];
        let last = address.iter().rfind(|entity| is_subject(entity)).unwrap_or(&address[0]);
        if ["", "在", "是", "投诉", "举报", "的", "们"].contains(&before) {
            start = past_lead_in(last.span.end.min(clause.end));
        }
    }
    let fits = |end: &usize| length(&text.text[start..*end]) <= LONGEST;
    let words = text.words_in(&(start..clause.end));
    let ends = words.iter().map(|word| word.span.end.min(clause.end)).take_while(fits);
    let is_break = |&end: &usize| {
        let is_in_name =
            report.entities_in(&(start..end)).last().is_some_and(|last| last.span.end > end);
        let is_in_number = text.text[..end].ends_with(|c: char| c.is_ascii_digit() || c == '.');
        end == clause.end || !is_in_name && !is_in_number
    };
    start..ends.filter(is_break).last().unwrap_or(start)
}
