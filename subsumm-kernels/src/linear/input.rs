use std::cell::OnceCell;

use burn::tensor::Tensor;
use ndarray::Axis;
use rayon::prelude::*;

use super::int8::Block;
use super::panels::TILE_ROWS;
use crate::host::Host;

/// What a [`Frozen`](super::Frozen) layer reads. Layers that read the same one, as those of queries,
/// keys and values do, round it to int8 only once.
pub struct Input {
    pub(super) tensor: Tensor<2>,
    rows: OnceCell<Rows>,
}

impl Input {
    /// The tensor itself.
    pub fn tensor(&self) -> Tensor<2> {
        self.tensor.clone()
    }

    /// `host` has the tensor's values.
    pub(super) fn rows(&self, host: &Host) -> &Rows {
        self.rows.get_or_init(|| Rows::new(host))
    }
}

impl From<Tensor<2>> for Input {
    fn from(tensor: Tensor<2>) -> Self {
        Self { tensor, rows: OnceCell::new() }
    }
}

pub(super) struct Rows {
    pub host: Host,
    rounded: OnceCell<Vec<Block>>,
}

impl Rows {
    pub fn new(host: &Host) -> Self {
        Self { host: host.clone(), rounded: OnceCell::new() }
    }

    pub fn rounded(&self) -> &[Block] {
        let rows = self.host.view();
        let blocks = rows.axis_chunks_iter(Axis(0), TILE_ROWS).into_par_iter();
        self.rounded.get_or_init(|| blocks.map(Block::new).collect())
    }
}
