//! Finds the part of a clause that is whole and makes sense by itself.

use super::bounds::{can_end, stands_alone, without_frame};
use super::grammar::{self, MOST_WORDS, Shape};
use crate::model::{Class, Tag, Word};
use crate::opinions::Subject;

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
    let letters = grammar::letters(&rest[..usable]);
    (1..=usable).filter(|&end| can_end(rest, end)).filter_map(move |end| {
        let words = &rest[..end];
        let (lead, shape) = parse(words, &letters[..end], subject)?;
        Some(Statement { words, lead, shape, is_cut: end < rest.len() })
    })
}

/// A short clause as it stands, for opinions that nobody puts in a form that the grammar knows.
pub(super) fn as_typed(clause: &[Word]) -> Option<Statement<'_>> {
    let words = without_frame(clause);
    let is_finished = (2..=MOST_WORDS).contains(&words.len())
        && !words[words.len() - 1].is(Class::DEGREE | Class::NEGATION);
    let is_whole = is_finished
        && !matches!(words[0].tag, Tag::Preposition | Tag::Other | Tag::Conjunction | Tag::Gerund)
        && !matches!(
            words[words.len() - 1].tag,
            Tag::Determiner | Tag::Preposition | Tag::Conjunction | Tag::Auxiliary
        )
        && words.iter().all(|word| {
            stands_alone(word)
                || matches!(word.text(), "i" | "me" | "we" | "i've" | "love" | "hate")
        });
    is_whole.then_some(Statement { words, lead: 0, shape: Shape::AsTyped, is_cut: false })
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
    // "The G3 is a great camera"
    let is_defined =
        letters[length..].starts_with(b"ba") && subject.is_named_by(&words[words.len() - 1]);
    let is_subject = is_defined || points_to(&words[..length], subject);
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

/// Whether a sentence's subject is the thing under review, and not one of its parts.
fn points_to(words: &[Word], subject: &Subject) -> bool {
    let (first, last) = (words[0].text(), &words[words.len() - 1]);
    let is_name = |word: &Word| subject.is_named_by(word) || subject.is_brand(word);
    matches!(first, "it" | "it's" | "they" | "they're" | "this" | "these")
        || matches!(last.text(), "product" | "item" | "unit" | "device" | "machine")
        || subject.is_named_by(last)
            && words.iter().all(|word| word.tag == Tag::Determiner || is_name(word))
        || first == "the" && subject.is_brand(last)
}

/// Whether the missing subject is the product, as in "Broke in a week", and not "I".
fn implies_it(words: &[Word]) -> bool {
    let is_third_person = |word: &Word| {
        word.tag == Tag::Present || matches!(word.text(), "has" | "does" | "doesn't" | "doesnt")
    };
    let mut verbs = words
        .iter()
        .filter(|word| is_third_person(word) || word.tag.is_verb() && word.tag != Tag::Auxiliary);
    verbs.next().is_some_and(|verb| {
        verb.is(Class::EVENT) || is_third_person(verb) && !matches!(verb.text(), "loves" | "likes")
    })
}
