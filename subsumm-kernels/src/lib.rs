//! The operations of a Transformer, on Burn tensors.
//!
//! A batch is one matrix with a row for each token, and [`Spans`] says which rows make a sequence,
//! so nothing is padded. On Burn's CPU back end each operation runs a tuned kernel with its own
//! backward pass. On any other it is made of Burn's operations. The LSTM and the CRF are for the CPU alone.
//!
//! On the CPU a row's result depends on its own sequence alone, bit for bit: neither the rest of
//! the batch nor the number of threads changes the order of a sum or an int8 scale.
//!
//! ```
//! use burn::tensor::{Device, Tensor};
//! use subsumm_kernels::{Frozen, Precision};
//!
//! let device = Device::flex();
//! let weight = Tensor::from_floats([[1.0, 2.0]], &device);
//! let layer = Frozen::new(weight, Tensor::from_floats([0.5], &device), Precision::Int8);
//! let output = layer.forward(&Tensor::from_floats([[1.0, 1.0]], &device).into(), None);
//! assert!((output.into_scalar::<f32>() - 3.5).abs() < 0.05);
//! ```

mod alert;
mod attention;
mod crf;
#[cfg(feature = "cuda")]
mod cuda;
mod dropout;
mod gelu;
mod host;
mod linear;
mod log_softmax;
mod lstm;
mod math;
mod norm;
mod product;
mod simd;
mod spans;

pub use alert::with_alert_threads;
pub use attention::{Attention, History, Memory};
pub use crf::{best_paths, path_likelihoods};
#[cfg(feature = "cuda")]
pub use cuda::open_cuda;
pub use dropout::Dropout;
pub use gelu::gelu;
pub use host::to_half;
pub use linear::{Frozen, Input, LowRank, Precision, dense, in_blocks};
pub use log_softmax::{log_likelihoods, most_likely};
pub use lstm::lstm;
pub use norm::add_and_norm;
pub use spans::{Spans, select_rows};
