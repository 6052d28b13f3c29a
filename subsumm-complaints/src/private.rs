//! What must never be shown: the ways to reach or identify the complainant.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::folded::{Folded, Span, pattern};
use crate::writer;

/// Seven digits make a local phone number. People also space them, star some, or spell them out.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let digit = "[0-9*零〇一二三四五六七八九幺]";
    pattern(&format!(
        r"(?<number>[a-z]{{0,2}}[+(]?{digit}(?:[ ()\-—–.·_]{{0,3}}{digit}){{6,}}x?)(?<unit>多?(?:[元块米吨亩]|平[方米]))?"
    ))
});
static OTHERS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        // With these between them, other digits are a date or a list.
        r"1[3-9][0-9][ /~,、\\\n]{0,3}[0-9]{4}[ /~,、\\\n]{0,3}[0-9]{4}",
        r"[a-z0-9._+-]{1,64}@[a-z0-9.-]+",
        r"\*{3,}|(?:微信|qq)号?[是为: ]*[a-z0-9_-]{5,}",
    ]
    .map(pattern)
});

/// In order and apart.
pub(crate) fn spans(text: &Folded) -> Vec<Span> {
    let numbers = NUMBER.captures_iter(&text.text).filter(|found| !is_amount(found));
    let numbers = numbers.filter_map(|found| found.name("number"));
    let contacts = numbers.chain(OTHERS.iter().flat_map(|kind| kind.find_iter(&text.text)));
    let mut spans: Vec<Span> =
        contacts.map(|found| found.range()).chain(writer::mentions(text)).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, span| {
        let is_joined = next.start <= span.end;
        span.end = if is_joined { span.end.max(next.end) } else { span.end };
        is_joined
    });
    spans
}

/// "1500000元", but not a mobile number before "元旦".
fn is_amount(found: &Captures<'_>) -> bool {
    found.name("unit").is_some()
        && found["number"].matches(|c: char| c.is_ascii_digit()).count() < 10
}
