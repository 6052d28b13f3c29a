//! New heads for a pretrained body, which are the only weights that start at random.

use ndarray::{ArcArray, IxDyn};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Map, Value, json};

use crate::Checkpoint;
use crate::bert::HeadNames;
use crate::error::Result;
use crate::network::{Architecture, BART, BERT, ROBERTA};
use crate::stages::{PROJECTION, PROJECTION_SIZE};

impl Checkpoint {
    /// This RoBERTa or BERT with an untrained head that gives each text one of `labels`.
    pub fn with_classifier(mut self, labels: &[&str], seed: u64) -> Result<Self> {
        let architecture = Architecture::among(&[&ROBERTA, &BERT], &self.config)?;
        let (width, random) =
            (self.config.size("hidden_size")?, &mut ChaCha8Rng::seed_from_u64(seed));
        let [dense, output] = HeadNames::of(architecture).texts;
        if self.shape(&format!("{dense}.weight")).is_none() {
            self.add_layer(dense, [width, width], random);
        }
        self.add_layer(output, [labels.len(), width], random);

        let family = if *architecture == ROBERTA { "Roberta" } else { "Bert" };
        let names = labels.iter().enumerate().map(|(id, label)| (id.to_string(), json!(label)));
        let config = &mut self.config.values;
        config
            .insert("architectures".into(), json!([format!("{family}ForSequenceClassification")]));
        config.insert("id2label".into(), Value::Object(names.collect::<Map<_, _>>()));
        config.remove("label2id");
        Ok(self)
    }

    /// This BART with an untrained projection of `size` for each perspective, for a
    /// [`BartValuation`](crate::BartValuation).
    pub fn with_projection(mut self, size: usize, seed: u64) -> Result<Self> {
        Architecture::among(&[&BART], &self.config)?;
        let width = self.config.size("d_model")?;
        self.add_layer(PROJECTION, [3 * size, width], &mut ChaCha8Rng::seed_from_u64(seed));
        self.config.values.insert(PROJECTION_SIZE.into(), size.into());
        Ok(self)
    }

    /// Drawn as PyTorch's linear layers are, but with no bias.
    fn add_layer(&mut self, name: &str, [outputs, inputs]: [usize; 2], random: &mut ChaCha8Rng) {
        let bound = (inputs as f32).powf(-0.5);
        let weight = ArcArray::from_shape_simple_fn(IxDyn(&[outputs, inputs]), || {
            random.random_range(-bound..bound)
        });
        self.adapter.tensors.insert(format!("{name}.weight"), weight);
        self.adapter.tensors.insert(format!("{name}.bias"), ArcArray::zeros(IxDyn(&[outputs])));
    }
}
