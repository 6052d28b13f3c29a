use burn::module::Module;
use burn::tensor::Tensor;
use subsumm_kernels::{Dropout, History, Input, Memory, Precision, Spans};

use super::architecture::{CROSS_ATTENTION, Layout};
use super::blocks::{AttentionBlock, FeedForward};
use super::embeddings::Positions;
use super::loader::Loader;
use crate::error::Result;

/// BART's decoder. It takes the vectors of its tokens, as the encoder owns their table.
#[derive(Module, Debug)]
pub(crate) struct Decoder {
    pub positions: Positions,
    layers: Vec<Layer>,
    width: usize,
    #[module(skip)]
    precision: Precision,
}

#[derive(Module, Debug)]
struct Layer {
    attention: AttentionBlock,
    cross_attention: AttentionBlock,
    feed_forward: FeedForward,
}

/// What decoding keeps between steps. It is outside the model, which threads can thus share.
pub(crate) struct Cache {
    layers: Vec<(History, Memory)>,
    position: usize,
}

impl Decoder {
    pub fn load(loader: &Loader<'_>) -> Result<Self> {
        let layout = &Layout::bart(&loader.checkpoint.config, "decoder")?;
        let layers = super::load_layers(loader, layout, |layer| {
            let attention =
                |names| AttentionBlock::load(loader, layout, layout.in_layer(layer, names));
            Ok(Layer {
                attention: attention(layout.names.attention)?,
                cross_attention: attention(CROSS_ATTENTION)?,
                feed_forward: FeedForward::load(loader, layout, layer)?,
            })
        })?;
        Ok(Self {
            positions: Positions::load(loader, layout)?,
            layers,
            width: layout.width,
            precision: loader.device.precision(),
        })
    }

    /// Decodes whole sequences at once. `readers` has the rows that attend to each of `sources`.
    pub fn forward(
        &self,
        (words, spans): (Tensor<2>, &Spans),
        readers: &Spans,
        sources: (&Input, &Spans),
        dropout: &mut Dropout,
    ) -> Tensor<2> {
        let positions = spans.iter().flat_map(|span| 0..span.len());
        self.layers.iter().fold(self.positions.forward(words, positions, dropout), |x, layer| {
            let own = (&x.clone().into(), spans);
            let x = layer.attention.finish(layer.attention.attend(own, own, true), x, dropout);
            let found = layer.cross_attention.attend((&x.clone().into(), readers), sources, false);
            let x = layer.cross_attention.finish(found, x, dropout);
            layer.feed_forward.forward(x, dropout)
        })
    }

    /// The size of a [`Cache`] for each token of a source.
    pub fn bytes_per_token(&self) -> usize {
        2 * self.layers.len() * self.width * if self.precision == Precision::Int8 { 2 } else { 4 }
    }

    pub fn start(&self, sources: &Input, spans: &Spans) -> Cache {
        let layers = self.layers.iter().map(|Layer { cross_attention: block, .. }| {
            let memory =
                Memory::new(block.keys_and_values(sources), spans, block.heads, self.precision);
            (History::default(), memory)
        });
        Cache { layers: layers.collect(), position: 0 }
    }

    /// Decodes one more token of each beam. Row `i` continues row `parents[i]` of the last step.
    pub fn step(
        &self,
        words: Tensor<2>,
        parents: &[usize],
        readers: &Spans,
        cache: &mut Cache,
    ) -> Tensor<2> {
        let dropout = &mut Dropout::off();
        let x = self.positions.forward(words, parents.iter().map(|_| cache.position), dropout);
        cache.position += 1;
        self.layers.iter().zip(&mut cache.layers).fold(x, |x, (layer, (history, memory))| {
            let (block, own) = (&layer.attention, &x.clone().into());
            let [keys, values] = block.keys_and_values(own);
            let found = history.attend([block.queries(own), keys, values], parents, block.heads);
            let (block, x) = (&layer.cross_attention, block.finish(found, x, dropout));
            let x =
                block.finish(memory.attend(block.queries(&x.clone().into()), readers), x, dropout);
            layer.feed_forward.forward(x, dropout)
        })
    }
}
