use ndarray::{Array2, Axis};
use rayon::prelude::*;
use subsumm_core::Embedder;
use subsumm_kernels::Dropout;

use crate::error::Result;
use crate::network::Pooling;
use crate::{Bert, Device, Source};

/// As many tokens as sentence-transformers trains its models on.
const LIMIT: usize = 128;
/// So many texts' tokens are in memory at once.
const BATCH: usize = 4096;

/// Embeds a text as the mean of its BERT states, as most sentence-transformers models do.
///
/// ```
/// use subsumm_core::Embedder;
/// use subsumm_models::{Device, SentenceEncoder};
///
/// let encoder = SentenceEncoder::load("tests/models/bert-words", &Device::cpu())?;
/// let vectors = encoder.embed(&["The lid leaks."])?;
/// assert!((vectors.row(0).dot(&vectors.row(0)) - 1.0).abs() < 1e-5);
/// # Ok::<(), subsumm_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SentenceEncoder(Bert);

impl SentenceEncoder {
    /// Loads a folder, a hub id or files in memory.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        Ok(Self(Bert::load(source, device)?))
    }
}

impl Embedder for SentenceEncoder {
    fn embed(&self, texts: &[&str]) -> subsumm_core::Result<Array2<f32>> {
        let mut values = Vec::new();
        for texts in texts.chunks(BATCH) {
            let encode = |text: &&str| self.0.tokenizer().encode(text, LIMIT.min(self.0.limit()));
            let sequences: Vec<_> =
                texts.par_iter().with_min_len(64).map(encode).collect::<Result<_>>()?;
            let means = self.0.encoder.forward(&sequences, Pooling::Mean, &mut Dropout::off())?;
            values.extend(means.into_data().iter::<f32>());
        }
        let shape = (texts.len(), values.len() / texts.len().max(1));
        let mut vectors = Array2::from_shape_vec(shape, values).expect("a row for each text");
        for mut vector in vectors.axis_iter_mut(Axis(0)) {
            vector /= vector.dot(&vector).sqrt().max(f32::MIN_POSITIVE);
        }
        Ok(vectors)
    }
}
