//! All that a run needs to go on, in one safetensors file that is replaced atomically.

use std::collections::HashMap;
use std::path::Path;

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::optim::ModuleOptimizer;
use burn::tensor::{Bytes, DType, Tensor, TensorData};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Validation;
use crate::error::{Error, Result};
use crate::files;

const VERSION: &str = "1";
/// Beside these two, each trained tensor's f32 bytes stand under its id.
const PROGRESS: &str = "progress";
const OPTIMIZER: &str = "optimizer";

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The settings and the data, which a resumed run must share.
    pub identity: Value,
    /// The loss of each step so far.
    pub losses: Vec<f32>,
    pub validations: Vec<Validation>,
}

pub(super) fn save(
    path: &Path,
    progress: &Progress,
    model: &impl Module,
    optimizer: &ModuleOptimizer,
) -> Result<()> {
    let failed = |reason: &dyn ToString| Error::io(path)(std::io::Error::other(reason.to_string()));
    let mut parts = Parts::default();
    model.visit(&mut parts);
    parts.0.insert(PROGRESS.into(), serde_json::to_vec(progress).expect("plain data"));
    parts
        .0
        .insert(OPTIMIZER.into(), optimizer.into_bytes().map_err(|error| failed(&error))?.to_vec());
    let views = parts.0.iter().map(|(name, bytes)| {
        (name, TensorView::new(Dtype::U8, vec![bytes.len()], bytes).expect("matching sizes"))
    });
    let version = HashMap::from([("version".to_owned(), VERSION.to_owned())]);
    files::write(
        path,
        &safetensors::serialize(views, Some(version)).map_err(|error| failed(&error))?,
    )
}

/// What was saved at `path`, or else a new run.
pub(super) fn resume<M: Module>(
    path: &Path,
    identity: Value,
    model: M,
    optimizer: ModuleOptimizer,
) -> Result<(Progress, M, ModuleOptimizer)> {
    let Some(bytes) = files::read(path)? else {
        return Ok((Progress { identity, ..Progress::default() }, model, optimizer));
    };
    let refused = |reason: &str| Error::State { path: path.to_owned(), reason: reason.to_owned() };
    let damaged = || refused("the saved state is damaged");
    let (_, header) = SafeTensors::read_metadata(&bytes).map_err(|_| damaged())?;
    if header
        .metadata()
        .as_ref()
        .and_then(|header| header.get("version"))
        .is_none_or(|found| found != VERSION)
    {
        return Err(refused("a later version of SubSumm saved this state"));
    }
    let file = SafeTensors::deserialize(&bytes).map_err(|_| damaged())?;
    let part = |name| file.tensor(name).map(|part| part.data()).map_err(|_| damaged());
    let progress: Progress = serde_json::from_slice(part(PROGRESS)?).map_err(|_| damaged())?;
    if progress.validations.is_empty() {
        return Ok((Progress { identity, ..progress }, model, optimizer));
    }
    if let Some(key) = difference(&progress.identity, &identity) {
        return Err(refused(&format!("this run was started with another {key}")));
    }
    let optimizer = optimizer.from_bytes(Bytes::from_bytes_vec(part(OPTIMIZER)?.to_vec()));
    let mut restorer = Restorer { file: &file, is_whole: true };
    let model = model.map(&mut restorer);
    optimizer
        .ok()
        .filter(|_| restorer.is_whole)
        .map(|optimizer| (progress, model, optimizer))
        .ok_or_else(damaged)
}

/// The first key whose values differ.
pub(crate) fn difference(saved: &Value, now: &Value) -> Option<String> {
    let (Value::Object(saved), Value::Object(now)) = (saved, now) else {
        return (saved != now).then(String::new);
    };
    now.iter().find_map(|(key, value)| {
        let inner = difference(saved.get(key).unwrap_or(&Value::Null), value)?;
        Some(if inner.is_empty() { key.clone() } else { inner })
    })
}

#[derive(Default)]
struct Parts(HashMap<String, Vec<u8>>);

impl ModuleVisitor for Parts {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        if param.is_require_grad() {
            self.0.insert(param.id.val().to_string(), param.to_data().as_bytes().to_vec());
        }
    }
}

struct Restorer<'a> {
    file: &'a SafeTensors<'a>,
    is_whole: bool,
}

impl ModuleMapper for Restorer<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        if !param.is_require_grad() {
            return param;
        }
        let saved = self.file.tensor(&param.id.val().to_string()).ok().map(|saved| saved.data());
        let Some(saved) =
            saved.filter(|saved| saved.len() == param.shape().num_elements() * DType::F32.size())
        else {
            self.is_whole = false;
            return param;
        };
        let data = TensorData::new(bytemuck::pod_collect_to_vec::<u8, f32>(saved), param.shape());
        param.map(|old| Tensor::from_data(data, &old.device()).require_grad())
    }
}
