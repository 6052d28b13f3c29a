//! One program holds all the tests, since each link of Burn takes a while.

mod files;
mod independence;
mod parity;
mod stages;
mod tuning;

use std::path::{Path, PathBuf};

use subsumm_models::burn::tensor::Tensor;
use subsumm_models::{Device, Precision};

const TEXTS: [&str; 4] = [
    "The lid leaks.",
    "It boils water fast and looks great on the counter, but the handle gets hot.",
    "",
    "Quiet!",
];

fn model(name: &str) -> PathBuf {
    Path::new("tests/models").join(name)
}

fn exact() -> Device {
    Device::cpu().with_precision(Precision::F32)
}

/// Every device of this build, in f32.
fn exact_devices() -> Vec<Device> {
    let others = [
        (cfg!(feature = "libtorch"), Device::libtorch()),
        (cfg!(feature = "cuda"), Device::cuda(0)),
    ];
    let others = others.into_iter().filter_map(|(is_built, device)| is_built.then_some(device));
    [exact()].into_iter().chain(others).collect()
}

fn values<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().iter().collect()
}

fn largest_gap(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}
