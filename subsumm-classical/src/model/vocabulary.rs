use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use subsumm_core::text::{Kind, Token, is_stop_word, stem};

use super::Word;

/// Unknown words are told apart by these endings, and take the rows after that of numbers.
const ENDINGS: [&str; 7] = ["ing", "ed", "ly", "er", "s", "y", ""];

/// What the forms of a word share: the hash of their stem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u64);

impl Term {
    fn of_stem(stem: &str) -> Self {
        Self(FxBuildHasher.hash_one(stem))
    }
}

/// Each word's row in the tables, where frequent words come first, and its term.
pub(super) struct Vocabulary(FxHashMap<&'static str, (usize, Term)>);

impl Vocabulary {
    /// Each line has a word, a space and its stem.
    pub fn new(lines: &'static str) -> Self {
        let pairs = lines.lines().filter_map(|line| line.split_once(' ')).enumerate();
        let mut words: FxHashMap<_, _> =
            pairs.map(|(row, (text, stem))| (text, (row, Term::of_stem(stem)))).collect();
        // Text that was tokenised before it reached us has "do n't".
        words.insert("n't", words["not"]);
        Self(words)
    }

    #[inline]
    pub fn word(&self, token: &Token<'_>, next: Option<&Token<'_>>) -> Word {
        let text = &*token.text;
        let (row, term) = self.0.get(text).copied().unwrap_or_else(|| match token.kind {
            Kind::Number => (0, Term::of_stem(text)),
            _ => {
                let ending = ENDINGS.iter().take_while(|ending| !text.ends_with(*ending)).count();
                (1 + ending, Term::of_stem(&stem(text)))
            }
        });
        let single = next.and_then(|next| self.0.get(phrasal_verb(text, &next.text)?));
        let (meaning, term) = single.copied().unwrap_or((row, term));
        Word {
            row,
            meaning: (meaning > ENDINGS.len()).then_some(meaning),
            term,
            span: token.span.clone(),
            is_stop_word: is_stop_word(text),
            is_negation: text.ends_with("n't") || matches!(text, "no" | "not" | "never"),
        }
    }
}

/// The one word that means the same as these two.
fn phrasal_verb(verb: &str, particle: &str) -> Option<&'static str> {
    match (verb, particle) {
        ("set", "up") | ("put", "together" | "up") => Some("assemble"),
        ("stopped" | "stops" | "quit", "working") => Some("died"),
        ("hold" | "holds" | "held", "up") => Some("durable"),
        _ => None,
    }
}
