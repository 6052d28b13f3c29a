//! The embedded method: the report's own clause that best says what is wrong.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use subsumm_core::Result;
use subsumm_core::text::is_ideograph;

use crate::clauses::{self, Clause, Role};
use crate::folded::{Span, length, pattern};
use crate::line::{Condenser, Line, Recognizer};
use crate::report::{Entity, Report};
use crate::subject;

/// An intention of fewer characters takes the next clause too.
const SHORTEST: usize = 6;
const LONGEST: usize = 40;
/// So many clauses after the chosen one may still belong to it.
const REACH: usize = 4;
/// Past this many clauses, a later one is no less likely to be the point.
const FAR: usize = 15;

static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "扰民|噪[音声]|污染|油烟|恶臭|臭[气味]|扬尘|污水|垃圾|违[规法章建]|非法|无证|私自|擅自|强[制行拆占迫]|乱[收停搭倒摆象]|\
        拖欠|克扣|欺[诈骗]|诈骗|虚假|涉嫌|捆绑|垄断|侵[占害犯]|霸占|占[道用]|贪污|挪用|赌博|传销|隐患|故障|损坏|破[损烂]|\
        漏水|渗水|开裂|裂缝|积水|堵[塞车]|拥堵|停[水电气工]|断[水电]|烂尾|延期|逾期|迟迟|至今[未没]|一直[未没不]|无法|无人|\
        不[给予退发亮通便合作]|拒[绝不]|补课|收费|收取|质量|太吵|[太极很]差|不合理|不公|不作为|恶劣|困难|没人|堆[积放]|破旧|失修|停工|未[经办按给发]|没有[给发为办签]|不[能到让准肯按]|得不到|危险|过[高低大]|太[高低慢少贵]",
    )
});
pub(crate) static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "请问|咨询|建议|请求|恳请|希望|要求|呼吁|投诉|举报|能否|能不能|可否|是否|何时|什么时候|如何|怎[么样]|为什么|为何|可以.*吗|哪些|多久",
    )
});
/// What any report could say.
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "影响|生活|休息|反[映馈应]|领导|部门|政府|书记|重视|关注|解决|处理|答复|回复|查处|调查|做主|公道|老?百姓|如下|以下|情况|问题|多次|12345|[0-9]+[年月日]|这[个样种些]|此",
    )
});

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
        let Some(best) = most_telling(report, &clauses) else { return Self::default() };
        let subject = subject::choose(report, &clauses, &clauses[best].span);
        let mut intention = vec![trimmed(report, &clauses[best].span, &subject)];
        let size = |span: &Span| length(report.text.get(span));
        if let Some(next) = clauses.get(best + 1).filter(|next| next.role == Role::Matter) {
            let next = trimmed(report, &next.span, &subject);
            let (own, more) = (size(&intention[0]), size(&next));
            if own < SHORTEST && own + more <= LONGEST && !clauses[best].is_last || own < 3 {
                intention.push(next);
            }
        }
        // A clause that only sets the scene gets the one that comes to the point.
        let has_cue = |span: &Span| {
            [&TROUBLE, &REQUEST].iter().any(|cue| cue.is_match(report.text.get(span)))
        };
        if intention.len() == 1 && !has_cue(&clauses[best].span) {
            let later =
                clauses[best + 1..].iter().take(REACH).filter(|clause| clause.role == Role::Matter);
            let mut points = later.map(|clause| trimmed(report, &clause.span, &subject));
            let point = points.find(|span| {
                has_cue(span)
                    && !FILLER.is_match(report.text.get(span))
                    && size(span) + size(&intention[0]) <= 32
            });
            intention.extend(point);
        }
        intention.retain(|span| !span.is_empty());
        Self { subject, intention }
    }

    pub fn line(&self, report: &Report) -> Line {
        let clauses: Vec<&str> =
            self.intention.iter().map(|span| report.text.typed(span)).collect();
        let is_cut = |span: &Span| {
            length(report.text.get(span)) > LONGEST - 8
                && report.text.text[span.end..].starts_with(char::is_alphanumeric)
        };
        let comma = if clauses.concat().contains(is_ideograph) { "，" } else { ", " };
        let intention = clauses.join(comma)
            + if self.intention.last().is_some_and(is_cut) { "…" } else { "" };
        Line::new(self.subject.iter().map(|entity| report.mention(entity)).collect(), intention)
    }
}

fn most_telling(report: &Report, clauses: &[Clause]) -> Option<usize> {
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
        1.3 * count(&TROUBLE).sqrt() + 1.1 * count(&REQUEST).min(1.0) - 0.5 * count(&FILLER)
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
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
}

/// A clause without its lead-in and the address that the line opens with, cut between words.
fn trimmed(report: &Report, clause: &Span, subject: &[Entity]) -> Span {
    let (text, mut start) = (&report.text, clause.start);
    start += clauses::lead_in(text.get(clause));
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
            start = last.span.end.min(clause.end);
            start += clauses::lead_in(&text.text[start..clause.end]);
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
