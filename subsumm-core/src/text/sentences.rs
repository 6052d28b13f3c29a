use std::ops::Range;

use super::{Kind, Token};

/// Lines shorter than this were ended by the writer, not by wrapping.
const NARROWEST_WRAP: usize = 28;

/// The token ranges of the sentences, each with at least one word or emoji.
pub fn split_sentences<'a>(
    text: &'a str,
    tokens: &'a [Token<'a>],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let width = text.lines().map(str::len).max().unwrap_or(0);
    let mut start = 0;
    let mut line_start = 0;
    (0..=tokens.len())
        .filter_map(move |at| {
            let end = match tokens.get(at).map(|token| token.kind) {
                None => at,
                Some(Kind::Break) => {
                    let line = tokens[at].span.start - line_start;
                    line_start = tokens[at].span.end;
                    if start < at && is_wrapped(text, tokens, at, line, width) {
                        return None;
                    }
                    at
                }
                Some(Kind::Mark) if ends_sentence(text, tokens, at) => at + 1,
                Some(_) => return None,
            };
            Some(std::mem::replace(&mut start, at + 1).min(end)..end)
        })
        .filter(|sentence| tokens[sentence.clone()].iter().any(|token| token.kind != Kind::Mark))
}

pub(super) fn is_terminator(token: &Token<'_>) -> bool {
    matches!(&*token.text, "." | "!" | "?" | "…" | "。" | "！" | "？")
}

fn ends_sentence(text: &str, tokens: &[Token<'_>], at: usize) -> bool {
    let is_closer = |token: &Token<'_>| matches!(&*token.text, ")" | "\"" | "”" | "'" | "）");
    let (mark, before) = (&tokens[at], at.checked_sub(1).map(|before| &tokens[before]));
    let touching = tokens.get(at + 1).filter(|next| next.span.start == mark.span.end);
    if touching.is_some_and(|next| is_terminator(next) || is_closer(next)) {
        return false;
    }
    match before {
        Some(before) if is_closer(mark) => is_terminator(before),
        Some(_) if mark.text == "." => !is_abbreviated(text, tokens, at),
        _ => is_terminator(mark),
    }
}

/// Whether the full stop at `at` belongs to the word before it, and the sentence goes on.
fn is_abbreviated(text: &str, tokens: &[Token<'_>], at: usize) -> bool {
    let Some(next) = tokens.get(at + 1) else { return false };
    let touches = next.span.start == tokens[at].span.end;
    let earlier = at.checked_sub(2).map(|earlier| &tokens[earlier]);
    let after_number = earlier.is_some_and(|token| token.kind == Kind::Number);
    let goes_on = !is_capitalized(text, next) && next.text != "i";
    match &*tokens[at - 1].text {
        "mr" | "mrs" | "ms" | "dr" | "vs" | "approx" | "www" | "esp" | "incl" => true,
        "in" | "ft" | "oz" | "lb" | "lbs" | "min" | "sec" | "hr" | "hrs" | "yr" | "yrs" | "mo"
        | "qt" | "gal" | "sq" | "cu" | "fl" | "mm" | "cm" => after_number && goes_on,
        "etc" | "inc" | "co" => goes_on,
        "no" => next.kind == Kind::Number,
        _ if touches && matches!(&*next.text, "com" | "net" | "org" | "co") => true,
        letter if letter.len() == 1 && tokens[at - 1].kind == Kind::Word => {
            touches && next.text.len() == 1
                || goes_on && earlier.is_some_and(|token| token.text == ".")
        }
        _ => {
            touches && next.kind == Kind::Number && tokens[at - 1].span.end < tokens[at].span.start
        }
    }
}

/// Whether the line of `length` bytes that ends at `at` was broken only because it was full.
fn is_wrapped(text: &str, tokens: &[Token<'_>], at: usize, length: usize, width: usize) -> bool {
    let Some(next) = tokens.get(at + 1).filter(|next| next.is_word()) else { return false };
    if !tokens[at].text.starts_with(char::is_whitespace) {
        return false;
    }
    let is_full = width >= NARROWEST_WRAP && (length + next.span.len() + 4) * 10 >= width * 9;
    let is_unfinished = matches!(
        &*tokens[at - 1].text,
        "the"
            | "a"
            | "an"
            | "my"
            | "of"
            | "to"
            | "and"
            | "or"
            | "but"
            | "is"
            | "are"
            | "very"
            | ","
    );
    is_unfinished || is_full && !is_capitalized(text, next)
}

/// A capital and then lower case; text in capitals says nothing about where sentences start.
pub(super) fn is_capitalized(text: &str, token: &Token<'_>) -> bool {
    let mut chars = text[token.span.clone()].chars();
    chars.next().is_some_and(char::is_uppercase) && chars.any(char::is_lowercase)
}
