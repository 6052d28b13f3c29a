use std::ops::Range;

use super::sentences::{is_capitalized, is_terminator, split_sentences};
use super::{Kind, Token, is_ideograph, is_stop_word};

/// A sentence of more tokens than this has probably lost some full stops.
const LONGEST_SENTENCE: usize = 30;
/// A clause is cut after this many words, so that a network can read all of it.
const LONGEST_CLAUSE: usize = 44;

/// A part of a sentence that says one thing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    /// Its positions among the tokens. The first and the last are words.
    pub tokens: Range<usize>,
    /// How it follows the clause before it.
    pub link: Link,
    /// Whether its sentence ends in a question mark.
    pub is_question: bool,
}

/// How a [`Clause`] follows the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    /// It goes on with the same thought, after "and", "because" or a comma.
    Continues,
    /// It turns against it, after "but" or "although".
    Contrasts,
    /// It starts a sentence.
    Starts,
}

/// The clauses of `text`, given its [`tokens`](super::tokens()).
pub fn split_clauses(text: &str, tokens: &[Token<'_>]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for Range { start: offset, end } in split_sentences(text, tokens) {
        let sentence = &tokens[offset..end];
        let is_question = sentence.last().is_some_and(|last| matches!(&*last.text, "?" | "？"));
        let runs_on =
            sentence.len() > LONGEST_SENTENCE || !sentence.last().is_some_and(is_terminator);
        let is_bare = sentence.iter().all(Token::is_word);
        let (mut start, mut words, mut link) = (0, 0, Link::Starts);
        for at in 0..=sentence.len() {
            let cut = match sentence.get(at) {
                None => Some((at, Link::Starts)),
                Some(_) if let Some(link) = joiner(sentence, at, words) => Some((at + 1, link)),
                Some(_) if runs_on && words >= 2 && lacks_full_stop(sentence, at) => {
                    Some((at, Link::Starts))
                }
                Some(_) if is_bare && words >= 2 && starts_anew(text, sentence, at) => {
                    Some((at, Link::Starts))
                }
                Some(_) if words >= LONGEST_CLAUSE => Some((at, Link::Continues)),
                Some(_) => None,
            };
            if let Some((next_start, next_link)) = cut {
                if let Some(tokens) = trim(tokens, offset + start..offset + at) {
                    clauses.push(Clause { tokens, link, is_question });
                    link = Link::Continues;
                }
                (start, words, link) = (next_start, 0, link.max(next_link));
            }
            words += usize::from(start <= at && sentence.get(at).is_some_and(Token::is_word));
        }
    }
    clauses
}

