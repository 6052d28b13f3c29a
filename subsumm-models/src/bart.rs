use std::collections::HashMap;
use std::sync::Arc;

use burn::module::{Module, Param, ParamId};
use burn::tensor::Tensor;
use subsumm_kernels::{Dropout, Spans, log_likelihoods, select_rows};

use crate::checkpoint::{Checkpoint, Source};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::network::{Architecture, BART, Decoder, Encoder, Loader, Pooling, Tuning, check_batch};
use crate::origin::Origin;
use crate::search::Search;
use crate::tokenizer::Tokenizer;

/// BART: an encoder, a decoder, and a head tied to their table of tokens. Clones share weights.
///
/// ```
/// use subsumm_models::{Bart, Device};
///
/// let bart = Bart::load("tests/models/bart", &Device::cpu())?; // or "facebook/bart-large-cnn"
/// let summaries = bart.generate(&["The lid leaks.", "It boils fast."], &bart.search()?)?;
/// assert_eq!(summaries.len(), 2);
/// # Ok::<(), subsumm_models::Error>(())
/// ```
#[derive(Module, Debug)]
pub struct Bart {
    pub(crate) encoder: Encoder,
    pub(crate) decoder: Decoder,
    /// The token that decoding starts from.
    pub(crate) start: u32,
    /// The token that ends it.
    pub(crate) end: u32,
    #[module(skip)]
    pub(crate) origin: Arc<Origin>,
}

/// What the decoder reads: sequences of tokens that are encoded one by one, and then put together.
pub type Input = Vec<Vec<u32>>;

/// An input, and outputs whose every token is to be predicted from the tokens before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// What the outputs are about.
    pub input: Input,
    /// Each as [`Tokenizer::encode`] gives it. They share one pass over the input.
    pub outputs: Vec<Vec<u32>>,
}

impl Bart {
    /// Loads a folder, a hub id or files in memory, for inference.
    pub fn load(source: impl Into<Source>, device: &Device) -> Result<Self> {
        device.open()?;
        Self::new(&Checkpoint::open(source)?, device, Tuning::Frozen)
    }

    /// Builds the network, with gradients for the weights that `tuning` names.
    pub fn new(checkpoint: &Checkpoint, device: &Device, tuning: Tuning) -> Result<Self> {
        let config = &checkpoint.config;
        Architecture::among(&[&BART], config)?;
        let loader = &Loader::new(checkpoint, device, tuning)?;
        let vocabulary = config.size("vocab_size")?;
        // `transformers` never trains this bias, and takes it as zero when it is absent.
        let bias = match checkpoint.shape("final_logits_bias") {
            Some(_) => loader.tensor("final_logits_bias", [1, vocabulary])?.squeeze_dim(0),
            None => loader.zeros(vocabulary),
        };
        let bias = Param::initialized(ParamId::new(), bias);
        let ((encoder, decoder), origin) = Origin::load(loader, || {
            let (encoder, decoder) =
                rayon::join(|| Encoder::load(loader, Some(bias)), || Decoder::load(loader));
            Ok((encoder?, decoder?))
        })?;
        let end = origin.tokenizer.marks[1];
        let start = config.get("decoder_start_token_id")?.unwrap_or(end);
        encoder.words.check([start, end])?;
        Ok(Self { encoder, decoder, start, end, origin })
    }

    /// The model's tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.origin.tokenizer
    }

    /// The most tokens in one sequence.
    pub fn limit(&self) -> usize {
        self.encoder.limit()
    }

    /// The model's own generation settings. It is an error if they need more than beam search.
    pub fn search(&self) -> Result<Search> {
        Search::of(&self.origin.checkpoint)
    }

    /// The model as it now is, to save.
    pub fn checkpoint(&self) -> Checkpoint {
        self.origin.snapshot(self)
    }

    /// The encoder's state for every token of every sequence: `[tokens, width]`.
    pub fn encode(&self, sequences: &[Vec<u32>]) -> Result<Tensor<2>> {
        self.encoder.forward(sequences, Pooling::None, &mut Dropout::off())
    }

    /// The logits of every token of every output, in order: `[tokens, vocabulary]`.
    pub fn logits(&self, examples: &[Example], dropout: &mut Dropout) -> Result<Tensor<2>> {
        let outputs = examples.iter().flat_map(|example| &example.outputs);
        let outputs: Vec<&[u32]> = outputs.map(Vec::as_slice).collect();
        check_batch(&outputs, &self.encoder.words, &self.decoder.positions)?;
        let (states, sources) =
            self.read(examples.iter().map(|example| &example.input), dropout)?;

        let spans = Spans::new(outputs.iter().map(|output| output.len()));
        let rows = |example: &Example| example.outputs.iter().map(Vec::len).sum();
        let readers = Spans::new(examples.iter().map(rows));
        let shifted = |output: &&[u32]| [&[self.start], &output[..output.len() - 1]].concat();
        let words = self.encoder.words.vectors(outputs.iter().flat_map(shifted));
        let x =
            self.decoder.forward((words, &spans), &readers, (&states.into(), &sources), dropout);
        Ok(self.encoder.words.logits(x))
    }

    /// For every token of every output, its log-probability and the mean log-probability of the
    /// vocabulary, which label smoothing needs: `[tokens, 2]`.
    pub fn log_likelihoods(
        &self,
        examples: &[Example],
        dropout: &mut Dropout,
    ) -> Result<Tensor<2>> {
        let tokens = examples.iter().flat_map(|example| example.outputs.concat());
        Ok(log_likelihoods(self.logits(examples, dropout)?, &tokens.collect::<Vec<_>>()))
    }

    /// The states of each input. A sequence that several inputs share is encoded once.
    pub(crate) fn read<'a>(
        &self,
        inputs: impl Iterator<Item = &'a Input> + Clone,
        dropout: &mut Dropout,
    ) -> Result<(Tensor<2>, Spans)> {
        if inputs.clone().any(Vec::is_empty) {
            return Err(Error::input("at least one sequence in an input", "none"));
        }
        let (mut distinct, mut starts, mut count) = (Vec::new(), HashMap::new(), 0);
        let mut rows = Vec::new();
        for sequence in inputs.clone().flatten() {
            let start = *starts.entry(sequence).or_insert_with(|| {
                distinct.push(sequence.as_slice());
                count += sequence.len();
                count - sequence.len()
            });
            rows.extend(start..start + sequence.len());
        }
        let states = self.encoder.forward(&distinct, Pooling::None, dropout)?;
        let states = if rows.len() == count { states } else { select_rows(states, rows) };
        Ok((states, Spans::new(inputs.map(|input| input.iter().map(Vec::len).sum()))))
    }
}
