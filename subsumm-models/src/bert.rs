use std::collections::BTreeMap;
use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;
use subsumm_kernels::Dropout;

use crate::checkpoint::{Checkpoint, Source};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::network::{
    Architecture, BERT, Encoder, Layout, Linear, Loader, Norm, Pooling, ROBERTA, Tuning,
};
use crate::origin::Origin;
use crate::tokenizer::Tokenizer;

/// BERT or RoBERTa, with the head that its configuration names. Clones share weights.
///
/// ```
/// use subsumm_models::{Bert, Device, Dropout, Task};
///
/// let model = Bert::load("tests/models/roberta-stars", &Device::cpu())?;
/// assert_eq!(model.task(), Some(Task::Texts));
/// let tokens = model.tokenizer().encode("The lid leaks.", model.limit())?;
/// assert_eq!(model.logits(&[tokens], &mut Dropout::off())?.dims(), [1, 5]);
/// # Ok::<(), subsumm_models::Error>(())
/// ```
#[derive(Module, Debug)]
pub struct Bert {
    pub(crate) encoder: Encoder,
    head: Option<Head>,
    #[module(skip)]
    labels: Vec<String>,
    #[module(skip)]
    pub(crate) origin: Arc<Origin>,
}

/// What the head of a [`Bert`] predicts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Each token itself, from its context: a masked language model.
    Words,
    /// A label for each sequence.
    Texts,
    /// A label for each token.
    Tokens,
}

#[derive(Module, Debug)]
enum Head {
    Words(WordHead),
    Texts(TextHead),
    Tokens(Linear),
}

#[derive(Module, Debug)]
struct WordHead {
    dense: Linear,
    norm: Norm,
}

#[derive(Module, Debug)]
struct TextHead {
    dense: Linear,
    output: Linear,
}

impl Bert {
    /// Loads a folder, a hub id or files in memory, for inference.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        device.open()?;
        Self::new(&Checkpoint::open(source)?, device, Tuning::Frozen)
    }

    /// Builds the network, with gradients for the weights that `tuning` names.
    pub fn new(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self> {
        let config = &checkpoint.config;
        let names = HeadNames::of(Architecture::among(&[&ROBERTA, &BERT], config)?);
        let (loader, layout) =
            (&Loader::new(checkpoint, device, tuning)?, Layout::of_encoder(config)?);
        let labels = labels(checkpoint)?;
        let (square, narrow) = ([layout.width; 2], [labels.len(), layout.width]);
        let mut word_bias = None;
        let head = match task(checkpoint)? {
            None => None,
            Some(Task::Words) => {
                let [dense, norm, bias] = names.words;
                word_bias = Some(loader.param(bias, [layout.vocabulary])?);
                let (dense, norm) =
                    (loader.head(dense, square)?, Norm::load(loader, &layout, norm)?);
                Some(Head::Words(WordHead { dense, norm }))
            }
            Some(Task::Texts) => {
                let [dense, output] = names.texts;
                let (dense, output) = (loader.head(dense, square)?, loader.head(output, narrow)?);
                Some(Head::Texts(TextHead { dense, output }))
            }
            Some(Task::Tokens) => Some(Head::Tokens(loader.head("classifier", narrow)?)),
        };
        let (encoder, origin) = Origin::load(loader, || Encoder::load(loader, word_bias))?;
        Ok(Self { encoder, head, labels, origin })
    }

    /// The model's tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.origin.tokenizer
    }

    /// The most tokens in one sequence.
    pub fn limit(&self) -> usize {
        self.encoder.limit()
    }

    /// What the head predicts, or `None` for a model without one.
    pub fn task(&self) -> Option<Task> {
        self.head.as_ref().map(|head| match head {
            Head::Words(_) => Task::Words,
            Head::Texts(_) => Task::Texts,
            Head::Tokens(_) => Task::Tokens,
        })
    }

    /// The names of a classifier's labels, in the order of its logits.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The model as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        self.origin.snapshot(self)
    }

    /// The state of every token of every sequence: `[tokens, width]`.
    pub fn encode(&self, sequences: &[Vec<u32>]) -> Result<Tensor<2>> {
        self.encoder.forward(sequences, Pooling::None, &mut Dropout::off())
    }

    /// A row of logits for each token, or for each sequence if the task is [`Task::Texts`].
    pub fn logits(&self, sequences: &[Vec<u32>], dropout: &mut Dropout) -> Result<Tensor<2>> {
        let Some(head) = &self.head else {
            return Err(Error::model(&self.origin.checkpoint, "a model with a head", "none"));
        };
        let pooling = if matches!(head, Head::Texts(_)) { Pooling::First } else { Pooling::None };
        let x = self.encoder.forward(sequences, pooling, dropout)?;
        Ok(match head {
            Head::Words(WordHead { dense, norm }) => {
                let x = dense.forward_gelu(&x.into());
                self.encoder.words.logits(norm.of_sum(x.zeros_like(), x))
            }
            Head::Texts(TextHead { dense, output }) => {
                output.forward(&dropout.apply(dense.forward(&x.into()).tanh()).into())
            }
            Head::Tokens(output) => output.forward(&dropout.apply(x).into()),
        })
    }
}

pub(crate) struct HeadNames {
    /// The dense layer, the norm and the bias.
    words: [&'static str; 3],
    /// The dense layer and the output layer.
    pub texts: [&'static str; 2],
}

impl HeadNames {
    pub fn of(architecture: &Architecture) -> Self {
        if *architecture == ROBERTA {
            let words = ["lm_head.dense", "lm_head.layer_norm", "lm_head.bias"];
            return Self { words, texts: ["classifier.dense", "classifier.out_proj"] };
        }
        let words = [
            "cls.predictions.transform.dense",
            "cls.predictions.transform.LayerNorm",
            "cls.predictions.bias",
        ];
        Self { words, texts: ["pooler.dense", "classifier"] }
    }
}

fn task(checkpoint: &Checkpoint) -> Result<Option<Task>> {
    let classes: Vec<String> = checkpoint.config.get("architectures")?.unwrap_or_default();
    Ok(match classes.first().and_then(|class| class.split_once("For")) {
        Some((_, "MaskedLM" | "PreTraining")) => Some(Task::Words),
        Some((_, "SequenceClassification")) => Some(Task::Texts),
        Some((_, "TokenClassification")) => Some(Task::Tokens),
        _ => None,
    })
}

fn labels(checkpoint: &Checkpoint) -> Result<Vec<String>> {
    let labels: Option<BTreeMap<usize, String>> = checkpoint.config.get("id2label")?;
    // `transformers` leaves the list out when it is this one.
    let usual = || vec!["LABEL_0".to_owned(), "LABEL_1".to_owned()];
    Ok(labels
        .filter(|labels| !labels.is_empty())
        .map_or_else(usual, |labels| labels.into_values().collect()))
}
