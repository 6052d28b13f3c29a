//! A model as files: its settings, its tokenizer, its weights and perhaps an adapter.

mod adapter;
mod blank;
mod config;
#[cfg(feature = "hub")]
mod hub;
pub(crate) mod names;
pub(crate) mod save;
mod source;
mod weights;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use ndarray::ArrayD;

use crate::error::{Error, Result};
pub(crate) use adapter::Adapter;
pub(crate) use config::Config;
pub(crate) use source::Text;
pub use source::{Download, Source};
use weights::Weights;

const CONFIG: &str = "config.json";
const WEIGHTS: &str = "model.safetensors";
const SHARDS: &str = "model.safetensors.index.json";
const ADAPTER_CONFIG: &str = "adapter_config.json";
const ADAPTER_WEIGHTS: &str = "adapter_model.safetensors";

/// The files of a Hugging Face model, with or without a LoRA adapter. Clones share them.
///
/// Weights are read when a network is built from it, and the adapter is merged as they are.
///
/// ```
/// use subsumm_models::Checkpoint;
///
/// let folder = tempfile::tempdir()?;
/// let base = Checkpoint::open("tests/models/bart")?;
/// base.with_adapter("tests/models/bart-lora")?.save(&folder)?;
/// assert!(folder.path().join("model.safetensors").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint {
    base: Source,
    weights: Arc<Weights>,
    /// The tokenizer's files and the generation settings, by name.
    pub(crate) files: BTreeMap<&'static str, Text>,
    pub(crate) config: Config,
    pub(crate) adapter: Adapter,
    /// Only while a new network is first built.
    blank: Option<Arc<blank::Blank>>,
}

impl Checkpoint {
    /// Opens a model, or a PEFT adapter together with the base model that it names.
    pub fn open(source: impl Into<Source>) -> Result<Self> {
        let source = source.into();
        let Some(adapter) = source.open(ADAPTER_CONFIG)? else { return Self::open_base(source) };
        let (adapter, key) = (Config::new(&adapter.text()?)?, "base_model_name_or_path");
        let base: String = adapter.get(key)?.ok_or(adapter.wrong(key, "a folder or a hub id"))?;
        let base = Self::open_base(source.other(&base)).map_err(|error| match error {
            Error::NotFound(_) => adapter.wrong(key, "a hub id or a folder that exists"),
            other => other,
        })?;
        base.with_adapter(source)
    }

    fn open_base(source: Source) -> Result<Self> {
        if source.open(CONFIG)?.is_none() && crate::Manifest::read(&source)?.is_some() {
            let expected =
                "one network, such as the folder stage1 that `subsumm train stage1` makes";
            return Err(Error::model(source, expected, "a SubSumm model's own folder"));
        }
        let config = Config::new(&required(&source, CONFIG)?.text()?)?;
        // Before the weights, so that a model of another kind is not downloaded in vain.
        crate::network::Architecture::of(&config)?;
        let files = text_files(&source)?;
        let weights = Arc::new(Weights::new(shards(&source)?)?);
        Ok(Self { base: source, weights, files, config, adapter: Adapter::default(), blank: None })
    }

    /// This model with a PEFT adapter in place of any that it has, whichever base that names.
    pub fn with_adapter(mut self, source: impl Into<Source>) -> Result<Self> {
        let source = source.into();
        let settings = Config::new(&required(&source, ADAPTER_CONFIG)?.text()?)?;
        let file = Weights::new(vec![required(&source, ADAPTER_WEIGHTS)?])?;
        self.adapter = Adapter::read(&settings, &file, &self.weights)?;
        self.files.extend(text_files(&source)?);
        if let Some(config) = source.open(CONFIG)? {
            self.config = Config::new(&config.text()?)?;
        }
        Ok(self)
    }

    pub(crate) fn shape(&self, name: &str) -> Option<&[usize]> {
        self.adapter.tensors.get(name).map(|tensor| tensor.shape()).or(self.weights.shape(name))
    }

    /// Every tensor of the merged model.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let added = self.adapter.tensors.keys().map(String::as_str);
        let added =
            added.filter(|name| !names::is_factor(name) && self.weights.shape(name).is_none());
        self.weights.names().chain(added)
    }

    /// A tensor before any LoRA factors are merged into it.
    pub(crate) fn unmerged(&self, name: &str, shape: &[usize]) -> Result<ArrayD<f32>> {
        if let Some(found) = self.shape(name).filter(|found| *found != shape) {
            let expected = format!("{name} of shape {shape:?}, as {CONFIG} has it");
            return Err(Error::model(self.weights.name(), expected, format!("{found:?}")));
        }
        match (self.adapter.tensors.get(name), &self.blank) {
            (Some(tensor), _) => Ok(tensor.to_owned()),
            (None, Some(blank)) => Ok(blank.draw(name, shape)),
            (None, None) => self.weights.read(name),
        }
    }

    pub(crate) fn merged(&self, name: &str, shape: &[usize]) -> Result<ArrayD<f32>> {
        let mut tensor = self.unmerged(name, shape)?;
        self.adapter.merge_into(name, &mut tensor);
        Ok(tensor)
    }
}

fn required(source: &Source, file: &str) -> Result<source::Blob> {
    let advice = if file == WEIGHTS { ", which `save_pretrained` writes" } else { "" };
    source
        .open(file)?
        .ok_or_else(|| Error::model(source, format!("the file {file}{advice}"), "none"))
}

/// The one file of weights, or else those that the index of a sharded model lists.
fn shards(source: &Source) -> Result<Vec<source::Blob>> {
    if source.open(WEIGHTS)?.is_none()
        && let Some(index) = source.open(SHARDS)?
    {
        let index = Config::new(&index.text()?)?;
        let places: BTreeMap<String, String> = index.get("weight_map")?.unwrap_or_default();
        let files: BTreeSet<String> = places.into_values().collect();
        if files.is_empty() || files.iter().any(|file| file.contains(['/', '\\'])) {
            return Err(index.wrong("weight_map", "files in the model's folder"));
        }
        return files.iter().map(|file| required(source, file)).collect();
    }
    Ok(vec![required(source, WEIGHTS)?])
}

fn text_files(source: &Source) -> Result<BTreeMap<&'static str, Text>> {
    let mut names = vec!["generation_config.json", "tokenizer_config.json", "tokenizer.json"];
    if source.open("tokenizer.json")?.is_none() {
        names.extend(["vocab.txt", "vocab.json", "merges.txt"]);
    }
    let read =
        |name| Some(source.open(name).transpose()?.and_then(|file| Ok((name, file.text()?))));
    names.into_iter().filter_map(read).collect()
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checkpoint({self})")
    }
}
