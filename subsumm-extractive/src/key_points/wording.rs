//! Turns a reviewer's words into print.

use subsumm_core::text::plain;

use crate::model::{Class, Tag, Word};

/// `words` as they would stand inside a sentence: on one line, with no shouting or emphasis.
pub(super) fn phrase(words: &[Word], source: &str) -> String {
    let typed = |word: &Word| &source[word.span.clone()];
    let is_capitals = |word: &Word| !typed(word).contains(char::is_lowercase);
    let is_shouted = words.iter().all(is_capitals);
    let is_first_person = words[0].text() == "my"
        || words.iter().any(|word| matches!(word.text(), "i" | "i've" | "me" | "we"));
    let mut phrase = String::new();
    for (at, word) in words.iter().enumerate().filter(|&(at, _)| !is_emphasis(words, at)) {
        if at > 0 && !matches!(typed(word), "," | "n't") {
            let is_hyphenated = &source[words[at - 1].span.end..word.span.start] == "-";
            phrase.push(if is_hyphenated && !is_emphasis(words, at - 1) { '-' } else { ' ' });
        }
        let is_plain = word.is(Class::FUNCTION | Class::JUDGEMENT | Class::PROPERTY | Class::LIGHT);
        let is_acronym = is_capitals(word) && !is_shouted && word.span.len() <= 4 && !is_plain;
        let is_name = !word.entry.is_everyday() && !is_capitals(word);
        let keeps_case = word.tag == Tag::Noun && (is_acronym || is_name)
            || word.is(Class::NUMBER)
            || typed(word).starts_with(char::is_lowercase);
        match word.text() {
            // A point speaks for all its backers: "keeps the coffee hot".
            "my" | "our" if !is_first_person => phrase += "the",
            "i" | "i've" => phrase += &word.text().replacen('i', "I", 1),
            "setup" if at > 0 && words[at - 1].text() == "to" => phrase += "set up",
            _ if keeps_case => phrase += typed(word),
            _ => phrase += &typed(word).to_lowercase(),
        }
    }
    plain(&phrase).replace('’', "'").replace(" & ", " and ")
}

/// How many words [`phrase`] makes of `words`, at most.
pub(super) fn length(words: &[Word]) -> usize {
    let kept = (0..words.len()).filter(|&at| words[at].text() != "," && !is_emphasis(words, at));
    kept.map(|at| if words[at].text() == "setup" { 2 } else { 1 }).sum()
}

/// Whether the word at `at` can go. It stays in "not very loud", "an extremely good" and "so that".
fn is_emphasis(words: &[Word], at: usize) -> bool {
    words[at].is(Class::EMPHASIS)
        && words.get(at + 1).is_some_and(|next| {
            let follows_article = at > 0 && matches!(words[at - 1].text(), "a" | "an");
            let takes_an = next.text().starts_with(['a', 'e', 'i', 'o', 'u', 'h', '<']);
            let is_described =
                matches!(next.tag, Tag::Adjective | Tag::Adverb) || next.tag.is_verb();
            is_described
                && !matches!(next.text(), "far" | "much" | "many" | "little" | "few" | "right")
                && !(follows_article && (takes_an || words[at - 1].text() == "an"))
        })
        && !words[at.saturating_sub(2)..at].iter().any(|word| word.is(Class::NEGATION))
}

/// `phrase` with a capital and a full stop.
pub(super) fn sentence(phrase: &str) -> String {
    let mut chars = phrase.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
