//! Where in a clause a statement can start and end.

use super::grammar;
use crate::model::{Class, Tag, Word};

/// A clause without its "Also," or "My only complaint is that".
pub(super) fn without_frame(mut words: &[Word]) -> &[Word] {
    while let [first, rest @ ..] = words
        && (first.is(Class::FILLER) || matches!(first.text(), "is" | "are"))
    {
        words = rest;
    }
    let Some(first) = words.first() else { return words };
    if first.text() == "not" && words.get(1).is_some_and(|word| word.text() == "only") {
        return &[];
    }
    if let Some(wish) = words.iter().take(4).position(|word| word.text() == "wish") {
        return &words[wish..];
    }
    let is_frame = |frame: &[Word]| {
        let names_opinion =
            || frame.iter().any(|word| word.is(Class::FRAME) && word.is(Class::THING));
        let verb =
            frame.iter().rfind(|word| !matches!(word.text(), "that" | "how" | "the" | "fact"));
        verb.is_some_and(|verb| match verb.text() {
            "is" | "was" => names_opinion(),
            _ => {
                verb.is(Class::FRAME)
                    && (matches!(first.text(), "i" | "we") || first.is(Class::FRAME))
            }
        })
    };
    // "After two weeks", "When I opened the box"
    let is_setting = |setting: &[Word]| {
        matches!(
            first.text(),
            "after" | "within" | "when" | "once" | "upon" | "over" | "on" | "in" | "at" | "about"
        ) && setting.len() >= 2
            && setting.last().is_some_and(|last| {
                matches!(last.tag, Tag::Noun | Tag::Pronoun | Tag::Adverb | Tag::Particle)
                    || last.text() == ","
            })
    };
    let start = (1..words.len().min(10)).find(|&at| {
        matches!(words[at].text(), "it" | "it's" | "the" | "they" | "they're" | "there")
            && (is_frame(&words[..at]) || is_setting(&words[..at]))
            && grammar::subject_length(&grammar::letters(&words[at..])).is_some()
    });
    &words[start.unwrap_or(0)..]
}

/// Whether a word makes sense without the writer and the sentences around it.
pub(super) fn stands_alone(word: &Word) -> bool {
    match word.text() {
        "," | "&" | "than" | "my" | "our" => true,
        "last" => word.tag.is_verb(),
        text if text.len() == 1 => text == "a",
        _ => !word.is(Class::PERSONAL | Class::DEPENDENT | Class::MARK),
    }
}

/// Whether the words before `end` are finished, and what follows can go without changing them.
pub(super) fn can_end(words: &[Word], end: usize) -> bool {
    let (kept, last) = (&words[..end], &words[end - 1]);
    let before = end.checked_sub(2).map_or("", |at| words[at].text());
    let is_open = match last.text() {
        "well" => before == "as",
        "it" | "them" => true,
        // The model takes "is plastic" for a complaint, and readers do not.
        "plastic" => matches!(before, "is" | "are" | "was" | "were" | "of"),
        "performs" | "tastes" | "feels" | "looks" | "sounds" | "lasted" | "put" | "keep"
        | "take" | "start" | "stay" => true,
        "up" | "out" | "off" | "over" | "enough" | "lot" | "all" => false,
        _ => last.is(Class::FUNCTION | Class::DEGREE | Class::NEGATION),
    };
    // "Into a handy" needs its noun, and "cheap junk" is only abuse.
    let article = kept.iter().rfind(|word| {
        !matches!(word.tag, Tag::Adjective | Tag::Adverb) && !word.is(Class::JUDGEMENT)
    });
    let awaits_noun = (last.tag == Tag::Adjective
        || last.is(Class::JUDGEMENT) && last.tag != Tag::Noun)
        && article.is_some_and(|word| matches!(word.text(), "a" | "an" | "the"))
        && !matches!(before, "bit" | "little" | "tad" | "too");
    let is_abuse = end <= 3 && last.tag == Tag::Noun && last.is(Class::JUDGEMENT | Class::THING);
    if is_open || awaits_noun || is_abuse {
        return false;
    }
    let is_described = matches!(last.tag, Tag::Adjective | Tag::Adverb);
    let next = |ahead: usize| words.get(end + ahead).map_or("", Word::text);
    match (next(0), next(1)) {
        ("", _) | ("too" | "now" | "also" | "again" | "either", "") | ("as", "well") => true,
        // Not in the middle of a list.
        ("and" | "&" | ",", _) => {
            last.tag != Tag::Noun
                || kept.iter().all(|word| !matches!(word.text(), "," | "between"))
                    && words.get(end + 1).is_some_and(|word| word.tag != Tag::Noun)
        }
        ("which" | "when" | "even" | "especially" | "so" | "since", _) => {
            !last.tag.is_verb() || before == "to"
        }
        ("for", _) if last.tag == Tag::Noun => true,
        ("for" | "in" | "on" | "with" | "at", _) => {
            is_described && !last.is(Class::JUDGEMENT) && before != "only"
                || before == "to" && matches!(last.text(), "use" | "clean" | "install" | "assemble")
        }
        _ => false,
    }
}
