//! The clauses of a report, and what each is there for.

use std::sync::LazyLock;

use regex::Regex;

use crate::folded::{Span, length, pattern};
use crate::report::Report;

/// A point or a colon between digits, and a space between Latin words, break nothing.
static CLAUSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[0-9][.:,][0-9]|[a-z0-9'\x22)&%-] +|[^,。;!?:.\n …])+"));
static COURTESY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?: 尊敬 | 敬爱 | 亲爱 | 致 | 祝 | 此致 | 敬礼 | 顺颂 | 盼复 | 望回复 | 期待 | 打扰 | 冒昧 | 辛苦 )
        | [您你]们?好$ | 谢 [谢您你] | 感谢 | 感激 | 百忙 | 为盼 | 敬上 | 为感 | 万分 | 拜托 | 辛苦了
        | ^.{0,12} (?: 领导 | 书记 | [市县区局厅省]长 | 主任 | 同志 | 网友 | 大家 | 工作人员 ) 们? (?: [上下]午 | 新年 )? 好?$
        | ^(?: 联系 | 电话 | 手机 | 身份证 | 姓名 | 我叫 | 我名 | 邮箱 | ..人$ | [男女]$ | 汉族 | (?: 市民 | 本人 | 我是? )$ )
        | (?: 电话 | 手机 | 身份证 | 联系方式 ) (?: 号码? )? [是为]? $
        | ^[0-9年月日号\-/、()]+$",
    )
});
static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?: 我们? | 本人 | 我家 | 我们?都 | 现 ) ? (?: 家?住 | 居住 | 来自 | 作为 )
        | ^(?: 我们? | 本人 | 我家 | 这里 ) 都? [是系为] | ^(?: 系 | 是一[名位] ) | ^今年[0-9]+岁 | ^现年
        | (?: 一名 | 一位 | 的 | 普通 ) (?: 业主 | 居民 | 住户 | 村民 | 市民 ) $",
    )
});
/// Words that tie a clause to the one before, or only announce it.
static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?: [(]?[0-9一二三四五六七八九][、)] | [、)】\-—的] | 也 | 还有 | 里面 | 内的
        | [于在从自]? (?: [0-9]+年 | [0-9]+月份? | [0-9]+[日号] )+ (?: 起 | 开始 | 以来 )? | 但是? | 可是 | 然而 | 而且? | 并且 | 因为 | 由于 | 所以 | 因此
        | 于是 | 另外 | 首先 | 其次 | 就是 | 目前 | 现在 | 如今 | 最近 | 近期 | 近日 | 今天 | 在此 | 特此 | 为此 | 自从
        | (?: 我们? | 本人 | 市民 | 现 | 特 )* (?: 想要? | 要 | 来 )? (?: 向.{1,6}? )? (?: 实名 | 来电 | 来信 )? (?: 反映 | 反应 | 反馈 ) (?: 一下 | 的是 )?
        | (?: 我们? | 本人 ) 想?要? | 想 | 位于 | 地处 | 关于 )+",
    )
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Clause {
    pub span: Span,
    pub role: Role,
    /// Whether a sentence ends with it.
    pub is_last: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A greeting, a sign-off, or a way to reach the writer.
    Courtesy,
    /// Who the writer is.
    Introduction,
    Matter,
}

/// No clause holds anything private.
pub(crate) fn split(report: &Report) -> Vec<Clause> {
    let (text, mut clauses, mut start) = (&report.text.text, Vec::new(), 0);
    for gap in report.private.iter().cloned().chain(std::iter::once(text.len()..text.len())) {
        for found in CLAUSE.find_iter(&text[start..gap.start]) {
            let span =
                start + found.start()..start + found.start() + found.as_str().trim_end().len();
            let is_last = !text[span.end..].starts_with([',', ':', ' ']);
            clauses.push(Clause { role: role(&text[span.clone()]), span, is_last });
        }
        start = gap.end;
    }
    clauses
}

pub(crate) fn role(clause: &str) -> Role {
    if length(clause) <= 30 && COURTESY.is_match(clause) || !clause.contains(char::is_alphabetic) {
        Role::Courtesy
    } else if INTRODUCTION.is_match(clause) {
        Role::Introduction
    } else {
        Role::Matter
    }
}

/// How many bytes at the start of `clause` can go.
pub(crate) fn lead_in(clause: &str) -> usize {
    LEAD_IN.find(clause).map_or(0, |found| found.end())
}
