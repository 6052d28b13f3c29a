use std::collections::BTreeMap;
use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::{Int, Tensor, TensorData, activation};
use half::f16;
use serde_json::json;
use subsumm_kernels::{Dropout, Input, Spans, select_rows};

use super::cursor::{Cursor, RELATIONS};
use super::{Hints, features, matrix};
use crate::error::{Error, Result};
use crate::network::{Decoder, EncoderLayer, Layout, Linear, Positions, snapshot};
use crate::search::Beams;
use crate::{Checkpoint, Hypothesis, Search, Tuning};

const NETWORK: &str = "pointer";

/// A Transformer decoder over an encoder's states, which copies a unit of its source or writes one
/// of a few others.
#[derive(Module, Debug)]
pub struct Pointer {
    projection: Linear,
    positions: Positions,
    layer: EncoderLayer,
    words: Param<Tensor<2>>,
    /// Reads the unit that was copied, and the one after it.
    surroundings: Linear,
    decoder: Decoder,
    keys: Linear,
    /// Gives a query, a score for each relation, and one for each word.
    output: Linear,
    input_width: usize,
    #[module(skip)]
    vocabulary: Vec<String>,
    #[module(skip)]
    origin: Arc<(Checkpoint, Tuning)>,
}

/// What a [`Pointer`] reads.
#[derive(Debug, Clone)]
pub struct Passage<'a> {
    /// The encoder's state of each unit, row after row.
    pub states: &'a [f16],
    /// Each unit's hints.
    pub hints: &'a [Hints],
    /// Each unit's position in the vocabulary, or else a higher number that equal units share.
    pub units: Vec<u32>,
}

/// Passages, ready to be attended to and copied from.
struct Sources {
    states: Input,
    spans: Spans,
    /// The words, and then the states.
    table: Tensor<2>,
    /// `[passages, width, longest]`.
    keys: Tensor<3>,
}

/// One step of one text.
struct Step<'a> {
    passage: usize,
    last: u32,
    cursor: Cursor<'a>,
}

impl Pointer {
    /// The first word of every vocabulary, which starts and ends a text.
    pub const END: u32 = 0;
    /// The second, which stands between entities and the intention.
    pub const COLON: u32 = 1;

    /// An untrained network of `width`, for up to `limit` states of `input_width`.
    pub fn blank(
        vocabulary: &[String],
        [input_width, width, limit]: [usize; 3],
        seed: u64,
    ) -> Result<Checkpoint> {
        let mut config = json!({
            "vocabulary": vocabulary, "vocab_size": vocabulary.len(), "input_width": input_width,
            "d_model": width, "max_position_embeddings": limit, "encoder_layers": 1, "decoder_layers": 2,
        });
        for stack in ["encoder", "decoder"] {
            config[format!("{stack}_attention_heads")] = json!(4);
            config[format!("{stack}_ffn_dim")] = json!(2 * width);
        }
        Checkpoint::drawn(&super::config(NETWORK, config), seed, |blank| {
            Self::new(blank, Tuning::Frozen)
        })
    }

    /// Builds the network, with gradients unless it is frozen.
    pub fn new(checkpoint: &Checkpoint, tuning: Tuning) -> Result<Self> {
        let (loader, config) = (&super::loader(checkpoint, NETWORK, tuning)?, &checkpoint.config);
        let (layout, input_width) =
            (&Layout::bart(config, "encoder")?, config.size("input_width")?);
        let vocabulary: Option<Vec<String>> = config.get("vocabulary")?;
        let vocabulary = vocabulary
            .filter(|words| words.len() > 1)
            .ok_or_else(|| config.wrong("vocabulary", "a list"))?;
        let width = layout.width;
        Ok(Self {
            projection: loader.head("projection", [width, input_width + Hints::BITS as usize])?,
            positions: Positions::load(loader, layout)?,
            layer: EncoderLayer::load(loader, layout, 0)?,
            words: loader.param("words", [vocabulary.len(), width])?,
            surroundings: loader.head("surroundings", [width, 2 * width])?,
            decoder: Decoder::load(loader)?,
            keys: loader.head("keys", [width, width])?,
            output: loader.head("output", [width + RELATIONS + vocabulary.len(), width])?,
            input_width,
            vocabulary,
            origin: Arc::new((checkpoint.clone(), tuning)),
        })
    }

