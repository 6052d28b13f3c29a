use serde_json::{Value, json};

use super::Penalties;
use crate::checkpoint::{Checkpoint, Config};
use crate::error::{Error, Result};
use crate::network::Decoder;

/// How beam search writes one text. With one beam it is greedy search.
///
/// Lengths count every token written, `<s>` and `</s>` too, as Hugging Face's `min_new_tokens`
/// and `max_new_tokens` do.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// How many unfinished texts are kept, from 1 to [`MOST_BEAMS`](Self::MOST_BEAMS).
    pub beams: usize,
    /// A text cannot end before it has this many tokens.
    pub min_tokens: usize,
    /// A text is cut off at this many tokens.
    pub max_tokens: usize,
    /// A text's score is its log-probability over its length to this power.
    pub length_penalty: f32,
    /// No run of this many tokens occurs twice; 0 allows any.
    pub no_repeat: usize,
    /// What repeated and unseen words cost. Hugging Face has no such setting.
    pub penalties: Penalties,
    /// When to stop looking for better texts.
    pub stopping: Stopping,
    /// The tokens that every text starts with.
    pub prefix: Vec<u32>,
    /// Whether the last of `max_tokens` is `</s>`.
    pub forces_end: bool,
}

/// When a search that has as many finished texts as beams ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopping {
    /// At once. Hugging Face's `early_stopping=True`.
    Early,
    /// When no unfinished text would beat one of them by ending now. Its `False`.
    Unlikely,
    /// When none could at any length. Its `"never"`.
    Never,
}

impl Search {
    /// More beams than this only cost memory.
    pub const MOST_BEAMS: usize = 256;

    /// Keeps `beams` texts of up to `max_tokens`, and scores them by their mean log-probability.
    pub fn new(beams: usize, max_tokens: usize) -> Self {
        Self {
            beams,
            min_tokens: 0,
            max_tokens,
            length_penalty: 1.0,
            no_repeat: 0,
            penalties: Penalties::default(),
            stopping: Stopping::Unlikely,
            prefix: Vec::new(),
            forces_end: false,
        }
    }

    pub(crate) fn check(&self, decoder: &Decoder) -> Result<()> {
        if !(1..=Self::MOST_BEAMS).contains(&self.beams) {
            return Err(Error::input(format!("1 to {} beams", Self::MOST_BEAMS), self.beams));
        }
        self.penalties.check()?;
        decoder.positions.check(self.max_tokens)
    }

    /// Writes exactly `tokens` tokens.
    pub fn with_length(self, tokens: usize) -> Self {
        Self { min_tokens: tokens, max_tokens: tokens, ..self }
    }

    pub(crate) fn of(checkpoint: &Checkpoint) -> Result<Self> {
        let own = checkpoint.files.get("generation_config.json").map(Config::new).transpose()?;
        let config = own.as_ref().unwrap_or(&checkpoint.config);
        for (key, usual) in [
            ("do_sample", json!(false)),
            ("repetition_penalty", json!(1)),
            ("encoder_no_repeat_ngram_size", json!(0)),
            ("num_beam_groups", json!(1)),
            ("bad_words_ids", Value::Null),
            ("suppress_tokens", Value::Null),
            ("begin_suppress_tokens", Value::Null),
            ("sequence_bias", Value::Null),
        ] {
            config.require(key, usual)?;
        }
        // The older settings count the token that decoding starts from.
        let tokens = |new, old| -> Result<Option<usize>> {
            let old = config.get::<usize>(old)?.map(|length| length.saturating_sub(1));
            Ok(config.get(new)?.or(old))
        };
        Ok(Self {
            beams: config.get("num_beams")?.unwrap_or(1),
            min_tokens: tokens("min_new_tokens", "min_length")?.unwrap_or(0),
            max_tokens: tokens("max_new_tokens", "max_length")?.unwrap_or(20),
            length_penalty: config.get("length_penalty")?.unwrap_or(1.0),
            no_repeat: config.get("no_repeat_ngram_size")?.unwrap_or(0),
            penalties: Penalties::default(),
            stopping: match config.values.get("early_stopping") {
                Some(Value::Bool(true)) => Stopping::Early,
                Some(Value::String(_)) => Stopping::Never,
                _ => Stopping::Unlikely,
            },
            prefix: config.get("forced_bos_token_id")?.into_iter().collect(),
            forces_end: config.get::<Value>("forced_eos_token_id")?.is_some(),
        })
    }
}
