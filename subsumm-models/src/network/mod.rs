//! The one Transformer under every model, for inference and training alike.
//!
//! A batch is a matrix with one row for each token; `subsumm_kernels` has the operations.

mod architecture;
mod blocks;
mod decoder;
mod embeddings;
mod encoder;
mod linear;
mod loader;
mod tuning;

use rayon::prelude::*;

use crate::error::{Error, Result};
pub(crate) use architecture::{Architecture, BART, BERT, COMPLAINTS, Layout, ROBERTA};
pub(crate) use blocks::{FeedForward, Norm};
pub(crate) use decoder::{Cache, Decoder};
pub(crate) use embeddings::Positions;
use embeddings::Words;
pub(crate) use encoder::{Encoder, Layer as EncoderLayer, Pooling};
pub(crate) use linear::Linear;
pub(crate) use loader::Loader;
pub use tuning::Tuning;
pub(crate) use tuning::{id_of, snapshot};

/// Loads on all threads, and reports the earliest layer's error.
fn load_layers<L: Send>(
    loader: &Loader<'_>,
    layout: &Layout,
    load: impl Fn(usize) -> Result<L> + Sync,
) -> Result<Vec<L>> {
    let beyond = format!("{}.{}.", layout.names.layers, layout.layers);
    if let Some(unused) = loader.checkpoint.names().find(|name| name.starts_with(&beyond)) {
        let expected = format!("{} layers, as config.json has it", layout.layers);
        return Err(Error::model(loader.checkpoint, expected, unused));
    }
    let layers = (0..layout.layers).into_par_iter().map(|layer| load(layer).ok());
    match layers.collect() {
        Some(layers) => Ok(layers),
        None => (0..layout.layers).map(load).collect(),
    }
}

pub(crate) fn check_batch(batch: &[&[u32]], words: &Words, positions: &Positions) -> Result<()> {
    if batch.is_empty() {
        return Err(Error::input("at least one sequence", "none"));
    }
    batch.iter().try_for_each(|sequence| {
        positions.check(sequence.len())?;
        words.check(sequence.iter().copied())
    })
}

/// Runs of `items` whose sizes sum to at most `most`. An item above that is alone.
pub(crate) fn groups<T>(
    mut items: &[T],
    most: usize,
    size: impl Fn(&T) -> usize,
) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let sums = items.iter().scan(0, |sum, item| {
            *sum += size(item);
            Some(*sum)
        });
        let count = sums.take_while(|&sum| sum <= most).count().max(1);
        items.split_off(..count)
    })
}
