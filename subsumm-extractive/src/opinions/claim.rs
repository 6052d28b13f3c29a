//! The words of a statement that another review has to echo in order to back it.

use std::ops::Range;

use subsumm_core::text::plain;

use super::Subject;
use crate::model::{Class, Tag, Term, Word};

const ASPECT_WEIGHT: f32 = 1.3;
const SPECIFIC_WEIGHT: f32 = 1.0;
const LIGHT_WEIGHT: f32 = 0.4;
/// The share of the weight that a backer must echo: both of two specific words, or two of three.
const LEAST_ECHO: f32 = 0.62;

/// Words that no claim rests on.
pub(super) const EMPTY: Class = Class::FUNCTION
    .union(Class::DEGREE)
    .union(Class::NEGATION)
    .union(Class::JUDGEMENT)
    .union(Class::THING)
    .union(Class::PERSONAL)
    .union(Class::MARK)
    .union(Class::NUMBER);

/// What a statement asserts, beyond being for or against.
#[derive(Debug)]
pub(crate) struct Claim<'a> {
    /// The words that matter and their weights. The first is the aspect, which backers must name.
    pub keys: Vec<(&'a Word, f32)>,
    aspect: Range<usize>,
}

impl<'a> Claim<'a> {
    /// The claim that `words` make, or `None` if they could be said of anything.
    pub fn new(words: &'a [Word], subject: &Subject) -> Option<Self> {
        let is_key = |word: &Word| {
            let is_grammar = matches!(word.tag, Tag::Preposition | Tag::Determiner | Tag::Pronoun);
            let is_name = subject.is_named_by(word) && !word.tag.is_verb();
            !word.is(EMPTY) && !is_name && !is_grammar
        };
        let is_specific =
            |word: &Word| is_key(word) && !word.is(Class::LIGHT) && word.tag != Tag::Adverb;
        let aspect = find_aspect(words, is_specific).or_else(|| light_aspect(words, is_key))?;

        let mut keys = vec![(
            &words[aspect],
            if is_specific(&words[aspect]) { ASPECT_WEIGHT } else { LIGHT_WEIGHT },
        )];
        for word in words.iter().filter(|word| is_key(word)) {
            if keys.iter().all(|(key, _)| key.term != word.term) {
                keys.push((word, if is_specific(word) { SPECIFIC_WEIGHT } else { LIGHT_WEIGHT }));
            }
        }
        let in_compound =
            |word: &&Word| words[aspect].tag == Tag::Noun && word.tag == Tag::Noun && is_key(word);
        let last = words[aspect + 1..].iter().take(1).rfind(in_compound).unwrap_or(&words[aspect]);
        Some(Self { keys, aspect: words[aspect].span.start..last.span.end })
    }

    /// The name of the aspect. `source` is the text that the words came from.
    pub fn aspect(&self, source: &str) -> String {
        plain(&source[self.aspect.clone()]).to_lowercase()
    }

    /// The weight that a backer must echo.
    pub fn needed(&self) -> f32 {
        LEAST_ECHO * self.keys.iter().map(|key| key.1).sum::<f32>()
    }

    /// The terms of the keys that mean something by themselves.
    pub fn specific_terms(&self) -> impl Iterator<Item = Term> {
        self.keys.iter().filter(|key| key.1 > LIGHT_WEIGHT).map(|key| key.0.term)
    }
}

/// The first specific word, unless it only describes a noun that follows: "soft *bristles*".
fn find_aspect(words: &[Word], is_specific: impl Fn(&Word) -> bool) -> Option<usize> {
    let first = words.iter().position(&is_specific)?;
    let describes = |word: &Word| matches!(word.tag, Tag::Adjective | Tag::Participle);
    let noun = first + words[first..].iter().take_while(|word| describes(word)).count();
    Some(
        words
            .get(noun)
            .filter(|word| word.tag == Tag::Noun && is_specific(word))
            .map_or(first, |_| noun),
    )
}

/// The verb of a pair of light words that say something together: "easy to *use*".
fn light_aspect(words: &[Word], is_key: impl Fn(&Word) -> bool) -> Option<usize> {
    let keys = || (0..words.len()).filter(|&at| is_key(&words[at]));
    keys().nth(1).and(keys().find(|&at| words[at].tag.is_verb()))
}
