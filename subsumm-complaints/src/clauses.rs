//! The clauses of a report, and what each is there for.

use std::sync::LazyLock;

use regex::Regex;

use crate::cues::TROUBLE;
use crate::folded::{Span, length, pattern};
use crate::report::Report;

/// A point or a colon between digits, and a space between Latin words, break nothing.
static CLAUSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[0-9][.:,][0-9]|[a-z0-9'\x22)&%-] +|[^,。;!?:.\n …])+"));
/// A clause without punctuation is cut at the first word after so many bytes.
const LONGEST_BYTES: usize = 240;

static COURTESY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?: 尊敬 | 敬爱 | 亲爱 | 致.{0,12}(?: 信 | 局 | 政府 )$ | 祝(?: 您 | 你 | 好 | 各位 | 领导 | 工作 | 身体 | 新年 | 书记 ) | 此致 | 敬礼 | 顺颂 | 盼复
            | 望回复 | 期待 | 打扰 | 冒昧 | 我叫 | 我名 )
        | [您你]们?好$ | 谢 [谢您你] | 感谢 | 感激 | 百忙 | 为盼 | 敬上 | 为感 | 拜托 | 辛苦了
        | ^[^投举反]{0,12} (?: 领导 | 书记 | [市县区局厅省]长 | 主任 | 同志 | 网友 | 大家 | 工作人员 ) 们? (?: [上下]午 | 新年 )? 好?$
        | ^(?: (?: 投诉 | 举报 | 反映 | 联系 | 申请 | 来电 | 留言 | 发件 ) 人[是为]? | 姓名 | [男女]\)? | 汉族 | 市民 | 本人\(?(?:姓名)? | 我是? )$
        | ^.{0,4} (?: 电话 | 手机 | 身份证 | 联系方式 | 邮箱 ) (?: 号码? )? [是为]? $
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
        r"(?x) ^(?: \(?[0-9一二三四五六七八九][、)] | [、)】—的*] | \(\) | 也 | 还有 | 里面 | 内的 | 先生 | 女士
        | [于在从自]? (?: (?: [0-9]{4}年 )? [0-9]+月份? (?: [0-9]+[日号] )? | [0-9]{4}年 ) (?: 起 | 开始 | 以来 )?
        | 但是? | 可是 | 然而 | 而且? | 并且 | 因为 | 由于 | 所以 | 因此 | 于是 | 另外 | 首先 | 其次 | 就是
        | 目前 | 现在 | 如今 | 最近 | 近期 | 近日 | 今天 | 在此 | 特此 | 为此 | 自从
        | (?: 我们? | 本人 | 市民 | 来电人 | 服务对象 | 现 | 特 )* (?: 想要? | 要 | 来 )? (?: 向.{1,6}? )? (?: 实名 | 来电 | 来信 )?
            (?: 反映 | 反应 | 反馈 ) (?: 一下 | 的是 )?
        | 市民称 | 我家 | (?: 我们? | 本人 ) 想?要? | 想 | 位于 | 地处 | 关于 )+",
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

pub(crate) fn split(report: &Report) -> Vec<Clause> {
    let (text, mut clauses) = (&report.text.text, Vec::new());
    for found in CLAUSE.find_iter(text) {
        let (mut start, end) = (found.start(), found.start() + found.as_str().trim_end().len());
        while start < end {
            let cut = report.text.words_in(&((start + LONGEST_BYTES).min(end)..end)).first();
            let span = start..cut.map_or(end, |word| word.span.start);
            let public: String = report.public(&span).map(|part| report.text.get(&part)).collect();
            let is_last = !text[span.end..].starts_with([',', ':', ' ']);
            start = span.end;
            clauses.push(Clause { role: role(public.trim()), span, is_last });
        }
    }
    clauses
}

fn role(clause: &str) -> Role {
    let is_courtesy = length(clause) <= 30
        && COURTESY.is_match(clause)
        && (clause.contains("百忙") || !TROUBLE.is_match(clause));
    if is_courtesy || !clause.contains(char::is_alphabetic) {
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
