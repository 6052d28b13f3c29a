//! Finds the part of a clause that is whole and makes sense by itself.

use crate::model::{Class, Tag, Word};

const MOST_WORDS: usize = 12;

/// The grammatical form of a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// "The lid leaks"
    Sentence,
    /// "Holds a lot"
    VerbPhrase,
    /// "Easy to clean"
    AdjectivePhrase,
    /// "Great sound"
    NounPhrase,
    /// "Wish the cord were longer"
    Wish,
}

/// Words that can stand as a point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statement<'a> {
    pub words: &'a [Word],
    pub shape: Shape,
    /// Whether the clause went on after it.
    pub is_cut: bool,
}

/// The statements in a clause: itself, and its beginnings that are whole.
pub(super) fn find(clause: &[Word]) -> impl Iterator<Item = Statement<'_>> {
    let rest = without_lead(clause);
    let usable = rest.iter().take(MOST_WORDS).take_while(|word| stands_alone(word)).count();
    (1..=usable).filter(|&end| can_end(rest, end)).filter_map(move |end| {
        let words = &rest[..end];
        Some(Statement { words, shape: shape(words)?, is_cut: end < rest.len() })
    })
}

/// A clause without its "Also," or "My only complaint is that".
fn without_lead(mut words: &[Word]) -> &[Word] {
    while let [first, rest @ ..] = words
        && first.is(Class::FILLER)
    {
        words = rest;
    }
    let Some(first) = words.first() else { return words };
    if let Some(wish) = words.iter().take(4).position(|word| word.text() == "wish") {
        return &words[wish..];
    }
    let is_framed = |end: usize| {
        let lead = &words[..end];
        let names_opinion = lead.iter().any(|word| word.is(Class::FRAME) && word.is(Class::THING));
        let verb = lead.iter().rfind(|word| !matches!(word.text(), "that" | "how"));
        verb.is_some_and(|verb| match verb.text() {
            "is" | "was" => names_opinion,
            _ => {
                verb.is(Class::FRAME)
                    && (matches!(first.text(), "i" | "we") || first.is(Class::FRAME))
            }
        })
    };
    let start = (1..words.len().min(10)).find(|&at| {
        let opens =
            matches!(words[at].text(), "it" | "it's" | "the" | "they" | "they're" | "there");
        opens && is_framed(at) && shape(&words[at..]) == Some(Shape::Sentence)
    });
    &words[start.unwrap_or(0)..]
}

fn stands_alone(word: &Word) -> bool {
    match word.text() {
        "," | "&" => true,
        "last" => word.tag.is_verb(),
        _ => !word.is(Class::PERSONAL | Class::DEPENDENT | Class::MARK),
    }
}

/// Whether the words before `end` are finished, and what follows can go without changing them.
fn can_end(words: &[Word], end: usize) -> bool {
    let last = &words[end - 1];
    let is_open = match last.text() {
        "it" | "them" | "well" | "up" | "out" | "off" | "over" | "enough" | "lot" | "all" => {
            end < 3
        }
        _ => {
            last.is(Class::FUNCTION | Class::DEGREE | Class::NEGATION | Class::MARK | Class::NUMBER)
                || matches!(
                    last.tag,
                    Tag::Determiner
                        | Tag::Preposition
                        | Tag::Conjunction
                        | Tag::Auxiliary
                        | Tag::Number
                        | Tag::Pronoun
                )
        }
    };
    let Some(next) = words.get(end) else { return !is_open };
    let is_described = matches!(last.tag, Tag::Adjective | Tag::Adverb | Tag::Participle);
    let is_attributive = || {
        words[..end]
            .iter()
            .rev()
            .find(|word| word.tag != Tag::Adjective && !word.is(Class::DEGREE))
            .is_some_and(|word| word.tag == Tag::Determiner)
    };
    !is_open
        && !(last.tag == Tag::Adjective && is_attributive())
        && match next.text() {
            "and" | "&" | "," | "which" | "when" | "while" | "even" | "especially" | "so"
            | "if" | "since" => true,
            "for" | "in" | "on" | "with" | "at" | "as" | "compared" => {
                is_described
                    || last.tag == Tag::Noun && next.text() == "for"
                    || end > 2 && words[end - 2].text() == "to"
            }
            "too" | "now" | "also" | "again" | "either" => end + 1 == words.len(),
            _ => false,
        }
}

fn shape(words: &[Word]) -> Option<Shape> {
    use Tag::*;
    let is_modifier =
        |word: &&Word| word.tag == Adverb && word.text() != "no" || word.is(Class::DEGREE);
    let hedge = usize::from(
        words.len() > 2
            && words[0].text() == "a"
            && words[1].is(Class::DEGREE)
            && words[2].tag != Noun,
    );
    let head = hedge + words[hedge..].iter().take_while(is_modifier).count();
    let (first, rest) = words[head..].split_first()?;
    let has_verb = |words: &[Word]| {
        let follows_to = |at: usize| at > 0 && matches!(words[at - 1].text(), "to" | "and" | "or");
        (0..words.len()).any(|at| words[at].tag.is_finite() && !follows_to(at))
    };
    match (first.text(), first.tag) {
        ("wish", _) => has_verb(rest).then_some(Shape::Wish),
        ("it's" | "they're" | "there's", _) => {
            (head == 0 && !rest.is_empty()).then_some(Shape::Sentence)
        }
        _ if head == 0 && has_subject_and_verb(words) => Some(Shape::Sentence),
        ("doesn't" | "does" | "didn't" | "did" | "won't" | "has" | "can", _)
        | (_, Present | Past) => {
            let is_active = rest.iter().all(|word| word.tag != Auxiliary) && first.text() != "is";
            (!rest.is_empty() && is_active).then_some(Shape::VerbPhrase)
        }
        _ if has_verb(rest) => None,
        ("no", _) => rest
            .first()
            .is_some_and(|word| matches!(word.tag, Noun | Gerund | Adjective))
            .then_some(Shape::NounPhrase),
        (_, Adjective | Participle) => {
            let described = rest
                .iter()
                .find(|word| !matches!(word.tag, Adjective | Conjunction) && word.text() != ",");
            match described.map(|word| word.tag) {
                Some(Noun) => Some(Shape::NounPhrase),
                Some(Determiner | Pronoun) => None,
                _ => (first.tag == Adjective || head > 0).then_some(Shape::AdjectivePhrase),
            }
        }
        _ => None,
    }
}

fn has_subject_and_verb(words: &[Word]) -> bool {
    let is_in_name = |word: &&Word| {
        matches!(word.tag, Tag::Noun | Tag::Adjective | Tag::Gerund | Tag::Participle)
    };
    let determiner = usize::from(matches!(words[0].text(), "the" | "this" | "these" | "its"));
    let name = &words[determiner..][..words[determiner..].iter().take_while(is_in_name).count()];
    let subject = match (words[0].text(), name.last()) {
        ("it" | "they" | "there", _) | ("this" | "these", None) => 1,
        (_, Some(last)) if last.tag == Tag::Noun => determiner + name.len(),
        _ => return false,
    };
    let mut predicate = words[subject..].iter().skip_while(|word| word.tag == Tag::Adverb);
    predicate.next().is_some_and(|verb| verb.tag.is_finite())
}
