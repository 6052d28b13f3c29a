//! Turns a reviewer's words into print.

use subsumm_core::text::plain;

use super::statement::{Shape, Statement};
use crate::model::{Class, Tag, Word};

/// `words` as they would stand inside a sentence: on one line, and without shouting.
pub(super) fn phrase(words: &[Word], source: &str) -> String {
    let typed = |word: &Word| &source[word.span.clone()];
    let is_capitals = |word: &Word| !typed(word).contains(char::is_lowercase);
    let is_shouted = words.iter().all(is_capitals);
    let mut phrase = String::new();
    let mut end = words[0].span.start;
    for word in words {
        phrase += &source[end..word.span.start];
        let is_acronym =
            is_capitals(word) && !is_shouted && word.tag == Tag::Noun && word.span.len() <= 4;
        let is_name = word.tag == Tag::Noun && !word.entry.is_everyday() && !is_capitals(word)
            || typed(word).starts_with(char::is_lowercase);
        match is_acronym || is_name || word.is(Class::NUMBER) {
            true => phrase += typed(word),
            false => phrase += &typed(word).to_lowercase(),
        }
        end = word.span.end;
    }
    plain(&phrase).replace(" ,", ",").replace('’', "'")
}

/// `phrase` with a capital and a full stop.
pub(super) fn sentence(phrase: &str) -> String {
    let mut chars = phrase.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}

/// The words that make a statement a clause about "it" or "they", if any can.
pub(super) fn subject_for(statement: &Statement<'_>, is_plural: bool) -> Option<&'static str> {
    let first = &statement.words[0];
    match statement.shape {
        Shape::Sentence => match first.text() {
            "it" | "it's" | "its" => (!is_plural).then_some(""),
            "they" | "they're" => is_plural.then_some(""),
            "the" | "there" | "there's" => Some(""),
            _ => None,
        },
        Shape::AdjectivePhrase => Some(if is_plural { "they are " } else { "it is " }),
        Shape::VerbPhrase => (!is_plural).then_some("it "),
        Shape::NounPhrase | Shape::Wish => None,
    }
}
