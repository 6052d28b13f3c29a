use burn::module::{Module, Param};
use burn::tensor::Tensor;
use rayon::prelude::*;
use subsumm_kernels::{Dropout, Input, Spans, in_blocks, select_rows};

use super::architecture::Layout;
use super::blocks::{AttentionBlock, FeedForward};
use super::embeddings::{Positions, Words};
use super::loader::Loader;
use super::tuning::Tuning;
use crate::error::Result;

/// On the CPU, a thread takes about this many tokens through all the layers.
const THREAD_TOKENS: usize = 900;
/// Elsewhere, groups only bound the memory.
const MOST_TOKENS: usize = 16_384;

/// The encoder of BART, RoBERTa or BERT.
#[derive(Module, Debug)]
pub(crate) struct Encoder {
    pub words: Words,
    positions: Positions,
    layers: Vec<Layer>,
    /// Whether groups of sequences run side by side. In training they would add up their gradients
    /// in any order.
    is_parallel: bool,
}

#[derive(Module, Debug)]
pub(crate) struct Layer {
    attention: AttentionBlock,
    feed_forward: FeedForward,
}

impl Layer {
    pub fn load(loader: &Loader<'_>, layout: &Layout, layer: usize) -> Result<Self> {
        let names = layout.in_layer(layer, layout.names.attention);
        let attention = AttentionBlock::load(loader, layout, names)?;
        Ok(Self { attention, feed_forward: FeedForward::load(loader, layout, layer)? })
    }

    pub fn forward(&self, x: Tensor<2>, spans: &Spans, dropout: &mut Dropout) -> Tensor<2> {
        let all = (&Input::from(x.clone()), spans);
        self.finish(self.attention.attend(all, all, false), x, dropout)
    }

    fn finish(&self, found: Tensor<2>, x: Tensor<2>, dropout: &mut Dropout) -> Tensor<2> {
        self.feed_forward.forward(self.attention.finish(found, x, dropout), dropout)
    }
}

/// Which of a sequence's states a caller needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pooling {
    /// One row for each token.
    None,
    /// The first token's row, which spares the others most of the last layer.
    First,
    /// The mean of the rows.
    Mean,
}

impl Encoder {
    /// With a `head_bias`, the words can also give logits.
    pub fn load(loader: &Loader<'_>, head_bias: Option<Param<Tensor<1>>>) -> Result<Self> {
        let layout = &Layout::of_encoder(&loader.checkpoint.config)?;
        let (words, layers) = rayon::join(
            || Words::load(loader, layout, head_bias),
            || super::load_layers(loader, layout, |layer| Layer::load(loader, layout, layer)),
        );
        Ok(Self {
            words: words?,
            positions: Positions::load(loader, layout)?,
            layers: layers?,
            is_parallel: loader.device.is_cpu() && loader.tuning == Tuning::Frozen,
        })
    }

    /// The most tokens in a sequence.
    pub fn limit(&self) -> usize {
        self.positions.limit()
    }

    /// Encodes each sequence by itself.
    pub fn forward(
        &self,
        sequences: &[impl AsRef<[u32]>],
        pooling: Pooling,
        dropout: &mut Dropout,
    ) -> Result<Tensor<2>> {
        let sequences = &sequences.iter().map(AsRef::as_ref).collect::<Vec<_>>();
        super::check_batch(sequences, &self.words, &self.positions)?;
        if self.is_parallel && dropout.is_off() {
            let encode = |group| self.forward_group(group, pooling, &mut Dropout::off());
            let groups = even_groups(sequences).into_par_iter().with_max_len(1);
            return Ok(Tensor::cat(groups.map(encode).collect(), 0));
        }
        let groups = super::groups(sequences, MOST_TOKENS, |sequence| sequence.len());
        let mut states: Vec<_> =
            groups.map(|group| self.forward_group(group, pooling, dropout)).collect();
        Ok(if states.len() == 1 { states.remove(0) } else { Tensor::cat(states, 0) })
    }

    fn forward_group(
        &self,
        group: &[&[u32]],
        pooling: Pooling,
        dropout: &mut Dropout,
    ) -> Tensor<2> {
        let spans = &Spans::new(group.iter().map(|sequence| sequence.len()));
        let positions = spans.iter().flat_map(|span| 0..span.len());
        let mut x = self.positions.forward(self.words.vectors(group.concat()), positions, dropout);
        let firsts = &Spans::new(group.iter().map(|_| 1));
        for (at, layer) in self.layers.iter().enumerate() {
            let all = (&Input::from(x), spans);
            let queries = if pooling == Pooling::First && at + 1 == self.layers.len() {
                (&select_rows(all.0.tensor(), spans.iter().map(|span| span.start)).into(), firsts)
            } else {
                all
            };
            let (found, own) = (layer.attention.attend(queries, all, false), queries.0.tensor());
            x = if self.is_parallel && dropout.is_off() {
                in_blocks(found, own, |found, x| layer.finish(found, x, &mut Dropout::off()))
            } else {
                layer.finish(found, own, dropout)
            };
        }
        if pooling == Pooling::Mean { spans.means(x) } else { x }
    }
}

/// Runs of about equal size, and as many for each thread, so that none waits for the last.
fn even_groups<'a, 'b>(sequences: &'a [&'b [u32]]) -> Vec<&'a [&'b [u32]]> {
    let spans = Spans::new(sequences.iter().map(|sequence| sequence.len()));
    let mut count = spans.rows().div_ceil(THREAD_TOKENS);
    if count > 1 {
        count = count.next_multiple_of(rayon::current_num_threads());
    }
    let groups: Vec<usize> =
        spans.iter().map(|span| span.start.midpoint(span.end) * count / spans.rows()).collect();
    let mut rest = sequences;
    groups.chunk_by(usize::eq).filter_map(|run| rest.split_off(..run.len())).collect()
}
