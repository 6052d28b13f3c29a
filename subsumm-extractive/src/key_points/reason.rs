//! Points that are plain enough to become part of the verdict's sentences.

use super::candidates::Candidate;
use super::grammar::{self, Shape};
use super::scoring::Standing;
use super::wording::phrase;
use crate::model::{Class, Tag, Word};
use crate::opinions::{Opinions, Side};

/// A verdict is stated as fact, so its reasons must be surer than a point has to be.
const LEAST_CERTAINTY: f32 = 0.7;

/// The places that a reason can take, in the order in which they come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// "is great for camping"
    Purpose,
    /// "boils fast"
    Predicate,
    /// "the handle stays cool"
    Sentence,
}

/// A candidate, worded to fit into a sentence.
pub(super) struct Reason<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    /// "is easy to clean", or else a sentence with a subject of its own.
    pub text: String,
}

impl<'c, 'a> Reason<'c, 'a> {
    /// `None` unless several reviewers say just this, in a form that is safe to rearrange.
    pub fn new(candidate: &'c Candidate<'a>, opinions: &Opinions<'_>) -> Option<Self> {
        let (shape, words) = (candidate.statement.shape, candidate.statement.predicate());
        let Standing { echoes, certainty, .. } = candidate.standing;
        let is_shared = opinions.is_few()
            || echoes
                >= if opinions.stars.len() > 40 && candidate.side == Side::Praise { 3 } else { 2 };
        let is_bare_verb =
            shape == Shape::VerbPhrase && words.len() == 1 && candidate.side == Side::Praise;
        // "A good value" describes it, and "a huge difference" does not.
        let is_other_thing = matches!(words, [article, _, noun, ..] if matches!(article.text(), "a" | "an") && noun.tag == Tag::Noun && !noun.is(Class::PROPERTY));
        if !is_shared
            || certainty < LEAST_CERTAINTY
            || is_bare_verb
            || is_other_thing
            || !grammar::is_plain(words)
            || !words.iter().all(|word| can_move(word, candidate.side, opinions))
        {
            return None;
        }
        let is_plural = opinions.subject.is_plural;
        let copula = match shape {
            Shape::Sentence => "",
            Shape::Description if is_plural => "are ",
            Shape::Description => "is ",
            Shape::VerbPhrase if agrees(words, candidate.statement.lead > 0, is_plural) => "",
            _ => return None,
        };
        Some(Self { candidate, text: format!("{copula}{}", phrase(words, candidate.source)) })
    }

    /// "for camping", if the reason is only that it is good for that.
    pub fn purpose(&self) -> Option<String> {
        match self.candidate.statement.predicate() {
            [good, purpose @ ..]
                if good.is(Class::JUDGEMENT)
                    && purpose.first()?.text() == "for"
                    && self.candidate.side == Side::Praise =>
            {
                let is_use = !purpose
                    .iter()
                    .any(|word| word.is(Class::PROPERTY) || word.meaning.aspect.is_some());
                is_use.then(|| phrase(purpose, self.candidate.source))
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> Kind {
        match self.candidate.statement.shape {
            Shape::Sentence => Kind::Sentence,
            _ if self.purpose().is_some() => Kind::Purpose,
            _ => Kind::Predicate,
        }
    }

    /// With "it" or "they" where it has no subject of its own.
    pub fn clause(&self, is_plural: bool) -> String {
        match (self.kind() != Kind::Sentence, is_plural) {
            (false, _) => self.text.clone(),
            (true, false) => format!("it {}", self.text),
            (true, true) => format!("they {}", self.text),
        }
    }
}

/// Whether a word keeps its sense in another sentence, and speaks for more than one reviewer.
fn can_move(word: &Word, side: Side, opinions: &Opinions<'_>) -> bool {
    let is_name =
        word.tag == Tag::Noun && (word.is(Class::THING) || opinions.subject.is_named_by(word));
    let is_story =
        side == Side::Praise && (word.tag == Tag::Past || matches!(word.text(), "did" | "didn't"));
    let lacks_apostrophe = word.is(Class::NEGATION) && word.text().ends_with("nt");
    let is_private =
        word.is_specific() && !opinions.is_few() && opinions.on(side).having(word.term).len() < 2;
    let leans_on_context = matches!(
        word.text(),
        "was"
            | "were"
            | "had"
            | "my"
            | "our"
            | "your"
            | "their"
            | "only"
            | "even"
            | "able"
            | "obviously"
            | "completely"
            | "almost"
    );
    !(is_name
        || is_story
        || lacks_apostrophe
        || is_private
        || leans_on_context
        || word.is(Class::UNKNOWN))
}

/// Whether the verb of `words` can follow "they", or else "it".
fn agrees(words: &[Word], had_subject: bool, is_plural: bool) -> bool {
    let Some(verb) = words.iter().find(|word| word.tag != Tag::Adverb) else { return false };
    match (verb.text(), verb.tag) {
        ("has" | "does" | "doesn't" | "isn't", _) | (_, Tag::Present) => !is_plural,
        ("have" | "do" | "don't" | "aren't", _) => is_plural,
        ("fit", _) | (_, Tag::Verb) => is_plural && had_subject,
        _ => true,
    }
}
