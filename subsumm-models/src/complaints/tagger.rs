use std::collections::HashMap;
use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use serde_json::json;
use subsumm_kernels::{Dropout, Input, Spans, best_paths, lstm, path_likelihoods, select_rows};

use super::{HINT_SIZE, Hints};
use crate::error::{Error, Result};
use crate::network::{Linear, snapshot};
use crate::{Checkpoint, Tuning};

const NETWORK: &str = "tagger";

/// A character BiLSTM-CRF.
#[derive(Module, Debug)]
pub struct Tagger {
    /// The first row stands for every unknown character.
    characters: Param<Tensor<2>>,
    directions: Vec<Direction>,
    output: Linear,
    transitions: Param<Tensor<2>>,
    #[module(skip)]
    rows: Arc<HashMap<char, usize>>,
    #[module(skip)]
    tags: Vec<String>,
    #[module(skip)]
    origin: Arc<(Checkpoint, Tuning)>,
}

#[derive(Module, Debug)]
struct Direction {
    input: Linear,
    recurrent: Param<Tensor<2>>,
}

/// What a [`Tagger`] reads: each character, with its hints.
pub type Sentence = Vec<(char, Hints)>;

impl Tagger {
    /// An untrained network that knows `characters`, and has LSTMs of `size`.
    pub fn blank(characters: &str, tags: &[&str], size: usize, seed: u64) -> Result<Checkpoint> {
        let config =
            super::config(NETWORK, json!({"characters": characters, "tags": tags, "size": size}));
        Checkpoint::drawn(&config, seed, |blank| Self::new(blank, Tuning::Frozen))
    }

    /// Builds the network, with gradients unless it is frozen.
    pub fn new(checkpoint: &Checkpoint, tuning: Tuning) -> Result<Self> {
        let (loader, config) = (&super::loader(checkpoint, NETWORK, tuning)?, &checkpoint.config);
        let characters: String = config.get("characters")?.unwrap_or_default();
        let tags: Option<Vec<String>> = config.get("tags")?;
        let tags =
            tags.filter(|tags| !tags.is_empty()).ok_or_else(|| config.wrong("tags", "a list"))?;
        let size = config.size("size")?;
        let direction = |name| {
            Ok(Direction {
                input: loader
                    .head(&format!("{name}.input"), [4 * size, size + Hints::BITS as usize])?,
                recurrent: loader.param(&format!("{name}.recurrent"), [4 * size, size])?,
            })
        };
        Ok(Self {
            characters: loader.param("characters", [characters.chars().count() + 1, size])?,
            directions: ["forward", "backward"]
                .into_iter()
                .map(direction)
                .collect::<Result<_>>()?,
            output: loader.head("output", [tags.len(), 2 * size])?,
            transitions: loader.param("transitions", [tags.len() + 1; 2])?,
            rows: Arc::new(characters.chars().zip(1..).collect()),
            tags,
            origin: Arc::new((checkpoint.clone(), tuning)),
        })
    }

    /// The network as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        snapshot(self, &self.origin.0, self.origin.1)
    }

    /// The names of the tags, such as `B-LOC`.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The likeliest tag of each character.
    pub fn tag(&self, sentences: &[&[(char, Hints)]]) -> Result<Vec<Vec<usize>>> {
        if sentences.iter().all(|sentence| sentence.is_empty()) {
            return Ok(vec![Vec::new(); sentences.len()]);
        }
        let (scores, spans) = self.scores(sentences, &mut Dropout::off())?;
        Ok(best_paths(scores, self.transitions.val(), &spans))
    }

    /// The mean over `sentences` of the negative log-likelihood of their `tags`.
    pub fn loss(
        &self,
        sentences: &[&[(char, Hints)]],
        tags: &[usize],
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        let (scores, spans) = self.scores(sentences, dropout)?;
        if tags.len() != spans.rows() || tags.iter().any(|&tag| tag >= self.tags.len()) {
            return Err(Error::input("a known tag for each character", "other tags"));
        }
        Ok(-path_likelihoods(scores, self.transitions.val(), &spans, tags).mean())
    }

    fn scores(
        &self,
        sentences: &[&[(char, Hints)]],
        dropout: &mut Dropout,
    ) -> Result<(Tensor<2>, Spans)> {
        let spans = Spans::new(sentences.iter().map(|sentence| sentence.len()));
        let all = || sentences.iter().copied().flatten();
        let hints: Vec<Hints> = all().map(|own| own.1).collect();
        let hints = super::features([(&[][..], &hints[..])].into_iter(), 0)? / HINT_SIZE;
        let rows = all().map(|(character, _)| self.rows.get(character).copied().unwrap_or(0));
        // Small steps of the optimiser would otherwise take long to tell characters apart.
        let characters = select_rows(self.characters.val(), rows) * 5.0;
        let x = Input::from(dropout.apply(Tensor::cat(vec![characters, hints], 1)));
        let states = self.directions.iter().zip([false, true]).map(|(direction, is_reversed)| {
            lstm(direction.input.forward(&x), direction.recurrent.val(), &spans, is_reversed)
        });
        let states = dropout.apply(Tensor::cat(states.collect(), 1));
        Ok((self.output.forward(&states.into()), spans))
    }
}
