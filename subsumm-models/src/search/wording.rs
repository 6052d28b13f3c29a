//! Steers a search away from words that it has used, and from words that its input lacks.
//!
//! Blocking n-grams lets "soft and soft" through, and blocking single tokens also blocks "and".

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use subsumm_core::text::stem;

use super::Request;
use crate::Tokenizer;
use crate::error::{Error, Result};

/// Shorter words are mostly grammar.
const FEWEST_LETTERS: usize = 4;

/// What a word of four letters or more costs a text, in log-probability. Case and endings do not
/// make another word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Penalties {
    /// If the text has it already.
    pub repeated: f32,
    /// If the input does not have it.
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
    /// The input's words, and their stems.
    seen: BTreeSet<String>,
}

impl<'a> Critic<'a> {
    /// `None` if the request has no penalties.
    pub fn new(tokenizer: &'a Tokenizer, request: &Request<'_>) -> Result<Option<Self>> {
        let (penalties, mut seen) = (request.search.penalties, BTreeSet::new());
        if penalties == Penalties::default() {
            return Ok(None);
        }
        for sequence in &request.input {
            let text = tokenizer.decode(sequence)?.to_lowercase();
            seen.extend(words(&text).flat_map(|word| [word.to_owned(), stem(word)]));
        }
        Ok(Some(Self { tokenizer, penalties, seen }))
    }

    /// Lowers the log-probability of each of the `choices` that follow `tokens`.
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

    /// `word` may be unfinished, so it is seen if it starts a word of the input.
    fn cost(&self, word: &str, earlier: &[String]) -> f32 {
        if word.chars().count() < FEWEST_LETTERS || !word.chars().all(char::is_alphabetic) {
            return 0.0;
        }
        let (Penalties { repeated, unseen }, stem) = (self.penalties, stem(word));
        let next = self.seen.range(word.to_owned()..).next();
        let is_seen = self.seen.contains(&stem) || next.is_some_and(|next| next.starts_with(word));
        f32::from(earlier.contains(&stem)) * repeated + f32::from(!is_seen) * unseen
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
        let input = vec![tokenizer.tokens("The lid leaked, but it is soft").unwrap()];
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
            ["Soft lid and lid", "Soft and soft", "Leaks . It leaked", "Soft and waterproof"];
        assert_eq!(texts.map(cost), [0.0, 1.0, 1.0, 10.0]);
    }
}
