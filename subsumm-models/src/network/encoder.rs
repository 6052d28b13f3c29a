use burn::module::{Module, Param};
use burn::tensor::Tensor;
use rayon::prelude::*;
use subsumm_kernels::{Dropout, Input, Spans, select_rows};

use super::architecture::Layout;
use super::blocks::{AttentionBlock, FeedForward};
use super::embeddings::{Positions, Words};
use super::loader::Loader;
use crate::error::Result;

/// The encoder of BART, RoBERTa or BERT.
#[derive(Module, Debug)]
pub(crate) struct Encoder {
    pub words: Words,
    positions: Positions,
    layers: Vec<Layer>,
    is_on_cpu: bool,
}

#[derive(Module, Debug)]
struct Layer {
    attention: AttentionBlock,
    feed_forward: FeedForward,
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
        let layer = |layer| {
            let names = layout.in_layer(layer, layout.names.attention);
            let attention = AttentionBlock::load(loader, layout, names)?;
            Ok(Layer { attention, feed_forward: FeedForward::load(loader, layout, layer)? })
        };
        let (words, layers) = rayon::join(
            || Words::load(loader, layout, head_bias),
            || super::load_layers(layout, layer),
        );
        Ok(Self {
            words: words?,
            positions: Positions::load(loader, layout)?,
            layers: layers?,
            is_on_cpu: loader.device.is_cpu(),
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
        // On the CPU, a thread takes a few sequences through all the layers while they are in its
        // cache. Elsewhere the groups only bound the memory.
        let most_tokens = if self.is_on_cpu { 1024 } else { 16_384 };
        let groups = super::groups(sequences, most_tokens, |sequence| sequence.len());
        let groups: Vec<_> = groups.map(|group| (group, dropout.split())).collect();
        let encode = |(group, mut dropout)| self.forward_group(group, pooling, &mut dropout);
        let mut states: Vec<Tensor<2>> = if self.is_on_cpu {
            groups.into_par_iter().with_max_len(1).map(encode).collect()
        } else {
            groups.into_iter().map(encode).collect()
        };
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
            x = layer.attention.forward(queries, all, false, dropout);
            x = layer.feed_forward.forward(x, dropout);
        }
        if pooling == Pooling::Mean { spans.means(x) } else { x }
    }
}
