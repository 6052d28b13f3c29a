//! Checks a statement that no reviewer wrote, word by word.
//!
//! A reviewer's own statement is true of at least that review, so most of its words are enough to
//! find others like it. A generated one may be invented in any word.

use subsumm_core::Point;
use subsumm_core::text::tokens;

use super::{Claim, Opinion, Opinions, QUOTES, Side};
use crate::model::{self, Class, Tag, Word};

/// A part that is this likely to be on the other side does not belong.
const OTHER_SIDE: f32 = 0.4;

/// A statement as the model reads it.
pub(crate) struct Parsed<'t> {
    pub text: &'t str,
    pub words: Vec<Word>,
}

impl<'t> Parsed<'t> {
    /// `None` if `text` has no word.
    pub fn new(text: &'t str) -> Option<Self> {
        let tokens = tokens(text);
        let last = tokens.iter().rposition(|token| token.is_word())?;
        let mut words: Vec<Word> = model::words(&tokens[..=last]).collect();
        let whole = 0..words.len();
        model::read(&mut words, std::slice::from_ref(&whole));
        Some(Self { text, words })
    }

    /// Whether it stands alone, does not say a word twice ("soft and soft"), and does not break off.
    fn is_sound(&self) -> bool {
        let full: Vec<&Word> =
            self.words.iter().filter(|word| !word.is(Class::FUNCTION | Class::MARK)).collect();
        let is_repeat = |at: usize| full[..at].iter().any(|word| word.term == full[at].term);
        let last = &self.words[self.words.len() - 1];
        let breaks_off = last.tag == Tag::Determiner || is_joint(last);
        let leans = |word: &Word| {
            // No review can back a ranking among all products, or what "some had to" do.
            let is_sweeping = matches!(word.text(), "best" | "worst" | "most" | "least" | "had");
            word.is(Class::PERSONAL | Class::RIVAL)
                || is_sweeping
                || matches!(word.text(), "if" | "who" | "also")
        };
        !breaks_off && !self.words.iter().any(leans) && !(0..full.len()).any(is_repeat)
    }

    /// The runs of words between commas and conjunctions, each with the subject or the predicate
    /// that it shares: "the lid is light" and "the lid is sturdy".
    fn parts(&self) -> Vec<Vec<Word>> {
        let runs: Vec<&[Word]> = self.words.split(is_joint).filter(|run| !run.is_empty()).collect();
        let verb = |run: &[Word]| run.iter().position(|word| word.tag.is_finite());
        let is_name = |word: &Word| matches!(word.tag, Tag::Noun | Tag::Determiner);
        let whole = |(at, run): (usize, &&[Word])| {
            let subject = runs[..at].iter().rev().find_map(|run| Some(&run[..verb(run)?]));
            let predicate = runs[at + 1..].iter().find_map(|run| Some(&run[verb(run)?..]));
            match (subject, predicate) {
                _ if verb(run).is_some_and(|verb| verb > 0) => run.to_vec(),
                (_, Some(predicate)) if run.iter().all(is_name) => [run, predicate].concat(),
                (subject, _) => [subject.unwrap_or(&[]), run].concat(),
            }
        };
        runs.iter().enumerate().map(whole).collect()
    }
}

fn is_joint(word: &Word) -> bool {
    matches!(
        word.text(),
        "," | ";" | ":" | "and" | "or" | "but" | "yet" | "though" | "although" | "while"
    )
}

fn is_negated(words: &[Word]) -> bool {
    words.iter().any(|word| word.is(Class::NEGATION))
}

impl Opinions<'_> {
    /// `statement` as a point, if opinions on `side` say all that it says. It is stricter than
    /// [`back`](Self::back), for text that a model wrote.
    ///
    /// Each part of "Light and easy to clean" needs its own backers, and gets its own quote. The
    /// support is that of the weakest part.
    pub fn verify(&self, statement: &str, side: Side) -> Option<Point> {
        let parsed = &Parsed::new(statement)?;
        let parts = parsed.parts();
        let parts: Vec<&[Word]> = parts.iter().map(Vec::as_slice).collect();
        let polarities =
            model::polarities([&parsed.words[..]].into_iter().chain(parts.iter().copied()));
        let leans_right = side.of(polarities[0]) > side.opposite().of(polarities[0]);
        let strays = polarities.iter().any(|&polarity| side.opposite().of(polarity) > OTHER_SIDE);
        if !leans_right || strays || !parsed.is_sound() || !self.has_names_of(parsed) {
            return None;
        }
        let claimed =
            parts.into_iter().filter_map(|words| Some((words, Claim::new(words, &self.subject)?)));
        let (mut aspect, mut support, mut quotes) = (None, usize::MAX, Vec::new());
        for (words, claim) in claimed {
            let backers = self.full_backers(words, &claim, parsed.text, side);
            aspect.get_or_insert_with(|| claim.aspect_name(parsed.text));
            support = support.min(self.on(side).count_reviews(&backers));
            quotes.push(self.quotes(side, words, &backers));
        }
        let in_turn =
            (0..QUOTES).flat_map(|rank| quotes.iter().filter_map(move |quotes| quotes.get(rank)));
        let mut evidence = Vec::new();
        for quote in in_turn {
            if !evidence.contains(quote) && evidence.len() < QUOTES {
                evidence.push(quote.clone());
            }
        }
        let point = Point { text: parsed.text.to_owned(), aspect: aspect?, support, evidence };
        (support > 0 && quotes.len() <= QUOTES).then_some(point)
    }

    /// The opinions that have every specific word of `claim`, its numbers, and its negation.
    fn full_backers(
        &self,
        words: &[Word],
        claim: &Claim<'_>,
        text: &str,
        side: Side,
    ) -> Vec<usize> {
        let index = self.on(side);
        let numbers = words.iter().filter(|word| word.is(Class::NUMBER));
        let numbers: Vec<&str> = numbers.map(|word| &text[word.span.clone()]).collect();
        let agrees = |opinion: &Opinion| {
            let typed = |word: &Word| &self.source(opinion)[word.span.clone()];
            let has = |number: &&str| {
                opinion.words.iter().any(|word| typed(word).eq_ignore_ascii_case(number))
            };
            // "Easy" and "small" are not specific, but their opposites would be no backing.
            let is_unsaid = |word: &Word| {
                word.tag == Tag::Adjective
                    && !word.is(Class::JUDGEMENT)
                    && opinion.words.iter().all(|own| own.term != word.term)
            };
            !words.iter().any(is_unsaid)
                && is_negated(&opinion.words) == is_negated(words)
                && numbers.iter().all(has)
        };
        let mut backers = index.full_backers(claim);
        backers.retain(|&at| agrees(&index.opinions[at]));
        backers
    }

    /// Whether every name and number of the statement is in some review, exactly.
    fn has_names_of(&self, Parsed { text, words }: &Parsed<'_>) -> bool {
        let is_name = |&(at, word): &(usize, &Word)| {
            let typed = &text[word.span.clone()];
            let is_capitalized = typed.chars().skip(usize::from(at == 0)).any(char::is_uppercase);
            is_capitalized || word.is(Class::UNKNOWN | Class::NUMBER)
        };
        words.iter().enumerate().filter(is_name).all(|(_, name)| {
            let name = text[name.span.clone()].to_lowercase();
            let fields = self.distinct().flat_map(|at| {
                [&*self.reviews[at].text, self.reviews[at].title.as_deref().unwrap_or("")]
            });
            fields.map(str::to_lowercase).any(|field| {
                field.contains(&name)
                    && tokens(&field).iter().any(|token| field[token.span.clone()] == name)
            })
        })
    }
}
