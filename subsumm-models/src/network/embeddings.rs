//! From tokens to vectors, and back.

use burn::module::{Module, Param};
use burn::tensor::{DType, Tensor};
use subsumm_kernels::{Dropout, Frozen, Precision, dense, select_rows, to_half};

use super::architecture::Layout;
use super::blocks::Norm;
use super::loader::Loader;
use crate::error::{Error, Result};

/// The vector of each token. A model that predicts tokens uses the same table to score them.
#[derive(Module, Debug)]
pub(crate) struct Words {
    table: Param<Tensor<2>>,
    scale: f32,
    head: Option<Head>,
}

#[derive(Module, Debug)]
struct Head {
    bias: Param<Tensor<1>>,
    /// `None` while the table is being trained.
    #[module(skip)]
    frozen: Option<Frozen>,
}

impl Words {
    /// With a `bias`, the table also serves as the head.
    pub fn load(
        loader: &Loader<'_>,
        layout: &Layout,
        bias: Option<Param<Tensor<1>>>,
    ) -> Result<Self> {
        let (name, precision) = (layout.names.words, loader.device.precision());
        let table = loader.tensor(name, [layout.vocabulary, layout.width])?;
        let is_frozen = !loader.is_trained(name);
        // A softmax's gradient has a long tail of small values, which int8 would round to zero.
        let freeze = |bias| loader.frozen(table.clone(), bias, [precision, Precision::F32]);
        let head = bias.map(|bias| Head { frozen: is_frozen.then(|| freeze(bias.val())), bias });
        let table = if is_frozen && precision == Precision::Int8 { to_half(table) } else { table };
        Ok(Self { table: loader.named(name, table), scale: layout.word_scale, head })
    }

    pub fn check(&self, tokens: impl IntoIterator<Item = u32>) -> Result<()> {
        let count = self.table.dims()[0];
        match tokens.into_iter().find(|&token| token as usize >= count) {
            Some(token) => Err(Error::input(format!("tokens below {count}"), token)),
            None => Ok(()),
        }
    }

    pub fn vectors(&self, tokens: impl IntoIterator<Item = u32>) -> Tensor<2> {
        let rows = select_rows(self.table.val(), tokens.into_iter().map(|token| token as usize));
        let rows = rows.cast(DType::F32);
        if self.scale == 1.0 { rows } else { rows * self.scale }
    }

    /// `[rows, width]` to `[rows, vocabulary]`.
    pub fn logits(&self, x: Tensor<2>) -> Tensor<2> {
        match self.head.as_ref().expect("loaded with a head") {
            Head { frozen: Some(frozen), .. } => frozen.forward(&x.into(), None),
            Head { bias, .. } => dense(x, self.table.val(), bias.val()),
        }
    }
}

/// Tells each word's vector where it stands.
#[derive(Module, Debug)]
pub(crate) struct Positions {
    table: Param<Tensor<2>>,
    first: usize,
    /// Every token has the first type, as there are no pairs of texts here.
    token_types: Option<Param<Tensor<2>>>,
    norm: Norm,
}

impl Positions {
    pub fn load(loader: &Loader<'_>, layout: &Layout) -> Result<Self> {
        let types =
            |count| loader.param("embeddings.token_type_embeddings.weight", [count, layout.width]);
        Ok(Self {
            table: loader.param(&layout.names.positions, [layout.positions.end, layout.width])?,
            first: layout.positions.start,
            token_types: layout.token_types.map(types).transpose()?,
            norm: Norm::load(loader, layout, &layout.names.embedding_norm)?,
        })
    }

    pub fn limit(&self) -> usize {
        self.table.dims()[0].saturating_sub(self.first)
    }

    pub fn check(&self, length: usize) -> Result<()> {
        if (1..=self.limit()).contains(&length) {
            return Ok(());
        }
        Err(Error::input(format!("1 to {} tokens in a sequence", self.limit()), length))
    }

    pub fn forward(
        &self,
        words: Tensor<2>,
        positions: impl IntoIterator<Item = usize>,
        dropout: &mut Dropout,
    ) -> Tensor<2> {
        let positions = positions.into_iter().map(|position| self.first + position);
        let words = match &self.token_types {
            Some(types) => words + types.val().narrow(0, 0, 1),
            None => words,
        };
        dropout.apply(self.norm.of_sum(words, select_rows(self.table.val(), positions)))
    }
}
