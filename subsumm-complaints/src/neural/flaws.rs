//! How badly a written intention is pieced together. A small network that copies one character at
//! a time can break a word, repeat one, or lose a "not".

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::Reading;
use crate::cues::{QUESTIONS, REQUEST, TROUBLE};
use crate::folded::{Folded, Span, is_among, length, pattern};

/// What a title may say without its report's saying so.
const FORMULAS: &str = "咨询 请问 建议 请求 希望 呼吁 反映 投诉 举报 关于 有关 相关 问题 事宜 情况 政策 解决 整治 尽快 \
    何时 是否 严重 存在 扰民 噪音 施工 附近 办理 的 能 请 对 在 和 及 等 ,";
const NEGATIONS: [char; 5] = ['不', '没', '未', '无', '拒'];
static QUESTION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"{QUESTIONS}|[问?]|了解")));
/// A draft with this many flaws is not shown.
pub(super) const TOO_MANY: f64 = 2.0;

impl Reading {
    pub(super) fn flaws(&self, intention: &str) -> f64 {
        let (own, report) = (Folded::new(intention), &self.report.text);
        let mut seen = FxHashSet::default();
        let repeats = own
            .words
            .iter()
            .map(|word| own.get(&word.span))
            .filter(|word| length(word) > 1 && !seen.insert(*word))
            .count();
        let is_edge = |at: usize| {
            at == report.text.len()
                || report.words.binary_search_by_key(&at, |word| word.span.start).is_ok()
        };
        let is_denied = |span: &Span| {
            report.text[..span.start]
                .chars()
                .rev()
                .take(2)
                .take_while(|c| c.is_alphabetic())
                .any(|c| NEGATIONS.contains(&c))
        };
        let (mut flaws, mut words) = (repeats as f64, &own.words[..]);
        while let [first, ..] = words {
            // The longest run of words that the report has.
            let phrase = |count: usize| &own.text[first.span.start..words[count - 1].span.end];
            let count =
                (1..=words.len()).take_while(|&count| report.text.contains(phrase(count))).last();
            let text = phrase(count.unwrap_or(1));
            let places = || report.text.match_indices(text).map(|(at, _)| at..at + text.len());
            flaws += match count {
                _ if is_among(FORMULAS, text) => 0.1,
                None => 1.0,
                _ if !own.text.contains(NEGATIONS)
                    && length(text) > 1
                    && places().all(|span| is_denied(&span)) =>
                {
                    TOO_MANY
                }
                _ if length(text) == 1
                    || !places().any(|span| is_edge(span.start) && is_edge(span.end)) =>
                {
                    0.8
                }
                _ => 0.3,
            };
            words = &words[count.unwrap_or(1)..];
        }
        let is_pointless = !TROUBLE.is_match(&own.text) && !REQUEST.is_match(&own.text);
        let is_made_a_question = QUESTION.is_match(&own.text.replace("问题", ""))
            && !QUESTION.is_match(&report.text.replace("问题", ""));
        flaws - 0.3 + 0.7 * f64::from(is_pointless) + TOO_MANY * f64::from(is_made_a_question)
    }
}
