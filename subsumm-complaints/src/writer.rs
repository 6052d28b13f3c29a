//! The complainant's own name: where a report gives it, and wherever else it stands.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::folded::{Folded, Span, length, pattern};
use crate::names::{guesses, name_at};

/// A signature stands within so many words of the end.
const SIGNATURE_WORDS: usize = 30;
const ROLES: &str = "(?:(?:投诉|举报|反映|反应|联系|申请|申诉|信访|上访|控告|求助|来电|来信|发件|留言|建议|报告|诉求|当事)[人者]|服务对象)";
const SPEAKING: &str = "先生|女士|来电|来信|反映|反馈|投诉|举报|咨询|求助|表示|称|实名|敬上";

/// A name follows these, even if it is also a word.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?:我|本人)(?:名?叫做?|名|的?名字[是叫为]?)[: ]*|(?:姓名|署名|落款)[是叫为: ]*|{ROLES}[是为: ]+|(?:我|本人)\(|my name is "
    ))
});
/// One may follow these.
static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?:我们?(?:夫[妇妻]|[一全]家|[二两]人)|我[是系]?|本人[是系]?|{ROLES}|市民|居民|村民|业主|住户|租户|群众)[:, (]*"
    ))
});
/// One may end this, as in "我是某村某某某".
static ABOUT_ME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:我|本人)[是系为][^,。;!?\n ]{2,60}"));
/// One may open a clause before these.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^(?:{SPEAKING}|[(, ]?(?:[男女][,)]|电话|手机|身份证|1[3-9][0-9]{{9}}))"))
});
/// A name has ended before these.
static SEQUEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?:$|[^\p{{Han}}]|{SPEAKING}|电话|手机|联系|身份|今年|家住|[的被是系在于因从])"
    ))
});
static WHOLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<name>[\p{Han}]{2,4}|[\p{Han}]{1,6}·[\p{Han}·]{1,10})(?:$|[^\p{Han}·])|(?<latin>[a-z]+(?: [a-z]+)?))",
    )
});

/// Every mention of the writer.
pub(crate) fn mentions(text: &Folded) -> Vec<Span> {
    let given = given(text);
    // Where a name ends is a guess, so any mention of its start is hidden.
    let mut by_opening = FxHashMap::<&str, &str>::default();
    for name in given.iter().map(|name| text.get(name)) {
        let known = by_opening.entry(opening(name)).or_insert(name);
        *known = if name.len() > known.len() { name } else { known };
    }
    let starts = text.text.char_indices().take(if given.is_empty() { 0 } else { usize::MAX });
    let others = starts.filter_map(|(at, _)| {
        let rest = &text.text[at..];
        let (start, name) = by_opening.get_key_value(opening(rest))?;
        let own = [name]
            .into_iter()
            .chain(Some(start).filter(|start| !start.is_ascii()))
            .find(|own| rest.starts_with(**own))?;
        // A town may have the writer's name.
        (!rest[own.len()..].starts_with(['市', '县', '区', '镇', '乡', '村', '路']))
            .then(|| at..at + own.len())
    });
    others.collect::<Vec<_>>().into_iter().chain(given).collect()
}

fn opening(text: &str) -> &str {
    &text[..text.char_indices().nth(2).map_or(text.len(), |third| third.0)]
}

/// Where the report says who its writer is.
fn given(text: &Folded) -> Vec<Span> {
    let after = |name: &Span| &text.text[name.end..];
    let ended = |start| guesses(text, start).find(|name| SEQUEL.is_match(after(name)));
    let declared = DECLARATION.find_iter(&text.text).filter_map(|cue| {
        let whole = || {
            let found = WHOLE.captures(&text.text[cue.end()..])?;
            Some(cue.end()..cue.end() + found.name("name").or(found.name("latin"))?.len())
        };
        let surnamed = || ended(cue.end()).or_else(|| guesses(text, cue.end()).last());
        if cue.as_str().ends_with('(') { surnamed() } else { surnamed().or_else(whole) }
    });
    let introduced = INTRODUCTION.find_iter(&text.text).filter_map(|cue| {
        let likely = name_at(text, cue.end())?;
        ended(cue.end()).or_else(|| {
            text.words_in(&likely).iter().any(|word| word.is(&["nr"])).then_some(likely)
        })
    });
    let closing = ABOUT_ME.find_iter(&text.text).filter_map(|clause| {
        let last = text.words_in(&clause.range()).iter().rev().take(3).rev();
        last.filter_map(|word| name_at(text, word.span.start)).find(|name| name.end == clause.end())
    });
    let opening = text.words.iter().enumerate().filter(|(_, word)| {
        !text.text[..word.span.start]
            .ends_with(|c: char| c.is_alphanumeric() && !"谢礼".contains(c))
    });
    let alone = opening.filter_map(|(at, word)| {
        let is_late = at > 0 && at + SIGNATURE_WORDS >= text.words.len();
        let is_signature = |name: &Span| is_late && !after(name).starts_with(char::is_alphabetic);
        let mut names = guesses(text, word.span.start)
            .filter(|name| CALL.is_match(after(name)) || is_signature(name));
        names.find(|name| name_at(text, name.start).is_some() && length(text.get(name)) > 1)
    });
    let is_place = |name: &Span| {
        crate::addresses::ending(text.get(name))
            .is_some_and(|ending| ending.0 <= crate::addresses::Level::Village)
    };
    declared.chain(introduced.chain(closing).chain(alone).filter(|name| !is_place(name))).collect()
}
