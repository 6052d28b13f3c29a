//! Steers a search away from words that it has used, and towards those of its input.
//!
//! Blocking n-grams lets "soft and soft" through, and blocking single tokens also blocks "and".

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use subsumm_core::text::{is_filler, stem};

use super::Request;
use crate::Tokenizer;
use crate::error::{Error, Result};

/// Anything shorter is grammar, or the start of a word.
const FEWEST_LETTERS: usize = 3;

/// What a word costs a text, in log-probability, unless it is an English stop word. Case and
/// endings do not make another word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Penalties {
    /// If the text has it already.
    pub repeated: f32,
    /// If the input does not have it. A word that the input has `n` times costs
    /// `2 / √(1 + n) - 1` of this, so from four times on it is rewarded.
    pub unseen: f32,
}

impl Penalties {
    pub(super) fn check(self) -> Result<()> {
        match [self.repeated, self.unseen].into_iter().find(|cost| !(0.0..=1e3).contains(cost)) {
            Some(cost) => Err(Error::input("penalties from 0 to 1000", cost)),
            None => Ok(()),
        }
    }
}

pub(super) struct Critic<'a> {
    tokenizer: &'a Tokenizer,
    penalties: Penalties,
    /// How often the input has each word, and each stem.
    mentions: BTreeMap<String, usize>,
}

impl<'a> Critic<'a> {
    /// `None` if the request has no penalties.
    pub fn new(tokenizer: &'a Tokenizer, request: &Request<'_>) -> Result<Option<Self>> {
        let (penalties, mut mentions) = (request.search.penalties, BTreeMap::new());
        if penalties == Penalties::default() {
            return Ok(None);
        }
        for sequence in &request.input {
            let text = tokenizer.decode(sequence)?.to_lowercase();
            for word in words(&text) {
                let stem = Some(stem(word)).filter(|stem| stem != word);
                stem.into_iter()
                    .chain([word.to_owned()])
                    .for_each(|key| *mentions.entry(key).or_default() += 1);
            }
        }
        Ok(Some(Self { tokenizer, penalties, mentions }))
    }

    /// Changes the log-probability of each of the `choices` that follow `tokens`.
    pub fn charge(&self, tokens: &[u32], choices: &mut [(u32, f32)]) -> Result<()> {
        let text = self.tokenizer.decode(tokens)?.to_lowercase();
        let stems: Vec<String> = words(&text).map(stem).collect();
        let last = words(&text).last().unwrap_or_default();
        for (token, score) in choices {
            let piece = self.tokenizer.decode(&[*token])?.to_lowercase();
            *score -= if piece.starts_with(char::is_alphabetic) {
                // The start of this word has been paid for, and may turn out to be another word.
                let earlier = &stems[..stems.len() - 1];
                self.cost(&[last, &piece].concat(), earlier) - self.cost(last, earlier)
            } else {
                self.cost(piece.trim_start(), &stems)
            };
        }
        Ok(())
    }

    /// `word` may be unfinished, so it counts as any word of the input that it starts.
    fn cost(&self, word: &str, earlier: &[String]) -> f32 {
        let is_word =
            word.chars().count() >= FEWEST_LETTERS && word.chars().all(char::is_alphabetic);
        if !is_word || is_filler(word) || matches!(word, "but" | "not" | "too") {
            return 0.0;
        }
        let stem = stem(word);
        if earlier.contains(&stem) {
            return self.penalties.repeated;
        }
        let longer =
            self.mentions.range(word.to_owned()..).take_while(|own| own.0.starts_with(word));
        let count = longer.map(|own| own.1).chain(self.mentions.get(&stem)).max().unwrap_or(&0);
        self.penalties.unseen * (2.0 / (1.0 + *count as f32).sqrt() - 1.0)
    }
}

/// The last one is empty unless `text` ends in a letter.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bart, Device};

    #[test]
    fn a_word_is_paid_for_once_in_whatever_pieces_and_form() {
        let bart = Bart::load("tests/models/bart", &Device::cpu()).unwrap();
        let (tokenizer, mut search) = (bart.tokenizer(), bart.search().unwrap());
        search.penalties = Penalties { repeated: 1.0, unseen: 10.0 };
        let input = vec![tokenizer.tokens(&"The lid leaked, but it is soft. ".repeat(3)).unwrap()];
        let critic = Critic::new(tokenizer, &Request { input, search: &search }).unwrap().unwrap();
        let cost = |text: &str| -> f32 {
            let tokens = tokenizer.tokens(text).unwrap();
            let step = |at: usize| {
                let mut choices = [(tokens[at], 0.0)];
                critic.charge(&tokens[..at], &mut choices).unwrap();
                -choices[0].1
            };
            (0..tokens.len()).map(step).sum()
        };
        let texts =
            ["The lid and the soft", "Soft and soft", "Leaks . It leaked", "Soft and waterproof"];
        assert_eq!(texts.map(cost), [0.0, 1.0, 1.0, 10.0]);
    }
}
