//! A report in the one spelling that the rules know, with the way back to what was typed.

use std::ops::Range;
use std::sync::LazyLock;

use hanconv::RawDictionary;
use jieba_rs::Jieba;
use regex::Regex;
use rustc_hash::FxHashMap;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);
static SIMPLIFIED: LazyLock<FxHashMap<char, char>> = LazyLock::new(|| {
    let pair = |(old, new): (&str, &str)| old.chars().next().zip(new.chars().next());
    RawDictionary::TSCharacters.iter().filter_map(pair).collect()
});
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"</?[a-zA-Z][^<>]{0,200}>|&#?[a-z0-9]{2,8};|\x1b\[[0-9;]*m"));

/// Bytes of the folded text.
pub(crate) type Span = Range<usize>;

/// Simplified characters, narrow letters and digits in lower case, and a line break for any markup
/// or control character, so that no clause holds one.
pub(crate) struct Folded {
    pub original: String,
    pub text: String,
    /// For each byte of `text`, and for its end, where its character starts in `original`.
    origins: Vec<usize>,
    pub words: Vec<Word>,
}

pub(crate) struct Word {
    pub span: Span,
    /// Jieba's part of speech, such as `ns` for a place, padded with a zero.
    pub tag: [u8; 2],
}

impl Folded {
    pub fn new(original: &str) -> Self {
        let (mut text, mut origins) = (String::new(), Vec::with_capacity(original.len() + 1));
        let mut markup = MARKUP.find_iter(original).map(|found| found.range()).peekable();
        for (at, c) in original.char_indices() {
            markup.next_if(|tag| tag.end <= at);
            match markup.peek() {
                Some(tag) if tag.start < at => continue,
                Some(tag) if tag.start == at => text.push('\n'),
                _ => text.push(fold(c)),
            }
            origins.resize(text.len(), at);
        }
        origins.push(original.len());
        Self { original: original.to_owned(), words: words(&text), text, origins }
    }

    pub fn get(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    pub fn origin(&self, span: &Span) -> Range<usize> {
        self.origins[span.start]..self.origins[span.end]
    }

    /// `span` as it was typed.
    pub fn typed(&self, span: &Span) -> &str {
        &self.original[self.origin(span)]
    }

    /// The span of some bytes of the original.
    pub fn locate(&self, original: Range<usize>) -> Span {
        let find = |at| self.origins.partition_point(|&origin| origin < at).min(self.text.len());
        find(original.start)..find(original.end)
    }

    /// The words that start within `span`.
    pub fn words_in(&self, span: &Span) -> &[Word] {
        let find = |at| self.words.partition_point(|word| word.span.start < at);
        &self.words[find(span.start)..find(span.end)]
    }
}

/// Without its Markov model, jieba leaves an unknown name in single characters.
fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for word in JIEBA.tag(text, false) {
        let tag = [0, 1].map(|at| word.tag.as_bytes().get(at).copied().unwrap_or(0));
        let (start, end) = (word.byte_start, word.byte_end);
        // It reads "长沙县长龙街道" as having a 县长.
        let is_named = |last: &Word| {
            let name = &text[last.span.clone()];
            last.is(&["ns"]) && length(name) == 2
                || name.len() < 4 && name.starts_with(|c: char| c.is_ascii_alphabetic())
        };
        let is_joined =
            word.word.starts_with(['市', '县', '区']) && words.last().is_some_and(is_named);
        if length(word.word) == 2 && is_joined || ["路路", "村村"].contains(&word.word) {
            let middle = start + '市'.len_utf8();
            words.extend([start..middle, middle..end].map(|span| Word { span, tag: *b"n\0" }));
        } else {
            words.push(Word { span: start..end, tag });
        }
    }
    words
}

impl Word {
    /// Whether its tag starts with any of `tags`.
    pub fn is(&self, tags: &[&str]) -> bool {
        tags.iter().any(|tag| self.tag.starts_with(tag.as_bytes()))
    }
}

pub(crate) fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!').to_ascii_lowercase(),
        '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}' => '\n',
        _ if c.is_control() => '\n',
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => SIMPLIFIED.get(&c).copied().unwrap_or(c),
    }
}

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

pub(crate) fn length(text: &str) -> usize {
    text.chars().count()
}

/// Whether `span` shares a byte with any of `spans`, which are in order and apart.
pub(crate) fn touches(spans: &[Span], span: &Span) -> bool {
    let next = spans.partition_point(|own| own.end <= span.start);
    spans.get(next).is_some_and(|own| own.start < span.end)
}

/// Whether `word` is one of those in `list`, which spaces part.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    let is_whole = |at: usize| {
        (at == 0 || list[..at].ends_with(' '))
            && list[at + word.len()..].chars().next().is_none_or(|c| c == ' ')
    };
    list.match_indices(word).any(|(at, _)| is_whole(at))
}
