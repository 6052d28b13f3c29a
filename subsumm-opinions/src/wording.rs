//! The words of a statement: tidying them, and checking that reviewers used them.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use subsumm_core::text::{each_token, is_ideograph, is_stop_word, plain, stem};

use crate::reading::Opinion;

const MOST_KNOWN: usize = 100_000;

/// What the forms of a word share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stem(u32);

/// The stems of the words and numbers of `text`, without the stop words.
pub(crate) fn stems(text: &str) -> Vec<Stem> {
    thread_local! {
        /// By the hashes of their words, since stemming is slow.
        static KNOWN: RefCell<FxHashMap<u64, Option<Stem>>> = RefCell::default();
    }
    let find =
        |word: &str| (!is_stop_word(word)).then(|| Stem(FxBuildHasher.hash_one(stem(word)) as u32));
    let mut stems = Vec::new();
    KNOWN.with_borrow_mut(|known| {
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        each_token(text, |token| {
            if token.is_word() {
                stems.extend(
                    *known
                        .entry(FxBuildHasher.hash_one(&token.text))
                        .or_insert_with(|| find(&token.text)),
                );
            }
        });
    });
    stems
}

/// Whether each of `stems` is in `share` of `backers`, and in two if there are several. The reader
/// finds late trains close to "The flight was late", and this keeps that from being said of them.
pub(crate) fn are_used<'a>(
    stems: &[Stem],
    backers: impl ExactSizeIterator<Item = &'a Opinion> + Clone,
    share: f32,
) -> bool {
    let needed = (backers.len() as f32 * share).ceil() as usize;
    let needed = needed.max(if backers.len() < 4 { 1 } else { 2 });
    stems.iter().all(|stem| {
        backers.clone().filter(|own| own.stems.contains(stem)).nth(needed - 1).is_some()
    })
}

/// A reviewer's clause as a sentence, without markup or shouting. It is `None` if it has a number
/// or, in English, a name, which belong to one person's story.
pub(crate) fn sentence(clause: &str, is_english: bool) -> Option<String> {
    let text = plain(clause);
    let is_capital = |word: &&str| word.starts_with(char::is_uppercase);
    let is_shouted =
        |word: &&str| word.len() > 3 && is_capital(word) && !word.contains(char::is_lowercase);
    let words: Vec<&str> = text.split(' ').collect();
    let is_loud = !text.contains(char::is_lowercase);
    // In a headline of more than two words, or among quiet words, a capital may well be a name.
    let is_name = |word: &&str| {
        is_capital(word)
            && (is_shouted(word) || word.contains(char::is_lowercase) && !word.starts_with("I'"))
    };
    let is_headline = words.len() <= 2 && words.iter().all(is_capital);
    let has_name = is_english && !is_loud && !is_headline && words.iter().skip(1).any(is_name);
    if has_name || text.contains(|c: char| c.is_numeric() || c == '@') {
        return None;
    }
    let text = if is_loud || is_headline || words.first().is_some_and(is_shouted) {
        text.to_lowercase()
    } else {
        text.clone()
    };
    let words: Vec<&str> =
        text.split(' ').map(|word| if word == "i" { "I" } else { word }).collect();
    Some(closed(&words.join(" ")))
}

/// `text` with a capital and a full stop.
pub(crate) fn closed(text: &str) -> String {
    let stop = if text.ends_with(is_ideograph) { '。' } else { '.' };
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain([stop]).collect()
}

/// Whether a sentence can follow "that". Reviewers often drop the subject: "Won't connect".
pub(crate) fn has_subject(sentence: &str) -> bool {
    let first = sentence.split([' ', '\'', '’']).next().unwrap_or_default();
    matches!(first, "The" | "It" | "They" | "There" | "This" | "These")
}

/// A sentence as it reads within another.
pub(crate) fn opened(sentence: &str) -> String {
    let (first, rest) = sentence.trim_end_matches('.').split_once(' ').unwrap_or((sentence, ""));
    let is_acronym = first != "A" && !first.contains(char::is_lowercase);
    format!("{} {rest}", if is_acronym { first.to_owned() } else { first.to_lowercase() })
}

/// Two Chinese characters count as a word.
pub(crate) fn count_words(text: &str) -> usize {
    text.split_whitespace()
        .count()
        .max(text.chars().filter(|&c| is_ideograph(c)).count().div_ceil(2))
}
