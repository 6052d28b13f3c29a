//! The embedded weights file. It is part of the build, so a fault in it is a bug and panics.

use ndarray::{Array1, Array2};
use safetensors::SafeTensors;
use safetensors::tensor::TensorView;

static BYTES: &[u8] = include_bytes!("../../weights/english.safetensors");

pub(super) struct Weights(SafeTensors<'static>);

impl Weights {
    pub fn embedded() -> Self {
        Self(SafeTensors::deserialize(BYTES).expect("the embedded weights are safetensors"))
    }

    pub fn text(&self, name: &str) -> &'static str {
        str::from_utf8(self.tensor(name).data()).expect("the embedded words are UTF-8")
    }

    pub fn vector(&self, name: &str) -> Array1<f32> {
        self.tensor(name).data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    pub fn matrix(&self, name: &str) -> Array2<f32> {
        let tensor = self.tensor(name);
        let shape = (tensor.shape()[0], tensor.shape()[1]);
        self.vector(name).into_shape_with_order(shape).expect("the shape is the tensor's own")
    }

    pub fn table(&self, name: &str) -> Table {
        let tensor = self.tensor(name);
        let scales = self.vector(&format!("{name}.scales"));
        Table { values: tensor.data(), scales, width: tensor.shape()[1] }
    }

    fn tensor(&self, name: &str) -> TensorView<'static> {
        self.0.tensor(name).expect("the embedded weights are complete")
    }
}

/// Rows of int8 with a scale each, read in place.
pub(super) struct Table {
    values: &'static [u8],
    scales: Array1<f32>,
    width: usize,
}

impl Table {
    pub fn width(&self) -> usize {
        self.width
    }

    fn row(&self, row: usize) -> &[u8] {
        &self.values[row * self.width..][..self.width]
    }

    /// Adds `weight` times a row to `sum`.
    #[inline]
    pub fn add(&self, row: usize, weight: f32, sum: &mut [f32]) {
        let scale = weight * self.scales[row];
        for (sum, value) in sum.iter_mut().zip(self.row(row)) {
            *sum += scale * f32::from(value.cast_signed());
        }
    }
}
