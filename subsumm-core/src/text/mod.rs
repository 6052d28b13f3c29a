//! Tokens, sentences and clauses of text as customers type it.
//!
//! Nothing is cleaned first, so every offset points into the original text.

mod clauses;
mod furniture;
mod language;
mod private;
mod sentences;
mod tokens;

use std::ops::Range;
use std::sync::LazyLock;

use nltk_porter::{Mode, PorterStemmer};

pub use clauses::{Clause, Link, split_clauses};
pub use furniture::own_words;
pub(crate) use language::foreign_language;
pub use language::{is_filler, is_stop_word};
pub use private::masked;
pub use sentences::split_sentences;
pub use tokens::{Kind, Token, each_token, tokens};

/// The byte ranges of the sentences of `text`.
///
/// ```
/// let text = "It is 3.5 in. wide.Too small!<br />Sent it back";
/// let found: Vec<&str> = subsumm_core::text::sentences(text).into_iter().map(|s| &text[s]).collect();
/// assert_eq!(found, ["It is 3.5 in. wide.", "Too small!", "Sent it back"]);
/// ```
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let tokens = tokens(text);
    split_sentences(text, &tokens).map(|sentence| span(&tokens[sentence])).collect()
}

/// The byte ranges of the clauses of `text`, without the words and marks that join them.
///
/// ```
/// let text = "Great sound, but the battery dies fast.";
/// let found: Vec<&str> = subsumm_core::text::clauses(text).into_iter().map(|s| &text[s]).collect();
/// assert_eq!(found, ["Great sound", "the battery dies fast"]);
/// ```
pub fn clauses(text: &str) -> Vec<Range<usize>> {
    let tokens = tokens(text);
    split_clauses(text, &tokens).into_iter().map(|clause| span(&tokens[clause.tokens])).collect()
}

/// The bytes from the first of `tokens` to the last.
pub fn span(tokens: &[Token<'_>]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.span.start..last.span.end,
        _ => 0..0,
    }
}

/// `text` on one line, without HTML or BBCode tags and with entities decoded.
///
/// ```
/// assert_eq!(subsumm_core::text::plain("salt &amp;\n<b>pepper</b>"), "salt & pepper");
/// ```
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut end = 0;
    for token in tokens(text).iter().filter(|token| token.kind != Kind::Break) {
        match &text[end..token.span.start] {
            gap @ ("" | "-") => plain.push_str(gap),
            _ if end > 0 => plain.push(' '),
            _ => {}
        }
        plain.push_str(&htmlize::unescape(&text[token.span.clone()]));
        end = token.span.end;
    }
    plain
}

/// The Porter stem of a word, as NLTK and Google's `rouge-score` give it.
///
/// ```
/// assert_eq!(subsumm_core::text::stem("batteries"), "batteri");
/// ```
pub fn stem(word: &str) -> String {
    static STEMMER: LazyLock<PorterStemmer> = LazyLock::new(|| PorterStemmer::new(Mode::Nltk));
    // No word is this long, and the stemmer takes quadratic time on a run of "y".
    if word.len() > 100 { word.to_lowercase() } else { STEMMER.stem(word) }
}

/// Whether `c` is a Chinese character or Japanese kana, which are written without spaces.
pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}
