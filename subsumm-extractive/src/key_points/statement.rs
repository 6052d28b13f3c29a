//! Finds the part of a clause that is whole and makes sense by itself.

use super::grammar::{self, Shape};
use crate::model::{Class, Tag, Word};
use crate::opinions::Subject;

const MOST_WORDS: usize = 14;

/// Words that can stand as a point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement<'a> {
    pub words: &'a [Word],
    /// How many of them only say "it", "this kettle" or "they are".
    pub lead: usize,
    /// The shape of the rest.
    pub shape: Shape,
    /// Whether the clause went on after it.
    pub is_cut: bool,
}

impl<'a> Statement<'a> {
    /// What it says of the thing under review.
    pub fn predicate(&self) -> &'a [Word] {
        &self.words[self.lead..]
    }
}

/// The statements in a clause: itself, and its beginnings that are whole.
pub(super) fn find<'a>(
    clause: &'a [Word],
    subject: &Subject,
) -> impl Iterator<Item = Statement<'a>> {
    let rest = without_frame(clause);
    let usable = rest.iter().take(MOST_WORDS).take_while(|word| stands_alone(word)).count();
    let letters = letters(&rest[..usable]);
    (1..=usable).filter(|&end| can_end(rest, end)).filter_map(move |end| {
        let words = &rest[..end];
        let (lead, shape) = parse(words, &letters[..end], subject)?;
        Some(Statement { words, lead, shape, is_cut: end < rest.len() })
    })
}

/// The grammar's letters for the first of `words`, padded with zeros.
fn letters(words: &[Word]) -> [u8; MOST_WORDS] {
    std::array::from_fn(|at| words.get(at).map_or(0, grammar::letter))
}

/// How many of `words` only point to the thing under review, and the shape of the rest.
fn parse(words: &[Word], letters: &[u8], subject: &Subject) -> Option<(usize, Shape)> {
    let Some(length) = grammar::subject_length(letters) else {
        let shape = grammar::fragment(letters)?;
        return (shape != Shape::VerbPhrase || implies_it(words)).then_some((0, shape));
    };
    let (first, last) = (words[0].text(), &words[length - 1]);
    // "They" for one kettle are the people who sold it.
    if first.starts_with("they") && !subject.is_plural && subject.name().is_some() {
        return None;
    }
    let is_subject = matches!(first, "it" | "it's" | "they" | "they're" | "this" | "these")
        || matches!(last.text(), "product" | "item" | "unit" | "device" | "machine")
        || subject.is_named_by(last)
            && words[..length].iter().all(|word| {
                word.tag == Tag::Determiner || subject.is_named_by(word) || subject.is_brand(word)
            })
        || first == "the" && subject.is_brand(last);
    // "The G3 is a great camera"
    let is_subject = is_subject || letters[length..].starts_with(b"ba") && subject.is_named_by(&words[words.len() - 1]);
    let is_feature = !matches!(first, "my" | "our")
        && !last.is(Class::THING)
        && !subject.is_brand(last)
        && (length > 1 || last.entry.is_everyday());
    let copula = match words.get(length)?.text() {
        _ if first.contains('\'') => Some(length),
        "is" | "are" | "was" | "were" => Some(length + 1),
        _ => None,
    };
    match copula {
        _ if !is_subject => (is_feature && grammar::is_predicate(&letters[length..]))
            .then_some((0, Shape::Sentence)),
        Some(lead) => {
            grammar::is_description(&letters[lead..]).then_some((lead, Shape::Description))
        }
        None => grammar::is_predicate(&letters[length..]).then_some((length, Shape::VerbPhrase)),
    }
}

/// Whether the missing subject is the product, as in "Broke in a week", and not "I".
#[rustfmt::skip]
fn implies_it(words: &[Word]) -> bool {
    let verb = words.iter().find(|word| word.tag.is_verb() && word.tag != Tag::Auxiliary || matches!(word.text(), "has" | "does" | "doesn't" | "doesnt"));
    verb.is_some_and(|verb| verb.tag == Tag::Present && verb.text() != "is" || matches!(
        verb.text(),
        "has" | "does" | "doesn't" | "doesnt" | "broke" | "died" | "stopped" | "quit" | "failed" | "fell"
            | "leaked" | "cracked" | "rusted" | "ripped" | "tore" | "lasted" | "arrived" | "came"
            | "worked" | "started" | "work" | "fit" | "last" | "hold" | "stay" | "charge" | "connect"
            | "come" | "stick"
    ))
}

/// A clause without its "Also," or "My only complaint is that".
fn without_frame(mut words: &[Word]) -> &[Word] {
    while let [first, rest @ ..] = words
        && first.is(Class::FILLER)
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
            && grammar::subject_length(&letters(&words[at..])).is_some()
    });
    &words[start.unwrap_or(0)..]
}

fn stands_alone(word: &Word) -> bool {
    match word.text() {
        "," | "&" | "than" | "my" | "our" => true,
        "last" => word.tag.is_verb(),
        text if text.len() == 1 => text == "a",
        _ => !word.is(Class::PERSONAL | Class::DEPENDENT | Class::MARK),
    }
}

/// Whether the words before `end` are finished, and what follows can go without changing them.
fn can_end(words: &[Word], end: usize) -> bool {
    let (kept, last) = (&words[..end], &words[end - 1]);
    let before = end.checked_sub(2).map_or("", |at| words[at].text());
    let is_open = match last.text() {
        "well" => before == "as",
        "it" | "them" => true,
        "performs" | "tastes" | "feels" | "looks" | "sounds" | "lasted" | "put" | "keep"
        | "take" | "start" | "stay" => true,
        "up" | "out" | "off" | "over" | "enough" | "lot" | "all" => false,
        _ => last.is(Class::FUNCTION | Class::DEGREE | Class::NEGATION),
    };
    // "Into a handy" needs its noun, and "cheap junk" is only abuse.
    let awaits_noun = matches!(before, "a" | "an" | "the") && last.is(Class::JUDGEMENT);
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
        ("which" | "when" | "while" | "even" | "especially" | "so" | "if" | "since", _) => {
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
