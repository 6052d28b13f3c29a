use rustc_hash::FxHashMap;

use crate::text::{is_ideograph, stem};

/// What ROUGE counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// Stemmed runs of ASCII letters and digits, as in `rouge-score`.
    Word,
    /// Single letters and digits of any script, as is usual for Chinese.
    Character,
}

impl Unit {
    /// Characters if `text` has more Chinese characters than words, and words otherwise.
    ///
    /// ```
    /// # use subsumm_core::rouge::Unit;
    /// assert_eq!(Unit::suited_to("A市 路灯不亮"), Unit::Character);
    /// assert_eq!(Unit::suited_to("The street lamp is out"), Unit::Word);
    /// ```
    pub fn suited_to(text: &str) -> Self {
        let characters = text.chars().filter(|&c| is_ideograph(c)).count();
        if characters > text.split_whitespace().count() { Self::Character } else { Self::Word }
    }
}

/// A text as numbers that are equal where the tokens match.
pub(super) struct Tokenized {
    pub tokens: Vec<u32>,
    line_ends: Vec<usize>,
}

impl Tokenized {
    pub fn lines(&self) -> impl Iterator<Item = &[u32]> {
        let starts = [0].into_iter().chain(self.line_ends.iter().copied());
        starts.zip(&self.line_ends).map(|(start, &end)| &self.tokens[start..end])
    }
}

/// Numbers the stems, and stems each word only once.
#[derive(Debug, Clone)]
pub(super) struct Vocabulary {
    unit: Unit,
    words: FxHashMap<Box<str>, u32>,
    stems: FxHashMap<String, u32>,
}

impl Vocabulary {
    pub fn new(unit: Unit) -> Self {
        Self { unit, words: FxHashMap::default(), stems: FxHashMap::default() }
    }

    pub fn tokenize(&mut self, text: &str) -> Tokenized {
        let mut tokens = Vec::with_capacity(text.len() / 4);
        let mut line_ends = Vec::new();
        for line in text.to_lowercase().split('\n') {
            match self.unit {
                Unit::Word => {
                    let words = line.split(|c: char| !c.is_ascii_alphanumeric());
                    tokens.extend(words.filter(|word| !word.is_empty()).map(|word| self.id(word)));
                }
                Unit::Character => {
                    tokens.extend(line.chars().filter(|c| c.is_alphanumeric()).map(u32::from));
                }
            }
            line_ends.push(tokens.len());
        }
        Tokenized { tokens, line_ends }
    }

    fn id(&mut self, word: &str) -> u32 {
        if let Some(&id) = self.words.get(word) {
            return id;
        }
        let stem = if word.len() > 3 { stem(word) } else { word.to_owned() };
        let next = self.stems.len() as u32;
        let id = *self.stems.entry(stem).or_insert(next);
        self.words.insert(word.into(), id);
        id
    }
}
