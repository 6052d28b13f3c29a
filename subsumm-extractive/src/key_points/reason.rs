//! A point, reworded to fit into the verdict.
//!
//! One reviewer's phrasing rarely survives a move into another sentence. So a reason is either a
//! short phrase that several reviewers use word for word, or only the name of the feature.

use super::candidates::Candidate;
use super::grammar::{self, Shape};
use super::scoring::Standing;
use super::wording::phrase;
use crate::model::{Class, Tag, Word};
use crate::opinions::{Opinions, Side};

/// A verdict is stated as fact, so its reasons must be surer than a point has to be.
const LEAST_CERTAINTY: f32 = 0.65;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// "is easy to clean"
    Predicate,
    /// "the lid leaks"
    Sentence,
    /// "the battery life"
    Feature,
}

pub(super) struct Reason<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    pub form: Form,
    pub text: String,
}

impl<'c, 'a> Reason<'c, 'a> {
    /// The best way to say what `point` says, in the words of any of its side's `candidates`.
    pub fn for_point(
        point: &'c Candidate<'a>,
        candidates: &'c [Candidate<'a>],
        opinions: &Opinions<'_>,
    ) -> Option<Self> {
        let is_same =
            |other: &&Candidate<'_>| other.claim.aspect().term == point.claim.aspect().term;
        let same = || [point].into_iter().chain(candidates.iter().filter(is_same));
        let is_as_wide =
            |other: &&Candidate<'_>| other.standing.echoes * 2 >= point.standing.echoes;
        let quoted = same().filter(is_as_wide).find_map(|other| Self::quoting(other, opinions));
        // A feature is something that several reviewers make the subject of a sentence.
        let named = || {
            let mut names = same().skip(1).filter_map(|other| Self::naming(other, opinions));
            let first = names.next()?;
            let times: usize = names
                .filter(|other| other.text == first.text)
                .map(|other| other.candidate.standing.verbatim)
                .sum();
            (times + first.candidate.standing.verbatim >= 3 || opinions.is_few()).then_some(first)
        };
        quoted.or_else(named)
    }

    fn quoting(candidate: &'c Candidate<'a>, opinions: &Opinions<'_>) -> Option<Self> {
        let (statement, is_plural) = (&candidate.statement, opinions.subject.is_plural);
        let words = statement.predicate();
        let Standing { verbatim, echoes, .. } = candidate.standing;
        let is_usual = verbatim >= 2 && echoes >= 3
            || candidate.side == Side::Complaint && echoes >= 4 && !candidate.statement.is_cut
            || verbatim == 2 && opinions.stars.len() <= 30
            || opinions.is_few();
        let is_safe = is_usual
            && candidate.standing.certainty >= LEAST_CERTAINTY
            && grammar::is_plain(words)
            && !is_other_thing(words)
            && words.iter().all(|word| can_move(word, candidate.side, opinions));
        let (form, copula) = match statement.shape {
            _ if !is_safe => return None,
            // Praise lists its features by name.
            Shape::Sentence if candidate.side == Side::Complaint && !candidate.claim.is_bare() => {
                (Form::Sentence, "")
            }
            Shape::Description => (Form::Predicate, if is_plural { "are " } else { "is " }),
            Shape::VerbPhrase if agrees(words, statement.lead > 0, is_plural) => {
                (Form::Predicate, "")
            }
            _ => return None,
        };
        Some(Self { candidate, form, text: format!("{copula}{}", phrase(words, candidate.source)) })
    }

    fn naming(candidate: &'c Candidate<'a>, opinions: &Opinions<'_>) -> Option<Self> {
        let (aspect, words) = (candidate.claim.aspect(), candidate.statement.words);
        let feature =
            |name: &str| Self { candidate, form: Form::Feature, text: format!("the {name}") };
        if candidate.side == Side::Praise && aspect.meaning.aspect == Some("price") {
            return Some(feature("price"));
        }
        let rest = &words[usize::from(words[0].text() == "the")..];
        let nouns = &rest[..rest.iter().take_while(|word| word.tag == Tag::Noun).count()];
        let is_part = |noun: &Word| {
            can_move(noun, candidate.side, opinions)
                && !noun.is(Class::USER)
                && noun.entry.is_everyday()
                && !["ing", "less"].iter().any(|ending| noun.text().ends_with(ending))
        };
        let is_subject = candidate.statement.shape == Shape::Sentence
            && rest.get(nouns.len()).is_some_and(|verb| verb.tag.is_finite())
            && nouns.iter().any(|noun| noun.span == aspect.span);
        (is_subject && nouns.iter().all(is_part)).then(|| feature(&phrase(nouns, candidate.source)))
    }

    /// "quiet", if the reason is no more than "is quiet".
    pub fn adjective(&self) -> Option<&str> {
        let rest = self.text.strip_prefix("is ").or(self.text.strip_prefix("are "))?;
        (!rest.contains(' ')).then_some(rest)
    }

    /// With "it" or "they" where it has no subject of its own.
    pub fn clause(&self, is_plural: bool) -> String {
        match self.form {
            Form::Predicate => format!("{} {}", if is_plural { "they" } else { "it" }, self.text),
            Form::Sentence | Form::Feature => self.text.clone(),
        }
    }
}