    /// The network as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        snapshot(self, &self.origin.0, self.origin.1)
    }

    /// The words that it can write without copying them.
    pub fn vocabulary(&self) -> &[String] {
        &self.vocabulary
    }

    /// The mean negative log-likelihood of the units of `texts`, each of which ends with
    /// [`END`](Self::END).
    pub fn loss(
        &self,
        passages: &[Passage<'_>],
        texts: &[Vec<u32>],
        dropout: &mut Dropout,
    ) -> Result<Tensor<1>> {
        texts.iter().try_for_each(|text| self.decoder.positions.check(text.len()))?;
        let (sources, mut steps, mut rights) =
            (self.read(passages, dropout)?, Vec::new(), Vec::new());
        let choices = self.vocabulary.len() + sources.keys.dims()[2];
        for (passage, (Passage { units, .. }, text)) in passages.iter().zip(texts).enumerate() {
            let (mut cursor, mut last) = (Cursor::new(units), Self::END);
            for &next in text {
                steps.push(Step { passage, last, cursor: cursor.clone() });
                rights.extend(self.choices(units).map(|unit| f32::from(unit == next)));
                rights.resize(steps.len() * choices, 0.0);
                cursor.advance(next);
                last = next;
            }
        }
        let spans = &Spans::new(texts.iter().map(Vec::len));
        let inputs = (self.inputs(&sources, &steps), spans);
        let x = self.decoder.forward(inputs, spans, (&sources.states, &sources.spans), dropout);
        let shares = self.probabilities(x, &sources, &steps, spans) * matrix(rights, choices);
        Ok(-(shares.sum_dim(1) + 1e-9).log().mean())
    }

    /// The best texts about `passage`, best first.
    pub fn write(&self, passage: &Passage<'_>, search: &Search) -> Result<Vec<Hypothesis>> {
        search.check(&self.decoder)?;
        let sources = self.read(std::slice::from_ref(passage), &mut Dropout::off())?;
        let mut cache = self.decoder.start(&sources.states, &sources.spans);
        let (mut beams, mut cursors) =
            (Beams::new(search, Self::END, Self::END), vec![Cursor::new(&passage.units)]);
        while !beams.open.is_empty() {
            let steps = beams.open.iter().map(|beam| {
                let (mut cursor, last) =
                    (cursors[beam.parent].clone(), beam.tokens[beam.tokens.len() - 1]);
                cursor.advance(last);
                Step { passage: 0, last, cursor }
            });
            let (steps, parents): (Vec<_>, Vec<_>) =
                steps.zip(beams.open.iter().map(|beam| beam.parent)).unzip();
            let spans = &Spans::new([steps.len()]);
            let x = self.decoder.step(self.inputs(&sources, &steps), &parents, spans, &mut cache);
            let shares: Vec<f32> =
                self.probabilities(x, &sources, &steps, spans).into_data().iter().collect();
            let rows = shares.chunks(shares.len() / steps.len());
            beams.advance(
                &rows.map(|row| self.likeliest(&passage.units, row)).collect::<Vec<_>>(),
                0,
            );
            cursors = steps.into_iter().map(|step| step.cursor).collect();
        }
        Ok(beams.finished)
    }

    /// The unit that each column of the probabilities stands for.
    fn choices(&self, units: &[u32]) -> impl Iterator<Item = u32> {
        (0..self.vocabulary.len() as u32).chain(units.iter().copied())
    }

    /// Every way to a unit adds to its probability.
    fn likeliest(&self, units: &[u32], shares: &[f32]) -> Vec<(u32, f32)> {
        let mut sums = BTreeMap::<u32, f32>::new();
        let ways = self
            .choices(units)
            .zip(shares)
            .filter(|&(unit, &share)| share > 1e-5 || unit == Self::END);
        ways.for_each(|(unit, share)| *sums.entry(unit).or_default() += share);
        let mut best: Vec<(u32, f32)> =
            sums.into_iter().map(|(unit, sum)| (unit, (sum + 1e-9).ln())).collect();
        best.sort_by(|a, b| b.1.total_cmp(&a.1));
        best
    }

    fn read(&self, passages: &[Passage<'_>], dropout: &mut Dropout) -> Result<Sources> {
        passages.iter().try_for_each(|passage| self.positions.check(passage.units.len()))?;
        let spans = Spans::new(passages.iter().map(|passage| passage.units.len()));
        if passages.is_empty() || passages.iter().any(|own| own.hints.len() != own.units.len()) {
            return Err(Error::input("passages with hints for each unit", "none"));
        }
        let x = features(passages.iter().map(|own| (own.states, own.hints)), self.input_width)?;
        let x = self.projection.forward(&dropout.apply(x).into());
        let x = self.positions.forward(x, spans.iter().flat_map(|span| 0..span.len()), dropout);
        let states = Input::from(self.layer.forward(x, &spans, dropout));
        let keys = padded(self.keys.forward(&states), &spans).swap_dims(1, 2);
        let table = Tensor::cat(vec![self.words.val(), states.tensor()], 0);
        Ok(Sources { states, spans, table, keys })
    }

    fn inputs(&self, sources: &Sources, steps: &[Step<'_>]) -> Tensor<2> {
        let known = self.vocabulary.len();
        let around = steps.iter().flat_map(|step| {
            let span = sources.spans.get(step.passage);
            let row = |ahead| {
                step.cursor
                    .place
                    .map(|place| span.start + place + ahead)
                    .filter(|row| span.contains(row))
            };
            [0, 1].map(|ahead| row(ahead).map_or(0, |row| known + row))
        });
        let around = select_rows(sources.table.clone(), around).reshape([steps.len() as i64, -1]);
        let words = steps
            .iter()
            .map(|step| Some(step.last as usize).filter(|&word| word < known).unwrap_or(0));
        select_rows(self.words.val(), words) * 5.0 + self.surroundings.forward(&around.into())
    }

    /// For each step, of writing each word and then of copying each unit.
    fn probabilities(
        &self,
        x: Tensor<2>,
        sources: &Sources,
        steps: &[Step<'_>],
        spans: &Spans,
    ) -> Tensor<2> {
        let ([_, width, longest], x) = (sources.keys.dims(), self.output.forward(&x.into()));
        let part = |start, length| x.clone().narrow(1, start, length);
        let matches = padded(part(0, width), spans).matmul(sources.keys.clone());
        let most = matches.dims()[1];
        let rows =
            spans.iter().enumerate().flat_map(|(at, span)| at * most..at * most + span.len());
        let matches = select_rows(matches.flatten::<2>(0, 1), rows) / (width as f32).sqrt();

        // Padding has one more relation, which is never chosen.
        let relations = steps.iter().flat_map(|step| {
            step.cursor.relations().chain(std::iter::repeat(RELATIONS)).take(longest)
        });
        let relations = TensorData::new(
            relations.map(|relation| relation as i64).collect(),
            [steps.len(), longest],
        );
        let by_relation =
            Tensor::cat(vec![part(width, RELATIONS) * 3.0, matrix(vec![-1e4; steps.len()], 1)], 1);
        let copies =
            matches + by_relation.gather(1, Tensor::<2, Int>::from_data(relations, &x.device()));
        activation::softmax(
            Tensor::cat(vec![part(width + RELATIONS, self.vocabulary.len()), copies], 1),
            1,
        )
    }
}

/// `[sequences, longest, width]`, in which a short sequence repeats its last row.
fn padded(x: Tensor<2>, spans: &Spans) -> Tensor<3> {
    let (longest, width) = (spans.iter().map(|span| span.len()).max().unwrap_or(0), x.dims()[1]);
    let rows = spans
        .iter()
        .flat_map(|span| (span.start..span.start + longest).map(move |row| row.min(span.end - 1)));
    let x = if spans.count() == 1 { x } else { select_rows(x, rows) };
    x.reshape([spans.count(), longest, width])
}
