use std::borrow::Cow;
use std::ops::Range;

use super::is_ideograph;

/// A word, number or mark.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    /// Its text in lower case, with entities decoded and apostrophes straight.
    pub text: Cow<'a, str>,
    /// Its bytes in the original text.
    pub span: Range<usize>,
    /// What sort of token it is.
    pub kind: Kind,
}

/// The sorts of [`Token`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word, with its apostrophes, or one Chinese character.
    Word,
    /// Anything that starts with a digit: "3.5", "4k".
    Number,
    /// One punctuation mark or symbol.
    Mark,
    /// One emoji.
    Emoji,
    /// A new line, a tag that starts one, or the place where one was lost.
    Break,
}

impl Token<'_> {
    /// Whether it is a word or a number.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number)
    }
}

/// The tokens of `text`. Spaces, inline HTML tags and hyphens inside words yield none.
///
/// ```
/// let tokens = subsumm_core::text::tokens("Don&#39;t buy: 3.5 <b>non-stick</b>");
/// let texts: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
/// assert_eq!(texts, ["don't", "buy", ":", "3.5", "non", "stick"]);
/// ```
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 4);
    each_token(text, |token| tokens.push(token));
    tokens
}

/// Calls `visit` with each of the [`tokens`] of `text`, and keeps none.
pub fn each_token<'a>(text: &'a str, mut visit: impl FnMut(Token<'a>)) {
    let (mut start, mut last_word_end) = (0, None);
    while let Some((c, mut end)) = char_at(text, start) {
        // Most tokens are lower-case letters before a space, and need none of the rules.
        let letters = text[start..].bytes().take_while(u8::is_ascii_lowercase).count();
        if letters > 0 && text.as_bytes().get(start + letters) == Some(&b' ') {
            let span = start..start + letters;
            start = span.end + 1;
            visit(Token { text: Cow::Borrowed(&text[span.clone()]), span, kind: Kind::Word });
            continue;
        }
        let kind = match c {
            ' ' => None,
            _ if is_ideograph(c) => Some(Kind::Word),
            _ if c.is_alphanumeric() => {
                end = word_end(text, c, end);
                if let Some(length) = before_lost_break(&text[start..end]) {
                    let span = start..start + length;
                    start = span.end;
                    visit(Token {
                        text: Cow::Borrowed(&text[span.clone()]),
                        span,
                        kind: Kind::Word,
                    });
                    visit(Token { text: Cow::Borrowed(""), span: start..start, kind: Kind::Break });
                    continue;
                }
                Some(if c.is_numeric() { Kind::Number } else { Kind::Word })
            }
            '\r' if text[end..].starts_with('\n') => None,
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(Kind::Break),
            '<' if let Some((length, starts_line)) = html_tag(&text[start..]) => {
                end = start + length;
                starts_line.then_some(Kind::Break)
            }
            '[' if let Some((length, starts_line)) = bbcode_tag(&text[start..]) => {
                end = start + length;
                starts_line.then_some(Kind::Break)
            }
            '-' if last_word_end == Some(start)
                && text[end..].starts_with(char::is_alphanumeric) =>
            {
                None
            }
            '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}' => Some(Kind::Emoji),
            _ if is_invisible(c) => None,
            _ => Some(Kind::Mark),
        };
        if let Some(kind) = kind {
            let token = Token { text: normalize(&text[start..end]), span: start..end, kind };
            last_word_end = token.is_word().then_some(end);
            visit(token);
        }
        start = end;
    }
}

/// The character at `start` and the offset after it. An HTML entity is one character.
#[inline]
fn char_at(text: &str, start: usize) -> Option<(char, usize)> {
    match text[start..].chars().next()? {
        '&' if let Some((c, length)) = html_entity(&text[start..]) => Some((c, start + length)),
        c => Some((c, start + c.len_utf8())),
    }
}

fn html_entity(text: &str) -> Option<(char, usize)> {
    let entity = &text[..=text.bytes().take(10).position(|byte| byte == b';')?];
    let decoded = htmlize::unescape(entity);
    let mut chars = decoded.chars();
    chars.next().filter(|_| chars.next().is_none()).map(|c| (c, entity.len()))
}

/// The length of the tag that `text` starts with, and whether it starts a new line.
fn html_tag(text: &str) -> Option<(usize, bool)> {
    const LONGEST_TAG: usize = 500;
    let inside = text[1..].trim_start_matches('/');
    let name = &inside[..inside.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let starts_line = match &*name.to_ascii_lowercase() {
        "br" | "p" | "div" | "li" | "ul" | "ol" | "hr" | "tr" | "h1" | "h2" | "h3" | "h4" => true,
        "a" | "b" | "i" | "u" | "em" | "strong" | "span" | "font" | "img" | "input" => false,
        _ => return None,
    };
    let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == b'>')?;
    // Not the words of "costs <a dollar … old > new".
    let attributes =
        text.get(text.len() - inside.len() + name.len()..end)?.trim_matches([' ', '/']);
    let is_tag =
        attributes.split(' ').next().is_some_and(|first| first.is_empty() || first.contains('='));
    is_tag.then_some((end + 1, starts_line))
}

/// The same for the tags of forums and game shops, such as `[b]` and `[*]`.
fn bbcode_tag(text: &str) -> Option<(usize, bool)> {
    let end = text.bytes().take(12).position(|byte| byte == b']')?;
    match text[1..end].trim_start_matches('/') {
        "*" | "list" | "olist" | "h1" | "h2" | "h3" | "hr" | "quote" => Some((end + 1, true)),
        "b" | "i" | "u" | "strike" | "spoiler" => Some((end + 1, false)),
        _ => None,
    }
}

/// The length of the first word of "excellentThe". Names such as "iPhone" and "PayPal" are whole.
fn before_lost_break(word: &str) -> Option<usize> {
    let length = word.bytes().take_while(u8::is_ascii_lowercase).count();
    let is_capitalized =
        matches!(word.as_bytes()[length..], [b'A'..=b'Z', b'a'..=b'z', ..] | [b'I']);
    (length >= 3 && is_capitalized).then_some(length)
}

fn word_end(text: &str, mut last: char, mut end: usize) -> usize {
    loop {
        let plain = text[end..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        if plain > 0 {
            end += plain;
            last = char::from(text.as_bytes()[end - 1]);
        }
        let Some((c, after)) = char_at(text, end) else { return end };
        let next = || char_at(text, after).map_or(' ', |(next, _)| next);
        let continues = match c {
            ' ' => false,
            _ if is_apostrophe(c) => last.is_alphabetic() && next().is_ascii_alphabetic(),
            '.' | ',' | ':' | '/' if last.is_ascii_digit() => next().is_ascii_digit(),
            '\u{300}'..='\u{36f}' => true,
            _ => c.is_alphanumeric() && !is_ideograph(c),
        };
        if !continues {
            return end;
        }
        (last, end) = (c, after);
    }
}

fn normalize(raw: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii() && byte != b'&';
    if raw.bytes().all(|byte| is_plain(byte) && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(raw)
    } else if raw.bytes().all(is_plain) {
        Cow::Owned(raw.to_ascii_lowercase())
    } else {
        Cow::Owned(htmlize::unescape(raw).to_lowercase().replace(is_apostrophe, "'"))
    }
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '´')
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}
