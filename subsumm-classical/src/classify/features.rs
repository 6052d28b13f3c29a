//! The settings that turn a text into numbers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use subsumm_core::text::{is_filler, tokens};

/// What a classifier sees of a review's title and text, in lower case and without markup.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features {
    /// Words, pairs of words, or both.
    pub grams: Grams,
    /// How much each counts.
    pub weighting: Weighting,
    /// Whether words are cut to their Porter stems.
    pub stems: bool,
    /// Words to leave out, with all punctuation. Without a list, a mark counts as a word.
    pub stop_words: Option<StopWords>,
}

/// The runs of words that are features.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grams {
    /// Single words.
    Unigrams,
    /// Pairs of neighbours.
    Bigrams,
    /// Both.
    #[default]
    Both,
}

/// A feature's value in one text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weighting {
    /// One, however often it occurs.
    #[default]
    Presence,
    /// How often it occurs.
    Counts,
    /// Its count times `1 + ln((1 + texts) / (1 + texts that have it))`. Each text's values are
    /// then scaled to length one.
    TfIdf,
}

/// Words that say too little to be features.
///
/// ```
/// use subsumm_classical::classify::StopWords;
///
/// assert_eq!(StopWords::parse("# mine\nThe, a\nDON’T"), StopWords::parse("a the don't"));
/// assert!(StopWords::english().contains("the") && !StopWords::english().contains("not"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StopWords(BTreeSet<String>);

impl StopWords {
    /// NLTK's list, without the negations and the contrasts that opinions turn on.
    pub fn english() -> Self {
        let words = stop_words::get("en").iter().filter(|word| is_filler(word));
        Self(words.map(|&word| word.to_owned()).collect())
    }

    /// The words of `list`, whatever separates them. A line that starts with `#` is a comment.
    pub fn parse(list: &str) -> Self {
        let lines = list.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
        let words = lines.flat_map(tokens).filter(|token| token.is_word());
        Self(words.map(|token| token.text.into_owned()).collect())
    }

    /// Whether `word`, in lower case, is on the list.
    pub fn contains(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}
