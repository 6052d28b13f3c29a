use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;
use ndarray::{Array2, Axis};
use subsumm_core::{Perspective, Review, Valuation};
use subsumm_kernels::Dropout;
use subsumm_sampling::centrality;

use crate::error::Result;
use crate::network::{Architecture, BART, Encoder, Linear, Loader, Pooling};
use crate::origin::Origin;
use crate::{Checkpoint, Device, Source, Tokenizer, Tuning};

/// The key in `config.json` that gives the width of each perspective's projection.
pub(crate) const PROJECTION_SIZE: &str = "subsumm_projection_size";
pub(crate) const PROJECTION: &str = "projection";

/// Values a review by how close its mean BART state is to the other reviews': the paper's `Corr`.
///
/// A trained model projects that state once for each perspective. Any other BART gives the same
/// values for all three.
#[derive(Module, Debug)]
pub struct BartValuation {
    encoder: Encoder,
    projection: Option<Linear>,
    #[module(skip)]
    origin: Arc<Origin>,
}

impl BartValuation {
    /// Loads the encoder of a BART, for inference.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        device.open()?;
        Self::new(&Checkpoint::open(source)?, device, Tuning::Frozen)
    }

    /// Builds the network, with gradients for the weights that `tuning` names.
    pub fn new(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self> {
        let config = &checkpoint.config;
        Architecture::among(&[&BART], config)?;
        let (loader, width) = (&Loader::new(checkpoint, device, tuning)?, config.size("d_model")?);
        let is_projected = config.values.contains_key(PROJECTION_SIZE)
            || checkpoint.shape(&format!("{PROJECTION}.weight")).is_some();
        let projection = || loader.head(PROJECTION, [3 * config.size(PROJECTION_SIZE)?, width]);
        let projection = is_projected.then(projection).transpose()?;
        let (encoder, origin) = Origin::load(loader, || Encoder::load(loader, None))?;
        Ok(Self { encoder, projection, origin })
    }

    /// The model's tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.origin.tokenizer
    }

    /// The model as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        self.origin.snapshot(self)
    }

    /// Each review's vector for each perspective: `[reviews, 3, size]`.
    pub fn vectors(&self, reviews: &[Review], dropout: &mut Dropout) -> Result<Tensor<3>> {
        let texts = reviews.iter().map(|review| &*review.text);
        let sequences = self.tokenizer().encode_all(texts, self.encoder.limit())?;
        let means = self.encoder.forward(&sequences, Pooling::Mean, dropout)?;
        Ok(match &self.projection {
            Some(projection) => {
                projection.forward(&means.into()).reshape([reviews.len() as i64, 3, -1])
            }
            None => means.unsqueeze_dim(1).repeat_dim(1, 3),
        })
    }
}

impl Valuation for BartValuation {
    fn values(&self, reviews: &[Review], section: Perspective) -> subsumm_core::Result<Vec<f32>> {
        Ok(std::mem::take(&mut self.all_values(reviews)?[section as usize]))
    }

    fn all_values(&self, reviews: &[Review]) -> subsumm_core::Result<[Vec<f32>; 3]> {
        if reviews.is_empty() {
            return Ok(Default::default());
        }
        let vectors = self.vectors(reviews, &mut Dropout::off())?;
        let [count, _, size] = vectors.dims();
        let vectors =
            Array2::from_shape_vec((count, 3 * size), vectors.into_data().iter().collect());
        let vectors = vectors.expect("one value for each place");
        let mut sections = vectors.axis_chunks_iter(Axis(1), size).map(centrality);
        Ok(std::array::from_fn(|_| sections.next().unwrap_or_default()))
    }
}