fn trim(tokens: &[Token<'_>], range: Range<usize>) -> Option<Range<usize>> {
    let first = range.clone().find(|&at| tokens[at].is_word())?;
    let last = range.rev().find(|&at| tokens[at].is_word())?;
    Some(first..last + 1)
}

/// The texts of the four tokens from `at` on, ignoring line breaks.
fn ahead<'a>(sentence: &'a [Token<'_>], at: usize) -> [&'a str; 4] {
    let mut texts = sentence[at..].iter().filter(|token| token.kind != Kind::Break);
    std::array::from_fn(|_| texts.next().map_or("", |token| &token.text))
}

/// The link that the token at `at` makes, if it joins two clauses. `words` precede it in its own.
fn joiner(sentence: &[Token<'_>], at: usize, words: usize) -> Option<Link> {
    let before = || at.checked_sub(1).map_or("", |before| &sentence[before].text);
    let after = || ahead(sentence, at + 1);
    let continues = match &*sentence[at].text {
        "but" if matches!(before(), "nothing" | "anything" | "everything" | "all") => false,
        "but" | "however" | "although" | "though" | "whereas" | "except" | "pero" | "aunque"
        | "mais" | "aber" | "jedoch" | "però" | "porém" | "но" => {
            return Some(Link::Contrasts);
        }
        "yet" if starts_clause(after()) => return Some(Link::Contrasts),
        ";" | ":" | "(" | ")" | "-" | "–" | "—" | "•" | "|" | "，" | "；" | "：" => true,
        "because" => after()[0] != "of",
        "so" | "since" | "plus" => has_subject(after()),
        "and" | "&" => words == 0 || words >= 2 && starts_clause(after()),
        "," => words <= 1 && starts_clause(after()) || words >= 2 && !ends_list_item(after()),
        _ => sentence[at].kind == Kind::Emoji,
    };
    continues.then_some(Link::Continues)
}

/// Whether a comma is followed by only one more item of a list, as in "soft, light and warm".
fn ends_list_item(next: [&str; 4]) -> bool {
    let is_end = |text| matches!(text, "" | "," | "." | "!" | "and" | "or" | "&");
    match next {
        ["or" | "nor", ..] => true,
        ["and", _, third, _] => is_end(third),
        [_, second, ..] => is_end(second),
    }
}

/// Whether a new sentence starts at `at`, as "the" does in "love it the lid is tight".
fn lacks_full_stop(sentence: &[Token<'_>], at: usize) -> bool {
    matches!(&*sentence[at].text, "the" | "it" | "it's" | "its" | "they" | "this" | "i" | "we")
        && (has_subject(ahead(sentence, at)) || follows_description(sentence, at))
        && sentence[..at].iter().rfind(|token| token.is_word()).is_some_and(|before| !leads_in(&before.text))
        // "The best one I have owned" is a single clause.
        && !matches!(ahead(sentence, at), ["i" | "we", "have" | "had" | "ever" | "can" | "was", ..])
}

/// Whether, in text without punctuation, a capital or a space between Chinese characters starts a
/// sentence at `at`. Several capitals in a row are a name or a headline.
fn starts_anew(text: &str, sentence: &[Token<'_>], at: usize) -> bool {
    let [before, own, after, ..] = &sentence[at - 1..] else { return false };
    if own.text.starts_with(is_ideograph) {
        return before.text.starts_with(is_ideograph) && before.span.end < own.span.start;
    }
    let is_open = leads_in(&before.text) || is_stop_word(&before.text) && before.text != "it";
    !is_open
        && [before, own, after].map(|token| is_capitalized(text, token)) == [false, true, false]
}

/// "… is sharp *the battery drains*": after a description, any word in "s" or "ed" may be a verb.
fn follows_description(sentence: &[Token<'_>], at: usize) -> bool {
    let is_copula = |token: &Token<'_>| matches!(&*token.text, "is" | "are" | "was" | "were");
    matches!(ahead(sentence, at), ["the", _, verb, _] if verb.ends_with('s') || verb.ends_with("ed"))
        && sentence[at.saturating_sub(3)..at].iter().any(is_copula)
}

fn starts_clause(next: [&str; 4]) -> bool {
    has_subject(next)
        || is_verb(next[0])
        || matches!(next[0], "very" | "super" | "no" | "not" | "never" | "easy" | "now" | "then")
}

fn has_subject(next: [&str; 4]) -> bool {
    match next {
        ["i" | "we" | "he" | "she" | "they" | "i'm" | "i've" | "it's" | "they're", ..] => true,
        ["it" | "this" | "these" | "there" | "you", second, third, _] => {
            is_verb(second) || is_verb(third) && !matches!(second, "the" | "it" | "and" | "i")
        }
        ["the" | "my" | "its", _, third, fourth] => is_verb(third) || is_verb(fourth),
        _ => false,
    }
}

/// The finite verbs with which reviews most often go on.
#[rustfmt::skip]
fn is_verb(word: &str) -> bool {
    word.ends_with("n't") || matches!(
        word,
        "is" | "are" | "was" | "were" | "has" | "have" | "had" | "does" | "did" | "can" | "will"
            | "would" | "could" | "doesnt" | "dont" | "isnt" | "wont" | "works" | "worked" | "looks"
            | "feels" | "fits" | "seems" | "comes" | "came" | "gets" | "got" | "makes" | "keeps"
            | "holds" | "takes" | "lasts" | "lasted" | "stays" | "runs" | "broke" | "breaks" | "leaks"
            | "leaked" | "died" | "dies" | "stopped" | "started" | "fell" | "falls" | "arrived"
            | "sounds" | "smells" | "tastes" | "charges" | "love" | "loves"
    )
}

/// Words after which a subject belongs to the same sentence.
#[rustfmt::skip]
fn leads_in(word: &str) -> bool {
    is_verb(word) || matches!(
        word,
        "that" | "if" | "when" | "while" | "what" | "how" | "why" | "where" | "which" | "as" | "than"
            | "like" | "until" | "after" | "before" | "once" | "unless" | "or" | "of" | "on" | "in"
            | "for" | "with" | "to" | "from" | "at" | "about" | "wish" | "think" | "thought" | "hope"
            | "said" | "say" | "says" | "found" | "sure" | "glad" | "worried" | "afraid" | "way"
            | "thing" | "all" | "everything" | "know" | "feel" | "and"
    )
}