/// "A good value" describes the product, but it *has* "a great colour".
fn is_other_thing(words: &[Word]) -> bool {
    matches!(words, [article, _, noun, ..] if matches!(article.text(), "a" | "an") && noun.tag == Tag::Noun && !matches!(noun.text(), "value" | "deal" | "size" | "fit"))
}

/// Whether a word keeps its sense in another sentence.
fn can_move(word: &Word, side: Side, opinions: &Opinions<'_>) -> bool {
    let is_name = word.tag == Tag::Noun
        && (word.is(Class::THING)
            || opinions.subject.is_named_by(word)
            || opinions.subject.is_brand(word));
    let is_faint =
        side == Side::Praise && (word.tag == Tag::Past || matches!(word.text(), "not" | "isn't"));
    let lacks_apostrophe = word.is(Class::NEGATION) && word.text().ends_with("nt");
    let leans_on_context = matches!(
        word.text(),
        "was"
            | "were"
            | "had"
            | "way"
            | "cheap"
            | "did"
            | "didn't"
            | "will"
            | "won't"
            | "wouldn't"
            | "my"
            | "our"
            | "your"
            | "their"
            | "only"
            | "even"
            | "able"
            | "real"
            | "actually"
            | "dead"
            | "almost"
    );
    !(is_name
        || is_faint
        || lacks_apostrophe
        || leans_on_context
        || word.is(Class::UNKNOWN)
        || word.is(Class::FILLER) && !word.is(Class::EMPHASIS))
}

/// Whether the verb of `words` can follow "they", or else "it".
fn agrees(words: &[Word], had_subject: bool, is_plural: bool) -> bool {
    let Some(verb) = words.iter().find(|word| word.tag != Tag::Adverb) else { return false };
    match (verb.text(), verb.tag) {
        // "It fits" says too little.
        ("fits" | "fit" | "lasts" | "last" | "fails" | "fail", _) if words.len() == 1 => false,
        // "It looks good" is English, and "it cuts good" is not.
        (verb, _)
            if matches!(words[words.len() - 1].text(), "good" | "perfect" | "nice")
                && !["look", "sound", "feel", "smell", "taste"]
                    .contains(&verb.trim_end_matches('s')) =>
        {
            false
        }
        ("has" | "does" | "doesn't" | "isn't", _) | (_, Tag::Present) => !is_plural,
        ("have" | "do" | "don't" | "aren't", _) => is_plural,
        ("fit", _) | (_, Tag::Verb) => is_plural && had_subject,
        _ => true,
    }
}
