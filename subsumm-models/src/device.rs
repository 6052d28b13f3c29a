use std::fmt;
use std::str::FromStr;

use subsumm_kernels::Precision;

use crate::error::{Error, Result};

/// Where a model runs, and at what precision.
///
/// ```
/// use subsumm_models::{Device, Precision};
///
/// assert_eq!(Device::cpu().precision(), Precision::Int8);
/// assert_eq!("cuda:1".parse::<Device>()?, Device::cuda(1));
/// # Ok::<(), subsumm_models::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Device {
    backend: Backend,
    precision: Precision,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Backend {
    Cpu,
    LibTorch,
    Cuda(usize),
}

impl Device {
    /// The processor, with the tuned kernels, in int8.
    pub fn cpu() -> Self {
        Self { backend: Backend::Cpu, precision: Precision::Int8 }
    }

    /// The processor, through LibTorch, in f32. It needs the `libtorch` feature.
    pub fn libtorch() -> Self {
        Self { backend: Backend::LibTorch, precision: Precision::F32 }
    }

    /// An NVIDIA GPU, counted from 0, in f32. It needs the `cuda` feature.
    pub fn cuda(index: usize) -> Self {
        Self { backend: Backend::Cuda(index), precision: Precision::F32 }
    }

    /// The same device at another precision. Only [`cpu`](Self::cpu) has int8.
    pub fn with_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// The precision of the matrix products.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// Whether this is [`cpu`](Self::cpu), at either precision.
    pub fn is_cpu(&self) -> bool {
        self.backend == Backend::Cpu
    }

    /// Whether `other` has the same back end and precision.
    pub fn is_like(&self, other: &Self) -> bool {
        let kind = |device: &Self| (std::mem::discriminant(&device.backend), device.precision);
        kind(self) == kind(other)
    }

    /// Burn's device, or an error that says what is missing.
    pub fn open(&self) -> Result<burn::tensor::Device> {
        let opened = match self.backend {
            Backend::Cpu => Ok(burn::tensor::Device::flex()),
            _ if self.precision == Precision::Int8 => {
                Err("only the cpu device has int8; choose the precision f32".to_owned())
            }
            Backend::LibTorch => open_libtorch(),
            Backend::Cuda(index) => open_cuda(index),
        };
        opened.map_err(|advice| Error::Device { device: self.to_string(), advice })
    }
}

type Opened = Result<burn::tensor::Device, String>;

#[cfg(feature = "libtorch")]
fn open_libtorch() -> Opened {
    #[expect(deprecated, reason = "Burn keeps this back end, but no longer develops it")]
    Ok(burn::tensor::Device::libtorch())
}

#[cfg(not(feature = "libtorch"))]
fn open_libtorch() -> Opened {
    Err("this build lacks it; install LibTorch 2.9 and build with `--features libtorch`".to_owned())
}

#[cfg(feature = "cuda")]
fn open_cuda(index: usize) -> Opened {
    subsumm_kernels::open_cuda(index)
}

#[cfg(not(feature = "cuda"))]
fn open_cuda(_: usize) -> Opened {
    Err("this build lacks it; build with `--features cuda`".to_owned())
}

impl Default for Device {
    fn default() -> Self {
        Self::cpu()
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.backend {
            Backend::Cpu => f.pad("cpu"),
            Backend::LibTorch => f.pad("libtorch"),
            Backend::Cuda(index) => f.pad(&format!("cuda:{index}")),
        }
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let device = match &*name.to_lowercase() {
            "cpu" => Some(Self::cpu()),
            "libtorch" => Some(Self::libtorch()),
            "cuda" => Some(Self::cuda(0)),
            name => name.strip_prefix("cuda:").and_then(|index| index.parse().ok()).map(Self::cuda),
        };
        device.ok_or_else(|| Error::input("cpu, libtorch, cuda or cuda:N", format!("{name:?}")))
    }
}
