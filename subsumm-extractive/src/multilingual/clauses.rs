//! Clauses by punctuation, which needs no grammar of the language.

use std::ops::Range;

use subsumm_core::text::{Kind, Token, is_ideograph, span, split_sentences, tokens};

/// "But", and words that only join a clause to the one before.
const TURNS: [&str; 14] = [
    "but", "however", "mais", "pero", "aunque", "aber", "jedoch", "però", "porém", "mas", "maar",
    "ale", "но", "ancak",
];
const JOINS: [&str; 9] = ["and", "et", "y", "und", "e", "и", "also", "aussi", "además"];
const CHINESE_JOINS: [&str; 14] = [
    "但是",
    "可是",
    "不过",
    "就是",
    "只是",
    "而且",
    "并且",
    "还有",
    "另外",
    "结果",
    "关键是",
    "主要是",
    "但",
    "还",
];

pub(super) struct Clause {
    pub span: Range<usize>,
    /// The same for clauses that differ only in case and spacing.
    pub key: String,
    pub words: usize,
}

/// Questions are left out.
pub(super) fn split(text: &str) -> Vec<Clause> {
    let (tokens, mut clauses) = (tokens(text), Vec::new());
    for sentence in split_sentences(text, &tokens).map(|sentence| &tokens[sentence]) {
        let is_break = |token: &Token<'_>| match token.kind {
            Kind::Mark => {
                !matches!(&*token.text, "'" | "\"" | "%" | "/" | "&" | "€" | "$" | "“" | "”" | "+")
            }
            _ => token.kind == Kind::Emoji || TURNS.contains(&&*token.text),
        };
        let mut parts: Vec<&[Token<'_>]> = sentence.split(is_break).collect();
        if sentence.last().is_some_and(|last| matches!(&*last.text, "?" | "？")) {
            parts.retain(|part| !part.is_empty());
            parts.pop();
        }
        // Between Chinese characters, a space is a comma.
        let is_joined = |a: &Token<'_>, b: &Token<'_>| {
            a.span.end == b.span.start
                || !a.text.ends_with(is_ideograph)
                || !b.text.starts_with(is_ideograph)
        };
        clauses.extend(
            parts
                .into_iter()
                .flat_map(|part| part.chunk_by(is_joined))
                .filter_map(|part| clause(text, part)),
        );
    }
    clauses
}

fn clause(text: &str, mut tokens: &[Token<'_>]) -> Option<Clause> {
    let typed = &text[span(tokens)];
    let chinese = CHINESE_JOINS
        .iter()
        .find(|join| typed.starts_with(**join) && (**join != "还" || typed.starts_with("还没")));
    let joins = chinese
        .map_or(usize::from(JOINS.contains(&&*tokens.first()?.text)), |join| join.chars().count());
    tokens = &tokens[joins..];
    tokens = &tokens
        [tokens.iter().position(Token::is_word)?..=tokens.iter().rposition(Token::is_word)?];
    let words = tokens.iter().filter(|token| token.is_word());
    let halves: usize =
        words.clone().map(|token| if token.text.starts_with(is_ideograph) { 1 } else { 2 }).sum();
    let key = words.map(|token| &*token.text).collect::<Vec<_>>().join(" ");
    Some(Clause { span: span(tokens), key, words: halves.div_ceil(2) })
}

/// The words of a [`Clause::key`] that could name an aspect. In Chinese they are pairs of characters.
pub(super) fn terms(key: &str) -> Vec<String> {
    let words: Vec<&str> = key.split(' ').collect();
    let is_plain = |word: &&str| {
        word.starts_with(is_ideograph)
            && !"的了很太也都还是不没有就真挺超特别非常啊吧得么".contains(*word)
    };
    let pairs = words.windows(2).filter(|pair| pair.iter().all(is_plain)).map(<[_]>::concat);
    // French elides its articles: "l'écran".
    let long = words
        .iter()
        .filter_map(|word| word.rsplit('\'').next())
        .filter(|word| word.chars().count() > 3);
    pairs.chain(long.map(str::to_owned)).collect()
}
