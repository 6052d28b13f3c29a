//! Reads a safetensors file one tensor at a time, so that the whole of it is never in memory.

use std::collections::BTreeMap;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use ndarray::ArrayD;
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use super::names;
use super::source::Blob;
use crate::error::{Error, Result};

/// The format's own limit.
const LONGEST_HEADER: usize = 100_000_000;
/// An int8 matrix has a scale for each row, under its own name with this ending.
const SCALE: &str = "_scale";

pub(super) struct Weights {
    /// At least one.
    shards: Vec<Shard>,
}

impl Weights {
    pub fn new(files: Vec<Blob>) -> Result<Self> {
        Ok(Self { shards: files.into_iter().map(Shard::new).collect::<Result<_>>()? })
    }

    pub fn name(&self) -> &str {
        &self.shards[0].file.name
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.shards.iter().flat_map(|shard| shard.tensors.keys());
        names.map(String::as_str).filter(|name| !name.ends_with(SCALE))
    }

    pub fn shape(&self, name: &str) -> Option<&[usize]> {
        self.shards.iter().find_map(|shard| Some(&*shard.tensors.get(name)?.shape))
    }

    pub fn read(&self, name: &str) -> Result<ArrayD<f32>> {
        let shard = self.shards.iter().find(|shard| shard.tensors.contains_key(name));
        shard.unwrap_or(&self.shards[0]).read(name)
    }
}

struct Shard {
    file: Blob,
    /// Where the values begin.
    start: usize,
    /// By their short names.
    tensors: BTreeMap<String, TensorInfo>,
}

impl Shard {
    fn new(file: Blob) -> Result<Self> {
        let size = file.size()?;
        let truncated = |expected: usize| {
            let found = format!("{size}: the file is cut short or damaged");
            Error::model(&file.name, format!("{expected} bytes"), found)
        };
        let mut length = [0; 8];
        file.read_at(0, &mut length).map_err(|_| truncated(length.len()))?;
        let foreign = |found: String| Error::model(&file.name, "a safetensors file", found);
        let length = usize::try_from(u64::from_le_bytes(length)).ok();
        let length = length.filter(|&length| length <= LONGEST_HEADER);
        let length =
            length.ok_or_else(|| foreign("something else, such as a Git LFS pointer".into()))?;
        let (mut header, start) = (vec![0; length], 8 + length);
        file.read_at(8, &mut header).map_err(|_| truncated(start))?;
        let header: Metadata =
            serde_json::from_slice(&header).map_err(|error| foreign(error.to_string()))?;
        if start.checked_add(header.data_len()) != Some(size) {
            return Err(truncated(start.saturating_add(header.data_len())));
        }
        let tensors = header.tensors().into_iter().filter(|(name, _)| !name.ends_with("_ids"));
        let tensors = tensors.map(|(name, info)| (names::short(&name), info.clone())).collect();
        Ok(Self { file, start, tensors })
    }

    fn read(&self, name: &str) -> Result<ArrayD<f32>> {
        let wrong =
            |expected: String, found: String| Error::model(&self.file.name, expected, found);
        let missing = || wrong(format!("the tensor {name}"), "none".into());
        let info = self.tensors.get(name).ok_or_else(missing)?;
        let values = match info.dtype {
            Dtype::F32 => self.values::<f32>(info)?,
            Dtype::F16 => self.values::<f16>(info)?.to_f32_vec(),
            Dtype::BF16 => self.values::<bf16>(info)?.to_f32_vec(),
            Dtype::I8
                if let &[rows, width] = &*info.shape
                    && width > 0 =>
            {
                let scales = self.read(&format!("{name}{SCALE}"))?;
                if scales.shape() != [rows] {
                    return Err(wrong(
                        format!("{rows} scales for {name}"),
                        scales.len().to_string(),
                    ));
                }
                let mut values = Vec::with_capacity(rows * width);
                for (row, scale) in self.values::<i8>(info)?.chunks(width).zip(scales) {
                    values.extend(row.iter().map(|&value| f32::from(value) * scale));
                }
                values
            }
            other => return Err(wrong(format!("F32, F16 or BF16 in {name}"), other.to_string())),
        };
        // Unlike `all`, a fold has no early exit, and so vectorises.
        if !values.iter().fold(true, |all, value| all & value.is_finite()) {
            return Err(wrong(format!("numbers in {name}"), "NaN or infinity".into()));
        }
        Ok(ArrayD::from_shape_vec(&*info.shape, values).expect("one value for each place"))
    }

    fn values<T: bytemuck::Pod>(&self, info: &TensorInfo) -> Result<Vec<T>> {
        const { assert!(cfg!(target_endian = "little"), "safetensors are little-endian") };
        let mut values = bytemuck::zeroed_vec(info.shape.iter().product());
        self.file
            .read_at(self.start + info.data_offsets.0, bytemuck::cast_slice_mut(&mut values))?;
        Ok(values)
    }
}
