//! The readers, which turn a text into its meaning, and what is judged from that meaning.
//! `MODEL_CARD.md` says how they were taught.

mod heads;
mod stock;
mod tensors;

use std::sync::LazyLock;

use ndarray::Array2;
use subsumm_core::{Embedder, Error, Result};
use subsumm_models::{Device, SentenceEncoder, Source};

pub(crate) use heads::{HEADS, Harm, Judgement, Kind, sigmoid};
pub(crate) use stock::STOCK;
use tensors::{Perceptron, Tensors};

/// How many values a meaning has.
pub(crate) const WIDTH: usize = 384;

/// Turns clauses, statements and the names of topics into meanings.
///
/// Everything else is judged from the meanings, by the same small networks for every reader. So a
/// reader of your own must give the meanings that [`Embedded`] gives to the same thing in English.
pub trait OpinionReader: Send + Sync {
    /// A row of 384 values and of unit length for each text.
    fn meanings(&self, texts: &[&str]) -> Result<Array2<f32>>;

    /// Whether it knows English alone, so that other reviews are skipped and counted.
    fn is_english_only(&self) -> bool;
}

/// The English reader that is part of the build. It is loaded on first use.
///
/// ```
/// use subsumm_opinions::{Embedded, OpinionReader};
///
/// let meanings = Embedded.meanings(&["The cord frayed", "The cable split", "The cord is short"])?;
/// assert!(meanings.row(0).dot(&meanings.row(1)) > meanings.row(0).dot(&meanings.row(2)));
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Embedded;

static ENCODER: LazyLock<SentenceEncoder> = LazyLock::new(|| {
    let load = || SentenceEncoder::load(Source::from_files(files()), &Device::cpu());
    // While a thread of the shared pool waits for a part of the loading, it takes on other work,
    // which could wait for this lock for ever.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().min(4));
    let pool = pool.build().expect("threads to load on");
    let loaded = std::thread::scope(|scope| scope.spawn(|| pool.install(load)).join());
    loaded.expect("loading does not panic").expect("the embedded reader is whole")
});

impl OpinionReader for Embedded {
    fn meanings(&self, texts: &[&str]) -> Result<Array2<f32>> {
        ENCODER.embed(texts)
    }

    fn is_english_only(&self) -> bool {
        true
    }
}

/// The hub id of the model that [`Multilingual`] needs.
pub const MULTILINGUAL_MODEL: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// Reads Chinese, Spanish, French, German and some fifty other languages.
///
/// Its embedder must be [`MULTILINGUAL_MODEL`] at [`Multilingual::REVISION`], whose vectors an
/// embedded adapter turns into those of the English reader.
#[derive(Debug, Clone)]
pub struct Multilingual<E = SentenceEncoder>(E);

impl Multilingual {
    /// The commit of [`MULTILINGUAL_MODEL`] that the adapter was taught with.
    pub const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";

    /// Loads a copy of the model from a folder, or its pinned revision from the hub.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self, subsumm_models::Error> {
        Ok(Self(SentenceEncoder::load(source.into().at_revision(Self::REVISION), device)?))
    }
}

impl<E: Embedder> Multilingual<E> {
    /// Reads with a model that is loaded already.
    pub fn new(embedder: E) -> Self {
        Self(embedder)
    }
}

impl<E: Embedder> OpinionReader for Multilingual<E> {
    fn meanings(&self, texts: &[&str]) -> Result<Array2<f32>> {
        static ADAPTER: LazyLock<Perceptron> =
            LazyLock::new(|| Tensors::open("multilingual.safetensors").perceptron(["0", "2"]));
        let vectors = checked(self.0.embed(texts)?, texts.len())?;
        let mut meanings = ADAPTER.apply(vectors.view());
        meanings.outer_iter_mut().for_each(|mut row| row /= row.dot(&row).sqrt());
        Ok(meanings)
    }

    fn is_english_only(&self) -> bool {
        false
    }
}

/// What `reader` makes of `texts`, of which there may be none.
pub(crate) fn meanings(
    reader: &dyn OpinionReader,
    texts: &[impl AsRef<str>],
) -> Result<Array2<f32>> {
    if texts.is_empty() {
        return Ok(Array2::zeros((0, WIDTH)));
    }
    let texts: Vec<&str> =
        texts.iter().map(|text| text.as_ref().trim_end_matches(['.', '。'])).collect();
    checked(reader.meanings(&texts)?, texts.len())
}

fn checked(vectors: Array2<f32>, count: usize) -> Result<Array2<f32>> {
    match vectors.dim() {
        shape if shape == (count, WIDTH) => Ok(vectors),
        (rows, width) => Err(Error::invalid(
            format!("{count} vectors of {WIDTH} values from the reader's model"),
            format!("{rows} of {width}"),
        )),
    }
}

fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    subsumm_reader_words::FILES.iter().chain(subsumm_reader_layers::FILES).copied()
}

fn file(name: &str) -> &'static [u8] {
    files().find(|file| file.0 == name).expect("an embedded file").1
}
