//! The words of a statement that another review has to echo in order to back it.

use std::cmp::Reverse;
use std::ops::Range;

use subsumm_core::text::plain;

use super::Subject;
use crate::model::{Class, Tag, Word};

const ASPECT_WEIGHT: f32 = 1.3;
const SPECIFIC_WEIGHT: f32 = 1.0;
const LIGHT_WEIGHT: f32 = 0.4;
/// The share of the weight that a backer must echo: both of two specific words, or two of three.
const LEAST_ECHO: f32 = 0.62;

/// What a statement asserts, beyond being for or against.
#[derive(Debug)]
pub(crate) struct Claim<'a> {
    /// The words that matter and their weights. The first is the aspect, which backers must name.
    pub keys: Vec<(&'a Word, f32)>,
    /// Whether the aspect is the verb of "hard to clean" or the like.
    pub is_about_infinitive: bool,
    aspect: Range<usize>,
}

impl<'a> Claim<'a> {
    /// The claim that `words` make, or `None` if they could be said of anything.
    pub fn new(words: &'a [Word], subject: &Subject) -> Option<Self> {
        let is_key = |at: usize| {
            let is_grammar =
                matches!(words[at].tag, Tag::Preposition | Tag::Determiner | Tag::Pronoun);
            !words[at].is(Class::EMPTY)
                && !is_grammar
                && !is_name(words, at, subject)
                && !subject.is_brand(&words[at])
        };
        let positions: Vec<usize> = (0..words.len()).filter(|&at| is_key(at)).collect();
        let aspect = find_aspect(words, &positions)?;

        // "Hard to clean" is not backed by every complaint that has "clean".
        let is_infinitive = aspect > 0
            && words[aspect].is_specific()
            && words[aspect - 1].text() == "to"
            && words[..aspect].iter().any(|word| word.tag == Tag::Adjective);
        let weight = |word: &Word, specific| {
            if word.is_specific() || is_infinitive && word.tag == Tag::Adjective {
                specific
            } else {
                LIGHT_WEIGHT
            }
        };
        let mut keys = vec![(&words[aspect], weight(&words[aspect], ASPECT_WEIGHT))];
        for word in positions.iter().map(|&at| &words[at]) {
            if keys.iter().all(|(key, _)| key.term != word.term) {
                keys.push((word, weight(word, SPECIFIC_WEIGHT)));
            }
        }
        let is_compound = positions.contains(&(aspect + 1))
            && words[aspect..=aspect + 1].iter().all(|word| word.tag == Tag::Noun);
        let end = words[aspect + usize::from(is_compound)].span.end;
        Some(Self {
            keys,
            is_about_infinitive: is_infinitive,
            aspect: words[aspect].span.start..end,
        })
    }

    /// The claim of only its two specific words that `mentions` counts highest.
    pub fn narrowed(self, mentions: impl Fn(&Word) -> usize) -> Self {
        let mut words: Vec<&Word> = self.specifics().collect();
        words.sort_by_key(|word| Reverse(mentions(word)));
        words.truncate(2);
        words.sort_by_key(|word| word.tag != Tag::Noun);
        let Some(aspect) = words.first().map(|word| word.span.clone()) else { return self };
        Self {
            keys: words.into_iter().zip([ASPECT_WEIGHT, SPECIFIC_WEIGHT]).collect(),
            aspect,
            ..self
        }
    }

    /// For a complaint such as "It leaks at the seam", the verb alone: any leak backs it.
    pub fn reduced_to_fault(mut self) -> Self {
        let mut keys = self.keys.iter().map(|key| key.0).skip_while(|word| word.is(Class::USER));
        if let Some(fault) = keys.next().filter(|word| word.is(Class::FAULT)) {
            (self.keys, self.aspect) = (vec![(fault, ASPECT_WEIGHT)], fault.span.clone());
        }
        self
    }

    /// The word that the claim is about.
    pub fn aspect(&self) -> &'a Word {
        self.keys[0].0
    }

    /// The name of the aspect. `source` is the text that the words came from.
    pub fn aspect_name(&self, source: &str) -> String {
        let (word, rest) = (self.aspect(), self.aspect().span.end..self.aspect.end);
        match word.meaning.aspect {
            Some(name) if rest.is_empty() => name.to_owned(),
            _ => plain(&source[self.aspect.clone()]).to_lowercase(),
        }
    }

    /// The weight that a backer must echo.
    pub fn needed(&self) -> f32 {
        LEAST_ECHO * self.keys.iter().map(|key| key.1).sum::<f32>()
    }

    /// The keys that mean something by themselves.
    pub fn specifics(&self) -> impl Iterator<Item = &'a Word> {
        self.keys.iter().map(|key| key.0).filter(|word| word.is_specific())
    }

    /// Whether it names a feature, and only calls that good or bad: "The screen is great".
    pub fn is_bare(&self) -> bool {
        self.keys
            .iter()
            .all(|(word, _)| word.tag == Tag::Noun && self.aspect.contains(&word.span.start))
    }
}

/// Whether the word at `at` is part of a name for the thing under review: "a nice *ski bag*".
fn is_name(words: &[Word], at: usize, subject: &Subject) -> bool {
    let is_noun = |word: &&Word| word.tag == Tag::Noun;
    let first = at + usize::from(words[at].tag == Tag::Gerund);
    let Some(head) = words[first..].iter().take_while(is_noun).last() else { return false };
    let describes =
        |word: &&Word| is_noun(word) || word.tag == Tag::Adjective || word.is(Class::DEGREE);
    let mut before = words[..at].iter().rev().skip_while(describes).map(Word::text);
    let is_pointed_at = matches!(
        [before.next(), before.next(), before.next()],
        [Some("this" | "these"), ..]
            | [Some("a" | "an" | "the"), Some("is"), Some("this" | "it")]
            | [Some("a" | "an"), Some("it's"), _]
            | [Some("are"), Some("these" | "they"), _]
    );
    !head.is(Class::PROPERTY) && (is_pointed_at || subject.is_named_by(head))
}

/// The first specific word, unless it only describes a noun that follows: "soft *bristles*".
/// Failing that, the verb of light words that say something together: "easy to *use*".
fn find_aspect(words: &[Word], keys: &[usize]) -> Option<usize> {
    let Some(&first) = keys.iter().find(|&&at| words[at].is_specific()) else {
        return keys.get(1).and(keys.iter().copied().find(|&at| words[at].tag.is_verb()));
    };
    let describes = |word: &&Word| matches!(word.tag, Tag::Adjective | Tag::Participle);
    let next = first + words[first..].iter().take_while(describes).count();
    let is_feature =
        |at: usize| keys.contains(&at) && words[at].tag == Tag::Noun && words[at].is_specific();
    Some(if is_feature(next) { next } else { first })
}
