//! What must never be shown: the ways to reach or identify the complainant.

use std::sync::LazyLock;

use regex::Regex;

use crate::folded::{Folded, Span, pattern};
use crate::names::name_at;

/// A report gives one name or a few. Any more would only make the search quadratic.
const MOST_NAMES: usize = 50;
/// A signature stands within so many words of the end.
const SIGNATURE_WORDS: usize = 30;

/// Seven digits make a local phone number. People also space them, star some, or spell them out.
static CONTACT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) [a-z0-9._+-]+@[a-z0-9.-]+
        | [a-z]{0,2} [+(]? [0-9*] (?: [\ ()\-—–.·_]{0,2} [0-9*] ){6,} x? (?<unit> 多?(?: [元块万亿米吨亩] | 平[方米] ) )?
        | [零〇一二三四五六七八九幺]{7,} | \*{3,}
        | (?: 微信号? | qq号? ) [是为:\ ]* [a-z0-9_-]{5,}",
    )
});
/// What follows these is a name, whatever it looks like.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?: (?: 我 | 本人 ) (?: 名?叫做? | 名 | 的?(?: 名字 | 姓名 ) [是叫为]? ) [:\ ]*
            | (?: 姓名 | (?: 投诉 | 举报 | 反映 | 反应 | 联系 | 申请 | 申诉 | 信访 | 上访 | 控告 | 求助 | 来电 | 来信
                | 发件 | 留言 | 建议 | 报告 | 诉求 | 当事 ) [人者] | 署名 | 落款 ) [:\ ]+ )
        (?<name> [\p{Han}·]{2,4} | [a-z]+(?:\ [a-z]+)? ) (?: [^\p{Han}a-z] | $ | 电话 | 手机 | 联系 | 身份 )
        | my\ name\ is\ (?<latin> [a-z]+(?:\ [a-z]+)? )",
    )
});
/// A name may follow these.
static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?: 我名?叫 | 我名 | 我是 | 我系 | 本人[是系叫]? | 名字[是叫] | 名?叫 | 姓名 | 我
            | (?: 投诉 | 举报 | 反映 | 联系 | 申请 | 申诉 | 信访 | 控告 | 求助 | 来电 | 留言 ) 人[是为]?
            | 市民 | 居民 | 村民 | 业主 | 住户 | 租户 ) [:,\ (]*",
    )
});
static ABOUT_ME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:我|本人)(?:是|系|为)[^,。;!?\n ]{2,60}"));

/// In order and apart.
pub(crate) fn spans(text: &Folded) -> Vec<Span> {
    let contacts = CONTACT.captures_iter(&text.text).filter(|found| !is_amount(found));
    let mut spans: Vec<Span> = contacts.map(|found| found.get_match().range()).collect();
    let mut names: Vec<&str> = own_names(text).map(|name| text.get(&name)).collect();
    names.sort_unstable();
    names.dedup();
    for name in names.into_iter().take(MOST_NAMES) {
        spans.extend(text.text.match_indices(name).map(|(at, _)| at..at + name.len()));
    }
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, span| {
        let is_joined = next.start <= span.end;
        span.end = if is_joined { span.end.max(next.end) } else { span.end };
        is_joined
    });
    spans
}

/// "1500000元", but not a mobile number before "万分感谢".
fn is_amount(found: &regex::Captures<'_>) -> bool {
    found.name("unit").is_some() && found[0].matches(|c: char| c.is_ascii_digit()).count() < 10
}

fn own_names(text: &Folded) -> impl Iterator<Item = Span> {
    let declared = DECLARATION.captures_iter(&text.text);
    let declared =
        declared.filter_map(|found| Some(found.name("name").or(found.name("latin"))?.range()));
    let introduced = INTRODUCTION.find_iter(&text.text).filter_map(|cue| {
        let name = name_at(text, cue.end())?;
        let is_plain = cue.as_str().contains(['叫', '名']);
        (is_plain || stands_alone(text, &name) || is_known(text, &name)).then_some(name)
    });
    // "我是某村某某某，"
    let closing = ABOUT_ME.find_iter(&text.text).filter_map(|clause| {
        let last = text.words_in(&clause.range()).iter().rev().take(3).rev();
        last.filter_map(|word| name_at(text, word.span.start)).find(|name| name.end == clause.end())
    });
    let last = text.words.iter().rev().take(SIGNATURE_WORDS);
    let signed = last.filter_map(|word| name_at(text, word.span.start)).filter(|name| {
        let before = text.text[..name.start].chars().next_back();
        stands_alone(text, name)
            && before.is_some_and(|c| !c.is_alphanumeric() || "谢礼".contains(c))
    });
    // A call handler writes "某某某来电反映".
    let calling = text
        .words
        .iter()
        .take(SIGNATURE_WORDS)
        .filter_map(|word| name_at(text, word.span.start))
        .filter(|name| {
            let rest = text.text[name.end..].trim_start_matches("先生").trim_start_matches("女士");
            let is_first = !text.text[..name.start].ends_with(char::is_alphabetic);
            is_first
                && ["来电", "来信", "反映", "投诉", "举报", "咨询", "(男", "(女"]
                    .iter()
                    .any(|verb| rest.starts_with(verb))
        });
    declared.chain(introduced).chain(closing).chain(signed).chain(calling)
}

fn stands_alone(text: &Folded, name: &Span) -> bool {
    let rest = &text.text[name.end..];
    let sequels = ["敬上", "电话", "手机", "身份", "联系", "实名", "反映", "投诉", "举报", "来电"];
    !rest.starts_with(char::is_alphabetic) || sequels.iter().any(|word| rest.starts_with(word))
}

/// Whether jieba takes it for a name too.
fn is_known(text: &Folded, name: &Span) -> bool {
    let words = text.words_in(name);
    let is_address = text.text[name.end..].starts_with(['市', '县', '区', '镇', '村', '路', '小']);
    !is_address && words.iter().any(|word| word.is(&["nr"]))
}
