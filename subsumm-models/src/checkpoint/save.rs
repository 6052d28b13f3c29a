//! Writes folders that `transformers` and PEFT load.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use half::f16;
use ndarray::{ArrayD, ArrayViewD};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

use super::{ADAPTER_CONFIG, ADAPTER_WEIGHTS, CONFIG, Checkpoint, WEIGHTS, names};
use crate::error::{Error, Result};
use crate::network::{Architecture, COMPLAINTS};

impl Checkpoint {
    /// Writes a whole model in f32, with the adapter merged, or a network for complaints in f16.
    /// Each file appears atomically.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (folder, architecture) = (folder.as_ref(), Architecture::of(&self.config)?);
        let (body, dtype) =
            (architecture.body, if *architecture == COMPLAINTS { Dtype::F16 } else { Dtype::F32 });
        prepare(folder, ADAPTER_CONFIG)?;
        let merged = |name| {
            Ok((names::full(name, body), self.merged(name, self.shape(name).unwrap_or(&[]))?))
        };
        let tensors: Vec<(String, ArrayD<f32>)> =
            self.names().map(merged).collect::<Result<_>>()?;
        let views = tensors.iter().map(|(name, tensor)| (name.clone(), tensor.view()));
        write_tensors(&folder.join(WEIGHTS), views, dtype)?;
        for (name, file) in &self.files {
            write(&folder.join(name), file.content.as_bytes())?;
        }
        self.save_config(folder)
    }

    /// Writes only what differs from the base model, in f16, as a PEFT adapter that names its base.
    pub fn save_adapter(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (folder, body) = (folder.as_ref(), Architecture::of(&self.config)?.body);
        let tensors = &self.adapter.tensors;
        let down = |name: &str| Some(names::full(name.strip_suffix(".lora_A.weight")?, body));
        let targets: Vec<String> = tensors.keys().filter_map(|name| down(name)).collect();
        let Some(rank) = self.names().find_map(|name| Some(self.adapter.factors(name)?[0].nrows()))
        else {
            return Err(Error::model(self, "LoRA factors to save as an adapter", "none"));
        };
        let whole = tensors.keys().filter(|name| !names::is_factor(name));
        let heads: BTreeSet<&str> = whole.filter_map(|name| name.split('.').next()).collect();
        prepare(folder, WEIGHTS)?;
        let views =
            tensors.iter().map(|(name, tensor)| (names::in_adapter(name, body), tensor.view()));
        write_tensors(&folder.join(ADAPTER_WEIGHTS), views, Dtype::F16)?;
        self.save_config(folder)?;
        let settings = json!({
            "peft_type": "LORA",
            "base_model_name_or_path": self.base.address(),
            "r": rank,
            "lora_alpha": self.adapter.scale * rank as f32,
            "target_modules": targets,
            "modules_to_save": (!heads.is_empty()).then_some(heads),
        });
        write(&folder.join(ADAPTER_CONFIG), format!("{settings:#}\n").as_bytes())
    }

    fn save_config(&self, folder: &Path) -> Result<()> {
        let mut config = self.config.values.clone();
        // `transformers` would otherwise round the f32 weights to the type that they once had.
        config.retain(|key, _| !["dtype", "torch_dtype"].contains(&&**key));
        write(&folder.join(CONFIG), format!("{:#}\n", Value::Object(config)).as_bytes())
    }
}

/// A folder with both a model and an adapter would load as something that nobody saved.
fn prepare(folder: &Path, rival: &str) -> Result<()> {
    if folder.join(rival).exists() {
        return Err(Error::model(folder.display(), "a folder for this model alone", rival));
    }
    std::fs::create_dir_all(folder).map_err(Error::io(folder))
}

fn write_tensors<'a>(
    path: &Path,
    tensors: impl Iterator<Item = (String, ArrayViewD<'a, f32>)>,
    dtype: Dtype,
) -> Result<()> {
    let bytes = |tensor: &ArrayViewD<'_, f32>| -> Vec<u8> {
        match dtype {
            Dtype::F16 => tensor.iter().flat_map(|&x| f16::from_f32(x).to_le_bytes()).collect(),
            _ => tensor.iter().flat_map(|x| x.to_le_bytes()).collect(),
        }
    };
    let tensors: Vec<_> = tensors.map(|(name, tensor)| (name, bytes(&tensor), tensor)).collect();
    let views = tensors.iter().map(|(name, bytes, tensor)| {
        (name, TensorView::new(dtype, tensor.shape().to_vec(), bytes).expect("matching sizes"))
    });
    let metadata = HashMap::from([("format".to_owned(), "pt".to_owned())]);
    let file = safetensors::serialize(views, Some(metadata)).map_err(io::Error::other);
    write(path, &file.map_err(Error::io(path))?)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(Error::io(path))
}
